#include "run/trace.h"

#include "base/hash.h"

Trace *trace_new(Arena *arena, size_t width) {
  Trace *trace = ARENA_NEW(arena, Trace);
  *trace = (Trace){.width = width, .loop = NO_LOOP};
  return trace;
}

Num *state_copy(Arena *arena, const Num *state, size_t width) {
  Num *copy = arena_copy(arena, state, width * sizeof(Num));
  for (size_t i = 0; i < width; i++)
    if (!copy[i].denominator)
      copy[i] = copy[i].big ? num_keep(arena, copy[i]) : num_int(0);
  return copy;
}

uint64_t state_hash(const Num *state, size_t width) {
  uint64_t hash = 0;
  for (size_t i = 0; i < width; i++)
    hash = hash_mix(hash, num_hash(state[i]));
  return hash;
}

size_t state_outgrows(const Num *state, size_t width, size_t digits) {
  size_t id = 0;
  while (id < width && (state[id].denominator || num_digits(state[id]) <= digits))
    id++;
  return id;
}

Num *state_change(Arena *arena, const Num *from, const Num *to, size_t width) {
  Num *change = ARENA_ARRAY(arena, Num, width);
  for (size_t i = 0; i < width; i++)
    change[i] = num_equal(to[i], from[i]) ? num_int(0) : num_subtract(arena, to[i], from[i]);
  return change;
}

Num *state_shifted(Arena *arena, const Num *state, const Num *change, Num times, size_t width) {
  Num *shifted = arena_copy(arena, state, width * sizeof(Num));
  for (size_t i = 0; i < width; i++)
    if (!num_is_zero(change[i]))
      shifted[i] = num_add(arena, state[i], num_multiply(arena, change[i], times));
  return shifted;
}

void trace_append(Arena *arena, Trace *trace, int64_t step, int64_t period, const Num *values) {
  LIST_PUSH(arena, trace->rows, {step, period, state_copy(arena, values, trace->width)});
}

Trace *trace_copy(Arena *arena, const Trace *trace) {
  Trace *copy = trace_new(arena, trace->width);
  copy->loop = trace->loop;
  FOR_EACH (row, trace->rows)
    trace_append(arena, copy, row->step, row->period, row->values);
  return copy;
}

int64_t trace_steps(const Trace *trace) {
  return LIST_LAST(trace->rows).step;
}

Trace *trace_project(Arena *arena, const Trace *trace, IndexList variables) {
  Trace *part = trace_new(arena, variables.count);
  Num *values = ARENA_ARRAY(arena, Num, variables.count);
  FOR_EACH (row, trace->rows) {
    for (size_t i = 0; i < variables.count; i++)
      values[i] = row->values[variables.items[i]];
    trace_append(arena, part, row->step, row->period, values);
  }
  return part;
}

bool trace_changes(const Trace *trace, size_t id) {
  FOR_EACH (row, trace->rows)
    if (!num_equal(row->values[id], trace->rows.items[0].values[id]))
      return true;
  return false;
}

size_t trace_row_at(const Trace *trace, int64_t step) {
  size_t low = 0, high = trace->rows.count - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (trace->rows.items[middle].step < step)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const Num *trace_state(Arena *arena, const Trace *trace, int64_t step) {
  const TraceRow *row = &trace->rows.items[trace_row_at(trace, step)];
  if (row->step == step)
    return row->values;
  const TraceRow *before = row - 1;
  int64_t past = step - before->step;
  if (!row->period) {
    Num share = num_divide(arena, num_int(past), num_int(row->step - before->step));
    const Num *change = state_change(arena, before->values, row->values, trace->width);
    return state_shifted(arena, before->values, change, share, trace->width);
  }
  int64_t first = before->step - row->period;
  const Num *change =
      state_change(arena, trace_state(arena, trace, first), before->values, trace->width);
  return state_shifted(arena, trace_state(arena, trace, first + past % row->period), change,
                       num_int(past / row->period + 1), trace->width);
}

int64_t trace_repeats(const Trace *trace, int64_t step, int64_t period) {
  if (step >= trace_steps(trace))
    return 0;
  const TraceRow *row = &trace->rows.items[trace_row_at(trace, step + 1)];
  int64_t from = row[-1].step, first = from - row->period, left = row->step - step;
  if (step - period < first)
    return 0;
  if (!row->period || period % row->period == 0)
    return left;
  int64_t like = first + (step - from) % row->period;
  return like - period < first ? 0 : MIN(left, trace_repeats(trace, like, period));
}
