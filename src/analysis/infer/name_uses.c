#include "analysis/infer/name_uses.h"

#include "read/csv_records.h"
#include "spec/headers/layout.h"
#include "spec/syntax/token.h"
#include "spec/typing/typing.h"

// An argument of a definition may be a variable or a value.
typedef enum { WANT_ARGUMENT, WANT_ANY, WANT_BOOL, WANT_NUMBER, WANT_WHOLE } Expectation;

typedef struct {
  Arena *arena;
  const Spec *spec;
  Diagnostics ignored;
  GHashTable *by_name;
  GHashTable *mode_classes; // a mode to the first class that was seen to have it
  NameList parameters;      // of the definition that is being read
  bool in_condition_table;
  size_t unnamed_classes;
  // From an earlier survey, of the names that no table sets: a value to the first that is compared
  // with it, and such a name to all its values.
  GHashTable *compared_with, *values_of;
  NameUses uses;
} Survey;

static NameUse *use_of(Survey *survey, const char *name) {
  NameUse *use = g_hash_table_lookup(survey->by_name, name);
  if (!use) {
    use = ARENA_NEW(survey->arena, NameUse);
    use->name = name;
    g_hash_table_insert(survey->by_name, (void *)name, use);
    LIST_PUSH(survey->arena, survey->uses.names, use);
  }
  return use;
}

static NameUse *variable_named(Survey *survey, Span name) {
  NameUse *use = use_of(survey, span_text(survey->arena, name));
  use->is_variable = true;
  return use;
}

static bool is_call(const Formula *formula, const char *name) {
  return formula->kind == FORMULA_CALL && formula->count &&
         !g_ascii_strcasecmp(formula->name, name);
}

// The user's name that a formula is, now or on the other side of the step; or NULL.
static NameUse *name_in(Survey *survey, const Formula *formula) {
  survey->uses.conditions_look_back |= survey->in_condition_table && is_call(formula, "prev");
  if (formula->kind == FORMULA_PRIME || is_call(formula, "prev")) {
    NameUse *use = name_in(survey, formula->operands[0]);
    if (use)
      use->is_variable = true;
    return use;
  }
  if (formula->kind != FORMULA_NAME || is_builtin_name(formula->name))
    return NULL;
  FOR_EACH (parameter, survey->parameters)
    if (g_str_equal(*parameter, formula->name))
      return NULL;
  return use_of(survey, formula->name);
}

// What a formula that is not a name shows itself to be.
static Expectation sort_of(const Formula *formula) {
  if (formula->kind == FORMULA_IF)
    return MAX(sort_of(formula->operands[1]), sort_of(formula->operands[2]));
  if (formula->kind == FORMULA_PRIME || is_call(formula, "prev"))
    return sort_of(formula->operands[0]);
  if (formula->kind == FORMULA_NAME || formula->kind == FORMULA_CALL) {
    if (is_call(formula, "after") || !g_ascii_strcasecmp(formula->name, "isStartup"))
      return WANT_BOOL;
    bool is_built_in =
        formula->count ? is_builtin_function(formula->name) : is_builtin_name(formula->name);
    return is_built_in ? WANT_NUMBER : WANT_ANY;
  }
  return formula->kind == FORMULA_NUMBER || formula->kind >= FORMULA_SUM ? WANT_NUMBER : WANT_BOOL;
}

static void require(NameUse *use, Expectation want) {
  use->is_variable |= want != WANT_ANY;
  use->is_bool |= want == WANT_BOOL;
  use->is_number |= want >= WANT_NUMBER;
  use->is_whole |= want == WANT_WHOLE;
}

static void visit(Survey *survey, const Formula *formula, Expectation want);

static void equate(Survey *survey, NameUse *left, const Formula *formula) {
  NameUse *right = name_in(survey, formula);
  if (right) {
    LIST_PUSH(survey->arena, survey->uses.pairings, {left, right});
  } else if (formula->kind == FORMULA_IF) {
    visit(survey, formula->operands[0], WANT_BOOL);
    equate(survey, left, formula->operands[1]);
    equate(survey, left, formula->operands[2]);
  } else {
    require(left, sort_of(formula));
    visit(survey, formula, WANT_ANY);
  }
}

