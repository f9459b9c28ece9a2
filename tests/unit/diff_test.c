// Compares random specifications with edited copies, and all that `diff` says with exhaustive
// search. SCRUPLE_SEED is the first seed, and SCRUPLE_COUNT says how many to try.
#include "support/test.h"

#include <stdio.h>

#include "analysis/diff/diff.h"
#include "analysis/diff/onward.h"
#include "spec/spec.h"
#include "support/exhaust.h"
#include "support/inclusion.h"
#include "support/random_spec.h"
#include "support/specs.h"

enum { USUAL_COUNT = 100, PATIENT_SECONDS = 20, MOST_TRIES = 200 };

typedef struct {
  Arena *arena;
  const char *texts[2];
  const Spec *specs[2];
  const Diff *diff;
  const Steps *steps[2];
  size_t errors;
} Trial;

// Whether a line is a table's row, other than an input's declaration or the sample time.
static bool is_editable(char **lines, size_t at) {
  size_t header = at;
  while (header && lines[header - 1][0] == '|')
    header--;
  static const char *const fixed[] = {"| Monitored", "| Input", "| Setting", "| Type",
                                      "| Property"};
  for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
    if (g_str_has_prefix(lines[header], fixed[i]))
      return false;
  return lines[at][0] == '|' && at >= header + 2;
}

static bool replace_word(GRand *random, char **line) {
  static const char *const swaps[][2] = {
      {" < ", " <= "},  {" > ", " >= "},     {" = ", " != "}, {" and ", " or "}, {"true", "false"},
      {" 1", " 2"},     {" 0", " 1"},        {" 2", " 3"},    {"Red", "Green"},  {"Amber", "Red"},
      {"Idle", "Busy"}, {"Busy", "Done"},    {"@T", "@F"},    {"not ", " "},     {" <= ", " = "},
      {"..2", "..3"},   {"| true |", "| |"}, {"| 0 |", "| |"}};
  const char *const *swap = swaps[g_rand_int_range(random, 0, G_N_ELEMENTS(swaps))];
  bool back = g_rand_boolean(random);
  GString *text = g_string_new(*line);
  bool found = g_string_replace(text, swap[back], swap[!back], 1);
  g_free(*line);
  *line = g_string_free(text, FALSE);
  return found;
}

static bool edit_line(GRand *random, char **lines, size_t at) {
  int kind = g_rand_int_range(random, 0, 24);
  if (!is_editable(lines, at))
    return false;
  if (kind > 1)
    return replace_word(random, &lines[at]);
  // The row changes places with the next, or goes to the end of its table and is deleted.
  for (bool moved = false; lines[at + 1][0] == '|' && (kind || !moved); at++, moved = true) {
    char *row = lines[at];
    lines[at] = lines[at + 1];
    lines[at + 1] = row;
  }
  if (kind)
    lines[at][0] = '\0';
  return true;
}

static const char *edited(Arena *arena, GRand *random, const char *text) {
  for (int tries = 0; tries < MOST_TRIES; tries++) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (!edit_line(random, lines,
                   (size_t)g_rand_int_range(random, 0, (int)g_strv_length(lines) - 1)))
      continue;
    const char *result = arena_own(arena, g_strjoinv("\n", lines), g_free);
    if (!spec_has_errors(test_markdown_spec(arena, result)))
      return result;
  }
  return text;
}

static void expect(Trial *trial, bool agrees, Age age, const char *name, const char *claim) {
  if (agrees)
    return;
  if (!trial->errors++)
    printf("%s\n========\n%s\n", trial->texts[OLD], trial->texts[NEW]);
  printf("WRONG in %.*s, runs of the %s revision, %s: %s\n", (int)strcspn(trial->texts[OLD], "\n"),
         trial->texts[OLD], age_name(age), name, claim);
}

static int64_t truth(const Trial *trial, Age age, int output) {
  return first_unmatched(trial->steps[age], trial->steps[other_age(age)], output);
}

