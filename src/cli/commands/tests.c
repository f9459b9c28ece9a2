#include <errno.h>
#include <glib/gstdio.h>

#include "analysis/testing/freedom.h"
#include "base/words.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/tests/report.h"
#include "run/trace_csv.h"

enum { USUAL_STEPS = 200 };
#define SHARE_BEFORE_MUTANTS 0.5
// Allowed values are worked out after the search, which may have used all of --timeout.
#define SECONDS_FOR_FREEDOM 10.0

static const struct {
  const char *name, *header;
} indexes[] = {{"matrix.csv", MATRIX_HEADER}, {"mutants.csv", MUTANTS_HEADER}};

typedef struct {
  Arena *arena;
  const char *path;
  GHashTable *earlier; // the names of the files that an earlier run wrote
} Folder;

static const char *path_in(const Folder *folder, const char *name) {
  return arena_own(folder->arena, g_build_filename(folder->path, name, NULL), g_free);
}

// An earlier run's files are its indexes and those that they name.
static void find_earlier_files(Folder *folder) {
  g_autoptr(GRegex) named =
      g_regex_new(",((test|mutant)-[0-9]+\\.csv),[0-9]", G_REGEX_RAW, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(indexes); i++) {
    const char *path = path_in(folder, indexes[i].name);
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &text, NULL, NULL) || !g_str_has_prefix(text, indexes[i].header))
      continue;
    g_hash_table_add(folder->earlier, (gpointer)indexes[i].name);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(named, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
      g_hash_table_add(folder->earlier,
                       arena_own(folder->arena, g_match_info_fetch(match, 1), g_free));
  }
}

typedef struct {
  const char *name;
  const char *text; // or else
  const Trace *run;
} File;

typedef LIST(File) FileList;

static bool may_write(const Folder *folder, FileList files) {
  FOR_EACH (file, files) {
    const char *path = path_in(folder, file->name);
    if (!g_hash_table_contains(folder->earlier, file->name) &&
        g_file_test(path, G_FILE_TEST_EXISTS)) {
      refuse("`%s` is no part of an earlier suite; move it, or choose another folder", path);
      return false;
    }
  }
  return true;
}

static bool remove_stale_files(const Folder *folder) {
  GHashTableIter stale;
  g_hash_table_iter_init(&stale, folder->earlier);
  for (gpointer name; g_hash_table_iter_next(&stale, &name, NULL);)
    if (g_remove(path_in(folder, name)) != 0 && errno != ENOENT) {
      refuse("cannot remove `%s`: %s", path_in(folder, name), g_strerror(errno));
      return false;
    }
  return true;
}

static bool write_files(Arena *arena, const System *system, const char *path, FileList files) {
  Folder folder = {arena, path, arena_table(arena, g_str_hash, g_str_equal)};
  find_earlier_files(&folder);
  if (!may_write(&folder, files))
    return false;
  Freedom freedom = {.solvers = solvers_new(arena, deadline_after(SECONDS_FOR_FREEDOM, NULL)),
                     .machine = system->machine,
                     .rows = row_demands(arena, system->machine)};
  FOR_EACH (file, files) {
    g_autoptr(Arena) scratch = arena_new();
    freedom.arena = scratch;
    freedom.run = file->run;
    const char *text =
        file->run ? trace_csv(scratch, system, file->run, freedom_at, &freedom) : file->text;
    if (!write_output(path_in(&folder, file->name), text, strlen(text)))
      return false;
    g_hash_table_remove(folder.earlier, file->name);
  }
  Diagnostics diagnostics = {.arena = arena};
  if (freedom.unstated)
    diagnose_warning(
        &diagnostics, "unstated-range", (Place){.source = system->spec->document->source},
        "the values that the rows allow could not be worked out for %s, where `*` stands instead",
        counted(arena, (int64_t)freedom.unstated, "cell"));
  print_diagnostics(&diagnostics);
  return remove_stale_files(&folder);
}

// 0 after printing what is wrong.
static unsigned parse_criteria(const char *list) {
  if (!list)
    return (1U << CRITERION_COUNT) - 1;
  g_auto(GStrv) names = g_strsplit(*list ? list : ",", ",", -1);
  unsigned criteria = 0;
  for (char **name = names; *name; name++) {
    int position = parse_choice("--criteria", g_strstrip(*name), criterion_names);
    if (position < 0)
      return 0;
    criteria |= 1U << position;
  }
  return criteria;
}

static void add_mutant_files(Arena *arena, FileList *files, Judgements judgements) {
  LIST_PUSH(arena, *files, {indexes[1].name, .text = mutants_csv(arena, judgements)});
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
  unsigned criteria;
  int steps;
  gboolean mutate;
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
  TestGoals goals = test_goals(arena, system, wishes.criteria);
  Suite suite = suite_cover(arena, system->machine, goals.aims, options);
  FileList files = {0};
  LIST_PUSH(arena, files, {indexes[0].name, .text = matrix_csv(arena, system, &goals)});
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
  if (arguments->output && !write_files(arena, system, arguments->output, files))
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
  char *criteria = NULL;
  Wishes wishes = {.steps = USUAL_STEPS};
  const GOptionEntry entries[] = {
      {"criteria", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&criteria,
       "Some of cell, mode, split, boundary, mcdc, timer and branch, with commas (default: all)",
       "LIST"},
      {"steps", 0, 0, G_OPTION_ARG_INT, &wishes.steps,
       "Carry a test on to further goals up to this length (default: 200)", "N"},
      {"mutate", 0, 0, G_OPTION_ARG_NONE, &wishes.mutate,
       "List the small changes to cells that no test and no property notices", NULL},
      {0}};
  const Usage usage = {
      .operands = "SPEC -o DIR",
      .summary = "Generates tests that cover the tables, and a matrix from row to goal to test.",
      .least = 1,
      .most = 1,
      .shared = OPTIONS_ALL,
      .entries = entries};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  if (wishes.steps < 1)
    return refuse("--steps takes a number from 1 up");
  wishes.criteria = parse_criteria(criteria);
  System *system =
      wishes.criteria ? load_system(arena, arguments.operands.items[0], &arguments) : NULL;
  if (!system || (arguments.output && !make_folder(arguments.output)))
    return EXIT_REFUSED;
  return generate(arena, system, &arguments, wishes);
}
