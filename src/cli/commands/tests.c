// `scruple tests`: generates a suite that covers the tables, and judges it by mutants.
#include "base/words.h"
#include "cli/commands/tests/suite_folder.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/load.h"
#include "emit/tests/report.h"

enum { USUAL_STEPS = 200, ALL_CRITERIA = (1 << CRITERION_COUNT) - 1 };
#define SHARE_BEFORE_MUTANTS 0.5

static void add_mutant_files(Arena *arena, SuiteFiles *files, Judgements judgements) {
  LIST_PUSH(arena, *files, {MUTANTS_FILE, .text = mutants_csv(arena, judgements)});
  for (size_t i = 0; i < judgements.count; i++)
    if (judgements.items[i].witness)
      LIST_PUSH(arena, *files, {witness_file_name(arena, i), .run = judgements.items[i].witness});
}

static ExitStatus status_of(const TestGoals *goals, Judgements judgements) {
  bool unknown = false;
  FOR_EACH (judgement, judgements) {
    if (judgement->fate == FATE_UNNOTICED)
      return EXIT_VIOLATED;
    unknown |= judgement->fate == FATE_UNKNOWN;
  }
  FOR_EACH (goal, goals->goals)
    unknown |= test_goal_aim(goals, goal)->outcome == OUTCOME_UNKNOWN;
  return unknown ? EXIT_UNKNOWN : EXIT_PROVED;
}

typedef struct {
  unsigned criteria; // 0 for all
  int64_t steps;
  bool mutate;
} Wishes;

static ExitStatus generate(Arena *arena, System *system, const Arguments *arguments,
                           Wishes wishes) {
  Deadline deadline = arguments_deadline(arguments);
  SuiteOptions options = {
      solvers_new(arena, deadline_share(deadline, wishes.mutate ? SHARE_BEFORE_MUTANTS : 1)),
      arguments->jobs, wishes.steps};
  Diagnostics diagnostics = {.arena = arena};
  forbid_faults(arena, system, options, &diagnostics);
  print_diagnostics(&diagnostics);
  TestGoals goals = test_goals(arena, system, wishes.criteria ? wishes.criteria : ALL_CRITERIA);
  Suite suite = suite_cover(arena, system->machine, goals.aims, options);
  SuiteFiles files = {0};
  LIST_PUSH(arena, files, {MATRIX_FILE, .text = matrix_csv(arena, system, &goals)});
  for (size_t i = 0; i < suite.count; i++)
    LIST_PUSH(arena, files, {test_file_name(arena, i), .run = suite.items[i]});
  Page page = console_page(arena, stdout);
  print_coverage(&page, system, &goals, suite);
  Judgements judgements = {0};
  if (wishes.mutate) {
    solvers_set_deadline(options.solvers, deadline);
    judgements = judge_mutants(arena, system, &(SpecOptions){.settings = arguments->settings},
                               suite, options);
    add_mutant_files(arena, &files, judgements);
    print_mutation(&page, judgements);
  }
  if (gave_up())
    return EXIT_UNKNOWN;
  if (arguments->output && !write_suite(system, arguments->output, files))
    return EXIT_REFUSED;
  if (arguments->output)
    page_print(&page, INK_PLAIN, "Wrote %s to %s\n", counted(arena, (int64_t)files.count, "file"),
               arguments->output);
  else
    page_print(&page, INK_FAINT, "No file was written; name a folder with -o\n");
  console_print(&page, stdout);
  return status_of(&goals, judgements);
}

ExitStatus command_tests(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  Wishes wishes = {.steps = USUAL_STEPS};
  const Option options[] = {
      {"criteria", "LIST",
       "Some of cell, mode, split, boundary, mcdc, timer and branch, with commas (default: all)",
       .bits = &wishes.criteria, .names = criterion_names},
      {"steps", "N", "Carry a test on to further goals up to this length (default: 200)",
       .number = &wishes.steps, .least = 1, .most = INT32_MAX},
      {"mutate", NULL, "List the small changes to cells that no test and no property notices",
       .flag = &wishes.mutate},
      {0}};
  const Usage usage = {
      .operands = "SPEC -o DIR",
      .summary = "Generates tests that cover the tables, and a matrix from row to goal to test.",
      .least = 1,
      .most = 1,
      .shared = OPTIONS_ALL,
      .options = options};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  System *system = load_system(arena, arguments.operands.items[0], &arguments);
  if (!system || (arguments.output && !make_folder(arguments.output)))
    return EXIT_REFUSED;
  return generate(arena, system, &arguments, wishes);
}
