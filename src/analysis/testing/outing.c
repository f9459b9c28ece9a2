#include "analysis/testing/outing.h"

Num *outing_rest(const Outing *outing, const Num *old, size_t step) {
  IndexList origins = outing->slice->origins;
  Num *new = ARENA_ARRAY(outing->scratch, Num, origins.count);
  stepper_rest(outing->stepper, old, new);
  FOR_EACH (id, outing->bound)
    new[*id] = plan_value(outing->plan, origins.items[*id], step);
  return new;
}

bool outing_make_legal(const Outing *outing, const Num *old, Num *new, VariableId changed) {
  Stepper *stepper = outing->stepper;
  if (stepper_try(stepper, outing->scratch, old, new))
    return true;
  // With no rows to meet, repairing an event would only turn it into another.
  if (stepper->machine->event_driven && !outing->has_rows)
    return false;
  stepper->pinned[changed] = true;
  bool legal = stepper_repair(stepper, outing->scratch, old, new, true);
  stepper->pinned[changed] = false;
  return legal;
}

void outing_append(Outing *outing, const Num *state) {
  Arena *arena = outing->plan->arena;
  LIST_PUSH(arena, outing->path, state_copy(arena, state, outing->slice->origins.count));
}
