// Checks random specifications, and compares all that is reported with exhaustive search.
// SCRUPLE_SEED is the first seed; SCRUPLE_COUNT and SCRUPLE_COUNT_ALONE say how many to try with
// all methods and with each alone, and SCRUPLE_MILLISECONDS how long one alone gets. A failure
// prints its specification, which `scruple check
// --determined` can be run on.
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>

#include "analysis/check/check.h"
#include "analysis/check/findings.h"
#include "emit/report/review.h"
#include "support/exhaust.h"
#include "support/random_spec.h"
#include "support/specs.h"
#include "system/term_text.h"

enum { USUAL_COUNT = 150, SEEDS_FOR_EACH_ALONE = 6, ALWAYS_SHORTEST = 20, PATIENT_SECONDS = 60 };
// Alone, a method may be unable to decide, and would use all the time it is given.
enum { MILLISECONDS_ALONE = 300 };

typedef struct {
  Arena *arena;
  const char *text;
  unsigned methods;
  System *system;
  Diagnostics warnings;
  const Report *report;
  LIST(Target) targets;
  Exhaustion truth;
  size_t differences;
} Trial;

G_GNUC_PRINTF(3, 4) static void expect(Trial *trial, bool agrees, const char *format, ...) {
  if (agrees)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (!trial->differences++)
    puts(trial->text);
  printf("DIFFERENCE in %.*s, %s: %s\n", (int)strcspn(trial->text, "\n"), trial->text,
         trial->methods ? method_name(trial->methods) : "all methods", message);
}

// NULL if it has errors.
static System *build(Trial *trial, const char *text) {
  const Spec *spec = test_markdown_spec(trial->arena, text);
  FOR_EACH (error, spec->diagnostics.list)
    expect(trial, error->severity != SEVERITY_ERROR, "%s in %.100s", error->message,
           error->place.excerpt ? error->place.excerpt : "the file");
  return spec_has_errors(spec) ? NULL : system_build(trial->arena, spec);
}

static void add_target(Trial *trial, Condition condition, bool before_rows) {
  LIST_PUSH(trial->arena, trial->targets, {condition, before_rows, NEVER});
}

static int64_t steps_to(const Trial *trial, Condition condition, bool before_rows) {
  FOR_EACH (target, trial->targets)
    if (!memcmp(&target->condition, &condition, sizeof condition) &&
        target->before_rows == before_rows)
      return target->steps;
  g_assert_not_reached();
}

static void list_targets(Trial *trial) {
  Terms *terms = trial->system->machine->terms;
  FOR_EACH (check, trial->system->checks) {
    if (check->violation.on_step)
      add_target(trial, check->violation, check->before_rows);
    if (check->kind != CHECK_DISJOINT)
      continue;
    FOR_EACH (row, check->table->cases) {
      add_target(trial, row->fires, false);
      add_target(trial, row->fires, true);
      for (const Case *earlier = check->table->cases.items; earlier < row; earlier++)
        if (earlier->value != row->value)
          add_target(trial, overlap_condition(terms, earlier, row), check->before_rows);
    }
  }
}

static int64_t true_length(Trial *trial, const Check *check) {
  if (check->assumption) {
    Target target = {check->violation, check->before_rows, NEVER};
    exhaust(trial->arena, system_machine_for(trial->arena, trial->system, check), &target, 1);
    return target.steps;
  }
  switch (check->kind) {
  case CHECK_CONSISTENT:
    return trial->truth.conflict;
  case CHECK_ASSUMPTIONS:
    return trial->truth.has_start ? trial->truth.dead_end : 0;
  case CHECK_DETERMINED:
    return trial->truth.two_values[check->variable];
  default:
    return steps_to(trial, check->violation, check->before_rows);
  }
}

static void compare_length(Trial *trial, const char *id, const Trace *trace, bool shortest,
                           int64_t least) {
  int64_t steps = trace ? trace_steps(trace) : 0, most = least;
  if (!shortest)
    most = trial->methods ? INT64_MAX : least > ALWAYS_SHORTEST ? 2 * least : least;
  expect(trial, least <= steps && steps <= most,
         "%s has %" PRId64 " steps, and the shortest run %" PRId64, id, steps, least);
}