// `runs_on` says that the other revision's runs end only where those of this one do.
static void check_aspect(Trial *trial, const Aspect *aspect, Age age, int output, bool runs_on) {
  const Witness *witness = aspect->witness;
  bool together = witness && witness->companions.count;
  int64_t steps = truth(trial, age, together ? ALL_OUTPUTS : output);
  if (steps == TOO_LARGE)
    return;
  if (aspect->runs[age] == LIKENESS_ALIKE && runs_on && output != ALL_OUTPUTS && !together)
    expect(trial, steps == NEVER, age, aspect->name, "alike");
  if (aspect->runs[age] == LIKENESS_DIFFERENT)
    expect(trial, truth(trial, age, ALL_OUTPUTS) != NEVER, age, aspect->name, "different");
  if (witness && witness->of == age)
    expect(trial, steps != NEVER && steps <= trace_steps(witness->trace), age, aspect->name,
           "a run");
  if (witness && witness->shortest && runs_on && output != ALL_OUTPUTS && !together)
    expect(trial, steps == NEVER || steps >= trace_steps(witness->trace), age, aspect->name,
           "shortest");
}

static void check_diff(Trial *trial) {
  for (Age age = OLD; age <= NEW; age++) {
    bool runs_on = true, all_alike = true;
    int output = 0;
    FOR_EACH (aspect, trial->diff->aspects) {
      bool is_output = aspect->kind == ASPECT_OUTPUT;
      check_aspect(trial, aspect, age, is_output ? output++ : ALL_OUTPUTS, runs_on);
      runs_on &= is_output || aspect->runs[age] == LIKENESS_ALIKE;
      all_alike &= aspect->runs[age] == LIKENESS_ALIKE;
    }
    expect(trial, !all_alike || truth(trial, age, ALL_OUTPUTS) < 0, age, "all", "alike");
  }
}

// False if exhaustive search cannot judge the pair.
static bool run_trial(Trial *trial) {
  Arena *arena = trial->arena;
  for (Age age = OLD; age <= NEW; age++)
    trial->specs[age] = test_markdown_spec(arena, trial->texts[age]);
  DiffOptions options = {.deadline = deadline_after(PATIENT_SECONDS, NULL), .jobs = 1};
  trial->diff = diff_specs(arena, trial->specs[OLD], trial->specs[NEW], &options);
  FOR_EACH (change, trial->diff->changes)
    if (change->decisive)
      return false;
  NameList outputs = {0};
  FOR_EACH (aspect, trial->diff->aspects)
    if (aspect->kind == ASPECT_OUTPUT)
      LIST_PUSH(arena, outputs, aspect->name);
  for (Age age = OLD; age <= NEW; age++) {
    trial->steps[age] = list_steps(arena, system_build(arena, trial->specs[age]), outputs);
    if (!trial->steps[age])
      return false;
  }
  check_diff(trial);
  return true;
}

static void verdicts_agree_with_exhaustive_search(void **state) {
  (void)state;
  unsigned first = test_setting("SCRUPLE_SEED", 1),
           count = test_setting("SCRUPLE_COUNT", USUAL_COUNT);
  size_t verdicts[LIKENESS_DIFFERENT + 1] = {0}, errors = 0;
  for (unsigned seed = first; seed < first + count; seed++) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Trial trial = {.arena = arena};
    trial.texts[OLD] = trial.texts[NEW] = random_spec(arena, seed);
    for (unsigned edits = 1 + seed % 3; edits > 0; edits--)
      trial.texts[NEW] = edited(arena, random, trial.texts[NEW]);
    if (run_trial(&trial))
      verdicts[diff_likeness(trial.diff)]++;
    errors += trial.errors;
  }
  printf("pairs: %zu alike, %zu different, %zu unknown; %zu wrong\n", verdicts[LIKENESS_ALIKE],
         verdicts[LIKENESS_DIFFERENT], verdicts[LIKENESS_UNKNOWN], errors);
  assert_int_equal(errors, 0);
  if (count >= USUAL_COUNT) {
    assert_true(verdicts[LIKENESS_ALIKE] > count / 10 && verdicts[LIKENESS_DIFFERENT] > count / 10);
    assert_true(verdicts[LIKENESS_UNKNOWN] < count / 10);
  }
}

static void renamed_terms_and_reordered_values_need_no_search(void **state) {
  (void)state;
  for (unsigned seed = 1; seed <= USUAL_COUNT; seed++) {
    g_autoptr(Arena) arena = arena_new();
    const char *text = random_spec(arena, seed);
    const Spec *old = test_markdown_spec(arena, text);
    g_autoptr(GString) renamed = g_string_new(text);
    FOR_EACH (variable, old->variables)
      if ((*variable)->kind == SYMBOL_TERM)
        g_string_replace(renamed, (*variable)->name,
                         arena_printf(arena, "inner%zu", (*variable)->index), 0);
    g_string_replace(renamed, "| Colour | Red, Amber, Green |", "| Colour | Green, Red, Amber |",
                     1);
    DiffOptions options = {.deadline = deadline_after(PATIENT_SECONDS, NULL)};
    const Diff *diff = diff_specs(arena, old, test_markdown_spec(arena, renamed->str), &options);
    bool searched = false;
    FOR_EACH (aspect, diff->aspects)
      searched |= aspect->searched;
    if (searched || diff_likeness(diff) != LIKENESS_ALIKE)
      fail_msg("%s", renamed->str);
  }
}

