// One step of a problem in interval arithmetic: from bounds on the old state to bounds on the new
// one, and to which targets the step could reach.
#pragma once

#include "engine/problem.h"
#include "system/bounds.h"

typedef struct {
  Problem *problem;
  const Machine *machine;
  const Terms *terms;
  size_t width;
  TermList cone[2]; // by phase
  Term assumptions[2], rows;
  Bounds *values;  // by term; numbers are counted in small parts, so that 0.25 is not rounded to 1
  Bounds *limits;  // by term: what holds on any step
  bool *possible;  // by target, on the latest step
  IndexList loose; // inputs that may jump anywhere, whatever is assumed
  VariableId frozen; // an input that never moves, or NO_VARIABLE
} Envelope;

Envelope *envelope_new(Arena *arena, Problem *problem);
// `old` is NULL for the start state. It may be the same as `new`.
void envelope_advance(Envelope *envelope, const Bounds *old, Bounds *new);
// The values that a variable can have within these bounds.
Domain envelope_domain(const Variable *variable, Bounds bounds);
