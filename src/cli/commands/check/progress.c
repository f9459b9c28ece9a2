#include "cli/commands/check/progress.h"

#include <unistd.h>

#include "cli/console.h"

enum { PAUSE_MICROSECONDS = 100000, LAST_FEW = 50 };

void progress_erase(Progress *progress) {
  if (progress->visible)
    fputs("\r\033[K", stderr);
  progress->visible = false;
}

void progress_draw(void *context, const Report *report, const Result *result) {
  (void)result;
  Progress *progress = context;
  gint64 now = g_get_monotonic_time();
  // The last few may take long, so the line must not be stale by then.
  bool in_a_rush = progress->calls++ + LAST_FEW < report->results.count &&
                   now - progress->drawn_at < PAUSE_MICROSECONDS;
  if (in_a_rush || !isatty(STDERR_FILENO) || g_strcmp0(g_getenv("TERM"), "dumb") == 0)
    return;
  size_t settled = 0;
  const char *open = NULL;
  FOR_EACH (each, report->results) {
    settled += each->settled;
    open = open || each->settled ? open : each->check->id;
  }
  g_autoptr(Arena) arena = arena_new();
  Page page = console_page(arena, stderr);
  const char *line = arena_printf(arena, "%zu of %zu decided, %zu violated; working on %s", settled,
                                  report->results.count, report_count(report, VERDICT_VIOLATED),
                                  open ? open : "findings and warnings");
  page_print(&page, INK_FAINT, "%.*s", (int)page.width - 1, line);
  progress_erase(progress);
  console_print(&page, stderr);
  progress->visible = true;
  progress->drawn_at = now;
}
