// Markdown's pipe tables. Where a renderer would drop a cell or show a table as text, this
// either reads what was plainly meant or reports an error.
#include "base/words.h"
#include "read/markdown/markdown_blocks.h"
#include "read/markdown/markdown_cell.h"

typedef struct {
  const char *start, *end;
} Span;

typedef struct {
  Reader *reader;
  Document *document;
  Arena *scratch;
  MarkdownLines lines;
  LIST(Span) spans; // the cells of the line that was split last
  const char *title;
  bool *is_note; // for each column of the table at hand; NULL until it is needed
  struct {
    size_t width; // 0 once there has been prose
    bool is_barred;
  } above; // the latest table
} Markdown;

static Span trim(Span span) {
  trim_text(&span.start, &span.end);
  return span;
}

static Span inside_quotes(const Line *line, uint32_t quote_depth) {
  Span span = trim((Span){line->start, line->end});
  for (; quote_depth && *span.start == '>'; quote_depth--)
    span = trim((Span){span.start + 1, span.end});
  return span;
}

static Span text_of(const MarkdownLine *line) {
  if (line->opens_block && line->kind == BLOCK_TEXT)
    return trim((Span){MIN(line->line.start + line->margin, line->line.end), line->line.end});
  return inside_quotes(&line->line, line->quote_depth);
}

static const char *find_bar(Span span) {
  for (const char *at = span.start; at < span.end; at++)
    if (*at == '|' && (at == span.start || at[-1] != '\\'))
      return at;
  return NULL;
}

static size_t split(Markdown *markdown, Span row) {
  markdown->spans.count = 0;
  row.start += row.start < row.end && *row.start == '|';
  while (row.start < row.end) {
    const char *bar = find_bar(row);
    LIST_PUSH(markdown->scratch, markdown->spans, trim((Span){row.start, bar ? bar : row.end}));
    row.start = bar ? bar + 1 : row.end;
  }
  return markdown->spans.count;
}

static bool is_delimiter(Markdown *markdown, Span row) {
  if (row.start + strspn(row.start, "|:- \t") < row.end || !find_bar(row))
    return false;
  split(markdown, row);
  FOR_EACH (span, markdown->spans)
    if (!memchr(span->start, '-', (size_t)(span->end - span->start)))
      return false;
  return markdown->spans.count > 0;
}

static Place place_of(const Markdown *markdown, size_t index, Span span) {
  return line_place(markdown->reader->source, &markdown->lines.items[index].line, span.start,
                    span.end);
}

static void refuse(const Markdown *markdown, size_t index, const char *message) {
  diagnose_error(markdown->reader->diagnostics, "broken-table",
                 place_of(markdown, index, text_of(&markdown->lines.items[index])), "%s", message);
}

// The text of a line, taken as a row of the table whose header is on line `header`.
static Span row_of(const Markdown *markdown, size_t header, size_t index) {
  const MarkdownLine *lines = markdown->lines.items;
  return index == header ? text_of(&lines[header])
                         : inside_quotes(&lines[index].line, lines[header].quote_depth);
}

static bool opens_table(Markdown *markdown, size_t index) {
  if (index + 1 >= markdown->lines.count)
    return false;
  Span header = row_of(markdown, index, index);
  return header.start < header.end && is_delimiter(markdown, row_of(markdown, index, index + 1));
}

// A row with no outer bars may begin with `-` or `>`, which to a renderer opens a list or a quote.
static size_t end_of_table(const Markdown *markdown, size_t header) {
  size_t index = header + 2;
  for (; index < markdown->lines.count; index++) {
    const MarkdownLine *line = &markdown->lines.items[index];
    Span row = row_of(markdown, header, index);
    bool runs_on = line->kind == BLOCK_TEXT && !line->opens_block;
    bool is_aside = line->kind == BLOCK_QUOTED || *row.start == '#';
    if (!runs_on && (!find_bar(row) || is_aside))
      break;
  }
  return index;
}

static bool is_struck(Span span) {
  return span.end - span.start > 4 && strncmp(span.start, "~~", 2) == 0 &&
         strncmp(span.end - 2, "~~", 2) == 0;
}

