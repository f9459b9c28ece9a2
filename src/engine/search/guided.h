// Has a solver fill in a run of which something is known: an abstract run to follow, or that it
// should end in a loop.
#pragma once

#include "engine/memory.h"
#include "engine/question.h"

// A run of another machine, and for each of that machine's variables a term over OP_NEW that is to
// have its value. NO_TERM asks for nothing.
typedef struct {
  const Trace *run;
  const Term *aims;
} Guide;

// What the steps of a loop must do: all of them `stay`, and some each of `recurring`.
typedef struct {
  Term stay;
  TermList recurring;
} LoopRule;

// `stay`, and then each of `recurring`.
Condition *loop_conditions(Arena *arena, LoopRule rule);
// What a loop has to restore.
Memory loop_memory(Arena *arena, const Machine *machine, LoopRule rule);

// These give NULL if they find no such run, soon. A `stem` is a run of the machine to go on from.

// A run of `last` steps that follows the guide as far as that goes, and ends in the condition.
Trace *guided_run(Arena *arena, Solvers *solvers, Question question, Guide guide, int64_t last);
// A lasso that follows the guide's, going round its loop up to a few times. If there is a stem, it
// takes the place of the guide's own.
Trace *guided_lasso(Arena *arena, Solvers *solvers, const Machine *machine, LoopRule rule,
                    const Trace *stem, Guide guide);
// A lasso that goes on for a few steps from the stem, in any way.
Trace *nearby_lasso(Arena *arena, Solvers *solvers, const Machine *machine, LoopRule rule,
                    const Trace *stem);
