// Function tables, in both layouts, to the rules of each variable.
#include "spec/names/uses.h"
#include "spec/report.h"
#include "spec/tables/cells.h"
#include "spec/tables/columns.h"
#include "spec/tables/duration_bounds.h"
#include "spec/tables/modes.h"

// What is known of a variable's tables so far.
typedef struct {
  Function *function;
  size_t positions; // the cases met, which is how those with no ID are numbered
  const Layout *latest;
  GHashTable *ids; // made when first needed
} Draft;

typedef struct {
  Builder *builder;
  const Layout *layout;
  Draft *drafts; // for each variable
  Site site;
  size_t mode_column;
} Reading;

// Stands for a class that could not be found, so that `after` and `Inmode` raise no more errors.
static const Symbol unknown_class = {.kind = SYMBOL_MODE_CLASS, .name = "?"};

static FunctionKind function_kind(const Reading *reading) {
  return reading->site.kind == SITE_CONDITION ? FUNCTION_CONDITION : FUNCTION_EVENT;
}

static const char *kind_text(FunctionKind kind) {
  return kind == FUNCTION_EVENT ? "an event table" : "a condition table";
}

static Draft *draft_for(const Reading *reading, Symbol *variable, Span at) {
  Builder *builder = reading->builder;
  if (!symbol_is_variable(variable) || symbol_is_input(variable)) {
    report(builder, "not-definable", at,
           "'%s' is %s, but a table defines a term, a controlled variable or a mode class",
           variable->name, symbol_kind_phrase(variable->kind));
    return NULL;
  }
  Draft *draft = &reading->drafts[variable->index];
  if (!draft->function) {
    draft->function = ARENA_NEW(builder->arena, Function);
    *draft->function = (Function){variable, function_kind(reading), at.cell, {0}};
    variable->function = draft->function;
  } else if (draft->function->kind != function_kind(reading)) {
    report(builder, "two-kinds", at, "this is %s for '%s', which has %s at %s",
           kind_text(function_kind(reading)), variable->name, kind_text(draft->function->kind),
           place_text(builder->arena, draft->function->cell->place));
    return NULL;
  }
  return draft;
}

static Draft *named_draft(const Reading *reading, Span heading) {
  Builder *builder = reading->builder;
  const char *name = span_text(builder->arena, heading);
  Symbol *variable = spec_find(builder->spec, name);
  bool used = variable && variable->used;
  note_use(builder, name, heading, false);
  if (!variable) {
    report_unknown(builder, "variable", name, heading);
    builder->has_broken_table = true;
    return NULL;
  }
  variable->used = used;
  if (reading->site.kind == SITE_CONDITION && heading_is_primed(heading))
    report(builder, "misplaced-prime", span_of_cell(heading.cell),
           "a condition table gives the current value, so '%s' takes no prime; to keep a value "
           "until something happens, use an Event column",
           name);
  return draft_for(reading, variable, heading);
}

static Draft *result_draft(const Reading *reading, size_t column) {
  const Layout *layout = reading->layout;
  if (layout->columns[column].subject.length)
    return named_draft(reading, layout->columns[column].subject);
  const Symbol *mode_class = reading->site.mode_class;
  if (!mode_class)
    mode_class = find_mode_class(reading->builder, layout, column);
  reading->builder->has_broken_table |= !mode_class || mode_class == &unknown_class;
  if (!mode_class || mode_class == &unknown_class)
    return NULL;
  return draft_for(reading, reading->builder->spec->variables.items[mode_class->index],
                   span_of_cell(grid_cell(layout->grid, 0, column)));
}

static const Expression *read_value(const Reading *reading, const Cell *cell, const Draft *draft) {
  Builder *builder = reading->builder;
  const Formula *formula = NULL;
  if (cell_says_nothing(cell))
    diagnose_error(builder->diagnostics, "blank-cell", cell->place, "this case has no result%s",
                   reading->site.kind == SITE_EVENT
                       ? "; to keep the old value, write the variable's name"
                       : "");
  else
    formula = parse_cell(builder, reading->layout, cell);
  return draft ? type_value(builder, &reading->site, formula, draft->function->variable)
               : type_formula(builder, &reading->site, formula);
}

