// Operators, and the limits on a formula with its definitions written out.
#include "spec/names/units.h"
#include "spec/report.h"
#include "spec/typing/typer.h"

enum { MOST_NODES_A_FORMULA = 1000000, MOST_EXPANSION = 4000000, MOST_DIGITS = 10000 };

const Expression *typer_invalid(Typer *typer, const Formula *source) {
  return expression_make(typer->arena, EXPRESSION_INVALID, TYPE_UNKNOWN, source, NULL, 0);
}

const Expression *typer_refuse(Typer *typer, const char *code, const Formula *formula,
                               const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  report(typer->builder, code, formula_span(formula), "%s", message);
  return typer_invalid(typer, formula);
}

const Expression *as_viewed(Typer *typer, View view, const Expression *current) {
  return view.old ? expression_prev(typer->arena, current->source, current) : current;
}

bool check_arguments(Typer *typer, const Formula *call, size_t least, size_t most) {
  if (call->count >= least && call->count <= most)
    return true;
  typer_refuse(typer, "wrong-arguments", call, "'%s' takes %s%zu argument%s, not %u", call->name,
               most > least ? "at least " : "", least, plural(least), call->count);
  return false;
}

static const Expression *type_uniform(Typer *typer, View view, const Formula *formula,
                                      ExpressionKind kind, TypeKind wanted, TypeKind result) {
  const Expression **operands = type_operands(typer, view, formula, wanted);
  if (result == TYPE_UNKNOWN)
    result = widest_number(operands, formula->count);
  return expression_make(typer->arena, kind, result, formula, operands, formula->count);
}

static bool is_seconds(const Expression *expression) {
  while (expression->kind == EXPRESSION_PREV)
    expression = expression->operands[0];
  return expression->kind == EXPRESSION_DURATION || expression->kind == EXPRESSION_CLOCK;
}

static const Expression *type_ordering(Typer *typer, View view, const Formula *formula) {
  const Expression **sides = type_operands(typer, view, formula, TYPE_REAL);
  for (size_t i = 0; i < 2; i++)
    if (is_seconds(sides[i]))
      review_seconds(typer->builder, sides[!i]);
  bool strict = formula->kind == FORMULA_LESS || formula->kind == FORMULA_GREATER;
  bool swapped = formula->kind == FORMULA_GREATER || formula->kind == FORMULA_AT_LEAST;
  return expression_binary(typer->arena, strict ? EXPRESSION_LESS : EXPRESSION_AT_MOST, TYPE_BOOL,
                           formula, sides[swapped], sides[!swapped]);
}

// They take integers or, as in `t mod 0.5`, a time that is counted in samples and a constant.
static const Expression *type_division(Typer *typer, View view, const Formula *formula) {
  const Expression *sides[2];
  for (size_t i = 0; i < 2; i++)
    sides[i] = type_node(typer, view, formula->operands[i]);
  bool of_time = is_seconds(sides[0]) && sides[1]->kind == EXPRESSION_CONSTANT;
  if (of_time && !typer->builder->sample_times.count)
    return typer_refuse(typer, "wrong-type", formula,
                        "'div' and 'mod' take a time only where there is a Sample time");
  if (of_time)
    review_seconds(typer->builder, sides[1]);
  for (size_t i = 0; i < 2; i++)
    sides[i] = require_type(typer, formula->operands[i], sides[i], of_time ? TYPE_REAL : TYPE_INT);
  bool is_mod = formula->kind == FORMULA_MOD;
  return expression_make(typer->arena, is_mod ? EXPRESSION_MOD : EXPRESSION_DIV,
                         is_mod && of_time ? TYPE_REAL : TYPE_INT, formula, sides, 2);
}

// `=`, `!=` and `in`.
static const Expression *type_equalities(Typer *typer, View view, const Formula *formula) {
  const Expression *subject = type_node(typer, view, formula->operands[0]);
  size_t count = formula->count - 1;
  const Expression **tests = ARENA_ARRAY(typer->arena, const Expression *, count);
  for (size_t i = 0; i < count; i++)
    tests[i] =
        make_equality(typer, formula, subject, type_node(typer, view, formula->operands[i + 1]));
  if (formula->kind == FORMULA_EQUAL)
    return tests[0];
  return expression_make(typer->arena, formula->kind == FORMULA_IN ? EXPRESSION_OR : EXPRESSION_NOT,
                         TYPE_BOOL, formula, tests, count);
}

