// Confirms a trace with the evaluator.
#pragma once

#include "run/evaluator.h"
#include "run/trace.h"
#include "system/machine.h"

typedef struct {
  Condition reached; // must hold in the last state or step; both parts TERM_TRUE to ask nothing
  bool before_rows;  // the last step need not satisfy the requirements rows
  bool any_start;    // the first row need not be a start state
} ReplayClaim;

// NULL if the trace is a run of the machine that ends as claimed, else what is wrong with it.
// Jumps are confirmed from their ends, so the cost does not depend on their length.
const char *replay(Arena *arena, const Machine *machine, const Trace *trace, ReplayClaim claim);
// The same with evaluators, by phase, that compute all that the claim reads.
const char *replay_with(Arena *arena, const Machine *machine, Evaluator *const evaluators[2],
                        const Trace *trace, ReplayClaim claim);