static bool is_note(Markdown *markdown, const Grid *grid, size_t column) {
  if (grid->row_count && !markdown->is_note) {
    Grid header = *grid;
    header.row_count = 1;
    markdown->is_note = ARENA_ARRAY(markdown->scratch, bool, grid->column_count);
    markdown->reader->test_header(markdown->scratch, &header, markdown->is_note);
  }
  return markdown->is_note && markdown->is_note[column];
}

// Adds the cells after the grid's last row. False if the row is malformed. Its cells are then left
// out, so that they cause no more errors.
static bool read_row(Markdown *markdown, size_t index, Span row, const Grid *grid) {
  size_t width = grid->column_count;
  Cell *cells = grid_cell(grid, grid->row_count, 0);
  Diagnostics *diagnostics = markdown->reader->diagnostics;
  size_t count = split(markdown, row);
  if (width > 1 && !find_bar(row)) {
    refuse(markdown, index,
           "this line runs on from the table above but has no `|`; put a blank line before it, "
           "or join it to its row");
    return false;
  }
  if (count > width) {
    Span surplus = {markdown->spans.items[width].start, row.end};
    diagnose_error(diagnostics, "surplus-cells", place_of(markdown, index, surplus),
                   "this row has %zu cells but its header has %zu; inside a cell, write `or` or "
                   "`\\|` for `|`",
                   count, width);
    return false;
  }
  Place place = place_of(markdown, index, row);
  for (size_t column = 0; column < width; column++) {
    Span span = column < count ? markdown->spans.items[column] : (Span){row.end, row.end};
    place = place_move(place, span.start, span.end);
    cells[column] =
        (Cell){markdown_cell_text(markdown->reader->arena, span.start, span.end), place};
    if (is_struck(span) && !is_note(markdown, grid, column)) {
      diagnose_error(diagnostics, "struck-out", place,
                     "this cell is struck out; delete its row, or remove the `~~`");
      return false;
    }
  }
  return true;
}

static bool is_blank_row(const Cell *cells, size_t width) {
  for (size_t column = 0; column < width; column++)
    if (*cells[column].text)
      return false;
  return true;
}

// A list's marker belongs to the first line alone, so the margin is taken from the second.
static void locate(const Markdown *markdown, size_t header, size_t end, Grid *grid) {
  const Reader *reader = markdown->reader;
  const MarkdownLine *lines = markdown->lines.items;
  const char *second = lines[header + 1].line.start;
  grid->margin = arena_strndup(reader->arena, second,
                               (size_t)(row_of(markdown, header, header + 1).start - second));
  grid->start = (size_t)(lines[header].line.start - reader->source->bytes);
  grid->end = (size_t)(lines[end - 1].line.next - reader->source->bytes);
}

static void read_table(Markdown *markdown, size_t header, size_t end) {
  Reader *reader = markdown->reader;
  Span heading = row_of(markdown, header, header), rule = row_of(markdown, header, header + 1);
  size_t width = split(markdown, heading), rule_width = split(markdown, rule);
  if (width != rule_width) {
    diagnose_error(reader->diagnostics, "broken-table", place_of(markdown, header + 1, rule),
                   "the header has %zu cells but the line of dashes under it has %zu", width,
                   rule_width);
    width = MAX(width, rule_width);
  }
  Grid grid = {markdown->title, place_of(markdown, header, heading), .column_count = width};
  if (!reader_count_cells(reader, width * (end - header - 1), grid.place))
    return;
  grid.cells = ARENA_ARRAY(reader->arena, Cell, width * (end - header - 1));
  markdown->is_note = NULL;
  for (size_t index = header; index < end; index++) {
    if (index == header + 1)
      continue;
    Span row = row_of(markdown, header, index);
    Cell *cells = grid_cell(&grid, grid.row_count, 0);
    if (index > header && is_delimiter(markdown, row) &&
        memmem(row.start, (size_t)(row.end - row.start), "---", 3))
      refuse(markdown, index, "a second line of dashes; put a blank line between two tables");
    else if (read_row(markdown, index, row, &grid))
      grid.row_count += index == header || !is_blank_row(cells, width);
    else if (index == header)
      return;
  }
  locate(markdown, header, end, &grid);
  LIST_PUSH(reader->arena, markdown->document->grids, grid);
}

// The bars that stand between spaces and outside code, as those of a table with no outer bars do.
static size_t count_free_bars(Span span) {
  size_t count = 0;
  bool in_code = false;
  for (const char *at = span.start; at < span.end; at++) {
    in_code ^= *at == '`';
    count += !in_code && *at == '|' && at > span.start && at[-1] == ' ' && at[1] == ' ';
  }
  return count;
}

