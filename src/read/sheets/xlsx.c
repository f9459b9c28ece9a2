// Excel workbooks, as ECMA-376 describes them.
#include <math.h>

#include "read/limits.h"
#include "read/sheets/sheet.h"
#include "read/sheets/xlsx_styles.h"

enum { MOST_ROWS = 1 << 20 };

static const char STRUCK_FAULT[] =
    "this cell is struck out, wholly or in part; delete the text, or remove the strikethrough";

typedef struct {
  const char *text, *fault;
} Value;

typedef struct {
  Reader *reader;
  Arena *arena; // ends when the workbook has been read
  Package *package;
  LIST(Value) strings;
  XlsxStyles styles;
  bool counts_from_1904;
  Sheet sheet;
  const char *sheet_name;
  uint32_t row;
} Workbook;

// A character that XML cannot hold is written like `_x000D_`.
static void append_unescaped(GString *out, const char *text) {
  enum { DIGITS = 4 };
  for (const char *mark; (mark = strstr(text, "_x"));) {
    const char *digits = mark + 2;
    bool is_escape = strspn(digits, "0123456789ABCDEFabcdef") == DIGITS && digits[DIGITS] == '_';
    gunichar character = is_escape ? (gunichar)g_ascii_strtoull(digits, NULL, 16) : 0;
    is_escape = character && g_unichar_validate(character);
    g_string_append_len(out, text, (is_escape ? mark : digits) - text);
    if (is_escape)
      g_string_append_unichar(out, character);
    text = is_escape ? digits + DIGITS + 1 : digits;
  }
  g_string_append(out, text);
}

// Of a shared or an inline string: plain text, or runs with a font each.
static Value string_value(const Workbook *workbook, const Xml *string) {
  g_autoptr(GString) text = g_string_new(NULL);
  const char *fault = NULL;
  for (const Xml *part = string ? string->children : NULL; part; part = part->next) {
    const Xml *words = g_str_equal(part->name, "r") ? xml_child(part, "t") : part;
    if (words && g_str_equal(words->name, "t"))
      append_unescaped(text, words->text);
    if (xlsx_font_is_struck(xml_child(part, "rPr")))
      fault = STRUCK_FAULT;
  }
  return (Value){cell_text(workbook->reader->arena, text->str, text->len), fault};
}

static bool add_string(void *context, const Xml *string) {
  Workbook *workbook = context;
  LIST_PUSH(workbook->arena, workbook->strings, string_value(workbook, string));
  return workbook->strings.count <= LIMIT_CELLS ||
         reader_count_cells(workbook->reader, workbook->strings.count,
                            (Place){.source = workbook->reader->source});
}

// For a note's sake; anywhere else a date is an error.
static const char *date_text(const Workbook *workbook, double days) {
  enum { SECONDS_A_DAY = 24 * 60 * 60, LAST_DAY = 2900000 };
  g_autoptr(GDateTime) epoch = workbook->counts_from_1904
                                   ? g_date_time_new_utc(1904, 1, 1, 0, 0, 0)
                                   : g_date_time_new_utc(1899, 12, 30, 0, 0, 0);
  g_autoptr(GDateTime) date =
      g_date_time_add_seconds(epoch, round(CLAMP(days, 0, LAST_DAY) * SECONDS_A_DAY));
  const char *format = days < 1 ? "%T" : days == floor(days) ? "%F" : "%F %T";
  return arena_own(workbook->reader->arena, g_date_time_format(date, format), g_free);
}

// Excel keeps 15 digits of what is typed, but stores 17: 2.3 becomes 2.2999999999999998.
static Value number_value(const Workbook *workbook, const char *stored, XlsxStyle style) {
  Arena *arena = workbook->reader->arena;
  if (!style.is_date && !stored[strspn(stored, "-0123456789")])
    return (Value){arena_strdup(arena, stored), NULL};
  char *end = NULL, digits[G_ASCII_DTOSTR_BUF_SIZE];
  double number = g_ascii_strtod(stored, &end);
  if (*end || !isfinite(number))
    return (Value){cell_text(arena, stored, strlen(stored)), NULL};
  if (style.is_date)
    return (Value){date_text(workbook, number), SHEET_DATE_FAULT};
  return (Value){arena_strdup(arena, g_ascii_formatd(digits, sizeof digits, "%.15g", number)),
                 NULL};
}

