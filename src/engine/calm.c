#include "engine/calm.h"

enum { MOST_STEPS = 64, MOST_VALUES = 50000 };

Trace *episode_states(Arena *arena, const Episode *episode) {
  const Trace *trace = episode->trace;
  Trace *states = trace_new(arena, trace->width);
  for (int64_t step = trace->rows.items[0].step; step <= trace_steps(trace); step++)
    trace_append(arena, states, step, 0, trace_state(arena, trace, step));
  return states;
}

bool episode_try(Arena *arena, Episode *episode, Trace *states) {
  Evaluator *evaluator = episode->stepper->evaluator;
  for (TraceRow *row = states->rows.items + 1; row <= &LIST_LAST(states->rows); row++) {
    stepper_try(episode->stepper, arena, row[-1].values, (Num *)row->values);
    if (evaluator_broken(evaluator, !episode->before_rows || row < &LIST_LAST(states->rows)))
      return false;
  }
  if (!evaluator_holds(evaluator, episode->last))
    return false;
  episode->trace = states;
  return true;
}

// Holds the input at the value that it had before row `first`, up to and with row `last`.
static bool try_holding(Arena *arena, Episode *episode, VariableId input, size_t first,
                        size_t last) {
  Trace *held = episode_states(arena, episode);
  for (size_t row = first; row <= last; row++)
    ((Num *)held->rows.items[row].values)[input] = held->rows.items[row - 1].values[input];
  return episode_try(arena, episode, held);
}

void calm_episode(Arena *arena, Episode *episode) {
  const Machine *machine = episode->stepper->machine;
  episode->trace = episode_states(arena, episode);
  size_t last = episode->trace->rows.count - 1;
  uint64_t most_runs = episode->stepper->runs + MOST_VALUES / episode->trace->width;
  for (VariableId input = 0; input < episode->trace->width; input++)
    for (size_t row = 1; machine_variable(machine, input)->role == ROLE_INPUT && row <= last &&
                         episode->stepper->runs < most_runs;
         row++) {
      const TraceRow *at = &episode->trace->rows.items[row];
      // Each change is undone for good if that can be, or else put off by a step.
      if (!num_equal(at[-1].values[input], at->values[input]) &&
          !try_holding(arena, episode, input, row, last) && row < last)
        try_holding(arena, episode, input, row, row);
    }
}

const Trace *calm_run(Arena *arena, const Machine *machine, const Trace *trace, Term last,
                      bool before_rows) {
  if (machine->event_driven || trace_steps(trace) > MOST_STEPS)
    return trace;
  g_autoptr(Arena) scratch = arena_new();
  Episode episode = {stepper_new(scratch, machine, PHASE_STEP, &last, 1), trace, last, before_rows};
  Trace *states = episode_states(scratch, &episode);
  evaluator_run(evaluator_new(scratch, machine, PHASE_START, &last, 1), scratch, NULL,
                (Num *)states->rows.items[0].values);
  episode.trace = states;
  calm_episode(scratch, &episode);
  return trace_copy(arena, episode.trace);
}
