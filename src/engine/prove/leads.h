// How far one number can be ahead of a timer in each mode, where one of the two is the claim's own.
// Samples seldom show the longest way through several modes, so a solver works these limits out.
#pragma once

#include "engine/prove/inductive.h"
#include "engine/prove/relevance.h"

// Candidates, which rest on the induction's lemmas.
TermList lead_limits(Arena *arena, Induction *induction, Counters counters);
