// Exports random specifications, and compares other tools' verdicts with the engine's.
// SCRUPLE_SEED is the first seed, and SCRUPLE_COUNT says how many to try.
#include "support/test.h"

#include <glib/gstdio.h>
#include <stdio.h>

#include "analysis/model/build.h"
#include "base/file.h"
#include "emit/export/export.h"
#include "spec/spec.h"
#include "support/random_spec.h"
#include "support/specs.h"

typedef struct {
  Arena *arena;
  const char *text;
  const Model *model;
  Goal *goals; // the engine's answer for each assertion
} Trial;

static Trial new_trial(Arena *arena, uint32_t seed) {
  const char *text = random_spec(arena, seed);
  Spec *spec = test_markdown_spec(arena, text);
  System *system = system_build(arena, spec);
  ModelOptions options = {"", .title = spec->document->source->path,
                          .deadline = deadline_after(600, NULL)};
  const Model *model = model_build(arena, system, &options, &spec->diagnostics);
  Goal *goals = ARENA_ARRAY(arena, Goal, model->assertions.count);
  for (size_t i = 0; i < model->assertions.count; i++)
    goals[i] = (Goal){model->assertions.items[i].violation, .want = WANT_TRACE};
  Solvers *solvers = solvers_new(arena, options.deadline);
  Engine *engine = engine_new(arena, system->machine, solvers, (EngineOptions){0});
  engine_decide(engine, goals, model->assertions.count);
  return (Trial){arena, text, model, goals};
}

// The output of a shell command, run in a scratch folder where `input` is the file `model`.
static const char *run_on(Arena *arena, const GString *input, const char *command) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  assert_null(file_write(arena, arena_printf(arena, "%s/model", folder), input->str, input->len));
  char *script = arena_printf(arena, "(%s) 2>&1; rm -f -- *", command), *output = NULL;
  assert_true(g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", script, NULL}, NULL, G_SPAWN_DEFAULT,
                           NULL, NULL, &output, NULL, NULL, NULL));
  g_rmdir(folder);
  return arena_own(arena, output, g_free);
}

static const char *run_export(const Trial *trial, ModelExporter *exporter, const char *command) {
  g_autoptr(GString) source = g_string_new("");
  Diagnostics diagnostics = {.arena = trial->arena};
  return exporter(trial->model, source, &diagnostics) ? run_on(trial->arena, source, command)
                                                      : NULL;
}

static void expect(const Trial *trial, bool agrees, const char *output) {
  if (!agrees)
    printf("%s\n%.3000s\n", trial->text, output);
  assert_true(agrees);
}

static bool compare_with_spin(const Trial *trial) {
  const char *output =
      run_export(trial, export_promela,
                 "spin -a -o3 model && cc -w -DSAFETY -o pan pan.c && ./pan -c0 -n -w18 -m1000000");
  if (!output)
    return false;
  expect(trial, strstr(output, "errors: ") && !strstr(output, "too small"), output);
  for (size_t i = 0; i < trial->model->assertions.count; i++) {
    const char *id = trial->model->assertions.items[i].id;
    bool violated = strstr(output, arena_printf(trial->arena, "assertion violated %s ", id));
    expect(trial, trial->goals[i].outcome == (violated ? OUTCOME_REACHED : OUTCOME_UNREACHABLE),
           output);
  }
  return true;
}

// Spacer gives up on some nonlinear arithmetic.
static bool compare_with_spacer(const Trial *trial) {
  const char *output =
      run_export(trial, export_horn, "z3 -t:1000 model | grep -E 'sat$|^unknown|error'");
  g_auto(GStrv) answers = g_strsplit(output, "\n", -1);
  expect(trial, g_strv_length(answers) == trial->model->assertions.count + 1, output);
  for (size_t i = 0; i < trial->model->assertions.count; i++) {
    const char *right = trial->goals[i].outcome == OUTCOME_REACHED ? "unsat" : "sat";
    expect(trial, g_str_equal(answers[i], right) || g_str_equal(answers[i], "unknown"), output);
  }
  return !strstr(output, "unknown");
}

static bool confirm_with_cvc5(const Trial *trial) {
  bool any = false;
  for (size_t i = 0; i < trial->model->assertions.count; i++) {
    const Goal *goal = &trial->goals[i];
    if (goal->outcome != OUTCOME_UNREACHABLE)
      continue;
    g_autoptr(GString) certificate = g_string_new("");
    export_certificate(certificate, trial->model->machine, "", goal->condition, false,
                       goal->invariant);
    const char *output = run_on(trial->arena, certificate, "cvc5 --lang smt2 model");
    expect(trial, g_str_equal(output, "unsat\n"), output);
    any = true;
  }
  return any;
}

// `compare` tells whether the specification gave it anything to compare.
static void try_seeds(const char *program, unsigned usual, bool (*compare)(const Trial *trial)) {
  char *path = g_find_program_in_path(program);
  bool installed = path != NULL;
  g_free(path);
  if (!installed)
    skip();
  unsigned first = test_setting("SCRUPLE_SEED", 1), compared = 0;
  unsigned count = test_setting("SCRUPLE_COUNT", usual);
  for (uint32_t seed = first; seed < first + count; seed++) {
    g_autoptr(Arena) arena = arena_new();
    Trial trial = new_trial(arena, seed);
    compared += trial.model->assertions.count && compare(&trial);
  }
  assert_in_range(compared, count / 4, count);
}

static void spin_agrees(void **state G_GNUC_UNUSED) {
  try_seeds("spin", 16, compare_with_spin);
}

static void spacer_agrees(void **state G_GNUC_UNUSED) {
  try_seeds("z3", 40, compare_with_spacer);
}

static void cvc5_confirms_the_proofs(void **state G_GNUC_UNUSED) {
  try_seeds("cvc5", 40, confirm_with_cvc5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(spin_agrees),
      cmocka_unit_test(spacer_agrees),
      cmocka_unit_test(cvc5_confirms_the_proofs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