static void visit_equality(Survey *survey, const Formula *formula) {
  NameUse *left = name_in(survey, formula->operands[0]);
  Expectation sort = sort_of(formula->operands[0]);
  if (!left)
    visit(survey, formula->operands[0], WANT_ANY);
  for (size_t i = 1; i < formula->count; i++) {
    if (left)
      equate(survey, left, formula->operands[i]);
    else
      visit(survey, formula->operands[i], sort);
  }
}

static Expectation operand_want(const Formula *formula, size_t position, Expectation want) {
  FormulaKind kind = formula->kind;
  if (kind == FORMULA_IF)
    return position ? want : WANT_BOOL;
  if (kind == FORMULA_PRIME || is_call(formula, "prev"))
    return want;
  if (is_call(formula, "count") || is_call(formula, "duration") || is_call(formula, "dur"))
    return WANT_BOOL;
  if (kind == FORMULA_CALL)
    return is_builtin_function(formula->name) ? MAX(want, WANT_NUMBER) : WANT_ARGUMENT;
  if (kind == FORMULA_DIV || kind == FORMULA_MOD)
    return WANT_WHOLE;
  if (kind == FORMULA_CHANGE)
    return WANT_ANY;
  return kind >= FORMULA_LESS ? MAX(want, WANT_NUMBER) : WANT_BOOL;
}

static void visit(Survey *survey, const Formula *formula, Expectation want) {
  NameUse *use = formula ? name_in(survey, formula) : NULL;
  if (use) {
    use->is_variable |= want != WANT_ARGUMENT;
    require(use, want == WANT_ARGUMENT ? WANT_ANY : want);
  } else if (formula && (formula->kind == FORMULA_EQUAL || formula->kind == FORMULA_DIFFER ||
                         formula->kind == FORMULA_IN)) {
    visit_equality(survey, formula);
  } else {
    for (size_t i = 0; formula && i < formula->count; i++)
      visit(survey, formula->operands[i], operand_want(formula, i, want));
  }
}

// What a postcondition sets is taken to stand on the left, and after any `=>`.
static void mark_constrained(Survey *survey, const Formula *formula) {
  FormulaKind kind = formula->kind;
  NameUse *use = kind == FORMULA_NAME ? name_in(survey, formula) : NULL;
  if (use)
    use->is_constrained = use->is_variable = true;
  if (!formula->count || is_call(formula, "prev"))
    return;
  bool is_logic = kind >= FORMULA_NOT && kind <= FORMULA_IF && kind != FORMULA_IFF;
  size_t first = kind == FORMULA_IMPLIES || kind == FORMULA_IF ||
                 (formula->count > 1 && formula->operands[0]->kind == FORMULA_NUMBER);
  for (size_t i = first; i < (is_logic ? formula->count : first + 1); i++)
    mark_constrained(survey, formula->operands[i]);
}

// NULL if the cell says nothing, or is no formula.
static const Formula *parse(Survey *survey, const Layout *layout, size_t row, size_t column) {
  const Cell *cell = grid_cell(layout->grid, row, column);
  const char *number =
      layout->document->decimal_comma ? decimal_comma_to_point(survey->arena, cell->text) : NULL;
  if (number)
    cell = arena_copy(survey->arena, &(Cell){number, cell->place}, sizeof(Cell));
  Column of = layout->columns[column];
  if (!of.subject.length || of.role == COLUMN_RESULT)
    return formula_parse(survey->arena, span_of_cell(cell), DIALECT_PLAIN, &survey->ignored);
  const Formula *subject =
      formula_parse(survey->arena, of.subject, DIALECT_PLAIN, &survey->ignored);
  visit(survey, subject, WANT_ANY);
  return subject
             ? formula_parse_partial(survey->arena, span_of_cell(cell), subject, &survey->ignored)
             : NULL;
}

// Whether the value is whole if the variable was.
static bool stays_whole(const Formula *value, const char *variable) {
  if (value->kind == FORMULA_NAME)
    return g_str_equal(value->name, variable);
  for (size_t i = value->kind == FORMULA_IF; i < value->count; i++)
    if (!stays_whole(value->operands[i], variable))
      return false;
  return !value->fractional && value->kind != FORMULA_DIVIDE;
}

