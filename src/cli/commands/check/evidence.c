#include "cli/commands/check/evidence.h"

#include <glib/gstdio.h>

#include "analysis/check/check.h"
#include "cli/console.h"
#include "emit/export/export.h"
#include "run/trace_csv.h"

const char *fresh_file_name(Arena *arena, GHashTable *taken, const char *text) {
  char *stem = g_strdelimit(arena_strdup(arena, text), "/\\:*?\"<>|# ", '-');
  const char *name = stem;
  for (unsigned copy = 2;
       !g_hash_table_add(taken, arena_own(arena, g_ascii_strdown(name, -1), g_free)); copy++)
    name = arena_printf(arena, "%s-%u", stem, copy);
  return name;
}

bool write_traces(const char *folder, const Report *report) {
  g_autoptr(Arena) arena = arena_new();
  GHashTable *taken = arena_table(arena, g_str_hash, g_str_equal);
  if (!make_folder(folder))
    return false;
  FOR_EACH (result, report->results)
    FOR_EACH (finding, result->findings) {
      if (!finding->trace)
        continue;
      const char *name = fresh_file_name(arena, taken, result->check->id);
      const char *text = trace_csv(arena, report->system, finding->trace, NULL, NULL);
      if (!write_output(arena_printf(arena, "%s/%s.csv", folder, name), text, strlen(text)))
        return false;
    }
  return true;
}

static bool write_certificate(const char *path, const char *title, const Report *report,
                              const Result *result) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) text = g_string_new(NULL);
  const Check *check = result->check;
  export_certificate(text, system_machine_for(arena, report->system, check),
                     arena_printf(arena, "%s holds in %s.", check->id, title), result->violation,
                     check_precedes_rows(check), result->invariant);
  return write_output(path, text->str, text->len);
}

bool write_certificates(const char *folder, const char *title, const Report *report) {
  g_autoptr(Arena) arena = arena_new();
  GHashTable *taken = arena_table(arena, g_str_hash, g_str_equal);
  if (!make_folder(folder))
    return false;
  FOR_EACH (result, report->results) {
    const char *id = result->check->id;
    const char *path = arena_printf(arena, "%s/%s.smt2", folder, fresh_file_name(arena, taken, id));
    if (result->verdict == VERDICT_PROVED && result->invariant && result->violation.on_step) {
      if (!write_certificate(path, title, report, result))
        return false;
      continue;
    }
    // One left from an earlier run would vouch for what may no longer hold.
    g_remove(path);
    if (result->verdict == VERDICT_PROVED)
      fprintf(stderr, "%s: note: the proof of %s has no invariant, and so no certificate\n", title,
              id);
  }
  return true;
}
