// A search that begins where a run ends.
#pragma once

#include "engine/engine.h"

// Fills in each unknown goal that `run`, which has a step, meets at its end or can go on to reach.
// The traces are whole runs, and have been replayed. The other goals stay as they are.
void reach_onward(Arena *arena, Solvers *solvers, const Machine *machine, const Trace *run,
                  unsigned jobs, Goal *goals, size_t count);
