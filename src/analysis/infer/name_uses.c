#include "analysis/infer/name_uses.h"

#include "analysis/infer/survey.h"
#include "spec/claim/claim.h"
#include "spec/headers/layout.h"
#include "spec/syntax/token.h"
#include "spec/tables/commas.h"

static NameUse *variable_named(Survey *survey, Span name) {
  NameUse *use = survey_name(survey, span_text(survey->arena, name));
  use->is_variable = true;
  return use;
}

// NULL if the cell says nothing, or is no formula.
static const Formula *parse(Survey *survey, const Layout *layout, size_t row, size_t column) {
  Column of = layout->columns[column];
  bool is_partial = column_is_partial(&of);
  Span text = span_of_cell(
      with_decimal_point(survey->arena, layout, grid_cell(layout->grid, row, column), is_partial));
  if (!is_partial)
    return formula_parse(survey->arena, text, DIALECT_PLAIN, &survey->ignored);
  const Formula *subject =
      formula_parse(survey->arena, of.subject, DIALECT_PLAIN, &survey->ignored);
  survey_formula(survey, subject, WANT_ANY);
  // `a or b` is more often a value that is given than one that is tested for.
  bool is_boolean = of.role == COLUMN_POSTCONDITION;
  return subject ? formula_parse_partial(survey->arena, text, subject, is_boolean, &survey->ignored)
                 : NULL;
}

static void assign(Survey *survey, const Layout *layout, NameUse *variable, const Formula *value) {
  variable->is_defined = true;
  variable->keeps_value |= layout->events || layout->kind == GRID_TRANSITIONS;
  if (!value)
    return;
  variable->is_fractional |= !stays_whole(value, variable->name);
  survey_pairing(survey, variable, value);
}

static void list_modes(Survey *survey, NameUse *mode_class, const Cell *cell) {
  Span text = span_of_cell(cell);
  FOR_EACH_TOKEN (token, text)
    if (token.kind == TOKEN_NAME) {
      NameUse *mode = survey_name(survey, span_text(survey->arena, token.span));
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
      FOR_EACH_TOKEN (token, text)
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
  NameUse *use = survey_name(survey, name ? name : "mode");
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
    survey_formula(survey, formula, of.role == COLUMN_DURATION ? WANT_NUMBER : WANT_BOOL);
    if (formula && of.role == COLUMN_POSTCONDITION)
      survey_demand(survey, formula);
  }
}

static void survey_table(Survey *survey, const Layout *layout) {
  const Grid *grid = layout->grid;
  size_t mode_column = layout_column(layout, COLUMN_MODE);
  NameUse *mode_class =
      mode_column == NO_COLUMN ? NULL : mode_class_of(survey, layout, mode_column);
  survey->in_condition_table =
      layout->kind == GRID_CONDITIONS || layout->kind == GRID_CONDITION_MATRIX;
  bool is_matrix = layout_is_matrix(layout);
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

static void survey_statements(Survey *survey, StatementList statements) {
  FOR_EACH (statement, statements) {
    if (!statement->claim)
      survey_formula(survey,
                     formula_parse(survey->arena, span_of_cell(statement->cell), DIALECT_PLAIN,
                                   &survey->ignored),
                     WANT_BOOL);
    else
      FOR_EACH (atom, statement->claim->atoms)
        survey_formula(survey, atom->formula, WANT_BOOL);
  }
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
  survey_statements(&survey, spec->assumptions);
  survey_statements(&survey, spec->fairness);
  survey_statements(&survey, spec->properties);
  FOR_EACH (symbol, spec->symbols) {
    survey.parameters = (*symbol)->parameters;
    if ((*symbol)->body && (*symbol)->body->kind != FORMULA_NAME)
      survey_formula(&survey, (*symbol)->body, WANT_ANY);
  }
  return survey;
}

NameUses find_name_uses(Arena *arena, const Spec *spec) {
  Survey first = survey_all(arena, spec, NULL);
  return first.unnamed_classes ? survey_all(arena, spec, &first.uses).uses : first.uses;
}
