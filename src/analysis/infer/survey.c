#include "analysis/infer/survey.h"

#include "spec/typing/typing.h"

NameUse *survey_name(Survey *survey, const char *name) {
  NameUse *use = g_hash_table_lookup(survey->by_name, name);
  if (!use) {
    use = ARENA_NEW(survey->arena, NameUse);
    use->name = name;
    g_hash_table_insert(survey->by_name, (void *)name, use);
    LIST_PUSH(survey->arena, survey->uses.names, use);
  }
  return use;
}

static bool is_call(const Formula *formula, const char *name) {
  return formula->kind == FORMULA_CALL && formula->count && same_word(formula->name, name);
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
  if (formula->kind != FORMULA_NAME || is_builtin_name(formula->name) ||
      name_position(survey->parameters, formula->name) != NO_POSITION)
    return NULL;
  return survey_name(survey, formula->name);
}

// What a formula that is not a name shows itself to be.
static Expectation sort_of(const Formula *formula) {
  if (formula->kind == FORMULA_IF)
    return MAX(sort_of(formula->operands[1]), sort_of(formula->operands[2]));
  if (formula->kind == FORMULA_PRIME || is_call(formula, "prev"))
    return sort_of(formula->operands[0]);
  if (formula->kind == FORMULA_NAME || formula->kind == FORMULA_CALL) {
    if (is_call(formula, "after") || same_word(formula->name, "isStartup"))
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

void survey_pairing(Survey *survey, NameUse *left, const Formula *formula) {
  NameUse *right = name_in(survey, formula);
  if (right) {
    LIST_PUSH(survey->arena, survey->uses.pairings, {left, right});
  } else if (formula->kind == FORMULA_IF) {
    survey_formula(survey, formula->operands[0], WANT_BOOL);
    survey_pairing(survey, left, formula->operands[1]);
    survey_pairing(survey, left, formula->operands[2]);
  } else {
    require(left, sort_of(formula));
    survey_formula(survey, formula, WANT_ANY);
  }
}

static void visit_equality(Survey *survey, const Formula *formula) {
  NameUse *left = name_in(survey, formula->operands[0]);
  Expectation sort = sort_of(formula->operands[0]);
  if (!left)
    survey_formula(survey, formula->operands[0], WANT_ANY);
  for (size_t i = 1; i < formula->count; i++) {
    if (left)
      survey_pairing(survey, left, formula->operands[i]);
    else
      survey_formula(survey, formula->operands[i], sort);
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

void survey_formula(Survey *survey, const Formula *formula, Expectation want) {
  NameUse *use = formula ? name_in(survey, formula) : NULL;
  if (use) {
    use->is_variable |= want != WANT_ARGUMENT;
    require(use, want == WANT_ARGUMENT ? WANT_ANY : want);
  } else if (formula && (formula->kind == FORMULA_EQUAL || formula->kind == FORMULA_DIFFER ||
                         formula->kind == FORMULA_IN)) {
    visit_equality(survey, formula);
  } else {
    for (size_t i = 0; formula && i < formula->count; i++)
      survey_formula(survey, formula->operands[i], operand_want(formula, i, want));
  }
}

void survey_demand(Survey *survey, const Formula *formula) {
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
    survey_demand(survey, formula->operands[i]);
}

bool stays_whole(const Formula *value, const char *variable) {
  if (value->kind == FORMULA_NAME)
    return g_str_equal(value->name, variable);
  for (size_t i = value->kind == FORMULA_IF; i < value->count; i++)
    if (!stays_whole(value->operands[i], variable))
      return false;
  return !value->fractional && value->kind != FORMULA_DIVIDE;
}
