// How far a claim's timer can be ahead of the timers that keep its limit, in each mode. Samples
// seldom show the longest way through several modes, so a solver works these limits out.
#pragma once

#include "engine/prove/inductive.h"
#include "engine/prove/relevance.h"

// Candidates, which rest on the induction's lemmas.
TermList lead_limits(Arena *arena, Induction *induction, Counters counters);
