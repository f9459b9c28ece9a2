// A run, written short. Where step numbers jump, the steps between repeat what came before.
#pragma once

#include "base/num.h"

typedef struct {
  int64_t step;
  // After a jump: 0 if each step between changes each number by equal amounts and nothing else, or
  // k if the k steps before the jump repeat up to this row, each time with the same changes.
  int64_t period;
  const Num *values; // a state
} TraceRow;

enum { NO_LOOP = -1 };

typedef struct {
  size_t width; // how many of the machine's variables a state holds
  LIST(TraceRow) rows;
  int64_t loop; // of a lasso: the step after which the rest repeats for ever; else NO_LOOP
} Trace;

Trace *trace_new(Arena *arena, size_t width);
// Copies the state.
void trace_append(Arena *arena, Trace *trace, int64_t step, int64_t period, const Num *values);
Trace *trace_copy(Arena *arena, const Trace *trace);
// The same steps with only these variables, in this order, and no loop.
Trace *trace_project(Arena *arena, const Trace *trace, IndexList variables);
// The number of the last step.
int64_t trace_steps(const Trace *trace);
// The state at any step up to the last, in or between rows.
const Num *trace_state(Arena *arena, const Trace *trace, int64_t step);
// Whether the variable has another value in some row than in the first.
bool trace_changes(const Trace *trace, size_t id);
// The first row at or after `step`.
size_t trace_row_at(const Trace *trace, int64_t step);
// For how many steps after `step` the jump that it lies in repeats the `period` steps before it.
int64_t trace_repeats(const Trace *trace, int64_t step, int64_t period);

// A state is an array of values. In a copy, those that were never set are 0.
Num *state_copy(Arena *arena, const Num *state, size_t width);
uint64_t state_hash(const Num *state, size_t width);
// The first variable whose value has more digits, or `width`.
size_t state_outgrows(const Num *state, size_t width, size_t digits);
// `to` minus `from`.
Num *state_change(Arena *arena, const Num *from, const Num *to, size_t width);
// `state` plus `times` the change.
Num *state_shifted(Arena *arena, const Num *state, const Num *change, Num times, size_t width);
