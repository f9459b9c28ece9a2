// Generated C against the simulator, on random specifications, under UBSan and with every warning
// an error. The code is right for any run that meets no fault of a table, so specifications that
// `scruple code` would refuse serve too, up to their first fault. SCRUPLE_SEED is the first seed,
// SCRUPLE_COUNT how many to compile, SCRUPLE_STEPS how long a run is, and SCRUPLE_LEAST_STEPS how
// far it has to get for its specification to count.
#include "support/test.h"

#include <glib/gstdio.h>
#include <stdio.h>

#include "analysis/simulate/random_steps.h"
#include "emit/code/code.h"
#include "run/trace_csv.h"
#include "spec/spec.h"
#include "support/specs.h"

enum { USUAL_COUNT = 8, USUAL_STEPS = 2000, USUAL_LEAST_STEPS = 100, PATIENT_SECONDS = 60 };

// Writes the run to `file`, and returns how many steps it has.
static int64_t write_run(Arena *arena, System *system, uint32_t seed, GString *file) {
  Simulator *simulator = simulator_new(arena, system, (SimulatorOptions){.seed = seed});
  Dice *dice = dice_new(arena, simulator);
  TraceColumns columns = trace_columns(arena, system);
  columns.has[COLUMN_ADVANCE] = system->clock.used && !system->clock.fixed;
  trace_csv_header(file, system, &columns);
  int64_t steps = test_setting("SCRUPLE_STEPS", USUAL_STEPS);
  for (const Refusal *refusal = dice_start(dice); !refusal; refusal = dice_step(dice)) {
    FOR_EACH (notice, simulator->notices)
      if (notice->kind == NOTICE_FAULT)
        return simulator->step - 1;
    CsvRow row = {{simulator->step, 0, simulator->state}, .time = simulator->time};
    trace_csv_row(file, system, &columns, &row);
    if (simulator->step == steps)
      break;
  }
  return simulator->step;
}

static void run_in(const char *folder, const char *command, const System *system) {
  g_autofree char *output = NULL, *errors = NULL;
  int status = 0;
  char *arguments[] = {"sh", "-c", (char *)command, NULL};
  assert_true(g_spawn_sync(folder, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                           &errors, &status, NULL));
  if (status != 0)
    printf("%s\nin %s:\n%s%s", system->spec->document->source->bytes, folder, output, errors);
  assert_int_equal(status, 0);
}

static void put(const char *folder, const char *name, const char *text) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  assert_true(g_file_set_contents(path, text, -1, NULL));
}

// The harness runs the code without the checks, since properties may be false.
static void compare(Arena *arena, System *system, const char *folder, const char *run) {
  Solvers *solvers = solvers_new(arena, deadline_after(PATIENT_SECONDS, NULL));
  for (int checks = 1; checks >= 0; checks--) {
    Diagnostics diagnostics = {.arena = arena};
    const CodePlan *plan = code_plan(arena, system, solvers, (CodeOptions){checks, .jobs = 1});
    CodeFiles files = code_files(arena, plan, checks ? "checked" : "plain", &diagnostics);
    assert_int_equal(diagnostics.error_count, 0);
    FOR_EACH (file, files)
      put(folder, file->name, file->text);
  }
  put(folder, "run.csv", run);
  run_in(folder,
         "cc='cc -std=c99 -Wall -Wextra -Wconversion -pedantic -Werror'; "
         "{ [ -f harness.o ] || $cc -O1 -c harness.c; } && $cc -fsyntax-only checked*.c && "
         "$cc -fsanitize=undefined -fno-sanitize-recover=all plain*.c harness.o && ./a.out run.csv",
         system);
}

static void generated_code_agrees_with_the_simulator(void **state) {
  (void)state;
  g_autofree char *folder = g_dir_make_tmp("scruple-code-XXXXXX", NULL);
  unsigned wanted = test_setting("SCRUPLE_COUNT", USUAL_COUNT);
  for (uint32_t seed = test_setting("SCRUPLE_SEED", 1); wanted > 0; seed++) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) run = g_string_new(NULL);
    System *system = test_random_system(arena, seed);
    if (write_run(arena, system, seed, run) <
        test_setting("SCRUPLE_LEAST_STEPS", USUAL_LEAST_STEPS))
      continue;
    compare(arena, system, folder, run->str);
    wanted--;
  }
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_remove(path);
  }
  g_rmdir(folder);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(generated_code_agrees_with_the_simulator)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
