// How many steps a run needs at least, by diagrams. Neither way takes a run step by step, since the
// states at a given distance have large diagrams, and there may be millions of such distances.
#pragma once

#include "engine/bdd/image.h"

// Each gives a number of steps, such that no run of fewer ends in a step of the kind `last`. It
// stops once that is `enough`, and its result holds even if the diagrams fail.

// In an event-driven machine, adds up how often each input has to move, when the others may move at
// will. Only the inputs that are `counted`, by variable, are looked at.
int64_t steps_by_counting(Symbolic *symbolic, Steps last, const bool *counted, int64_t enough);

// The relations of up to 1, 2, 4 and more steps, which are made as they are needed.
typedef struct Doubler Doubler;

// `symbolic` must have spare bits. It ends with that.
Doubler *doubler_new(Symbolic *symbolic);
// Exact, unless it is enough, or the relations grow too large, or the time runs out.
int64_t steps_by_doubling(Doubler *doubler, Steps last, int64_t enough);
