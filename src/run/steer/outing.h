// A path of concrete steps, while it is being laid.
#pragma once

#include "run/stepper.h"
#include "run/trace.h"

typedef struct {
  Stepper *stepper;
  size_t width;
  bool has_rows;
  GRand *random;
  size_t turn;    // among the loose variables: the one that a search changes first
  bool *is_loose; // by variable
  Arena *arena;   // until it begins again
  Arena *scratch; // for the search for one aim

  const NumList *given;
  IndexList bound, loose; // the free variables that are given, and those that it may change
  LIST(const Num *) path; // states
  size_t most_steps;
} Outing;

Outing *outing_new(Arena *arena, const Machine *machine, TermList watched, Deadline deadline);
// `given` may be NULL. It has for each variable no values, or those that it must take on the steps
// to come, of which it keeps the last.
void outing_begin(Outing *outing, const Num *from, const NumList *given, size_t most_steps);

static inline Num given_value(NumList values, size_t step) {
  return values.items[MIN(step, values.count) - 1];
}

// The guess that nothing happens on this step, but what is given.
Num *outing_rest(const Outing *outing, const Num *old, size_t step);
// Completes `new`, and changes it as far as the constraints demand, but not in `changed`.
bool outing_make_legal(const Outing *outing, const Num *old, Num *new, VariableId changed);
void outing_append(Outing *outing, const Num *state);
