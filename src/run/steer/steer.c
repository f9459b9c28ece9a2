#include "run/steer/steer.h"

#include "run/steer/need.h"

// For one aim: how many needs may wait on one another, and how many may be seen to in all.
enum { MOST_PURSUED = 8, MOST_NEEDS = 96 };
// A need that keeps coming back is at odds with another.
enum { MOST_RETURNS = 2 };
enum { MOST_DIGITS = 100 };

typedef struct {
  Outing *outing;
  Tracing tracing;
  unsigned needs;
} Steering;

static bool take_step(Outing *outing, Num *new, VariableId changed) {
  if (!outing_make_legal(outing, LIST_LAST(outing->path), new, changed))
    return false;
  outing_append(outing, new);
  return true;
}

// Something has to move on an event-driven step, even if the wish needs nothing to.
static bool take_idle_step(Outing *outing, Wish wish) {
  const Num *old = LIST_LAST(outing->path);
  for (size_t i = 0; i < outing->loose.count; i++) {
    VariableId id = outing->loose.items[outing->turn++ % outing->loose.count];
    Num *new = outing_rest(outing, old, outing->path.count);
    if (wish_value(outing->scratch, (Wish){NO_TERM, SIDE_BELOW | SIDE_ABOVE, new[id]},
                   &machine_variable(outing->stepper->machine, id)->domain, &new[id]) &&
        outing_make_legal(outing, old, new, id) && wish_is_met(outing->stepper->evaluator, wish)) {
      outing_append(outing, new);
      return true;
    }
  }
  return false;
}

static bool keeps_returning(Arena *arena, WishList *earlier, Wish need) {
  size_t returns = 0;
  FOR_EACH (wish, *earlier)
    returns += wishes_equal(*wish, need);
  LIST_PUSH(arena, *earlier, need);
  return returns >= MOST_RETURNS;
}

static bool pursue(Steering *steering, Wish wish);

static bool pursue_earlier(Steering *steering, Wish need, const Variable *variable) {
  WishList *pursued = &steering->tracing.pursued;
  if (pursued->count == MOST_PURSUED)
    return false;
  LIST_PUSH(steering->outing->scratch, *pursued, need);
  bool met = pursue(steering, (Wish){variable->new, need.sides, need.value});
  pursued->count--;
  return met;
}

// Adds steps, of which the last meets the wish.
static bool pursue(Steering *steering, Wish wish) {
  Outing *outing = steering->outing;
  const Machine *machine = outing->stepper->machine;
  VariableId changed = VARIABLE_STARTED;
  Num *new = NULL;
  WishList earlier = {0};
  while (steering->needs++ < MOST_NEEDS && outing->path.count <= outing->most_steps) {
    new = new ? new : outing_rest(outing, LIST_LAST(outing->path), outing->path.count);
    // A wish can lead to ever larger inputs, each worked out from the last.
    if (state_outgrows(new, outing->width, MOST_DIGITS) < outing->width)
      return false;
    stepper_try(outing->stepper, outing->scratch, LIST_LAST(outing->path), new);
    if (wish_is_met(outing->stepper->evaluator, wish))
      return machine->event_driven
                 ? take_idle_step(outing, wish)
                 : take_step(outing, new, changed) && wish_is_met(outing->stepper->evaluator, wish);
    Wish need = first_need(&steering->tracing, wish);
    if (!need.term || keeps_returning(outing->scratch, &earlier, need))
      return false;
    TermNode leaf = term_node(machine->terms, need.term);
    if (leaf.op == OP_OLD) {
      if (!pursue_earlier(steering, need, machine_variable(machine, leaf.index)))
        return false;
      new = NULL;
      continue;
    }
    changed = leaf.index;
    wish_value(outing->scratch, need, leaf.domain, &new[changed]);
    if (!machine->event_driven)
      continue;
    if (!take_step(outing, new, changed))
      return false;
    if (wish_is_met(outing->stepper->evaluator, wish))
      return true;
    new = NULL;
  }
  return false;
}

bool steer_to(Outing *outing, Term aim) {
  Steering steering = {outing,
                       {outing->scratch, outing->stepper->machine, outing->stepper->evaluator,
                        outing->is_loose, .random = outing->random},
                       0};
  size_t length = outing->path.count;
  bool met = pursue(&steering, (Wish){aim, SIDE_AT, num_int(true)});
  outing->path.count = met ? outing->path.count : length;
  return met;
}