static void assign(Survey *survey, const Layout *layout, NameUse *variable, const Formula *value) {
  variable->is_defined = true;
  variable->keeps_value |= layout->events || layout->kind == GRID_TRANSITIONS;
  if (!value)
    return;
  variable->is_fractional |= !stays_whole(value, variable->name);
  equate(survey, variable, value);
}

static void list_modes(Survey *survey, NameUse *mode_class, const Cell *cell) {
  Span text = span_of_cell(cell);
  for (Token token = token_first(text); token.kind != TOKEN_END; token = token_after(text, token))
    if (token.kind == TOKEN_NAME) {
      NameUse *mode = use_of(survey, span_text(survey->arena, token.span));
      LIST_PUSH(survey->arena, survey->uses.pairings, {mode_class, mode});
      if (!g_hash_table_contains(survey->mode_classes, mode->name))
        g_hash_table_insert(survey->mode_classes, (void *)mode->name, mode_class);
    }
}

static const char *first_word(Survey *survey, const Cell *cell) {
  return span_text(survey->arena, token_first(span_of_cell(cell)).span);
}

static GHashTable *names_in_table(Survey *survey, const Grid *grid) {
  GHashTable *names = arena_table(survey->arena, g_str_hash, g_str_equal);
  for (size_t row = 0; row < grid->row_count; row++)
    for (size_t column = 0; column < grid->column_count; column++) {
      Span text = span_of_cell(grid_cell(grid, row, column));
      for (Token token = token_first(text); token.kind != TOKEN_END;
           token = token_after(text, token))
        g_hash_table_add(names, (void *)span_text(survey->arena, token.span));
    }
  return names;
}

// A name that other tables compare with this table's modes and nothing else, or NULL.
static const char *name_used_elsewhere(Survey *survey, const Grid *grid, size_t column) {
  GHashTable *own = names_in_table(survey, grid);
  for (size_t row = 1; survey->compared_with && row < grid->row_count; row++) {
    const char *name = g_hash_table_lookup(survey->compared_with,
                                           first_word(survey, grid_cell(grid, row, column)));
    if (!name || g_hash_table_contains(own, name))
      continue;
    const NameList *values = g_hash_table_lookup(survey->values_of, name);
    bool fits = true;
    FOR_EACH (value, *values)
      fits &= g_hash_table_contains(own, *value);
    if (fits)
      return name;
  }
  return NULL;
}

// A class that the header does not name is the one known to have the first mode, or a new one.
static NameUse *mode_class_of(Survey *survey, const Layout *layout, size_t column) {
  if (layout->columns[column].subject.length)
    return variable_named(survey, layout->columns[column].subject);
  for (size_t row = 1; row < layout->grid->row_count; row++) {
    const char *mode = first_word(survey, grid_cell(layout->grid, row, column));
    if (spec_find(survey->spec, mode))
      return NULL;
    if (g_hash_table_contains(survey->mode_classes, mode))
      return g_hash_table_lookup(survey->mode_classes, mode);
  }
  const char *name = name_used_elsewhere(survey, layout->grid, column);
  if (!name && ++survey->unnamed_classes > 1)
    name = arena_printf(survey->arena, "mode%zu", survey->unnamed_classes);
  NameUse *use = use_of(survey, name ? name : "mode");
  use->is_variable = true;
  return use;
}

static void survey_cell(Survey *survey, const Layout *layout, size_t row, size_t column,
                        NameUse *mode_class) {
  Column of = layout->columns[column];
  if (of.role == COLUMN_MODE && mode_class) {
    list_modes(survey, mode_class, grid_cell(layout->grid, row, column));
  } else if (of.role == COLUMN_RESULT && (of.subject.length || mode_class)) {
    NameUse *variable = of.subject.length ? variable_named(survey, of.subject) : mode_class;
    if (variable == mode_class && !variable->first_mode)
      variable->first_mode = first_word(survey, layout_cell(layout, row, COLUMN_MODE));
    assign(survey, layout, variable, parse(survey, layout, row, column));
  } else if (of.role == COLUMN_GUARD || of.role == COLUMN_POSTCONDITION ||
             of.role == COLUMN_DURATION) {
    const Formula *formula = parse(survey, layout, row, column);
    visit(survey, formula, of.role == COLUMN_DURATION ? WANT_NUMBER : WANT_BOOL);
    if (formula && of.role == COLUMN_POSTCONDITION)
      mark_constrained(survey, formula);
  }
}

