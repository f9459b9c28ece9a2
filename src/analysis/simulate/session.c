#include "analysis/simulate/session_state.h"

#include "analysis/simulate/follow.h"
#include "analysis/simulate/playback.h"
#include "analysis/simulate/simulator_core.h"
#include "run/clock.h"
#include "run/course.h"
#include "spec/syntax/formula.h"

// One command adds at most about so many values to the run, which is kept in memory.
enum { MOST_VALUES = 1 << 23 };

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

static const char *words_of(Arena *arena, const Refusal *refusal) {
  return refusal ? arena_strdup(arena, refusal->message) : NULL;
}

Session *session_new(Arena *arena, System *system, SimulatorOptions options, const char **refusal) {
  Session *session = arena_own(arena, ARENA_NEW(arena, Session), release);
  session->simulator = simulator_new(arena, system, options);
  session->simulator->recorder = (Recorder){record, session, .takes_periods = true};
  session->dice = dice_new(arena, session->simulator);
  session->parser = cell_parser_new(arena, system->machine->terms, false);
  *refusal = session_restart(session, arena, NULL, 0);
  return *refusal ? NULL : session;
}

bool seconds_parse(Arena *arena, const char *text, Num *seconds) {
  Diagnostics unheard = {.arena = arena};
  Cell cell = {.text = text};
  const Formula *formula = formula_parse(arena, span_of_cell(&cell), DIALECT_PLAIN, &unheard);
  if (formula && formula->kind == FORMULA_NUMBER)
    *seconds = formula->number;
  return formula && formula->kind == FORMULA_NUMBER;
}

static const char *assign_advance(Session *session, Arena *arena, const char *text, Given *given) {
  const System *system = session->simulator->system;
  Num seconds;
  if (!system->clock.used)
    return "the specification has no clock";
  if (!seconds_parse(arena, text, &seconds) || num_sign(seconds) <= 0)
    return arena_printf(arena, "`%s` is not a positive time", text);
  if (system->clock.fixed && !num_equal(seconds, system->clock.sample_time))
    return arena_printf(arena, "the clock advances by the Sample time, %s s",
                        num_text(arena, system->clock.sample_time));
  if (system->clock.advance != NO_VARIABLE)
    given[system->clock.advance] = given_value(clock_advance_for(system, seconds));
  return NULL;
}

static const char *assign(Session *session, Arena *arena, Assignment assignment, Given *given) {
  const Machine *machine = session->simulator->system->machine;
  VariableId id = system_find_variable(session->simulator->system, assignment.name);
  if (id == NO_VARIABLE || machine_variable(machine, id)->hidden)
    return g_str_equal(assignment.name, "dt") || g_str_equal(assignment.name, "(dt)")
               ? assign_advance(session, arena, assignment.value, given)
               : arena_printf(arena, "there is no variable `%s`", assignment.name);
  Sort sort = machine_variable(machine, id)->domain.sort;
  if (given[id].has_value || given[id].allowed)
    return arena_printf(arena, "%s is set twice", assignment.name);
  if (!given_parse(session->parser, arena, sort, assignment.value, strlen(assignment.value),
                   &given[id]) ||
      !(given[id].has_value || given[id].allowed))
    return arena_printf(arena, "%s takes %s, not `%s`", assignment.name,
                        given_expected(arena, machine->terms, sort), assignment.value);
  return NULL;
}

static const char *act(Session *session, Arena *arena, const Assignment *assignments, size_t count,
                       const Refusal *(*action)(Simulator *simulator, const Request *request)) {
  simulator_forget_notices(session->simulator);
  Given *given = simulator_blank(session->simulator, arena);
  for (size_t i = 0; i < count; i++) {
    const char *refusal = assign(session, arena, assignments[i], given);
    if (refusal)
      return refusal;
  }
  return words_of(arena, action(session->simulator, &(Request){.given = given}));
}

const char *session_restart(Session *session, Arena *arena, const Assignment *assignments,
                            size_t count) {
  return act(session, arena, assignments, count, simulator_start);
}

const char *session_step(Session *session, Arena *arena, const Assignment *assignments,
                         size_t count) {
  const System *system = session->simulator->system;
  VariableId alone = count == 1 ? system_find_variable(system, assignments->name) : NO_VARIABLE;
  if (alone != NO_VARIABLE && system_table(system, alone))
    return arena_printf(arena, "%s is no input: its table gives it its value", assignments->name);
  return act(session, arena, assignments, count, simulator_step);
}

// Why a long command that began with so many rows has to stop, or NULL.
static const char *reason_to_stop(const Session *session, size_t rows_before) {
  const Simulator *simulator = session->simulator;
  if (simulator->options.cancelled && *simulator->options.cancelled)
    return "interrupted";
  bool full = (session->trace->rows.count - rows_before) * simulator->width > MOST_VALUES;
  return full ? RUN_IS_FULL : NULL;
}

// Takes steps on which the inputs and the clock's advance go on changing by `change`, from `from`.
static const char *go_on(Session *session, Arena *arena, const Num *from, const Num *change,
                         int64_t steps) {
  Simulator *simulator = session->simulator;
  if (steps > ENDLESS_ROUNDS - simulator->step)
    return "a run has at most 2^60 steps";
  int64_t end = simulator->step + steps;
  Trace *line = trace_new(arena, simulator->width);
  trace_append(arena, line, simulator->step, 0, from);
  trace_append(arena, line, end, 0,
               state_shifted(arena, from, change, num_int(steps), simulator->width));
  Jump jump = {.trace = line, .until = end, .most_rows = MOST_VALUES / MAX(simulator->width, 1)};
  for (VariableId id = 0; id < simulator->width; id++) {
    Role role = machine_variable(simulator->system->machine, id)->role;
    if (role_is_environment(role))
      LIST_PUSH(arena, jump.variables, id);
  }
  return words_of(arena, simulator_follow(simulator, jump));
}