// Its text is NULL if the workbook is damaged.
static Value cell_value(const Workbook *workbook, const Xml *cell, XlsxStyle style) {
  Arena *arena = workbook->reader->arena;
  const char *type = xml_attribute(cell, "t");
  const Xml *value = xml_child(cell, "v"), *formula = xml_child(cell, "f");
  const char *stored = value ? value->text : "";
  type = type ? type : "n";
  if (g_str_equal(type, "inlineStr"))
    return string_value(workbook, xml_child(cell, "is"));
  if (formula && (!value || (!*stored && !g_str_equal(type, "str"))))
    return (Value){
        arena_printf(arena, "=%s", formula->text),
        "this cell is a spreadsheet formula with no stored result; open the workbook and "
        "save it again or, if it is meant as text, format it as Text and type it again"};
  if (!*stored)
    return (Value){"", NULL};
  if (g_str_equal(type, "s")) {
    uint64_t index = g_ascii_strtoull(stored, NULL, 10);
    return index < workbook->strings.count ? workbook->strings.items[index] : (Value){0};
  }
  if (g_str_equal(type, "n"))
    return number_value(workbook, stored, style);
  if (g_str_equal(type, "b"))
    return (Value){xlsx_is_true(stored) ? "true" : "false", NULL};
  const char *text = cell_text(arena, stored, strlen(stored));
  if (g_str_equal(type, "e"))
    return (Value){text, sheet_error_fault(arena, text)};
  return (Value){text, g_str_equal(type, "d") ? SHEET_DATE_FAULT : NULL};
}

// Reads "C7" and returns what follows it, or NULL.
static const char *read_reference(const char *text, uint32_t *row, uint32_t *column) {
  enum { LETTERS = 26 };
  for (*column = 0; g_ascii_isalpha(*text) && *column <= SHEET_MOST_COLUMNS; text++)
    *column = *column * LETTERS + (uint32_t)(g_ascii_toupper(*text) - 'A' + 1);
  char *end = NULL;
  uint64_t number = g_ascii_strtoull(text, &end, 10);
  *row = (uint32_t)MIN(number, MOST_ROWS + 1);
  return *row && *column ? end : NULL;
}

static XlsxStyle style_of(const Workbook *workbook, const Xml *cell) {
  const char *number = xml_attribute(cell, "s");
  uint64_t index = number ? g_ascii_strtoull(number, NULL, 10) : 0;
  return index < workbook->styles.count ? workbook->styles.items[index] : (XlsxStyle){0};
}

static bool is_whole_number(const Xml *cell, const char *text) {
  const char *type = xml_attribute(cell, "t");
  return (!type || g_str_equal(type, "n")) && !text[strspn(text, "-0123456789")];
}

static bool add_cell(Workbook *workbook, const Xml *element, uint32_t column) {
  Sheet *sheet = &workbook->sheet;
  XlsxStyle style = style_of(workbook, element);
  Value value = cell_value(workbook, element, style);
  if (!value.text)
    return package_damaged(workbook->package, "a cell of sheet `%s` has lost its text",
                           workbook->sheet_name);
  if (!*value.text)
    return true;
  const SheetCell *last = sheet->cells.count ? &LIST_LAST(sheet->cells) : NULL;
  if (!workbook->row || workbook->row > MOST_ROWS || column > SHEET_MOST_COLUMNS ||
      (last && (workbook->row == last->row ? column <= last->column : workbook->row < last->row)))
    return package_damaged(workbook->package, "a cell of sheet `%s` is out of place",
                           workbook->sheet_name);
  Place place = {workbook->reader->source,
                 workbook->sheet_name,
                 value.text,
                 workbook->row,
                 column,
                 .length = (uint32_t)strlen(value.text)};
  LIST_PUSH(workbook->arena, sheet->cells,
            {{value.text, place},
             workbook->row,
             column,
             .fault = style.is_struck ? STRUCK_FAULT : value.fault,
             .shows_decimals = style.shows_decimals && is_whole_number(element, value.text)});
  return reader_count_cells(workbook->reader, 1, place);
}

// A row or a cell that does not say where it is follows the one before.
static bool add_row(Workbook *workbook, const Xml *row) {
  const char *number = xml_attribute(row, "r");
  workbook->row =
      number ? (uint32_t)MIN(g_ascii_strtoull(number, NULL, 10), MOST_ROWS + 1) : workbook->row + 1;
  uint32_t column = 0;
  FOR_EACH_CHILD (cell, row, "c") {
    const char *reference = xml_attribute(cell, "r");
    column++;
    if (reference && !read_reference(reference, &workbook->row, &column))
      return package_damaged(workbook->package, "`%s` is not the name of a cell", reference);
    if (!add_cell(workbook, cell, column))
      return false;
  }
  return true;
}

