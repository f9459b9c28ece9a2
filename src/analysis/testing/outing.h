// A path through one part of the machine, while it is being laid, and the two ways of adding to it.
#pragma once

#include "analysis/testing/plan.h"
#include "run/trace.h"
#include "system/slice.h"

typedef struct {
  const Slice *slice;
  Stepper *stepper;
  bool has_rows;
  GRand *random;
  size_t turn;        // among the free variables: the one that a search changes first
  size_t *next_value; // by variable: among its alternatives, the one that a search tries first

  const Plan *plan;
  IndexList bound, loose; // the free variables that are spoken for, and the others
  bool *is_loose;         // by variable
  LIST(const Num *) path; // states, from the one that the plan begins in
  Arena *scratch;         // for the search for one aim
} Outing;

// The guess that nothing happens on this step of the plan, but what is spoken for.
Num *outing_rest(const Outing *outing, const Num *old, size_t step);
// Completes `new`, and changes it as far as the constraints demand, but not in `changed`.
bool outing_make_legal(const Outing *outing, const Num *old, Num *new, VariableId changed);
void outing_append(Outing *outing, const Num *state);

// Works back from the aim to what it needs, and sees to each need in turn. On failure the path is
// as it was.
bool steer_to(Outing *outing, Term aim);
// Looks for any of the aims a few steps or a wait away.
bool search_nearby(Outing *outing, TermList aims);