const char *session_repeat(Session *session, Arena *arena, int64_t steps) {
  Simulator *simulator = session->simulator;
  simulator_forget_notices(simulator);
  if (simulator->step == 0)
    return "there is no step to repeat";
  const Num *old = trace_state(arena, session->trace, simulator->step - 1);
  Num *change = state_change(arena, old, simulator->state, simulator->width);
  for (VariableId id = 0; id < simulator->width; id++) {
    const Variable *variable = machine_variable(simulator->system->machine, id);
    if (variable->role != ROLE_INPUT || !sort_is_number(variable->domain.sort))
      change[id] = num_int(0);
  }
  return steps > 0 ? go_on(session, arena, simulator->state, change, steps) : NULL;
}

const char *session_hold(Session *session, Arena *arena, int64_t steps) {
  Simulator *simulator = session->simulator;
  const Clock *clock = &simulator->system->clock;
  simulator_forget_notices(simulator);
  Num *from = state_copy(arena, simulator->state, simulator->width);
  if (clock->used && clock->advance != NO_VARIABLE && num_sign(from[clock->advance]) <= 0)
    from[clock->advance] = num_int(1);
  return go_on(session, arena, from, state_change(arena, from, from, simulator->width), steps);
}

static const char *wait_ticks(Session *session, Arena *arena, Num seconds) {
  Num sample_time = session->simulator->system->clock.sample_time;
  Num ticks = num_divide(arena, seconds, sample_time);
  if (!num_is_integer(ticks))
    return arena_printf(arena, "the clock advances by the Sample time, %s s",
                        num_text(arena, sample_time));
  // A sampled specification's clock stands still on its first step.
  bool starts = !session->simulator->system->machine->event_driven && session->simulator->step == 0;
  ticks = num_add(arena, ticks, num_int(starts));
  return session_hold(session, arena, num_is_small_int(ticks) ? ticks.numerator : INT64_MAX);
}

// One step of `most` seconds or, where the clock has to stop before, as far as it can go.
static const Refusal *advance_up_to(Simulator *simulator, Arena *arena, Num most) {
  VariableId advance = simulator->system->clock.advance;
  Given *given = simulator_blank(simulator, arena);
  given[advance] = given_value(most);
  const Refusal *refusal = simulator_step(simulator, &(Request){.given = given});
  if (!refusal)
    return NULL;
  ThresholdList stops =
      course_thresholds(arena, simulator->core->stages[PHASE_STEP].evaluator, advance);
  for (size_t i = stops.count; refusal && i-- > 0;) {
    given[advance] = given_value(stops.items[i].value);
    if (num_sign(stops.items[i].value) > 0 && num_compare(stops.items[i].value, most) < 0)
      refusal = simulator_step(simulator, &(Request){.given = given});
  }
  return refusal;
}

static const char *wait_freely(Session *session, Arena *arena, Num seconds) {
  Simulator *simulator = session->simulator;
  Num until = num_add(arena, simulator->time, seconds);
  size_t rows = session->trace->rows.count;
  g_autoptr(Arena) scratch = arena_new();
  const char *refusal = NULL;
  while (!refusal && num_compare(simulator->time, until) < 0) {
    arena_reset(scratch);
    Num left = num_subtract(scratch, until, simulator->time);
    refusal = words_of(arena, advance_up_to(simulator, scratch, left));
    refusal = refusal ? refusal : reason_to_stop(session, rows);
  }
  return refusal;
}

const char *session_wait(Session *session, Arena *arena, Num seconds) {
  const System *system = session->simulator->system;
  simulator_forget_notices(session->simulator);
  if (!system->clock.used)
    return "the specification has no clock";
  if (num_sign(seconds) <= 0)
    return "the time to wait has to be positive";

  return (system->clock.fixed ? wait_ticks : wait_freely)(session, arena, seconds);
}

const char *session_random(Session *session, Arena *arena, int64_t steps) {
  simulator_forget_notices(session->simulator);
  size_t rows = session->trace->rows.count;
  const char *refusal = NULL;
  for (int64_t i = 0; i < steps && !refusal; i++) {
    refusal = words_of(arena, dice_step(session->dice));
    refusal = refusal ? refusal : reason_to_stop(session, rows);
  }
  return refusal;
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

static const char *first_error(Arena *arena, const Diagnostics *diagnostics) {
  FOR_EACH (diagnostic, diagnostics->list)
    if (diagnostic->severity == SEVERITY_ERROR)
      return arena_printf(arena, "%s: %s", place_text(arena, diagnostic->place),
                          diagnostic->message);
  return NULL;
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
  const char *refusal = played.refusal ? arena_printf(arena, "%s: step %" G_GINT64_FORMAT ": %s",
                                                      place_text(arena, played.place),
                                                      played.refusal->step, played.refusal->message)
                                       : first_error(arena, &diagnostics);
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

const Simulator *session_simulator(const Session *session) {
  return session->simulator;
}

NoticeList session_notices(const Session *session) {
  return session->simulator->notices;
}
