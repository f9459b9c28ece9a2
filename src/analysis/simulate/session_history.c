// The run that a session has taken: keeping it, going back in it, loading it and saving it.
#include "analysis/simulate/session_state.h"

#include "analysis/simulate/playback.h"
#include "run/clock.h"
#include "run/trace_csv.h"

static void begin_run(Session *session) {
  session->memory = arena_new();
  session->trace = trace_new(session->memory, session->simulator->width);
  session->times = (__typeof__(session->times)){0};
}

static void record(void *context, const TraceRow *row, Num time) {
  Session *session = context;
  if (row->step == 0) {
    arena_free(session->memory);
    begin_run(session);
  }
  trace_append(session->memory, session->trace, row->step, row->period, row->values);
  LIST_PUSH(session->memory, session->times, num_keep(session->memory, time));
}

static void release(void *session) {
  arena_free(((Session *)session)->memory);
}

void session_keep_history(Session *session, Arena *arena) {
  arena_own(arena, session, release);
  session->simulator->recorder = (Recorder){record, session, .takes_periods = true};
}

// Ends the trace at `step`, and returns how many of its rows are as they were. A jump with a period
// keeps whole rounds, and the rest is written as the round before it was.
static size_t cut_trace(Arena *arena, Trace *trace, int64_t step) {
  size_t unchanged = trace_row_at(trace, step);
  for (;;) {
    size_t last = trace_row_at(trace, step);
    TraceRow row = trace->rows.items[last];
    int64_t before = last ? trace->rows.items[last - 1].step : 0;
    int64_t end = row.period ? step - (step - before) % row.period : step;
    Trace *rest = trace_new(arena, trace->width);
    if (end > before || last == 0)
      LIST_PUSH(arena, rest->rows, {end, row.period, trace_state(arena, trace, end)});
    int64_t shift = end - (before - row.period);
    for (size_t i = trace_row_at(trace, before - row.period) + 1; end < step; i++) {
      const TraceRow *like = &trace->rows.items[i];
      end = like->step + shift;
      LIST_PUSH(arena, rest->rows, {end, like->period, trace_state(arena, trace, end)});
    }
    trace->rows.count = last;
    FOR_EACH (kept, rest->rows)
      LIST_PUSH(arena, trace->rows, *kept);
    if (end == step)
      return unchanged;
  }
}

void session_back_to(Session *session, int64_t step) {
  Trace *trace = session->trace;
  Arena *memory = session->memory;
  step = CLAMP(step, 0, trace_steps(trace));
  size_t unchanged = cut_trace(memory, trace, step);
  session->times.count = MAX(unchanged, 1);
  for (size_t row = session->times.count; row < trace->rows.count; row++)
    LIST_PUSH(memory, session->times,
              num_add(memory, LIST_LAST(session->times),
                      clock_across(memory, session->simulator->system, trace, row)));
  simulator_forget_notices(session->simulator);
  simulator_restore(session->simulator, step, LIST_LAST(session->times),
                    LIST_LAST(trace->rows).values);
}

// NULL if the whole file was played.
static const char *why_stopped(Arena *arena, Playback played, const Diagnostics *diagnostics) {
  if (played.refusal)
    return arena_printf(arena, "%s: step %" G_GINT64_FORMAT ": %s", place_text(arena, played.place),
                        played.refusal->step, played.refusal->message);
  const Diagnostic *error = diagnostics_first_error(diagnostics);
  return error ? arena_printf(arena, "%s: %s", place_text(arena, error->place), error->message)
               : NULL;
}

const char *session_load(Session *session, Arena *arena, const Source *source) {
  Simulator *simulator = session->simulator;
  simulator_forget_notices(simulator);
  Diagnostics diagnostics = {.arena = arena};
  FILE *file = fmemopen((char *)source->bytes, source->size, "r");
  if (!file)
    return arena_printf(arena, "%s: cannot be read", source->path);
  Session before = *session;
  size_t watches_size = simulator->watches.count * sizeof(Watch);
  const Watch *watches = arena_copy(arena, simulator->watches.items, watches_size);
  begin_run(session);
  LogReader *reader =
      log_reader_open(arena, simulator->system, file, source, (NameList){0}, &diagnostics);
  Playback played = reader ? playback(arena, simulator, reader, &diagnostics) : (Playback){0};
  fclose(file);
  const char *refusal = why_stopped(arena, played, &diagnostics);
  bool undone = diagnostics.error_count || session->trace->rows.count == 0;
  arena_free(undone ? session->memory : before.memory);
  if (undone) {
    *session = before;
    for (size_t i = 0; i < simulator->watches.count; i++)
      simulator->watches.items[i] = watches[i];
    session_back_to(session, trace_steps(session->trace));
  }
  return refusal;
}

const char *session_save(const Session *session, Arena *arena) {
  return trace_csv(arena, session->simulator->system, session->trace, NULL, NULL);
}

const Trace *session_trace(const Session *session) {
  return session->trace;
}