// A rule with the row's modes, which also become those of the site.
static Rule begin_rule(Reading *reading, size_t row) {
  Rule rule = {0};
  if (reading->mode_column == NO_COLUMN)
    return rule;
  if (reading->site.mode_class != &unknown_class)
    rule.mode_class = reading->site.mode_class;
  rule.mode_cell = grid_cell(reading->layout->grid, row, reading->mode_column);
  rule.modes = read_modes(reading->builder, rule.mode_class, rule.mode_cell);
  reading->site.modes = rule.modes;
  return rule;
}

static void finish_guard(const Reading *reading, Rule *rule, const char *text) {
  Builder *builder = reading->builder;
  rule->text = text;
  if (rule->modes.count)
    rule->text = arena_printf(builder->arena, "in %s: %s", rule->mode_cell->text, text);
  if (rule->guard && rule->guard->traits & TRAIT_TIMED)
    review_durations(
        builder, rule->guard,
        rule->mode_class ? in_modes(builder->arena, NULL, rule->mode_class, rule->modes) : NULL);
}

static void add_rule(const Reading *reading, Draft *draft, Rule rule, const Cell *id) {
  Builder *builder = reading->builder;
  draft->positions++;
  if (cell_is_blank(id)) {
    rule.id = arena_printf(builder->arena, "%zu", draft->positions);
  } else {
    if (!draft->ids)
      draft->ids = arena_table(builder->arena, g_str_hash, g_str_equal);
    check_id(builder, draft->ids, id->text, id);
    rule.id = id->text;
  }
  LIST_PUSH(builder->arena, draft->function->rules, rule);
}

static void read_priority(const Reading *reading, Rule *rule, const Cell *cell) {
  Builder *builder = reading->builder;
  if (!cell || (cell_says_nothing(cell) && rule->otherwise))
    return;
  if (cell_says_nothing(cell)) {
    diagnose_error(builder->diagnostics, "blank-cell", cell->place,
                   "this row has no priority; the lowest number comes first");
    return;
  }
  const Expression *priority = type_number(builder, &(Site){.kind = SITE_CONSTANT},
                                           parse_cell(builder, reading->layout, cell));
  rule->has_priority = require_constant(builder, priority);
  if (rule->has_priority)
    rule->priority = priority->value;
}

static void read_case(Reading *reading, const Columns *guards, Draft **results, size_t row) {
  const Layout *layout = reading->layout;
  const Cell *id = layout_cell(layout, row, COLUMN_ID);
  Rule rule = begin_rule(reading, row);
  rule.cell = columns_first_cell(guards, row, COLUMN_GUARD);
  rule.otherwise = columns_say_else(guards, row);
  if (!rule.otherwise)
    rule.guard = columns_condition(guards, &reading->site, row, COLUMN_GUARD);
  if (layout->events && cell_says_nothing(rule.cell))
    diagnose_error(reading->builder->diagnostics, "blank-cell", rule.cell->place,
                   "this row has no event; write 'never' if that is meant");
  finish_guard(reading, &rule, row_text(reading->builder, layout, row, COLUMN_GUARD));
  read_priority(reading, &rule, layout_cell(layout, row, COLUMN_PRIORITY));
  for (size_t column = 0; column < layout->grid->column_count; column++) {
    if (layout->columns[column].role != COLUMN_RESULT)
      continue;
    rule.value_cell = grid_cell(layout->grid, row, column);
    rule.value = read_value(reading, rule.value_cell, results[column]);
    if (results[column])
      add_rule(reading, results[column], rule, id);
  }
}

