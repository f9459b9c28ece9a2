#include "analysis/testing/nearby.h"

// How many steps one search for the next aim may try.
enum { MOST_TRIES = 400 };
enum { BRIEF_WAIT = 40 }; // steps

typedef struct {
  const Aim *aim;
  Term on_step; // over the slice
} Sight;

struct Nearby {
  Arena *arena;
  Slice *slice;
  size_t width;
  Stepper *stepper;
  bool has_rows;
  LIST(Sight) sights;
  GHashTable *barren; // hashes of the states that have nothing nearby
  size_t turn;        // among the free variables: the one that a search changes first
  size_t *next_value; // by variable: among its alternatives, the one that a search tries first
};

Nearby *nearby_new(Arena *arena, Slicer *slicer, const Group *group, Deadline deadline) {
  Slice *slice = slice_new(slicer, arena, group->cone);
  size_t width = slice->origins.count;
  Nearby *nearby = ARENA_NEW(arena, Nearby);
  *nearby = (Nearby){arena, slice, width, .barren = arena_table(arena, NULL, NULL),
                     .next_value = ARENA_ARRAY(arena, size_t, width)};
  TermList watched = {0};
  FOR_EACH (goal, group->goals) {
    LIST_PUSH(arena, watched, substitute(slice->down, (*goal)->condition.on_step));
    LIST_PUSH(arena, nearby->sights, {(*goal)->owner, LIST_LAST(watched)});
  }
  nearby->stepper = stepper_new(arena, slice->machine, PHASE_STEP, watched.items, watched.count);
  nearby->stepper->deadline = deadline;
  FOR_EACH (constraint, slice->machine->constraints)
    nearby->has_rows |= constraint->kind == CONSTRAINT_ROW;
  return nearby;
}

typedef struct {
  const Num *state;
  size_t parent;
  size_t step; // of the plan
} Node;

// Breadth first, from the end of the path. Each step changes one free variable, or none.
typedef struct {
  Nearby *nearby;
  const Plan *plan;
  IndexList bound, loose; // the free variables that are spoken for, and the others
  TermList open;          // the aims that nothing has reached, nor the path
  Trace *path;
  Arena *scratch; // for the search for one aim
  LIST(Node) nodes;
  GHashTable *seen; // hashes of states; a collision only hides a state from this search
  uint64_t last_run;
} Search;

static bool is_spent(const Search *search) {
  return search->nearby->stepper->runs >= search->last_run;
}

static Num *resting(const Search *search, Node from) {
  const Nearby *nearby = search->nearby;
  Num *new = ARENA_ARRAY(search->scratch, Num, nearby->width);
  stepper_rest(nearby->stepper, from.state, new);
  FOR_EACH (id, search->bound)
    new[*id] = plan_value(search->plan, nearby->slice->origins.items[*id], from.step + 1);
  return new;
}

static bool make_legal(const Search *search, const Num *old, Num *new, VariableId changed) {
  Stepper *stepper = search->nearby->stepper;
  if (stepper_try(stepper, search->scratch, old, new))
    return true;
  // With no rows to meet, repairing an event would only turn it into another.
  if (stepper->machine->event_driven && !search->nearby->has_rows)
    return false;
  stepper->pinned[changed] = true;
  bool legal = stepper_repair(stepper, search->scratch, old, new, true);
  stepper->pinned[changed] = false;
  return legal;
}

// True if the step reaches an open aim. It is then the last node.
static bool try_step(Search *search, size_t parent, VariableId changed, Num value) {
  Node from = search->nodes.items[parent];
  Num *new = resting(search, from);
  new[changed] = value;
  if (!make_legal(search, from.state, new, changed))
    return false;
  bool gains = false;
  for (size_t i = 0; i < search->open.count && !gains; i++)
    gains = evaluator_holds(search->nearby->stepper->evaluator, search->open.items[i]);
  if (gains ||
      g_hash_table_add(search->seen, GSIZE_TO_POINTER(state_hash(new, search->nearby->width))))
    LIST_PUSH(search->scratch, search->nodes, {new, parent, from.step + 1});
  return gains;
}

static bool try_waiting(Search *search, size_t parent) {
  return try_step(search, parent, VARIABLE_STARTED, num_int(1));
}

static bool expand(Search *search, size_t parent) {
  Nearby *nearby = search->nearby;
  Stepper *stepper = nearby->stepper;
  Node from = search->nodes.items[parent];
  if (!stepper->machine->event_driven && try_waiting(search, parent))
    return true;
  for (size_t i = 0; i < search->loose.count && !is_spent(search); i++) {
    VariableId id = search->loose.items[nearby->turn++ % search->loose.count];
    bool is_number = sort_is_number(machine_variable(stepper->machine, id)->domain.sort);
    Num *rest = resting(search, from);
    if (is_number)
      stepper_try(stepper, search->scratch, from.state, rest);
    NumList values = stepper_alternatives(stepper, search->scratch, id, rest[id]);
    for (size_t tried = 0; tried < values.count; tried++)
      if (try_step(search, parent, id, values.items[nearby->next_value[id]++ % values.count])) {
        // A number with many thresholds has as many aims, one after the other.
        nearby->turn -= is_number;
        return true;
      }
  }
  return false;
}