static void compare_overlaps(Trial *trial, const Result *result) {
  const Table *table = result->check->table;
  FOR_EACH (row, table->cases)
    for (const Case *earlier = table->cases.items; earlier < row; earlier++) {
      if (earlier->value == row->value)
        continue;
      Condition overlap = overlap_condition(trial->system->machine->terms, earlier, row);
      int64_t least = steps_to(trial, overlap, result->check->before_rows);
      size_t listed = 0;
      FOR_EACH (finding, result->findings)
        if (finding->rows.items[0].cell == earlier->cell &&
            finding->rows.items[1].cell == row->cell) {
          listed++;
          compare_length(trial, result->check->id, finding->trace, finding->shortest, least);
        }
      expect(trial, listed == (least != NEVER), "%s lists rows %s and %s %zu times",
             result->check->id, earlier->id, row->id, listed);
    }
}

static void compare_dead_rows(Trial *trial, const Table *table) {
  // Where runs can end, a row may be dead for that reason alone, and need not get a warning.
  const Exhaustion *truth = &trial->truth;
  bool all_settled = truth->has_start && truth->dead_end == NEVER && truth->conflict == NEVER;
  FOR_EACH (warning, trial->warnings.list)
    all_settled &= !g_str_equal(warning->code, "unsettled-warnings");
  FOR_EACH (row, table->cases) {
    bool warned = false;
    FOR_EACH (warning, trial->warnings.list)
      warned |= g_str_equal(warning->code, "dead-row") &&
                warning->place.line == row->cell->place.line &&
                warning->place.column == row->cell->place.column;
    bool dead = steps_to(trial, row->fires, trial->truth.conflict != NEVER) == NEVER;
    bool excused = !all_settled || g_str_equal(row->cell->text, "false");
    expect(trial, warned == dead || (dead && excused), "the row on line %u is %s",
           row->cell->place.line, dead ? "dead" : "not dead");
  }
}

// Whatever value the offered rows give, they must leave no gap.
static void paste_rows(Trial *trial, const Result *result) {
  const Region *region = &result->findings.items[0].region;
  if (region->partial || !region->rows.count)
    return;
  const Machine *machine = trial->system->machine;
  Domain domain = machine_variable(machine, result->check->variable)->domain;
  g_autoptr(GString) rows =
      g_string_new(region_rows_text(trial->arena, trial->system->spec, region));
  g_string_replace(rows, "?", value_text(trial->arena, machine->terms, domain.sort, domain.low), 0);
  System *filled = build(trial, arena_printf(trial->arena, "%s\n%s", trial->text, rows->str));
  if (!filled)
    return;
  FOR_EACH (check, filled->checks)
    if (g_str_equal(check->id, result->check->id)) {
      Target gap = {check->violation, check->before_rows, NEVER};
      exhaust(trial->arena, filled->machine, &gap, 1);
      expect(trial, gap.steps == NEVER, "%s stays violated with\n%s", check->id, rows->str);
    }
}

static void compare(Trial *trial, const Result *result) {
  const Check *check = result->check;
  int64_t least = true_length(trial, check);
  Verdict verdict = least == NEVER ? VERDICT_PROVED : VERDICT_VIOLATED;
  bool gave_up = trial->methods && result->verdict == VERDICT_UNKNOWN &&
                 !strstr(result->reason, "internal error");
  expect(trial, result->verdict == verdict || gave_up, "%s is %s, but was called %s (%s)",
         check->id, verdict_name(verdict), verdict_name(result->verdict),
         result->reason ? result->reason : result->method);
  if (gave_up && least != NEVER)
    expect(trial, result->cleared <= least, "%s was cleared too far", check->id);
  if (result->verdict == VERDICT_VIOLATED && least != NEVER)
    compare_length(trial, check->id, result->trace, result->shortest, least);
  if (result->verdict == VERDICT_VIOLATED &&
      (check->kind == CHECK_COVERAGE || check->kind == CHECK_COMPLETE))
    paste_rows(trial, result);
  if (check->kind == CHECK_DISJOINT && !trial->methods) {
    compare_overlaps(trial, result);
    compare_dead_rows(trial, check->table);
  }
}