static void read_cases(Reading *reading) {
  const Layout *layout = reading->layout;
  Builder *builder = reading->builder;
  Draft **results = ARENA_ARRAY(builder->arena, Draft *, layout->grid->column_count);
  for (size_t column = 0; column < layout->grid->column_count; column++) {
    if (layout->columns[column].role == COLUMN_RESULT)
      results[column] = result_draft(reading, column);
    if (results[column] && results[column]->latest == layout) {
      report(builder, "duplicate-column", span_of_cell(grid_cell(layout->grid, 0, column)),
             "this table has a column for '%s' already", results[column]->function->variable->name);
      results[column] = NULL;
    }
    if (results[column])
      results[column]->latest = layout;
  }
  Columns guards = columns_open(builder, layout);
  for (size_t row = 1; row < layout->grid->row_count; row++)
    if (!row_is_blank(layout, row))
      read_case(reading, &guards, results, row);
}

// False for `never` and `false`, which only say that the value has no case in these modes.
static bool read_matrix_guard(const Reading *reading, Rule *rule) {
  Builder *builder = reading->builder;
  rule->otherwise = cell_is_else(rule->cell);
  if (rule->otherwise)
    return true;
  if (cell_says_nothing(rule->cell)) {
    diagnose_error(builder->diagnostics, "blank-cell", rule->cell->place,
                   "this cell has no guard; write '%s' if that is meant",
                   reading->layout->events ? "never" : "false");
    return false;
  }
  const Formula *guard = parse_cell(builder, reading->layout, rule->cell);
  rule->guard = type_guard(builder, &reading->site, guard);
  return !guard || guard->kind != FORMULA_FALSE;
}

static void read_matrix(Reading *reading) {
  const Layout *layout = reading->layout;
  const Grid *grid = layout->grid;
  size_t last = grid->row_count - 1;
  Draft *draft = named_draft(reading, layout_matrix_variable(layout));
  const Expression **values =
      ARENA_ARRAY(reading->builder->arena, const Expression *, grid->column_count);
  for (size_t column = 1; column < grid->column_count; column++)
    if (layout->columns[column].role == COLUMN_GUARD)
      values[column] = read_value(reading, grid_cell(grid, last, column), draft);
  for (size_t row = 1; row < last; row++) {
    if (row_is_blank(layout, row))
      continue;
    Rule modes = begin_rule(reading, row);
    for (size_t column = 1; column < grid->column_count; column++) {
      if (!values[column])
        continue;
      Rule rule = modes;
      rule.cell = grid_cell(grid, row, column);
      rule.value_cell = grid_cell(grid, last, column);
      rule.value = values[column];
      bool is_case = read_matrix_guard(reading, &rule);
      finish_guard(reading, &rule, rule.cell->text);
      if (draft && is_case)
        add_rule(reading, draft, rule, NULL);
      else if (draft)
        draft->positions++;
    }
  }
}

static void read_table(Builder *builder, const Layout *layout, Draft *drafts) {
  Reading reading = {builder, layout, drafts, {0}, layout_column(layout, COLUMN_MODE)};
  reading.site.kind = layout->events                     ? SITE_EVENT
                      : layout->kind == GRID_TRANSITIONS ? SITE_TRANSITION
                                                         : SITE_CONDITION;
  if (reading.mode_column != NO_COLUMN) {
    const Symbol *mode_class = find_mode_class(builder, layout, reading.mode_column);
    reading.site.mode_class = mode_class ? mode_class : &unknown_class;
  }
  if (layout_is_matrix(layout))
    read_matrix(&reading);
  else
    read_cases(&reading);
}

void build_functions(Builder *builder) {
  Draft *drafts = ARENA_ARRAY(builder->arena, Draft, builder->spec->variables.count);
  FOR_EACH (layout, builder->spec->grids)
    if (layout->kind >= GRID_CONDITIONS && layout->kind <= GRID_EVENT_MATRIX)
      read_table(builder, layout, drafts);
}
