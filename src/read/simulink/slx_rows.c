// The format is not documented, and leaves out what has its default value. So a key that is not
// known here may be one that changes the meaning, and is refused.
#include "read/simulink/slx_rows.h"

#include "base/json.h"
#include "base/order.h"

typedef struct {
  Reader *reader;
  Place place;          // the table
  GHashTable *subjects; // a column's name, such as "preCondition-2", to its header
  uint32_t preconditions;
} Table;

// Those that say how the editor showed the table, or that identify its parts.
static bool is_cosmetic(const char *key) {
  static const char *const endings[] = {"Visible", "Width",   "Height",     "height", "WaterMark",
                                        "SSId",    "dgridId", "actionInfo", "path"};
  for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_has_suffix(key, endings[i]))
      return true;
  return false;
}

// The `content` of an object, after refusing its keys that are not among `known`.
static json_t *content_of(const Table *table, const json_t *object, Place place,
                          const char *const *known) {
  json_t *content = json_object_get(object, "content"), *value = NULL;
  const char *key = NULL;
  if (!json_is_object(content))
    diagnose_error(table->reader->diagnostics, "simulink", place,
                   "the table is stored in a form that is not understood");
  json_object_foreach(content, key, value) {
    bool is_empty = json_is_array(value) && !json_array_size(value);
    if (!is_empty && !is_cosmetic(key) && !g_strv_contains(known, key))
      diagnose_error(table->reader->diagnostics, "simulink", place,
                     "the table uses `%s`, which is not understood and could change its meaning; "
                     "child rows, default rows, merged cells and evaluation orders are not read "
                     "from a model",
                     key);
  }
  return content;
}

static Cell make_cell(const Table *table, const char *text, uint32_t row, uint32_t column) {
  Cell cell = {cell_text(table->reader->arena, text, strlen(text)), table->place};
  cell.place.excerpt = cell.text;
  cell.place.length = (uint32_t)strlen(cell.text);
  cell.place.line = row;
  cell.place.column = column;
  return cell;
}

static void read_header(Table *table, const json_t *object) {
  Arena *arena = table->reader->arena;
  const json_t *header =
      content_of(table, object, table->place,
                 (const char *[]){"columnSubHeaders", "isComplexColumn", "type", NULL});
  const json_t *columns = json_object_get(header, "columnSubHeaders");
  for (size_t i = 0; i < json_array_size(columns); i++) {
    const json_t *column = content_of(table, json_array_get(columns, i), table->place,
                                      (const char *[]){"columnId", "headerExpression", NULL});
    Cell subject = make_cell(table, text_member(column, "headerExpression"), 0, 0);
    char *name = arena_printf(arena, "%s-%" JSON_INTEGER_FORMAT, text_member(header, "type"),
                              json_integer_value(json_object_get(column, "columnId")));
    g_hash_table_insert(table->subjects, name, arena_copy(arena, &subject, sizeof subject));
    table->preconditions += g_str_has_prefix(name, "preCondition-");
  }
}

// Columns are lettered as the editor shows them: index, summary, preconditions, duration and
// postconditions.
static void read_column(const Table *table, const json_t *object, SlxRow *row) {
  enum { SUMMARY = 2 };
  Arena *arena = table->reader->arena;
  const json_t *column =
      content_of(table, object, row->id.place, (const char *[]){"columnInfo", "columnValue", NULL});
  const char *name = text_member(column, "columnInfo"), *dash = strchr(name, '-');
  uint32_t number = dash ? (uint16_t)g_ascii_strtoull(dash + 1, NULL, 10) : 0;
  const Cell *subject = g_hash_table_lookup(table->subjects, name);
  Cell cell = make_cell(table, text_member(column, "columnValue"), row->number, SUMMARY);
  const json_t *value = json_object_get(column, "columnValue");
  if (!*cell.text && (!value || json_is_string(value)))
    return;
  if (*cell.text && g_str_equal(name, "summary")) {
    row->summary = cell;
  } else if (*cell.text && g_str_equal(name, "duration")) {
    cell.place.column += table->preconditions + 1;
    row->duration = cell;
  } else if (*cell.text && subject && g_str_has_prefix(name, "preCondition-")) {
    cell.place.column += number;
    LIST_PUSH(arena, row->preconditions, {cell, *subject});
  } else if (*cell.text && subject && g_str_has_prefix(name, "postCondition-")) {
    cell.place.column += table->preconditions + 1 + number;
    LIST_PUSH(arena, row->postconditions, {cell, *subject});
  } else {
    diagnose_error(table->reader->diagnostics, "simulink", row->id.place,
                   "row %s has something in the column `%s`, which is not read; only summaries, "
                   "preconditions, durations and postconditions are",
                   row->id.text, name);
  }
}

