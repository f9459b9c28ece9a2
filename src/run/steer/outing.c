#include "run/steer/outing.h"

Outing *outing_new(Arena *arena, const Machine *machine, TermList watched, Deadline deadline) {
  Outing *outing = ARENA_NEW(arena, Outing);
  *outing =
      (Outing){.stepper = stepper_new(arena, machine, PHASE_STEP, watched.items, watched.count),
               .width = machine->variables.count,
               .random = arena_own(arena, g_rand_new_with_seed(1), (GDestroyNotify)g_rand_free),
               .is_loose = ARENA_ARRAY(arena, bool, machine->variables.count),
               .arena = arena_child(arena),
               .scratch = arena_child(arena)};
  outing->stepper->deadline = deadline;
  FOR_EACH (constraint, machine->constraints)
    outing->has_rows |= constraint->kind == CONSTRAINT_ROW;
  return outing;
}

void outing_begin(Outing *outing, const Num *from, const NumList *given, size_t most_steps) {
  arena_reset(outing->arena);
  arena_reset(outing->scratch);
  outing->given = given;
  outing->most_steps = most_steps;
  outing->bound = outing->loose = (IndexList){0};
  outing->path = (__typeof__(outing->path)){0};
  outing_append(outing, from);
  IndexList free_variables = evaluator_free_variables(outing->stepper->evaluator);
  FOR_EACH (id, free_variables) {
    bool is_bound = given && given[*id].count;
    outing->stepper->pinned[*id] = is_bound;
    outing->is_loose[*id] =
        !is_bound && machine_variable(outing->stepper->machine, *id)->role != ROLE_CHOICE;
    if (is_bound || outing->is_loose[*id])
      LIST_PUSH(outing->arena, *(is_bound ? &outing->bound : &outing->loose), *id);
  }
}

Num *outing_rest(const Outing *outing, const Num *old, size_t step) {
  Num *new = ARENA_ARRAY(outing->scratch, Num, outing->width);
  stepper_rest(outing->stepper, old, new);
  FOR_EACH (id, outing->bound)
    new[*id] = given_value(outing->given[*id], step);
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
  LIST_PUSH(outing->arena, outing->path, state_copy(outing->arena, state, outing->width));
}
