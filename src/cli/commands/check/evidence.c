#include "cli/commands/check/evidence.h"

#include "analysis/check/check.h"
#include "base/file.h"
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

static void write_traces(FileBatch *batch, const char *folder, const Report *report) {
  GHashTable *taken = arena_table(batch->arena, g_str_hash, g_str_equal);
  FOR_EACH (result, report->results)
    FOR_EACH (finding, result->findings) {
      if (!finding->trace)
        continue;
      g_autoptr(Arena) scratch = arena_new();
      const char *name = fresh_file_name(batch->arena, taken, result->check->id);
      const char *text = trace_csv(scratch, report->system, finding->trace, NULL, NULL);
      file_batch_write(batch, arena_printf(scratch, "%s/%s.csv", folder, name), text, strlen(text));
    }
}

static void write_certificate(FileBatch *batch, const char *path, const Review *review,
                              const Result *result) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) text = g_string_new(NULL);
  const Check *check = result->check;
  export_certificate(text, system_machine_for(arena, review->report->system, check),
                     arena_printf(arena, "%s holds in %s.", check->id, review->title),
                     result->violation, check_precedes_rows(check), result->invariant);
  file_batch_write(batch, path, text->str, text->len);
}

static void write_certificates(FileBatch *batch, const char *folder, const Review *review) {
  Arena *arena = batch->arena;
  GHashTable *taken = arena_table(arena, g_str_hash, g_str_equal);
  FOR_EACH (result, review->report->results) {
    const char *id = result->check->id;
    const char *path = arena_printf(arena, "%s/%s.smt2", folder, fresh_file_name(arena, taken, id));
    if (result->verdict == VERDICT_PROVED && result->invariant && result->violation.on_step) {
      write_certificate(batch, path, review, result);
      continue;
    }
    // One left from an earlier run would vouch for what may no longer hold.
    file_batch_remove(batch, path);
    if (result->verdict == VERDICT_PROVED)
      fprintf(stderr, "%s: note: the proof of %s has no invariant, and so no certificate\n",
              review->title, id);
  }
}

bool write_evidence(EvidenceFolders folders, const Review *review) {
  if ((folders.traces && !make_folder(folders.traces)) ||
      (folders.certificates && !make_folder(folders.certificates)))
    return false;
  g_autoptr(Arena) arena = arena_new();
  FileBatch batch = file_batch_begin(arena);
  if (folders.traces)
    write_traces(&batch, folders.traces, review->report);
  if (folders.certificates)
    write_certificates(&batch, folders.certificates, review);
  return succeeded(file_batch_end(&batch));
}
