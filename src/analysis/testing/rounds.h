// Puts aims to the engine, a few at a time.
#pragma once

#include "analysis/testing/aim.h"

typedef struct {
  Solvers *solvers;
  unsigned jobs;
  int64_t steps; // a test is carried on to about this length
} SuiteOptions;

// Decides the aims that are unknown. `found` gets each run, the longest of a round first, and marks
// the aims that it reaches.
typedef void RunFound(void *context, Aim *aim, const Trace *run);
void decide_aims(Machine *machine, AimList aims, SuiteOptions options, RunFound *found,
                 void *context);
