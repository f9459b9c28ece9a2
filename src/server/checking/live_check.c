#include "server/checking/live_check.h"

#include <string.h>

#include "base/file.h"
#include "server/encoding.h"

enum { MOST_MEMO_BYTES = 64 << 20 };

void live_check_init(LiveCheck *live, const Settings *settings, void (*reported)(void *context),
                     void *context) {
  *live =
      (LiveCheck){.reported = reported,
                  .context = context,
                  .reports = json_array(),
                  .job = {.settings = settings,
                          .memos = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)},
                  .includes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

static void stop_children(LiveCheck *live) {
  g_clear_pointer(&live->child, child_stop);
  g_clear_pointer(&live->cancelled, child_stop);
}

void live_check_clear(LiveCheck *live) {
  stop_children(live);
  json_decref(live->reports);
  g_hash_table_unref(live->job.memos);
  g_hash_table_unref(live->includes);
}

static void work(void *live, Channel *channel) {
  check_draft(&((LiveCheck *)live)->job, channel);
}

static void watch_includes(LiveCheck *live, const json_t *paths) {
  for (size_t i = 0; i < json_array_size(paths); i++) {
    const char *path = json_string_value(json_array_get(paths, i));
    struct stat *status = g_new0(struct stat, 1);
    file_was_touched(path, status);
    g_hash_table_insert(live->includes, g_strdup(path), status);
  }
}

static void keep_memo(LiveCheck *live, json_t *report) {
  const char *fingerprint = text_member(report, "fingerprint"), *memo = text_member(report, "memo");
  if (!*fingerprint)
    return;
  g_hash_table_insert(live->job.memos, g_strdup(fingerprint), g_strdup(memo));
  live->memo_bytes += strlen(fingerprint) + strlen(memo);
  json_object_del(report, "fingerprint");
  json_object_del(report, "memo");
}

static void heard(void *context, json_t *report) {
  LiveCheck *live = context;
  keep_memo(live, report);
  watch_includes(live, json_object_get(report, "includes"));
  live->done |= g_str_equal(text_member(report, "type"), "done");
  json_array_append(live->reports, report);
  live->reported(live->context);
}

static void ended(void *context) {
  LiveCheck *live = context;
  stop_children(live);
  if (live->done)
    return;
  g_autoptr(json_t) report =
      json_pack("{ss ss}", "type", "failed", "message",
                "Checking stopped early, for lack of memory or through a fault in Scruple. Your "
                "edits are safe.");
  heard(live, report);
}

void live_check_start(LiveCheck *live, const Draft *draft, int64_t focus) {
  g_clear_pointer(&live->cancelled, child_stop);
  live->cancelled = g_steal_pointer(&live->child);
  if (live->cancelled)
    child_cancel(live->cancelled);
  json_array_clear(live->reports);
  g_hash_table_remove_all(live->includes);
  if (live->memo_bytes > MOST_MEMO_BYTES) {
    g_hash_table_remove_all(live->job.memos);
    live->memo_bytes = 0;
  }
  live->done = false;
  live->job.draft = draft;
  live->job.focus = focus;
  live->child = child_start((ChildJob){work, heard, ended, live});
  if (!live->child)
    ended(live);
}

bool live_check_is_stale(LiveCheck *live) {
  GHashTableIter iterator;
  void *path, *status;
  g_hash_table_iter_init(&iterator, live->includes);
  while (g_hash_table_iter_next(&iterator, &path, &status))
    if (file_was_touched(path, status))
      return true;
  return false;
}