static bool is_stray_row(Markdown *markdown, size_t index) {
  const MarkdownLine *line = &markdown->lines.items[index];
  Span text = text_of(line);
  if (!find_bar(text))
    return false;
  bool is_barred = *text.start == '|';
  if (is_delimiter(markdown, text) || (is_barred && (text.end[-1] == '|' || text.start[1] == ' ')))
    return true;
  // With no outer bars, a row is known only by its likeness to the one before or after it.
  if (is_barred == markdown->above.is_barred && split(markdown, text) == markdown->above.width)
    return !is_barred || text.end[-1] != '.';
  size_t bars = count_free_bars(text);
  return bars && line->opens_block && text.end[-1] != '.' && index + 1 < markdown->lines.count &&
         line[1].kind == BLOCK_TEXT && !line[1].opens_block &&
         count_free_bars(text_of(line + 1)) == bars;
}

static size_t refuse_stray_rows(Markdown *markdown, size_t index) {
  const MarkdownLine *lines = markdown->lines.items;
  refuse(markdown, index,
         markdown->above.width
             ? "these lines are not part of a table; remove what parts them from the table "
               "above, or put a line like `| --- | --- |` under their header"
             : "these lines do not form a table, which needs a line like `| --- | --- |` "
               "right under its header");
  do
    index++;
  while (index < markdown->lines.count && lines[index].kind == BLOCK_TEXT &&
         find_bar(text_of(&lines[index])));
  return index;
}

static const char *why_hidden(BlockKind kind) {
  switch (kind) {
  case BLOCK_INDENTED:
    return "this table is indented so far that Markdown takes it for code; remove the indent, or "
           "put it between ``` lines if it is only an example";
  case BLOCK_HTML:
    return "Markdown takes this table for part of the HTML above it; put a blank line before it";
  case BLOCK_UNCLOSED:
    return "this table is inside a ``` fence or a comment that is never closed";
  default:
    return NULL;
  }
}

static const char *heading_text(const Markdown *markdown, const MarkdownLine *line) {
  Span span = text_of(line);
  span.start += strspn(span.start, "#");
  while (span.end > span.start && span.end[-1] == '#')
    span.end--;
  span = trim(span);
  return markdown_cell_text(markdown->reader->arena, span.start, span.end);
}

static void read_other_line(Markdown *markdown, size_t index) {
  const MarkdownLine *line = &markdown->lines.items[index];
  Span text = text_of(line);
  if (line->kind == BLOCK_HEADING && line->opens_block)
    markdown->title = heading_text(markdown, line);
  if (line->kind == BLOCK_HTML && g_ascii_strncasecmp(text.start, "<table", 6) == 0)
    diagnose_warning(markdown->reader->diagnostics, "html-table", place_of(markdown, index, text),
                     "a table in HTML is not read; write it with `|` if it is part of the "
                     "specification");
}

void read_markdown(Reader *reader) {
  g_autoptr(Arena) scratch = arena_new();
  Markdown markdown = {reader, reader_add_document(reader, FORMAT_MARKDOWN), scratch,
                       .lines = markdown_lines(reader, scratch)};

  for (size_t index = 0; index < markdown.lines.count;) {
    const MarkdownLine *line = &markdown.lines.items[index];
    // A rule right under a table makes cmark take all of its lines for a heading.
    bool is_text = line->kind == BLOCK_TEXT || line->kind == BLOCK_HEADING;
    if (line->kind != BLOCK_QUOTED && opens_table(&markdown, index)) {
      size_t end = end_of_table(&markdown, index);
      if (why_hidden(line->kind))
        refuse(&markdown, index, why_hidden(line->kind));
      read_table(&markdown, index, end);
      markdown.above.width = split(&markdown, text_of(line));
      markdown.above.is_barred = *text_of(line).start == '|';
      index = end;
    } else if (is_text && *text_of(line).start != '#' && is_stray_row(&markdown, index)) {
      index = refuse_stray_rows(&markdown, index);
      markdown.above.width = 0;
    } else {
      read_other_line(&markdown, index++);
      markdown.above.width = is_text ? 0 : markdown.above.width;
    }
  }
}
