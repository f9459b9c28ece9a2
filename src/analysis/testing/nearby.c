#include "analysis/testing/nearby.h"

// How many steps one search for the next aim may try.
enum { MOST_TRIES = 400 };
enum { BRIEF_WAIT = 40 }; // steps

typedef struct {
  const Num *state;
  size_t parent;
  size_t step; // of the path
} Node;

// Breadth first, from the end of the path. Each step changes one free variable, or none.
typedef struct {
  Outing *outing;
  TermList aims;
  LIST(Node) nodes;
  GHashTable *seen; // hashes of states; a collision only hides a state from this search
  uint64_t last_run;
} Search;

static bool is_spent(const Search *search) {
  return search->outing->stepper->runs >= search->last_run;
}

// True if the step reaches an aim. It is then the last node.
static bool try_step(Search *search, size_t parent, VariableId changed, Num value) {
  const Outing *outing = search->outing;
  Node from = search->nodes.items[parent];
  Num *new = outing_rest(outing, from.state, from.step + 1);
  new[changed] = value;
  if (!outing_make_legal(outing, from.state, new, changed))
    return false;
  bool gains = false;
  for (size_t i = 0; i < search->aims.count && !gains; i++)
    gains = evaluator_holds(outing->stepper->evaluator, search->aims.items[i]);
  if (gains || g_hash_table_add(search->seen, GSIZE_TO_POINTER(state_hash(new, outing->width))))
    LIST_PUSH(outing->scratch, search->nodes, {new, parent, from.step + 1});
  return gains;
}

static bool try_waiting(Search *search, size_t parent) {
  return try_step(search, parent, VARIABLE_STARTED, num_int(1));
}

static bool expand(Search *search, size_t parent) {
  Outing *outing = search->outing;
  Stepper *stepper = outing->stepper;
  Node from = search->nodes.items[parent];
  if (!stepper->machine->event_driven && try_waiting(search, parent))
    return true;
  for (size_t i = 0; i < outing->loose.count && !is_spent(search); i++) {
    VariableId id = outing->loose.items[outing->turn++ % outing->loose.count];
    bool is_number = sort_is_number(machine_variable(stepper->machine, id)->domain.sort);
    Num *rest = outing_rest(outing, from.state, from.step + 1);
    if (is_number)
      stepper_try(stepper, outing->scratch, from.state, rest);
    NumList values = stepper_alternatives(stepper, outing->scratch, id, rest[id]);
    size_t first = g_rand_int(outing->random);
    for (size_t tried = 0; tried < values.count; tried++)
      if (try_step(search, parent, id, values.items[(first + tried) % values.count])) {
        // A number with many thresholds has as many aims, one after the other.
        outing->turn -= is_number;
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
  const Stepper *stepper = search->outing->stepper;
  size_t count = stepper->machine->event_driven ? 0 : search->nodes.count;
  for (size_t i = 0; i < count && !search->nodes.items[i].parent; i++) {
    size_t last = search->nodes.items[0].step + (i ? BRIEF_WAIT : MOST_TRIES);
    if (!stepper_is_spent(stepper) && wait_from(search, i, MIN(last, search->outing->most_steps)))
      return true;
  }
  return false;
}

static void append_path(Search *search, size_t end) {
  if (!end)
    return;
  Node node = search->nodes.items[end];
  append_path(search, node.parent);
  outing_append(search->outing, node.state);
}

bool search_nearby(Outing *outing, TermList aims) {
  Search search = {outing, aims, .seen = arena_table(outing->scratch, NULL, NULL),
                   .last_run = outing->stepper->runs + MOST_TRIES};
  LIST_PUSH(outing->scratch, search.nodes, {LIST_LAST(outing->path), 0, outing->path.count - 1});
  bool found = false;
  for (size_t i = 0; !found && i < search.nodes.count && !is_spent(&search); i++)
    found = search.nodes.items[i].step < outing->most_steps && expand(&search, i);
  if (!found && !wait_for_aim(&search))
    return false;
  append_path(&search, search.nodes.count - 1);
  return true;
}
