// The values of terms on one step of a trace. A variable beyond the trace has its default value.
#pragma once

#include "run/trace.h"
#include "system/machine.h"
#include "system/term_walk.h"

typedef struct {
  const Machine *machine;
  Phase phase; // PHASE_START for step 0
  const Num *old, *new;
  size_t width;
  // Leaves to constants. Before its first use, a leaf may be set to itself to leave it open.
  Substitution *values;
} TraceStep;

TraceStep *trace_step(Arena *arena, const Machine *machine, const Trace *trace, int64_t number);
TraceStep *last_step(Arena *arena, const Machine *machine, const Trace *trace);
// The step that would follow the trace. All the new values that matter have to be left open.
TraceStep *step_after(Arena *arena, const Machine *machine, const Trace *trace);

void step_open(TraceStep *step, TermList leaves);
Num step_value(TraceStep *step, Term term);
bool step_holds(TraceStep *step, Condition condition);

// Whether the condition holds at that step. Unlike step_holds it makes no terms, so a replay does
// not rest on their constructors.
bool trace_meets(const Machine *machine, const Trace *trace, int64_t step, Condition condition);