static bool add_merge(Workbook *workbook, const char *reference) {
  SheetRange range = {0};
  const char *rest = reference ? read_reference(reference, &range.top, &range.left) : NULL;
  if (rest && *rest == ':' && read_reference(rest + 1, &range.bottom, &range.right) &&
      range.top <= range.bottom && range.left <= range.right)
    LIST_PUSH(workbook->arena, workbook->sheet.merges, range);
  return reader_count_cells(workbook->reader, 1, (Place){.source = workbook->reader->source});
}

static bool visit_sheet(void *context, const Xml *element) {
  return g_str_equal(element->name, "row") ? add_row(context, element)
                                           : add_merge(context, xml_attribute(element, "ref"));
}

typedef struct {
  GHashTable *by_id, *by_type; // to the names of parts; a type is the last word of its address
} Relations;

static bool read_relations(const Workbook *workbook, const char *part, Relations *relations) {
  Arena *arena = workbook->arena;
  const char *slash = strrchr(part, '/'), *name = slash ? slash + 1 : part;
  const char *folder = arena_printf(arena, "/%.*s", (int)(name - part), part);
  const Xml *root = package_read(workbook->package, arena,
                                 arena_printf(arena, "%s_rels/%s.rels", folder + 1, name));
  *relations = (Relations){arena_table(arena, g_str_hash, g_str_equal),
                           arena_table(arena, g_str_hash, g_str_equal)};
  FOR_EACH_CHILD (relation, root, "Relationship") {
    const char *id = xml_attribute(relation, "Id"), *type = xml_attribute(relation, "Type");
    const char *target = xml_attribute(relation, "Target");
    if (!id || !target || !type || !strchr(type, '/'))
      continue;
    char *path = arena_own(arena, g_canonicalize_filename(target, folder), g_free);
    g_hash_table_insert(relations->by_id, (void *)id, path + 1);
    g_hash_table_insert(relations->by_type, strrchr(type, '/') + 1, path + 1);
  }
  return root != NULL;
}

static bool read_shared_parts(Workbook *workbook, const Relations *relations) {
  const char *strings = g_hash_table_lookup(relations->by_type, "sharedStrings");
  const char *styles = g_hash_table_lookup(relations->by_type, "styles");
  const Xml *root = styles ? package_read(workbook->package, workbook->arena, styles) : NULL;
  workbook->styles = xlsx_styles(workbook->arena, root);
  // Some writers name a part for shared strings, and leave it out when they have none.
  return (!styles || root) && (!strings || !package_has(workbook->package, strings) ||
                               package_stream(workbook->package, strings,
                                              (const char *[]){"si", NULL}, add_string, workbook));
}

static bool read_workbook(Workbook *workbook, SheetList *sheets) {
  Relations relations;
  if (!read_relations(workbook, "", &relations))
    return false;
  const char *part = g_hash_table_lookup(relations.by_type, "officeDocument");
  if (!part || !strstr(part, "workbook"))
    return package_damaged(workbook->package, "it has no sheets");
  const Xml *root = package_read(workbook->package, workbook->arena, part);
  if (!root || !read_relations(workbook, part, &relations) ||
      !read_shared_parts(workbook, &relations))
    return false;
  workbook->counts_from_1904 =
      xlsx_is_true(xml_attribute(xml_child(root, "workbookPr"), "date1904"));

  FOR_EACH_CHILD (entry, xml_child(root, "sheets"), "sheet") {
    const char *name = xml_attribute(entry, "name"), *id = xml_attribute(entry, "id");
    part = id ? g_hash_table_lookup(relations.by_id, id) : NULL;
    if (!name || !part)
      return package_damaged(workbook->package, "a sheet is missing");
    workbook->sheet = (Sheet){0};
    workbook->sheet_name = arena_strdup(workbook->reader->arena, name);
    workbook->row = 0;
    if (!package_stream(workbook->package, part, (const char *[]){"row", "mergeCell", NULL},
                        visit_sheet, workbook))
      return false;
    LIST_PUSH(workbook->arena, *sheets, workbook->sheet);
  }
  return true;
}

void read_xlsx(Reader *reader) {
  g_autoptr(Arena) arena = arena_new();
  Workbook workbook = {reader, arena, .package = package_open(reader, arena, "workbook")};
  SheetList sheets = {0};
  if (workbook.package && read_workbook(&workbook, &sheets))
    read_sheets(reader, sheets, reader_add_document(reader, FORMAT_XLSX));
}