static const Expression *type_conditional(Typer *typer, View view, const Formula *formula) {
  const Formula *const *parts = formula->operands;
  const Expression *condition =
      require_type(typer, parts[0], type_node(typer, view, parts[0]), TYPE_BOOL);
  const Expression *then = type_node(typer, view, parts[1]);
  return make_conditional(typer, formula, condition, then, type_node(typer, view, parts[2]));
}

static const Expression *type_implication(Typer *typer, View view, const Formula *formula) {
  const Formula *const *parts = formula->operands;
  const Expression *sides[] = {type_node(typer, view, parts[0]), NULL};
  sides[1] = type_node(typer, view, parts[1]);
  if (type_is_number(sides[0]->type) && type_is_number(sides[1]->type))
    return typer_refuse(typer, "wrong-type", formula,
                        "'=>' means 'implies', and needs conditions; 'at least' is written '>='");
  for (size_t i = 0; i < 2; i++)
    sides[i] = require_type(typer, parts[i], sides[i], TYPE_BOOL);
  return expression_make(typer->arena, EXPRESSION_IMPLIES, TYPE_BOOL, formula, sides, 2);
}

static const Expression *type_operation(Typer *typer, View view, const Formula *formula) {
  // A result of TYPE_UNKNOWN is an integer unless an operand is a real.
  static const struct {
    ExpressionKind kind;
    TypeKind operands, result;
  } uniform[FORMULA_SOME + 1] = {
      [FORMULA_NOT] = {EXPRESSION_NOT, TYPE_BOOL, TYPE_BOOL},
      [FORMULA_AND] = {EXPRESSION_AND, TYPE_BOOL, TYPE_BOOL},
      [FORMULA_OR] = {EXPRESSION_OR, TYPE_BOOL, TYPE_BOOL},
      [FORMULA_IFF] = {EXPRESSION_EQUAL, TYPE_BOOL, TYPE_BOOL},
      [FORMULA_SUM] = {EXPRESSION_SUM, TYPE_REAL, TYPE_UNKNOWN},
      [FORMULA_NEGATE] = {EXPRESSION_NEGATE, TYPE_REAL, TYPE_UNKNOWN},
      [FORMULA_MULTIPLY] = {EXPRESSION_MULTIPLY, TYPE_REAL, TYPE_UNKNOWN},
      [FORMULA_DIVIDE] = {EXPRESSION_DIVIDE, TYPE_REAL, TYPE_REAL},
  };
  FormulaKind kind = formula->kind;
  if (uniform[kind].kind == EXPRESSION_INVALID)
    return typer_refuse(typer, "syntax", formula, "a temporal operator cannot stand here");
  return type_uniform(typer, view, formula, uniform[kind].kind, uniform[kind].operands,
                      uniform[kind].result);
}

static const Expression *type_by_kind(Typer *typer, View view, const Formula *formula) {
  switch (formula->kind) {
  case FORMULA_NUMBER: {
    bool real = formula->fractional || !num_is_integer(formula->number);
    return expression_constant(typer->arena, real ? TYPE_REAL : TYPE_INT, formula, formula->number);
  }
  case FORMULA_TRUE:
  case FORMULA_FALSE:
    return expression_constant(typer->arena, TYPE_BOOL, formula,
                               num_int(formula->kind == FORMULA_TRUE));
  case FORMULA_NAME:
    return type_name(typer, view, formula);
  case FORMULA_CALL:
    return type_call(typer, view, formula);
  case FORMULA_PRIME:
  case FORMULA_RISE:
  case FORMULA_FALL:
  case FORMULA_CHANGE:
  case FORMULA_WHEN:
    return type_step(typer, view, formula);
  case FORMULA_IMPLIES:
    return type_implication(typer, view, formula);
  case FORMULA_DIV:
  case FORMULA_MOD:
    return type_division(typer, view, formula);
  case FORMULA_IF:
    return type_conditional(typer, view, formula);
  case FORMULA_EQUAL:
  case FORMULA_DIFFER:
  case FORMULA_IN:
    return type_equalities(typer, view, formula);
  case FORMULA_LESS:
  case FORMULA_AT_MOST:
  case FORMULA_GREATER:
  case FORMULA_AT_LEAST:
    return type_ordering(typer, view, formula);
  default:
    return type_operation(typer, view, formula);
  }
}

