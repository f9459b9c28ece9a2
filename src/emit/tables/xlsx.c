// A whole specification as a workbook.
#include <glib/gstdio.h>
#include <xlsxwriter.h>

#include "base/late.h"
#include "emit/tables/passages.h"
#include "emit/tables/tables.h"
#include "spec/headers/lone_header.h"

enum { NARROWEST_COLUMN = 10, WIDEST_COLUMN = 70, HEADER_SHADE = 0xE7ECF2 };

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  GRegex *escape_lookalike;
  lxw_workbook *workbook;
  lxw_format *plain, *heading, *header, *body;
  lxw_worksheet *sheet; // NULL until something is written on the next one
  unsigned sheet_count;
  lxw_row_t row;
  IndexList widths;
} Book;

// All cells have the format Text, so that Excel leaves alone what is typed into them later, too.
static lxw_format *text_format(lxw_workbook *workbook, bool is_bold, bool is_in_table) {
  lxw_format *format = LIBXLSX(workbook_add_format)(workbook);
  LIBXLSX(format_set_num_format)(format, "@");
  LIBXLSX(format_set_align)(format, LXW_ALIGN_VERTICAL_TOP);
  if (is_bold)
    LIBXLSX(format_set_bold)(format);
  if (is_in_table) {
    LIBXLSX(format_set_border)(format, LXW_BORDER_THIN);
    LIBXLSX(format_set_text_wrap)(format);
  }
  if (is_bold && is_in_table)
    LIBXLSX(format_set_bg_color)(format, HEADER_SHADE);
  return format;
}

static void end_sheet(Book *book) {
  for (size_t i = 0; i < book->widths.count; i++) {
    lxw_col_t column = (lxw_col_t)i;
    double width = MIN(book->widths.items[i] + 2, WIDEST_COLUMN);
    LIBXLSX(worksheet_set_column)(book->sheet, column, column, width, book->plain);
  }
  book->widths.count = 0;
  book->sheet = NULL;
  book->row = 0;
}

static void write_cell(Book *book, size_t column, const Cell *cell, lxw_format *format) {
  if (!book->sheet) {
    const char *name = ++book->sheet_count == 1
                           ? "Specification"
                           : arena_printf(book->arena, "Specification %u", book->sheet_count);
    book->sheet = LIBXLSX(workbook_add_worksheet)(book->workbook, name);
  }
  // In a workbook `_x0041_` stands for `A`, unless its first underscore is written the same way.
  g_autofree char *escaped =
      strstr(cell->text, "_x")
          ? g_regex_replace_literal(book->escape_lookalike, cell->text, -1, 0, "_x005F_", 0, NULL)
          : NULL;
  lxw_error error =
      LIBXLSX(worksheet_write_string)(book->sheet, book->row, (lxw_col_t)MIN(column, LXW_COL_MAX),
                                      escaped ? escaped : cell->text, format);
  if (error)
    diagnose_error(book->diagnostics, "export", cell->place, "a workbook cannot hold this: %s",
                   LIBXLSX(lxw_strerror)(error));
}

static HeaderKind header_kind(Arena *arena, const Cell *cells, size_t count) {
  Grid header = {.row_count = 1, .column_count = count, .cells = (Cell *)cells};
  return spec_test_header(arena, &header, ARENA_ARRAY(arena, bool, count));
}

static void write_prose(Book *book, const char *text, bool is_heading) {
  Cell cell = {.text = cell_text(book->arena, text, strlen(text))};
  if (!*cell.text)
    return;
  // On its own, a word such as "Include" would be the header of a table.
  if (header_kind(book->arena, &cell, 1) == HEADER_KNOWN)
    cell.text = arena_printf(book->arena, "(%s)", cell.text);
  write_cell(book, 0, &cell, is_heading ? book->heading : book->plain);
  book->row += 2;
}

// A cell for each heading and each paragraph.
static void write_markdown(Book *book, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_autoptr(GString) paragraph = g_string_new(NULL);
  for (char **line = lines; *line; line++) {
    size_t marks = strspn(g_strstrip(*line), "#");
    bool is_heading = marks && (*line)[marks] == ' ';
    bool is_item = g_str_has_prefix(*line, "- ") || g_str_has_prefix(*line, "* ");
    if (is_heading || is_item || !**line) {
      write_prose(book, paragraph->str, false);
      g_string_truncate(paragraph, 0);
    }
    if (is_heading)
      write_prose(book, *line + marks, true);
    else
      g_string_append_printf(paragraph, "%s ", *line);
  }
  write_prose(book, paragraph->str, false);
}

// Tables share a sheet, except where a reader could take one thing for more rows of another.
static void write_table(Book *book, const Grid *grid) {
  bool is_known = header_kind(book->arena, grid->cells, grid->column_count) == HEADER_KNOWN;
  if ((!is_known && book->widths.count) || book->row + grid->row_count > LXW_ROW_MAX)
    end_sheet(book);
  while (book->widths.count < grid->column_count)
    LIST_PUSH(book->arena, book->widths, NARROWEST_COLUMN);
  for (size_t row = 0; row < grid->row_count; row++, book->row++)
    for (size_t column = 0; column < grid->column_count; column++) {
      const Cell *cell = grid_cell(grid, row, column);
      write_cell(book, column, cell, row ? book->body : book->header);
      book->widths.items[column] =
          MAX(book->widths.items[column], (uint32_t)g_utf8_strlen(cell->text, -1));
    }
  book->row++;
  if (grid->column_count == 1)
    end_sheet(book);
}

static lxw_error write_book(Arena *arena, const Spec *spec, const char *path,
                            Diagnostics *diagnostics) {
  g_autoptr(GRegex) lookalike = g_regex_new("_(?=x[0-9A-Fa-f]{4}_)", 0, 0, NULL);
  lxw_workbook *workbook = LIBXLSX(workbook_new)(path);
  Book book = {arena,
               diagnostics,
               lookalike,
               workbook,
               .plain = text_format(workbook, false, false),
               .heading = text_format(workbook, true, false),
               .header = text_format(workbook, true, true),
               .body = text_format(workbook, false, true)};
  Passages passages = spec_passages(arena, spec);
  FOR_EACH (passage, passages) {
    if (passage->kind == PASSAGE_TABLE)
      write_table(&book, passage->grid);
    else if (passage->kind == PASSAGE_MARKDOWN)
      write_markdown(&book, passage->text);
    else
      write_prose(&book, passage->text, passage->kind == PASSAGE_HEADING);
  }
  end_sheet(&book);
  return LIBXLSX(workbook_close)(workbook);
}

// Debian's libxlsxwriter writes only to a file.
bool export_xlsx(Arena *arena, const Spec *spec, GString *out, Diagnostics *diagnostics) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = NULL, *bytes = NULL;
  size_t size = 0, errors = diagnostics->error_count;
  lxw_error failure = LXW_NO_ERROR;
  int file = g_file_open_tmp("scruple-XXXXXX.xlsx", &path, &error);
  if (file >= 0) {
    g_close(file, NULL);
    failure = write_book(arena, spec, path, diagnostics);
    if (!failure && g_file_get_contents(path, &bytes, &size, &error))
      g_string_append_len(out, bytes, (gssize)size);
    g_unlink(path);
  }
  if (error || failure)
    diagnose_error(diagnostics, "export", (Place){0}, "cannot make the workbook: %s",
                   error ? error->message : LIBXLSX(lxw_strerror)(failure));
  return errors == diagnostics->error_count;
}