// Exhaustive search cannot judge these, but no verdict may depend on which revision is the old one.
static void changed_declarations_give_the_same_verdicts_both_ways(void **state) {
  (void)state;
  static const char *const edits[][2] = {{"Red, Amber, Green |", "Red, Blue, Amber, Green |"},
                                         {"| 0..2 |", "| 0..1 |"},
                                         {"| 0..2 |", "| 0.0..2.0 |"},
                                         {"| 0..2 |", "| int |"},
                                         {"| Sample time | 1 s |", "| Sample time | 2 s |"},
                                         {"in0", "other"},
                                         {"| in0 |", "| more | bool | |\n| in0 |"},
                                         {"Idle, Busy, Done |", "Idle, Busy, Lost, Done |"}};
  unsigned first = test_setting("SCRUPLE_SEED", 1), compared = 0;
  for (unsigned seed = first; seed < first + test_setting("SCRUPLE_COUNT", USUAL_COUNT); seed++) {
    g_autoptr(Arena) arena = arena_new();
    const char *text = random_spec(arena, seed), *const *edit = edits[seed % G_N_ELEMENTS(edits)];
    g_autoptr(GString) changed = g_string_new(text);
    g_string_replace(changed, edit[0], edit[1], edit[0][0] == '|');
    const Spec *a = test_markdown_spec(arena, text), *b = test_markdown_spec(arena, changed->str);
    if (spec_has_errors(b))
      continue;
    DiffOptions options = {.deadline = deadline_after(1, NULL), .jobs = 1};
    const Diff *there = diff_specs(arena, a, b, &options);
    options.deadline = deadline_after(1, NULL);
    const Diff *back = diff_specs(arena, b, a, &options);
    assert_int_equal(there->aspects.count, back->aspects.count);
    for (size_t i = 0; i < 2 * there->aspects.count; i++) {
      Likeness one = there->aspects.items[i / 2].runs[i % 2];
      Likeness other = back->aspects.items[i / 2].runs[!(i % 2)];
      if (one != other && one != LIKENESS_UNKNOWN && other != LIKENESS_UNKNOWN)
        fail_msg("%s\n%s\n%s", text, edit[1], there->aspects.items[i / 2].name);
      compared += one == other && one != LIKENESS_UNKNOWN;
    }
  }
  assert_true(compared > 0);
}

// If the second leg took its first step for step 1, it would begin to count afresh.
static void a_search_goes_on_from_the_end_of_a_run(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const System *system =
      test_system(arena, "Input | Type\nup | bool\n\nOutput | Type\nn | int\n\n"
                         "Condition | n\nisStartup | 0\nelse | prev(n) + count(up)");
  Machine *machine = system->machine;
  Term n = machine_variable(machine, system_find_variable(system, "n"))->new;
  static const int64_t counts[] = {500, 500, 510, 7};
  Goal *goals = ARENA_ARRAY(arena, Goal, G_N_ELEMENTS(counts));
  for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
    goals[i] = (Goal){.condition = {TERM_FALSE, term_equal(machine->terms, n,
                                                           term_int(machine->terms, counts[i]))}};
  Solvers *solvers = solvers_new(arena, deadline_after(PATIENT_SECONDS, NULL));
  engine_decide(engine_new(arena, machine, solvers, (EngineOptions){.jobs = 1}), goals, 1);
  reach_onward(arena, solvers, machine, goals[0].trace, 1, goals + 1, 3);
  assert_ptr_equal(goals[1].trace, goals[0].trace);
  assert_int_equal(trace_steps(goals[2].trace), trace_steps(goals[0].trace) + 10);
  // Other runs reach it, so it must not count as unreachable.
  assert_int_equal(goals[3].outcome, OUTCOME_UNKNOWN);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(verdicts_agree_with_exhaustive_search),
      cmocka_unit_test(renamed_terms_and_reordered_values_need_no_search),
      cmocka_unit_test(changed_declarations_give_the_same_verdicts_both_ways),
      cmocka_unit_test(a_search_goes_on_from_the_end_of_a_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