static const Expression *refuse_depth(Typer *typer) {
  return typer_refuse(typer, "too-deep", typer->root,
                      "with its definitions and constants written out, this formula is nested "
                      "more than %d deep",
                      EXPRESSION_DEEPEST);
}

// Squaring a constant again and again would fill any memory.
static bool is_too_long(Arena *arena, const Expression *constant) {
  return !constant->value.denominator &&
         strlen(num_fraction_text(arena, constant->value)) > MOST_DIGITS;
}

const Expression *type_node(Typer *typer, View view, const Formula *formula) {
  Builder *builder = typer->builder;
  if (++typer->nodes > MOST_NODES_A_FORMULA)
    return typer->nodes > MOST_NODES_A_FORMULA + 1
               ? typer_invalid(typer, formula)
               : typer_refuse(typer, "too-large", typer->root,
                              "with its definitions written out, this formula has more than %d "
                              "parts",
                              MOST_NODES_A_FORMULA);
  if (view.scope && ++builder->expansion > MOST_EXPANSION)
    return builder->expansion > MOST_EXPANSION + 1
               ? typer_invalid(typer, formula)
               : typer_refuse(typer, "too-large", typer->root,
                              "written out wherever they are used, the definitions have more than "
                              "%d parts; make some of them terms",
                              MOST_EXPANSION);
  if (builder->depth >= EXPRESSION_DEEPEST)
    return refuse_depth(typer);
  builder->depth++;
  const Expression *result = type_by_kind(typer, view, formula);
  builder->depth--;
  if (result->kind == EXPRESSION_CONSTANT && is_too_long(typer->arena, result))
    return typer_refuse(typer, "too-large", formula, "this number has more than %d digits",
                        MOST_DIGITS);
  return result->depth > EXPRESSION_DEEPEST ? refuse_depth(typer) : result;
}

static const Expression *type_root(Builder *builder, const Site *site, const Formula *formula,
                                   TypeKind wanted, const Symbol *variable) {
  Typer typer = {.builder = builder, .arena = builder->arena, .site = site, .root = formula};
  if (!formula)
    return typer_invalid(&typer, NULL);
  typer.primed =
      (site->kind == SITE_STATEMENT || site->kind == SITE_EVENT) && has_prime(builder, formula);
  View view = {.old = typer.primed || site->kind == SITE_EVENT};
  const Expression *result = type_node(&typer, view, formula);
  if (site->kind != SITE_CONSTANT)
    builder->spec->timed |= (result->traits & TRAIT_TIMED) != 0;
  if (variable)
    return require_value(&typer, formula, result, variable);
  return wanted == TYPE_UNKNOWN ? result : require_type(&typer, formula, result, wanted);
}

const Expression *type_formula(Builder *builder, const Site *site, const Formula *formula) {
  return type_root(builder, site, formula, TYPE_UNKNOWN, NULL);
}

const Expression *type_condition(Builder *builder, const Site *site, const Formula *formula) {
  return type_root(builder, site, formula, TYPE_BOOL, NULL);
}

const Expression *type_number(Builder *builder, const Site *site, const Formula *formula) {
  return type_root(builder, site, formula, TYPE_REAL, NULL);
}

const Expression *type_value(Builder *builder, const Site *site, const Formula *formula,
                             const Symbol *variable) {
  return type_root(builder, site, formula, TYPE_UNKNOWN, variable);
}

bool require_constant(Builder *builder, const Expression *expression) {
  if (expression->kind == EXPRESSION_CONSTANT || expression_is_invalid(expression))
    return expression->kind == EXPRESSION_CONSTANT;
  Span at = formula_span(expression->source);
  report(builder, "not-constant", at, "'%.*s' %s", SPAN_ARGUMENTS(at),
         expression->traits & TRAIT_VARIES ? "changes during a run, but a constant is needed here"
                                           : "divides by zero");
  return false;
}
