// Requirements tables to rows, with their parents, `else` and durations worked out.
#include "spec/names/units.h"
#include "spec/report.h"
#include "spec/tables/cells.h"
#include "spec/tables/columns.h"
#include "spec/tables/duration_bounds.h"

typedef struct {
  Builder *builder;
  GHashTable *ids;          // to their cells
  ExpressionList durations; // for each row; NULL where it has none
} Rows;

static const Site site = {.kind = SITE_REQUIREMENT};

static const Expression *read_duration(Builder *builder, const Layout *layout, const Cell *cell) {
  if (cell_says_nothing(cell))
    return NULL;
  const Expression *duration = type_number(builder, &site, parse_cell(builder, layout, cell));
  if (duration->kind == EXPRESSION_CONSTANT && num_sign(duration->value) < 0)
    report(builder, "out-of-range", span_of_cell(cell), "a duration cannot be negative");
  review_seconds(builder, duration);
  builder->spec->timed = true;
  return duration;
}

static const char *quote(Builder *builder, const Layout *layout, size_t row) {
  const Cell *duration = layout_cell(layout, row, COLUMN_DURATION);
  bool timed = !cell_says_nothing(duration);
  return arena_printf(builder->arena, "%s%s%s => %s", row_text(builder, layout, row, COLUMN_GUARD),
                      timed ? " for " : "", timed ? duration->text : "",
                      row_text(builder, layout, row, COLUMN_POSTCONDITION));
}

static void read_row(Rows *rows, const Columns *columns, size_t grid, size_t line) {
  Builder *builder = rows->builder;
  const Layout *layout = columns->layout;
  const Cell *id = layout_cell(layout, line, COLUMN_ID);
  const Cell *guard = columns_first_cell(columns, line, COLUMN_GUARD);
  Row row = {.text = quote(builder, layout, line),
             .cell = guard ? guard : columns_first_cell(columns, line, COLUMN_POSTCONDITION),
             .grid = grid,
             .parent = NO_ROW,
             .otherwise = columns_say_else(columns, line)};
  if (!cell_is_blank(id)) {
    check_id(builder, rows->ids, id->text, id);
    row.id = id->text;
  }
  if (!row.otherwise)
    row.precondition = columns_condition(columns, &site, line, COLUMN_GUARD);
  LIST_PUSH(builder->arena, rows->durations,
            read_duration(builder, layout, layout_cell(layout, line, COLUMN_DURATION)));
  row.postcondition = columns_condition(columns, &site, line, COLUMN_POSTCONDITION);
  LIST_PUSH(builder->arena, builder->spec->rows, row);
}

// A word processor numbers rows `2.` and `2.1.`, which are `2` and `2.1`.
static char *outline_number(Arena *arena, const char *id) {
  return arena_strndup(arena, id, strlen(id) - g_str_has_suffix(id, "."));
}

static void link_rows(const Rows *rows) {
  Spec *spec = rows->builder->spec;
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *by_number = arena_table(scratch, g_str_hash, g_str_equal);
  FOR_EACH (row, spec->rows)
    if (row->id)
      g_hash_table_insert(by_number, outline_number(scratch, row->id), row);
  FOR_EACH (row, spec->rows) {
    char *number = row->id ? outline_number(scratch, row->id) : NULL;
    char *dot = number ? strrchr(number, '.') : NULL;
    if (!dot)
      continue;
    *dot = '\0';
    const Row *parent = g_hash_table_lookup(by_number, number);
    if (parent)
      row->parent = (size_t)(parent - spec->rows.items);
  }
}

// A position that some other row has as its ID is marked.
static void number_rows(const Rows *rows) {
  Spec *spec = rows->builder->spec;
  FOR_EACH (row, spec->rows) {
    if (row->id)
      continue;
    const char *position = arena_printf(rows->builder->arena, "#%td", row - spec->rows.items + 1);
    row->id = position + !g_hash_table_contains(rows->ids, position + 1);
  }
}

static void apply_duration(Arena *arena, Row *row, const Expression *least) {
  if (!least)
    return;
  const Expression *held =
      expression_unary(arena, EXPRESSION_DURATION, TYPE_REAL, NULL, row->precondition);
  row->precondition =
      expression_binary(arena, EXPRESSION_AND, TYPE_BOOL, NULL, row->precondition,
                        expression_binary(arena, EXPRESSION_AT_MOST, TYPE_BOOL, NULL, least, held));
}

// The children of one row are siblings, and so are the other rows of one table.
static size_t family_of(const Spec *spec, const Row *row) {
  return row->parent == NO_ROW ? spec->rows.count + row->grid : row->parent;
}

static void spell_out(const Rows *rows) {
  Spec *spec = rows->builder->spec;
  Arena *arena = rows->builder->arena;
  struct {
    ExpressionList preconditions;
    const Expression *none;
  } *families = arena_alloc(arena, sizeof *families * (spec->rows.count + spec->grids.count));
  FOR_EACH (row, spec->rows) {
    if (row->otherwise)
      continue;
    review_durations(rows->builder, row->precondition,
                     row->parent == NO_ROW ? NULL : spec->rows.items[row->parent].precondition);
    apply_duration(arena, row, rows->durations.items[row - spec->rows.items]);
    LIST_PUSH(arena, families[family_of(spec, row)].preconditions, row->precondition);
  }
  FOR_EACH (row, spec->rows) {
    if (!row->otherwise)
      continue;
    size_t family = family_of(spec, row);
    if (!families[family].none)
      families[family].none =
          expression_unary(arena, EXPRESSION_NOT, TYPE_BOOL, NULL,
                           expression_join(arena, EXPRESSION_OR, families[family].preconditions));
    row->precondition = families[family].none;
    apply_duration(arena, row, rows->durations.items[row - spec->rows.items]);
  }
}

typedef struct {
  Builder *builder;
  Row *row;
  const Row **named_by; // for each variable, the latest row that named it
} Naming;

static bool find_output(void *context, const Expression *expression, bool old) {
  Naming *naming = context;
  const Symbol *symbol = expression->kind == EXPRESSION_VARIABLE ? expression->symbol : NULL;
  if (!old && symbol && symbol_is_output(symbol) &&
      naming->named_by[symbol->index] != naming->row) {
    naming->named_by[symbol->index] = naming->row;
    LIST_PUSH(naming->builder->arena, naming->row->outputs,
              naming->builder->spec->variables.items[symbol->index]);
  }
  return !old;
}

void build_rows(Builder *builder) {
  Spec *spec = builder->spec;
  Rows rows = {.builder = builder, .ids = arena_table(builder->arena, g_str_hash, g_str_equal)};
  FOR_EACH (layout, spec->grids) {
    if (layout->kind != GRID_REQUIREMENTS)
      continue;
    spec->has_requirements = true;
    Columns columns = columns_open(builder, layout);
    for (size_t line = 1; line < layout->grid->row_count; line++)
      if (!row_is_blank(layout, line))
        read_row(&rows, &columns, (size_t)(layout - spec->grids.items), line);
  }
  if (!rows.durations.count)
    return;
  link_rows(&rows);
  number_rows(&rows);
  spell_out(&rows);
  Naming naming = {builder, NULL, ARENA_ARRAY(builder->arena, const Row *, spec->variables.count)};
  FOR_EACH (row, spec->rows) {
    naming.row = row;
    expression_walk(row->postcondition, find_output, &naming);
  }
}
