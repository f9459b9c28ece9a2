#include "analysis/testing/part.h"

#include "analysis/testing/aim.h"
#include "analysis/testing/nearby.h"
#include "run/steer/steer.h"

// Steering depends on the state that it starts in, so it gets a few tries at each aim.
enum { MOST_FAILURES = 6 };
// With less room than this, a failure says little of the aim or the state.
enum { AMPLE_STEPS = 20 };

typedef struct {
  const Aim *aim;
  Term on_step; // over the slice
  unsigned failures;
} Sight;

struct Part {
  const Slice *slice;
  Outing *outing;
  LIST(Sight) sights;      // of the unknown aims
  GHashTable *barren;      // hashes of the states from which nothing was reached
  LIST(Sight *) unreached; // by the path at hand
};

Part *part_new(Arena *arena, Slicer *slicer, const Group *group, Deadline deadline) {
  Slice *slice = slice_new(slicer, arena, group->cone);
  Part *part = ARENA_NEW(arena, Part);
  part->barren = arena_table(arena, NULL, NULL);
  TermList watched = {0};
  FOR_EACH (goal, group->goals) {
    LIST_PUSH(arena, watched, substitute(slice->down, (*goal)->condition.on_step));
    LIST_PUSH(arena, part->sights, {(*goal)->owner, LIST_LAST(watched), 0});
  }
  part->slice = slice;
  part->outing = outing_new(arena, slice->machine, watched, deadline);
  return part;
}

static void forget_settled(Part *part) {
  size_t kept = 0;
  FOR_EACH (sight, part->sights)
    if (sight->aim->outcome == OUTCOME_UNKNOWN)
      part->sights.items[kept++] = *sight;
  part->sights.count = kept;
}

static void set_out(Part *part, const Plan *plan, const Num *from) {
  IndexList origins = part->slice->origins;
  NumList *given = ARENA_ARRAY(plan->arena, NumList, origins.count);
  for (VariableId id = 0; id < origins.count; id++)
    given[id] = plan->columns[origins.items[id]];
  outing_begin(part->outing, from, given, plan->most_steps);
  part->unreached = (__typeof__(part->unreached)){0};
  FOR_EACH (sight, part->sights)
    LIST_PUSH(plan->arena, part->unreached, sight);
}

// Strikes out the aims that the steps from `first` on reach. Returns where `position` is then.
static size_t strike_reached(Part *part, size_t first, size_t position) {
  const Outing *outing = part->outing;
  Evaluator *evaluator = outing->stepper->evaluator;
  for (size_t step = first; step < outing->path.count; step++) {
    evaluator_confirm(evaluator, outing->scratch, outing->path.items[step - 1],
                      outing->path.items[step]);
    size_t kept = 0, earlier = position;
    for (size_t i = 0; i < part->unreached.count; i++)
      if (evaluator_holds(evaluator, part->unreached.items[i]->on_step))
        position -= i < earlier;
      else
        part->unreached.items[kept++] = part->unreached.items[i];
    part->unreached.count = kept;
  }
  return position;
}

static bool can_go_on(const Part *part) {
  const Outing *outing = part->outing;
  return part->unreached.count && outing->path.count <= outing->most_steps &&
         !stepper_is_spent(outing->stepper);
}

// A row's later aims are the narrower ones, and reaching them reaches the earlier ones too.
static void steer_to_each(Part *part) {
  Outing *outing = part->outing;
  for (size_t i = part->unreached.count; i-- > 0 && can_go_on(part);) {
    Sight *sight = part->unreached.items[i];
    size_t length = outing->path.count;
    if (sight->failures == MOST_FAILURES)
      continue;
    arena_reset(outing->scratch);
    if (steer_to(outing, sight->on_step))
      i = strike_reached(part, length, i);
    else if (length > 1 && length + AMPLE_STEPS > outing->most_steps)
      return;
    else
      sight->failures++;
  }
}

static bool search_for_any(Part *part) {
  arena_reset(part->outing->scratch);
  TermList aims = {0};
  FOR_EACH (sight, part->unreached)
    LIST_PUSH(part->outing->scratch, aims, (*sight)->on_step);
  size_t length = part->outing->path.count;
  bool found = search_nearby(part->outing, aims);
  strike_reached(part, length, 0);
  return found;
}

static void join_plan(const Part *part, Plan *plan) {
  const Outing *outing = part->outing;
  FOR_EACH (id, outing->loose)
    for (size_t step = 1; step < outing->path.count; step++)
      LIST_PUSH(plan->arena, plan->columns[part->slice->origins.items[*id]],
                num_keep(plan->arena, outing->path.items[step][*id]));
  plan->steps = MAX(plan->steps, outing->path.count - 1);
}

bool part_plan(Part *part, Plan *plan) {
  forget_settled(part);
  if (!part->sights.count)
    return false;
  IndexList origins = part->slice->origins;
  Num *from = ARENA_ARRAY(plan->arena, Num, origins.count);
  for (VariableId id = 0; id < origins.count; id++)
    from[id] = plan->from[origins.items[id]];
  gpointer key = GSIZE_TO_POINTER(state_hash(from, origins.count));
  if (g_hash_table_contains(part->barren, key))
    return false;
  set_out(part, plan, from);
  steer_to_each(part);
  while (can_go_on(part) && search_for_any(part))
    continue;
  bool gains = part->outing->path.count > 1;
  if (gains)
    join_plan(part, plan);
  else if (!part->outing->bound.count && plan->most_steps >= AMPLE_STEPS)
    g_hash_table_add(part->barren, key);
  return gains;
}