// Every fault that a run reaches is one in some state.
static void compare_static(Trial *trial) {
  CheckOptions options = {deadline_after(PATIENT_SECONDS, NULL), .any_state = true,
                          .determined = true, .skip_warnings = true};
  const Report *report = check_system(trial->arena, build(trial, trial->text), &options,
                                      &(Diagnostics){.arena = trial->arena});
  FOR_EACH (result, report->results) {
    Verdict reachable = report_find(trial->report, result->check->id)->verdict;
    bool wider = check_is_about_tables(result->check) && result->verdict == VERDICT_VIOLATED;
    expect(trial, result->verdict == reachable || wider, "%s is %s with --static",
           result->check->id, verdict_name(result->verdict));
  }
}

typedef struct {
  size_t searched, differences;
  size_t settled[METHOD_COUNT]; // checks that needed the method, when it was alone
} Tally;

static void check_with(Trial trial, unsigned seed, unsigned methods, Tally *tally) {
  g_autoptr(Arena) arena = arena_new();
  trial.arena = trial.warnings.arena = arena;
  trial.methods = methods;
  // The same text gives the same terms, so the truth holds for this copy.
  trial.system = build(&trial, trial.text);
  g_assert(trial.system);
  double seconds =
      methods ? test_setting("SCRUPLE_MILLISECONDS", MILLISECONDS_ALONE) / 1e3 : PATIENT_SECONDS;
  CheckOptions options = {deadline_after(seconds, NULL), .methods = methods, .determined = true,
                          .skip_findings = methods, .skip_warnings = methods};
  list_targets(&(Trial){arena, .system = trial.system});
  trial.report = check_system(arena, trial.system, &options, &trial.warnings);
  FOR_EACH (result, trial.report->results) {
    compare(&trial, result);
    if (methods && result->method && g_str_equal(result->method, method_name(methods)))
      tally->settled[g_bit_nth_lsf(methods, -1)]++;
  }
  if (!methods && seed % 4 == 0)
    compare_static(&trial);
  tally->differences += trial.differences;
}

static void try_seed(unsigned seed, bool each_alone, Tally *tally) {
  g_autoptr(Arena) arena = arena_new();
  Trial trial = {arena, .text = random_spec(arena, seed)};
  trial.system = build(&trial, trial.text);
  tally->differences += trial.differences;
  if (!trial.system)
    return;
  list_targets(&trial);
  trial.truth = exhaust(arena, trial.system->machine, trial.targets.items, trial.targets.count);
  if (!trial.truth.finished)
    return;
  tally->searched++;
  for (unsigned i = 0; i < (each_alone ? METHOD_COUNT : 1); i++)
    check_with(trial, seed, each_alone ? 1U << i : 0, tally);
}

// A specification with too many states to search is passed over, and another takes its place.
static Tally try_seeds(unsigned count, bool each_alone) {
  unsigned first = test_setting("SCRUPLE_SEED", 1);
  Tally tally = {0};
  for (unsigned seed = first; tally.searched < count && seed <= first + 2 * count; seed++)
    try_seed(seed, each_alone, &tally);
  assert_int_equal(tally.searched, count);
  assert_int_equal(tally.differences, 0);
  return tally;
}

static void all_methods_agree_with_exhaustive_search(void **state) {
  (void)state;
  try_seeds(test_setting("SCRUPLE_COUNT", USUAL_COUNT), false);
}

static void no_method_alone_contradicts_it(void **state) {
  (void)state;
  Tally tally = try_seeds(test_setting("SCRUPLE_COUNT_ALONE", SEEDS_FOR_EACH_ALONE), true);
  for (unsigned i = 0; i < METHOD_COUNT; i++)
    printf("%s settled %zu checks\n", method_name(1U << i), tally.settled[i]);
}

// It has a row that no outputs satisfy, and an assumption that reads an old value.
static void a_false_row_hides_no_start_state(void **state) {
  (void)state;
  Tally tally = {0};
  try_seed(101792, false, &tally);
  assert_int_equal(tally.searched, 1);
  assert_int_equal(tally.differences, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_methods_agree_with_exhaustive_search),
      cmocka_unit_test(no_method_alone_contradicts_it),
      cmocka_unit_test(a_false_row_hides_no_start_state),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
