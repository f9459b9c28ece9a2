#include "spec/tables/columns.h"

#include "spec/report.h"

Columns columns_open(Builder *builder, const Layout *layout) {
  enum { LONG_TABLE = 32 };
  size_t count = layout->grid->column_count;
  Columns columns = {builder, layout, ARENA_ARRAY(builder->arena, Subject, count),
                     ARENA_ARRAY(builder->arena, GHashTable *, count)};
  for (size_t column = 0; column < count; column++) {
    if (!column_is_partial(&layout->columns[column]))
      continue;
    columns.subjects[column] = parse_subject(builder, &layout->columns[column]);
    if (layout->grid->row_count > LONG_TABLE)
      columns.known[column] = arena_table(builder->arena, g_str_hash, g_str_equal);
  }
  return columns;
}

bool columns_say_else(const Columns *columns, size_t row) {
  const Layout *layout = columns->layout;
  const Cell *otherwise = NULL, *other = NULL;
  for (size_t column = 0; column < layout->grid->column_count; column++) {
    const Cell *cell = grid_cell(layout->grid, row, column);
    if (layout->columns[column].role == COLUMN_GUARD && !cell_says_nothing(cell))
      *(cell_is_else(cell) ? &otherwise : &other) = cell;
  }
  if (otherwise && other)
    report(columns->builder, "misplaced-else", span_of_cell(otherwise),
           "'else' is the whole of a row's guard, so '%s' cannot stand beside it", other->text);
  return otherwise;
}

const Cell *columns_first_cell(const Columns *columns, size_t row, ColumnRole role) {
  const Layout *layout = columns->layout;
  for (size_t column = 0; column < layout->grid->column_count; column++) {
    const Cell *cell = grid_cell(layout->grid, row, column);
    if (layout->columns[column].role == role && !cell_says_nothing(cell))
      return cell;
  }
  return layout_cell(layout, row, role);
}

// `written` is the part of the cell to blame, which a definition may stand in for.
static void check_alternatives(Builder *builder, const Expression *event, const Formula *written,
                               const Formula *whole) {
  const Formula *source = event->source;
  if (source && source->cell == whole->cell)
    written = source;
  if (event->kind == EXPRESSION_OR && source && source->kind == FORMULA_OR &&
      (written == source || event->size < 100 * EXPRESSION_LARGE)) {
    for (size_t i = 0; i < event->count; i++)
      check_alternatives(builder, event->operands[i],
                         written == source ? source->operands[i] : written, whole);
    return;
  }
  bool never = event->kind == EXPRESSION_CONSTANT && num_is_zero(event->value);
  if (never || event->traits & (TRAIT_EVENT | TRAIT_INVALID))
    return;
  Span at = formula_span(written);
  report(builder, "needs-event", at, "'%.*s' is not an event, so it would fire on every step%s",
         SPAN_ARGUMENTS(at),
         whole->kind == FORMULA_OR
             ? "; 'or' binds more loosely than WHEN, so use parentheses: @T(a) WHEN (b or c)"
             : "; write @T(...), @F(...) or @C(...)");
}

const Expression *type_guard(Builder *builder, const Site *site, const Formula *formula) {
  const Expression *guard = type_condition(builder, site, formula);
  if (formula && site->kind == SITE_EVENT)
    check_alternatives(builder, guard, formula, formula);
  return guard;
}

// A long decision table says `[0, 500)` in many rows of a column.
static bool is_only_numbers(const char *text) {
  return !text[strspn(text, "0123456789 .,-+<>=!()[]")];
}

static const Expression *cell_condition(const Columns *columns, const Site *site, size_t row,
                                        size_t column) {
  Builder *builder = columns->builder;
  const Cell *cell = grid_cell(columns->layout->grid, row, column);
  const Subject *subject = &columns->subjects[column];
  if (!column_is_partial(&columns->layout->columns[column]))
    return type_guard(builder, site, parse_cell(builder, columns->layout, cell));
  if (!subject->formula)
    return type_condition(builder, site, NULL);
  GHashTable *known = is_only_numbers(cell->text) ? columns->known[column] : NULL;
  const Expression *condition = known ? g_hash_table_lookup(known, cell->text) : NULL;
  if (condition)
    return condition;
  condition =
      type_guard(builder, site, parse_partial_cell(builder, columns->layout, cell, subject));
  if (!known || condition->traits & (TRAIT_INVALID | TRAIT_INMODE))
    return condition;
  Expression *reused = expression_marked(builder->arena, condition, 0);
  reused->reused = true;
  g_hash_table_insert(known, (gpointer)cell->text, reused);
  return reused;
}

const Expression *columns_condition(const Columns *columns, const Site *site, size_t row,
                                    ColumnRole role) {
  const Layout *layout = columns->layout;
  ExpressionList parts = {0};
  for (size_t column = 0; column < layout->grid->column_count; column++)
    if (layout->columns[column].role == role &&
        !cell_says_nothing(grid_cell(layout->grid, row, column)))
      LIST_PUSH(columns->builder->arena, parts, cell_condition(columns, site, row, column));
  return expression_join(columns->builder->arena, EXPRESSION_AND, parts);
}
