// The simulator against the engines and the replayer, on random specifications. SCRUPLE_SEED and
// SCRUPLE_COUNT say which.
#include "support/test.h"

#include <stdio.h>

#include "analysis/check/check.h"
#include "analysis/simulate/session.h"
#include "run/replay.h"
#include "run/trace_csv.h"
#include "spec/spec.h"
#include "support/specs.h"

enum { USUAL_COUNT = 80, PATIENT_SECONDS = 60 };

static void expect_nothing(const System *system, const char *file, const char *complaint) {
  if (!complaint)
    return;
  printf("%s\n%s\n", system->spec->document->source->bytes, file);
  fail_msg("%s", complaint);
}

static const char *load(Session *session, Arena *arena, const char *text) {
  return session_load(session, arena, &(Source){"trace.csv", text, strlen(text)});
}

static void expect_same_values(Arena *arena, const System *system, const Trace *a, const Trace *b,
                               int64_t step) {
  IndexList variables = trace_columns(arena, system).variables;
  const Num *left = trace_state(arena, a, step), *right = trace_state(arena, b, step);
  FOR_EACH (id, variables)
    assert_true(num_equal(left[*id], right[*id]));
}

static void for_each_session(void (*test)(Arena *arena, System *system, Session *session)) {
  unsigned first = test_setting("SCRUPLE_SEED", 1);
  for (unsigned seed = first; seed < first + test_setting("SCRUPLE_COUNT", USUAL_COUNT); seed++) {
    g_autoptr(Arena) arena = arena_new();
    System *system = test_random_system(arena, seed);
    const char *refusal;
    Session *session = session_new(arena, system, (SimulatorOptions){.seed = seed}, &refusal);
    if (session)
      test(arena, system, session);
  }
}

static void replay_counterexamples(Arena *arena, System *system, Session *session) {
  for (int any_state = 0; any_state <= 1; any_state++) {
    Diagnostics warnings = {.arena = arena};
    CheckOptions options = {deadline_after(PATIENT_SECONDS, NULL), .jobs = 1,
                            .any_state = any_state, .skip_regions = true, .skip_warnings = true};
    const Report *report = check_system(arena, system, &options, &warnings);
    FOR_EACH (result, report->results) {
      if (!result->trace)
        continue;
      const char *file = trace_csv(arena, system, result->trace, NULL, NULL);
      expect_nothing(system, file, load(session, arena, file));
      int64_t steps = trace_steps(result->trace);
      assert_int_equal(session_simulator(session)->step, steps);
      expect_same_values(arena, system, session_trace(session), result->trace, steps);
      FOR_EACH (watch, session_simulator(session)->watches)
        if (watch->property == result->check->property)
          assert_int_equal(watch->violated_at, steps);
    }
  }
}

static void every_counterexample_replays(void **state) {
  (void)state;
  for_each_session(replay_counterexamples);
}

static void wander(Arena *arena, System *system, Session *session) {
  for (int i = 0; i < 8; i++) {
    session_random(session, arena, 10);
    session_repeat(session, arena, 50);
    session_hold(session, arena, 200);
    session_back_to(session, session_simulator(session)->step - 7);
  }
  const Trace *run = trace_copy(arena, session_trace(session));
  const char *file = session_save(session, arena);
  ReplayClaim any_end = {.reached = {TERM_TRUE, TERM_TRUE}};
  expect_nothing(system, file, replay(arena, system->machine, run, any_end));
  Num time = num_keep(arena, session_simulator(session)->time);
  expect_nothing(system, file, load(session, arena, file));
  assert_true(num_equal(session_simulator(session)->time, time));
  for (int64_t step = 0; step <= trace_steps(run); step++)
    expect_same_values(arena, system, session_trace(session), run, step);
  for (VariableId id = 1; id <= system->spec->variables.count; id++) {
    Reason reason = session_why(session, arena, id);
    for (int64_t step = reason.step; step <= trace_steps(run); step++)
      assert_true(num_equal(trace_state(arena, run, step)[id], LIST_LAST(run->rows).values[id]));
  }
}

static void a_session_is_a_run_that_saves_and_loads(void **state) {
  (void)state;
  for_each_session(wander);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_counterexample_replays),
      cmocka_unit_test(a_session_is_a_run_that_saves_and_loads),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