static void survey_table(Survey *survey, const Layout *layout) {
  const Grid *grid = layout->grid;
  size_t mode_column = layout_column(layout, COLUMN_MODE);
  NameUse *mode_class =
      mode_column == NO_COLUMN ? NULL : mode_class_of(survey, layout, mode_column);
  survey->in_condition_table =
      layout->kind == GRID_CONDITIONS || layout->kind == GRID_CONDITION_MATRIX;
  bool is_matrix = layout->kind == GRID_CONDITION_MATRIX || layout->kind == GRID_EVENT_MATRIX;
  for (size_t row = 1; row < grid->row_count - is_matrix; row++)
    for (size_t column = 0; column < grid->column_count; column++)
      survey_cell(survey, layout, row, column, mode_class);
  for (size_t column = 1; is_matrix && column < grid->column_count; column++)
    if (layout->columns[column].role == COLUMN_GUARD)
      assign(survey, layout, variable_named(survey, layout_matrix_variable(layout)),
             parse(survey, layout, grid->row_count - 1, column));
  survey->in_condition_table = false;
}

static bool names_its_class(const Layout *layout) {
  size_t column = layout_column(layout, COLUMN_MODE);
  return column == NO_COLUMN || layout->columns[column].subject.length;
}

static void survey_statements(Survey *survey, const Layout *layout) {
  size_t column = layout_column(layout, COLUMN_FORMULA);
  for (size_t row = 1; column != NO_COLUMN && row < layout->grid->row_count; row++)
    visit(survey, parse(survey, layout, row, column), WANT_BOOL);
}

static void learn_comparisons(Survey *survey, const NameUses *earlier) {
  Arena *arena = survey->arena;
  survey->compared_with = arena_table(arena, g_str_hash, g_str_equal);
  survey->values_of = arena_table(arena, g_str_hash, g_str_equal);
  FOR_EACH (pair, earlier->pairings) {
    const char *name = pair->left->name, *value = pair->right->name;
    if (pair->left->is_defined || spec_find(survey->spec, name))
      continue;
    if (!g_hash_table_contains(survey->compared_with, value))
      g_hash_table_insert(survey->compared_with, (void *)value, (void *)name);
    if (!g_hash_table_contains(survey->values_of, name))
      g_hash_table_insert(survey->values_of, (void *)name, ARENA_NEW(arena, NameList));
    NameList *values = g_hash_table_lookup(survey->values_of, name);
    LIST_PUSH(arena, *values, value);
  }
}

static Survey survey_all(Arena *arena, const Spec *spec, const NameUses *earlier) {
  Survey survey = {arena,
                   spec,
                   {.arena = arena},
                   arena_table(arena, g_str_hash, g_str_equal),
                   .mode_classes = arena_table(arena, g_str_hash, g_str_equal)};
  if (earlier)
    learn_comparisons(&survey, earlier);
  // Tables that name their mode class come first, so that the others can find it by its modes.
  for (int pass = 0; pass < 2; pass++)
    FOR_EACH (layout, spec->grids)
      if (layout->kind >= GRID_CONDITIONS && names_its_class(layout) == (pass == 0))
        survey_table(&survey, layout);
  FOR_EACH (layout, spec->grids)
    if (layout->kind >= GRID_ASSUMPTIONS && layout->kind <= GRID_PROPERTIES)
      survey_statements(&survey, layout);
  FOR_EACH (symbol, spec->symbols) {
    survey.parameters = (*symbol)->parameters;
    if ((*symbol)->body && (*symbol)->body->kind != FORMULA_NAME)
      visit(&survey, (*symbol)->body, WANT_ANY);
  }
  return survey;
}

NameUses find_name_uses(Arena *arena, const Spec *spec) {
  Survey first = survey_all(arena, spec, NULL);
  return first.unnamed_classes ? survey_all(arena, spec, &first.uses).uses : first.uses;
}
