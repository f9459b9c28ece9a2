// Tables and plain text in Markdown, escaped so that they read back as they were.
#include "emit/tables/tables.h"

// Wider cells do not widen their column, or one long formula would pad every row.
enum { NARROWEST_COLUMN = 3, WIDEST_COLUMN = 100 };

static bool is_entity(const char *at) {
  do
    at++;
  while (g_ascii_isalnum(*at) || *at == '#');
  return *at == ';';
}

// Whatever a renderer, or our own reader, would take for markup.
static bool needs_backslash(const char *text, const char *at) {
  bool space_before = at > text && at[-1] == ' ';
  switch (*at) {
  case '|':
  case '`':
    return true;
  case '\\':
    return at[1] != ' ' && !g_ascii_isalnum(at[1]);
  case '*':
    return !space_before || at[1] != ' ';
  case '~':
    return at[1] == '~';
  case '<':
    return g_ascii_isalpha(at[1]) || (at[1] && strchr("/!?", at[1]));
  case '&':
    return is_entity(at);
  case '(':
    return at > text && at[-1] == ']';
  case '-':
  case '_':
    return at == text && at[1] == *at;
  default:
    return false;
  }
}

static void append_escaped(GString *out, const char *text) {
  for (const char *at = text; *at; at++) {
    if (needs_backslash(text, at))
      g_string_append_c(out, '\\');
    if (*at == '\n')
      g_string_append(out, "<br>");
    else if (*at != '\r')
      g_string_append_c(out, *at);
  }
}

typedef struct {
  const Grid *grid;
  bool keeps_source;
  const char *newline;
  size_t *widths;
} Writer;

// Returns the number of characters.
static size_t append_cell(const Writer *writer, GString *out, const Cell *cell) {
  size_t start = out->len;
  if (writer->keeps_source && cell->place.excerpt)
    g_string_append_len(out, cell->place.excerpt + cell->place.offset, cell->place.length);
  else
    append_escaped(out, cell->text);
  return (size_t)g_utf8_strlen(out->str + start, -1);
}

static size_t column_width(const Writer *writer, size_t column) {
  size_t widest = NARROWEST_COLUMN;
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t row = 0; row < writer->grid->row_count; row++) {
    size_t width =
        append_cell(writer, g_string_truncate(text, 0), grid_cell(writer->grid, row, column));
    widest = width <= WIDEST_COLUMN ? MAX(widest, width) : widest;
  }
  return widest;
}

// With no cells, the line of dashes.
static void append_line(const Writer *writer, GString *out, const Cell *cells) {
  g_string_append(out, writer->grid->margin ? writer->grid->margin : "");
  for (size_t column = 0; column < writer->grid->column_count; column++) {
    g_string_append(out, "| ");
    size_t width = cells ? append_cell(writer, out, &cells[column]) : 0;
    for (; width < writer->widths[column]; width++)
      g_string_append_c(out, cells ? ' ' : '-');
    g_string_append_c(out, ' ');
  }
  g_string_append_c(out, '|');
  g_string_append(out, writer->newline);
}

static void append_grid(GString *out, const Grid *grid, bool keeps_source, const char *newline) {
  g_autofree size_t *widths = g_new0(size_t, grid->column_count);
  Writer writer = {grid, keeps_source, newline, widths};
  for (size_t column = 0; column < grid->column_count; column++)
    widths[column] = column_width(&writer, column);
  for (size_t row = 0; row < grid->row_count; row++) {
    append_line(&writer, out, grid_cell(grid, row, 0));
    if (row == 0)
      append_line(&writer, out, NULL);
  }
}

void markdown_append_grid(GString *out, const Grid *grid, const char *newline) {
  append_grid(out, grid, false, newline);
}

void markdown_append_edited_grid(GString *out, const Grid *grid, const char *newline) {
  append_grid(out, grid, true, newline);
}

void markdown_append_prose(GString *out, const char *text) {
  if (*text && strchr("#>", *text))
    g_string_append_c(out, '\\');
  append_escaped(out, text);
}
