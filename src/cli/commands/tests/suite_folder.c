#include "cli/commands/tests/suite_folder.h"

#include "analysis/testing/freedom.h"
#include "base/file.h"
#include "base/words.h"
#include "cli/console.h"
#include "emit/tests/report.h"
#include "run/trace_csv.h"

// Allowed values are worked out after the search, which may have used all of --timeout.
enum { SECONDS_FOR_FREEDOM = 10 };

// The names of an earlier run's files: its indexes, and those that they name.
static GHashTable *find_earlier_files(Arena *arena, const char *folder) {
  static const struct {
    const char *name, *header;
  } indexes[] = {{MATRIX_FILE, MATRIX_HEADER}, {MUTANTS_FILE, MUTANTS_HEADER}};
  GHashTable *earlier = arena_table(arena, g_str_hash, g_str_equal);
  g_autoptr(GRegex) named =
      g_regex_new(",((test|mutant)-[0-9]+\\.csv),[0-9]", G_REGEX_RAW, 0, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(indexes); i++) {
    const char *path = path_join(arena, folder, indexes[i].name);
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &text, NULL, NULL) || !g_str_has_prefix(text, indexes[i].header))
      continue;
    g_hash_table_add(earlier, (gpointer)indexes[i].name);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(named, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
      g_hash_table_add(earlier, arena_own(arena, g_match_info_fetch(match, 1), g_free));
  }
  return earlier;
}

// Takes the new files' names out of `earlier`, which leaves the stale ones. False after printing
// that a stranger's file is in the way.
static bool claim_names(Arena *arena, const char *folder, SuiteFiles files, GHashTable *earlier) {
  FOR_EACH (file, files) {
    const char *path = path_join(arena, folder, file->name);
    if (!g_hash_table_remove(earlier, file->name) && g_file_test(path, G_FILE_TEST_EXISTS)) {
      refuse("`%s` is no part of an earlier suite; move it, or choose another folder", path);
      return false;
    }
  }
  return true;
}

static void warn_of_unstated(Arena *arena, const System *system, size_t cells) {
  Diagnostics diagnostics = {.arena = arena};
  diagnose_warning(
      &diagnostics, "unstated-range", (Place){.source = system->spec->document->source},
      "the values that the rows allow could not be worked out for %s, where `*` stands instead",
      counted(arena, (int64_t)cells, "cell"));
  print_diagnostics(&diagnostics);
}

bool write_suite(const System *system, const char *folder, SuiteFiles files) {
  g_autoptr(Arena) arena = arena_new();
  GHashTable *earlier = find_earlier_files(arena, folder);
  if (!claim_names(arena, folder, files, earlier))
    return false;
  Freedom freedom = {.solvers = solvers_new(arena, deadline_after(SECONDS_FOR_FREEDOM, NULL)),
                     .machine = system->machine,
                     .rows = row_demands(arena, system->machine)};
  FileBatch batch = file_batch_begin(arena);
  FOR_EACH (file, files) {
    g_autoptr(Arena) scratch = arena_new();
    freedom.arena = scratch;
    freedom.run = file->run;
    const char *text =
        file->run ? trace_csv(scratch, system, file->run, freedom_at, &freedom) : file->text;
    file_batch_write(&batch, path_join(scratch, folder, file->name), text, strlen(text));
  }
  GHashTableIter stale;
  g_hash_table_iter_init(&stale, earlier);
  for (gpointer name; g_hash_table_iter_next(&stale, &name, NULL);)
    file_batch_remove(&batch, path_join(arena, folder, name));
  if (!succeeded(file_batch_end(&batch)))
    return false;
  if (freedom.unstated)
    warn_of_unstated(arena, system, freedom.unstated);
  return true;
}