static void read_row(const Table *table, const json_t *object, SlxRows *rows) {
  const char *id = text_member(json_object_get(object, "content"), "idString");
  uint64_t number = 0;
  if (!g_ascii_string_to_unsigned(id, 10, 1, UINT32_MAX, &number, NULL)) {
    diagnose_error(table->reader->diagnostics, "simulink", table->place,
                   "row `%s` has no plain number; child rows are not read from a model", id);
    return;
  }
  Cell blank = make_cell(table, "", (uint32_t)number, 1);
  SlxRow row = {(uint32_t)number, make_cell(table, id, (uint32_t)number, 1), blank,
                .duration = blank};
  const json_t *content =
      content_of(table, object, row.id.place, (const char *[]){"columns", "idString", NULL});
  const char *type = text_member(object, "type");
  if (!g_str_equal(type, "sf.req.Requirement"))
    diagnose_error(table->reader->diagnostics, "simulink", row.id.place,
                   "row %s is of the kind `%s`, which is not understood", id, type);
  const json_t *columns = json_object_get(content, "columns");
  if (!reader_count_cells(table->reader, json_array_size(columns), row.id.place))
    return;
  for (size_t i = 0; i < json_array_size(columns); i++)
    read_column(table, json_array_get(columns, i), &row);
  if (row.preconditions.count || row.postconditions.count || *row.duration.text)
    LIST_PUSH(table->reader->arena, *rows, row);
}

static int compare_rows(const void *a, const void *b) {
  return ORDER(((const SlxRow *)a)->number, ((const SlxRow *)b)->number);
}

static SlxRows read_table(Reader *reader, const json_t *object, Place place) {
  SlxRows rows = {0};
  if (!object)
    return rows;
  Table table = {reader, place, .subjects = arena_table(reader->arena, g_str_hash, g_str_equal)};
  const json_t *content = content_of(
      &table, object, place, (const char *[]){"columnHeaders", "requirements", "tableType", NULL});
  const json_t *headers = json_object_get(content, "columnHeaders");
  for (size_t i = 0; i < json_array_size(headers); i++)
    read_header(&table, json_array_get(headers, i));
  const json_t *requirements = json_object_get(content, "requirements");
  for (size_t i = 0; i < json_array_size(requirements); i++)
    read_row(&table, json_array_get(requirements, i), &rows);
  LIST_SORT(rows, compare_rows);
  return rows;
}

SlxTables slx_rows(Reader *reader, const char *json, Place chart) {
  json_auto_t *root = json_loads(json, 0, NULL);
  const json_t *entries = json_object_get(root, "entries"), *entry = NULL;
  for (size_t i = 0; i < json_array_size(entries); i++)
    if (g_str_equal(text_member(json_array_get(entries, i), "type"), "sf.req.SpecificationBlock"))
      entry = json_array_get(entries, i);
  const json_t *block = content_of(&(Table){.reader = reader}, entry, chart,
                                   (const char *[]){"requirementsTable", "assumptionsTable", NULL});
  SlxTables tables = {.requirements =
                          read_table(reader, json_object_get(block, "requirementsTable"), chart)};
  chart.sheet = arena_printf(reader->arena, "%s, assumptions", chart.sheet);
  tables.assumptions = read_table(reader, json_object_get(block, "assumptionsTable"), chart);
  return tables;
}
