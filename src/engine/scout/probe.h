// Asks a solver for inputs that take a state, in one or two steps, to something not seen before. A
// sampled machine may need several inputs to change at once, which single moves seldom find.
#pragma once

#include "engine/problem.h"

typedef struct Probe Probe;

// It looks for the undecided targets, and for states in which one of `wanted` (over OP_NEW) holds.
// A number that has to change goes as little as it can in variant 0, as far as it can in variant 1,
// and either way at random in the others.
Probe *probe_new(Arena *arena, Problem *problem, TermList wanted, unsigned variant);
// The formula at this position is no longer wanted.
void probe_forget(Probe *probe, size_t position);
// The state at `step`, and the free variables of the steps after it. NULL if it finds nothing. What
// it finds, it forgets.
const Trace *probe_from(Probe *probe, Arena *arena, int64_t step, const Num *state);
