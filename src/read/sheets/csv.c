// A CSV or TSV file as one sheet, whose cells are placed both as text and by their names.
#include <errno.h>

#include "read/csv_records.h"
#include "read/sheets/sheet.h"

// What a spreadsheet writes for a date would otherwise pass for a subtraction or a division.
static const char *fault_of(Arena *arena, const GRegex *dates, const char *text) {
  static const char *const errors[] = {"#NAME?", "#VALUE!", "#REF!",   "#DIV/0!", "#N/A",
                                       "#NUM!",  "#NULL!",  "#SPILL!", "#CALC!",  NULL};
  if (*text == '#' && g_strv_contains(errors, text))
    return sheet_error_fault(arena, text);
  bool is_date =
      g_ascii_isdigit(*text) && strpbrk(text, "-/.") && g_regex_match(dates, text, 0, NULL);
  return is_date ? SHEET_DATE_FAULT : NULL;
}

typedef struct {
  Reader *reader;
  Line line;
  Place place; // of the latest cell
} Cursor;

static Place place_of_field(Cursor *cursor, const CsvField *field, CellAddress address) {
  const Source *source = cursor->reader->source;
  const char *start = source->bytes + field->start, *end = source->bytes + field->end;
  start += strspn(start, " ");
  while (!cursor->line.number || start >= cursor->line.next) {
    if (!line_next(source, &cursor->line))
      break;
    cursor->place = line_place(source, &cursor->line, cursor->line.start, cursor->line.start);
  }
  end = MIN(end, cursor->line.end);
  while (end > start && end[-1] == ' ')
    end--;
  cursor->place = place_move(cursor->place, start, end);
  cursor->place.csv_cell = address;
  return cursor->place;
}

static bool read_records(Reader *reader, Arena *scratch, CsvRecords *records, Sheet *sheet) {
  g_autoptr(GRegex) dates =
      g_regex_new("^(\\d{4}([-/])\\d\\d\\2\\d\\d|\\d\\d?([-/.])\\d\\d?\\3\\d{4}|"
                  "\\d\\d?[-.] ?(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec))$",
                  0, 0, NULL);
  Cursor cursor = {.reader = reader};
  size_t errors = reader->diagnostics->error_count;
  CsvRecord record;
  for (uint32_t row = 1; csv_records_next(records, &record); row++)
    for (uint32_t column = 0; column < record.count; column++) {
      const CsvField *field = &record.fields[column];
      const char *text = cell_text(reader->arena, field->text, field->size);
      if (!*text)
        continue;
      SheetCell cell = {{text, place_of_field(&cursor, field, (CellAddress){row, column + 1})},
                        row,
                        column + 1,
                        .fault = fault_of(reader->arena, dates, text)};
      if (column >= SHEET_MOST_COLUMNS) {
        diagnose_error(reader->diagnostics, "limit", cell.cell.place,
                       "this row has more than %d columns, which is the limit", SHEET_MOST_COLUMNS);
        return false;
      }
      if (!reader_count_cells(reader, 1, cell.cell.place))
        return false;
      LIST_PUSH(scratch, sheet->cells, cell);
    }
  return errors == reader->diagnostics->error_count;
}

static bool matches_number(const GRegex *form, const char *text) {
  return g_ascii_isdigit(text[*text == '-']) && g_regex_match(form, text, 0, NULL);
}

// Where a half is `0,5`, a thousand may be `1.000`.
static void doubt_points(const Sheet *sheet) {
  g_autoptr(GRegex) decimal = g_regex_new("^-?\\d+,\\d+$", 0, 0, NULL);
  g_autoptr(GRegex) grouped = g_regex_new("^-?[1-9]\\d?\\d?\\.\\d{3}$", 0, 0, NULL);
  bool has_comma = false;
  FOR_EACH (cell, sheet->cells)
    has_comma = has_comma || matches_number(decimal, cell->cell.text);
  FOR_EACH (cell, sheet->cells)
    if (has_comma && matches_number(grouped, cell->cell.text))
      cell->fault = "other cells have a decimal comma, so this point could part thousands; write "
                    "a decimal comma, or no point";
}

void read_csv(Reader *reader) {
  const Source *source = reader->source;
  FILE *file = fmemopen((void *)source->bytes, source->size, "r");
  if (!file) {
    diagnose_error(reader->diagnostics, "unreadable", (Place){.source = source}, "%s",
                   g_strerror(errno));
    return;
  }
  g_autoptr(Arena) scratch = arena_new();
  CsvRecords *records = csv_records_open(scratch, file, source, reader->diagnostics);
  Sheet sheet = {0};
  if (read_records(reader, scratch, records, &sheet)) {
    Document *document = reader_add_document(reader, FORMAT_CSV);
    document->decimal_comma = csv_records_decimal_comma(records);
    if (document->decimal_comma)
      doubt_points(&sheet);
    read_sheets(reader, (SheetList){&sheet, 1, 1}, document);
  }
  fclose(file);
}