static bool wait_from(Search *search, size_t node, size_t last) {
  g_hash_table_remove_all(search->seen);
  while (search->nodes.items[node].step < last) {
    size_t next = search->nodes.count;
    if (try_waiting(search, node))
      return true;
    if (search->nodes.count == next)
      break;
    node = next;
  }
  return false;
}

// Timers need more steps than a breadth-first search can take. This waits at the path's end, and
// more briefly after each single change.
static bool wait_for_aim(Search *search) {
  const Stepper *stepper = search->nearby->stepper;
  size_t count = stepper->machine->event_driven ? 0 : search->nodes.count;
  for (size_t i = 0; i < count && !search->nodes.items[i].parent; i++) {
    size_t last = search->nodes.items[0].step + (i ? BRIEF_WAIT : MOST_TRIES);
    if (!stepper_is_spent(stepper) && wait_from(search, i, MIN(last, search->plan->most_steps)))
      return true;
  }
  return false;
}

static void append_path(Search *search, size_t end) {
  if (!end)
    return;
  Node node = search->nodes.items[end];
  append_path(search, node.parent);
  trace_append(search->plan->arena, search->path, (int64_t)node.step, 0, node.state);
}

static bool reach_next_aim(Search *search) {
  Stepper *stepper = search->nearby->stepper;
  arena_reset(search->scratch);
  search->seen = arena_table(search->scratch, NULL, NULL);
  search->last_run = stepper->runs + MOST_TRIES;
  search->nodes.count = search->nodes.capacity = 0;
  LIST_PUSH(search->scratch, search->nodes,
            {LIST_LAST(search->path->rows).values, 0, search->path->rows.count - 1});
  bool found = false;
  for (size_t i = 0; !found && i < search->nodes.count && !is_spent(search); i++)
    found = search->nodes.items[i].step < search->plan->most_steps && expand(search, i);
  if (!found && !wait_for_aim(search))
    return false;
  append_path(search, search->nodes.count - 1);
  size_t kept = 0;
  FOR_EACH (term, search->open)
    if (!evaluator_holds(stepper->evaluator, *term))
      search->open.items[kept++] = *term;
  search->open.count = kept;
  return true;
}

static void forget_settled(Nearby *nearby) {
  size_t kept = 0;
  FOR_EACH (sight, nearby->sights)
    if (sight->aim->outcome == OUTCOME_UNKNOWN)
      nearby->sights.items[kept++] = *sight;
  nearby->sights.count = kept;
}

static void prepare(Search *search) {
  const Nearby *nearby = search->nearby;
  Arena *arena = search->plan->arena;
  FOR_EACH (sight, nearby->sights)
    LIST_PUSH(arena, search->open, sight->on_step);
  IndexList free_variables = evaluator_free_variables(nearby->stepper->evaluator);
  FOR_EACH (id, free_variables) {
    nearby->stepper->pinned[*id] = search->plan->columns[nearby->slice->origins.items[*id]].count;
    if (nearby->stepper->pinned[*id])
      LIST_PUSH(arena, search->bound, *id);
    else if (machine_variable(nearby->slice->machine, *id)->role != ROLE_CHOICE)
      LIST_PUSH(arena, search->loose, *id);
  }
}

static void join_plan(const Search *search, Plan *plan) {
  const Trace *path = search->path;
  FOR_EACH (id, search->loose)
    for (size_t row = 1; row < path->rows.count; row++)
      LIST_PUSH(plan->arena, plan->columns[search->nearby->slice->origins.items[*id]],
                path->rows.items[row].values[*id]);
  plan->steps = MAX(plan->steps, path->rows.count - 1);
}

bool nearby_plan(Nearby *nearby, Plan *plan) {
  forget_settled(nearby);
  if (!nearby->sights.count)
    return false;
  Num *from = ARENA_ARRAY(plan->arena, Num, nearby->width);
  for (VariableId id = 0; id < nearby->width; id++)
    from[id] = plan->from[nearby->slice->origins.items[id]];
  gpointer key = GSIZE_TO_POINTER(state_hash(from, nearby->width));
  if (g_hash_table_contains(nearby->barren, key))
    return false;
  g_autoptr(Arena) scratch = arena_new();
  Search search = {nearby, plan, .path = trace_new(plan->arena, nearby->width), .scratch = scratch};
  trace_append(plan->arena, search.path, 0, 0, from);
  prepare(&search);
  while (search.open.count && !stepper_is_spent(nearby->stepper) && reach_next_aim(&search))
    continue;
  bool gains = search.path->rows.count > 1;
  if (gains)
    join_plan(&search, plan);
  else if (!search.bound.count && plan->most_steps >= BRIEF_WAIT)
    g_hash_table_add(nearby->barren, key);
  return gains;
}
