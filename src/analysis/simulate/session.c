// The commands that take steps.
#include "analysis/simulate/session_state.h"

#include "analysis/simulate/follow.h"
#include "analysis/simulate/simulator_core.h"
#include "run/clock.h"
#include "run/course.h"
#include "spec/syntax/formula.h"

// One command adds at most about so many values to the run, which is kept in memory.
enum { MOST_VALUES = 1 << 23 };

static const char *words_of(Arena *arena, const Refusal *refusal) {
  return refusal ? arena_strdup(arena, refusal->message) : NULL;
}

Session *session_new(Arena *arena, System *system, SimulatorOptions options, const char **refusal) {
  Session *session = ARENA_NEW(arena, Session);
  session->simulator = simulator_new(arena, system, options);
  session_keep_history(session, arena);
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

static const char *refuse_uneven_time(Arena *arena, Num sample_time) {
  return arena_printf(arena, "the clock advances by the Sample time, %s s",
                      num_text(arena, sample_time));
}

static const char *assign_advance(Session *session, Arena *arena, const char *text, Given *given) {
  const System *system = session->simulator->system;
  Num seconds;
  if (!system->clock.used)
    return "the specification has no clock";
  if (!seconds_parse(arena, text, &seconds) || num_sign(seconds) <= 0)
    return arena_printf(arena, "`%s` is not a positive time", text);
  if (system->clock.fixed && !num_equal(seconds, system->clock.sample_time))
    return refuse_uneven_time(arena, system->clock.sample_time);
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
  for (VariableId id = 0; id < simulator->width; id++)
    if (role_is_environment(machine_variable(simulator->system->machine, id)->role))
      LIST_PUSH(arena, jump.variables, id);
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
    return refuse_uneven_time(arena, sample_time);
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

const Simulator *session_simulator(const Session *session) {
  return session->simulator;
}

NoticeList session_notices(const Session *session) {
  return session->simulator->notices;
}
