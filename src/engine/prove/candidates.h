// Guesses at invariants: those of a few simple forms that no sample breaks.
#pragma once

#include "engine/problem.h"
#include "engine/prove/relevance.h"

// Over OP_NEW: literals; a literal that implies another on a variable nearby; bounds on numbers and
// their differences, overall and in each mode; remainders; and linear equations between numbers.
TermList candidate_invariants(Arena *arena, const Problem *problem);
// Fewer, for large machines: each atom of an undecided target against every literal of the state.
TermList focused_candidates(Arena *arena, const Problem *problem);
// Fewer still: implications between the literals around a claim's timers.
TermList timer_candidates(Arena *arena, const Problem *problem, Counters counters);
