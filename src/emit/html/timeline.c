#include "emit/html/timeline.h"

#include <inttypes.h>

#include "emit/text/markup.h"

// A longer diagram continues below, so that it fits on paper.
enum { LINES_IN_A_BAND = 10 };

// Some lines of the table. Each has a column, with one more before it if it ends a jump.
typedef struct {
  GString *out;
  const TraceTable *table;
  const TraceLine *first, *end;
} Band;

static void append_steps(Band band) {
  g_string_append(band.out, "<thead><tr><th>step</th>");
  for (const TraceLine *line = band.first; line < band.end; line++) {
    g_string_append(band.out, line->before ? "<th>…</th>" : "");
    markup_append(band.out, "<th class=\"%s\">%" PRId64 "</th>",
                  line == &LIST_LAST(band.table->lines) ? "last" : "", line->step);
  }
  g_string_append(band.out, "</tr></thead>\n");
}

static void append_stretch(GString *out, const char *value, size_t columns) {
  const char *level = g_str_equal(value, "true")    ? "high"
                      : g_str_equal(value, "false") ? "low"
                                                    : "";
  if (columns)
    markup_append(out, "<td class=\"%s\" colspan=\"%zu\">%s</td>", level, columns, value);
}

static void append_lane(Band band, size_t lane) {
  markup_append(band.out, "<tr><th>%s</th>", band.table->names.items[lane]);
  const char *value = "";
  size_t columns = 0;
  for (const TraceLine *line = band.first; line < band.end; line++) {
    bool moves = line->before && (!columns || line->moving[lane]);
    columns += line->before && !moves;
    if (moves || !g_str_equal(value, line->values[lane])) {
      append_stretch(band.out, value, columns);
      g_string_append(band.out, moves ? "<td class=\"moving\">…</td>" : "");
      columns = 0;
    }
    value = line->values[lane];
    columns++;
  }
  append_stretch(band.out, value, columns);
  g_string_append(band.out, "</tr>\n");
}

static void append_marks(Band band) {
  bool any = false;
  for (const TraceLine *line = band.first; line < band.end; line++)
    any |= line->mark != NULL;
  if (!any)
    return;
  g_string_append(band.out, "<tr><th></th>");
  for (const TraceLine *line = band.first; line < band.end; line++) {
    g_string_append(band.out, line->before ? "<td class=\"mark\"></td>" : "");
    markup_append(band.out, "<td class=\"mark\">%s</td>", line->mark ? line->mark : "");
  }
  g_string_append(band.out, "</tr>\n");
}

static void append_asides(GString *out, const TraceTable *table, size_t left_out) {
  g_string_append(out, "<ul class=\"asides\">");
  FOR_EACH (line, table->lines)
    if (line->before)
      markup_append(out, "<li>From step %" PRId64 " to %" PRId64 ": %s.</li>", line[-1].step,
                    line->step, line->before);
  if (table->after)
    markup_append(out, "<li>Then %s.</li>", table->after);
  if (left_out)
    markup_append(out, "<li>Variables not shown: %zu.</li>", left_out);
  g_string_append(out, "</ul>\n");
}

void html_timeline(GString *out, const TraceView *view) {
  g_autoptr(Arena) arena = arena_new();
  TraceTable table = trace_table(arena, view);
  for (size_t first = 0; first < table.lines.count; first += LINES_IN_A_BAND) {
    Band band = {out, &table, &table.lines.items[first],
                 &table.lines.items[MIN(first + LINES_IN_A_BAND, table.lines.count)]};
    g_string_append(out, "<div class=\"scroll\"><table class=\"timeline\">");
    append_steps(band);
    for (size_t lane = 0; lane < table.names.count; lane++)
      append_lane(band, lane);
    append_marks(band);
    g_string_append(out, "</table></div>\n");
  }
  append_asides(out, &table, view->focus.left_out);
}
