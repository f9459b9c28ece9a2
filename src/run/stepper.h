// Finds a legal step without a solver, by changing free variables until no constraint is broken.
// It is quick and often enough, but failing does not show that there is no such step.
#pragma once

#include "base/deadline.h"
#include "run/evaluator.h"

typedef LIST(Num) NumList;

typedef struct {
  Arena *arena;
  const Machine *machine;
  Phase phase;
  size_t width; // of a state
  Evaluator *evaluator;
  bool *pinned;          // by variable: those that it must leave alone
  uint64_t runs;         // of the evaluator, so far
  uint64_t most_runs;    // repairs fail from then on
  Deadline deadline;     // and after this
  IndexList *adjustable; // by constraint, once needed
} Stepper;

Stepper *stepper_new(Arena *arena, const Machine *machine, Phase phase, const Term *watched,
                     size_t watched_count);
bool stepper_is_spent(const Stepper *stepper);
// Makes `new` the guess that nothing happens: all stays, and an event-driven clock rests. With no
// old state, the guess is each variable's default.
void stepper_rest(const Stepper *stepper, const Num *old, Num *new);
// Completes `new` from its free variables, and says whether the step is legal as it is. A step
// to an enormous number does not count as legal here, nor in repairs.
bool stepper_try(Stepper *stepper, Arena *numbers, const Num *old, Num *new);
// After stepper_try: changes `new` until it is legal. Either way it ends as the latest run.
bool stepper_repair(Stepper *stepper, Arena *numbers, const Num *old, Num *new, bool with_rows);
// Puts some start state in `state`; false if it finds none.
bool stepper_find_start(Arena *arena, const Machine *machine, Num *state);
// Other values for a free variable: for a number, those at and around each comparison in the latest
// run.
NumList stepper_alternatives(const Stepper *stepper, Arena *arena, VariableId id, Num current);
