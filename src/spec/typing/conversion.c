// Which types fit together, and the messages for those that do not.
#include "spec/report.h"
#include "spec/typing/typer.h"

static const char *describe(Arena *arena, TypeKind type, const ValueSet *values) {
  if (type != TYPE_ENUMERATION)
    return type == TYPE_BOOL ? "true or false" : type == TYPE_INT ? "an integer" : "a real number";
  if (values->values.count == 1)
    return "a value of an enumeration";
  return arena_printf(arena, "one of %s", values_in_brief(arena, values));
}

static const char *describe_expression(Typer *typer, const Expression *expression) {
  return describe(typer->arena, expression->type, expression->values);
}

// The operands are kept for the sake of the dependency graph.
static const Expression *spoiled(Typer *typer, const Expression *left, const Expression *right) {
  return expression_make(typer->arena, EXPRESSION_INVALID, TYPE_UNKNOWN, NULL,
                         (const Expression *[]){left, right}, right ? 2 : 1);
}

static bool fits(const Expression *expression, TypeKind wanted) {
  if (wanted == TYPE_INT && expression->kind == EXPRESSION_CONSTANT)
    return type_is_number(expression->type) && num_is_integer(expression->value);
  return wanted == TYPE_REAL ? type_is_number(expression->type) : expression->type == wanted;
}

const Expression *require_type(Typer *typer, const Formula *written, const Expression *expression,
                               TypeKind wanted) {
  if (expression_is_invalid(expression) || fits(expression, wanted))
    return expression;
  Span at = formula_span(written);
  typer_refuse(typer, "wrong-type", written, "'%.*s' is %s, but %s is needed here",
               SPAN_ARGUMENTS(at), describe_expression(typer, expression),
               wanted == TYPE_BOOL  ? "a condition"
               : wanted == TYPE_INT ? "an integer"
                                    : "a number");
  return spoiled(typer, expression, NULL);
}

const Expression **type_operands(Typer *typer, View view, const Formula *formula, TypeKind wanted) {
  const Expression **operands = ARENA_ARRAY(typer->arena, const Expression *, formula->count);
  for (size_t i = 0; i < formula->count; i++) {
    const Formula *operand = formula->operands[i];
    operands[i] = require_type(typer, operand, type_node(typer, view, operand), wanted);
  }
  return operands;
}

TypeKind widest_number(const Expression *const *operands, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (operands[i]->type == TYPE_REAL)
      return TYPE_REAL;
  return TYPE_INT;
}

// A value of `part` that `whole` lacks, or NULL.
static const char *stray_value(const ValueSet *part, const ValueSet *whole) {
  size_t position;
  for (size_t i = 0; part != whole && i < part->values.count; i++)
    if (!value_set_find(whole, part->values.items[i], &position))
      return part->values.items[i];
  return NULL;
}

// `whole` has all the expression's values.
static const Expression *widen(Typer *typer, const Expression *expression, const ValueSet *whole) {
  if (expression->values == whole)
    return expression;
  Expression *wide = expression_marked(typer->arena, expression, 0);
  if (expression->kind == EXPRESSION_CONSTANT) {
    size_t position = 0;
    value_set_find(whole, expression->values->values.items[expression->value.numerator], &position);
    wide->value = num_int((int64_t)position);
  } else if (expression->kind == EXPRESSION_IF && expression->size < 100 * EXPRESSION_LARGE) {
    const Expression *const *parts = expression->operands;
    wide = expression_make(typer->arena, EXPRESSION_IF, TYPE_ENUMERATION, expression->source,
                           (const Expression *[]){parts[0], widen(typer, parts[1], whole),
                                                  widen(typer, parts[2], whole)},
                           3);
    wide->traits |= expression->traits;
  } else {
    wide = expression_unary(typer->arena, EXPRESSION_WIDEN, TYPE_ENUMERATION, expression->source,
                            expression);
  }
  wide->values = whole;
  return wide;
}

static const ValueSet *united(Typer *typer, const ValueSet *a, const ValueSet *b) {
  if (!stray_value(b, a))
    return a;
  if (!stray_value(a, b))
    return b;
  NameList values = {0};
  size_t position;
  FOR_EACH (value, a->values)
    LIST_PUSH(typer->arena, values, *value);
  FOR_EACH (value, b->values)
    if (!value_set_find(a, *value, &position))
      LIST_PUSH(typer->arena, values, *value);
  return value_set_of(typer->arena, typer->builder->value_sets, values);
}

static void refuse_stray(Typer *typer, const Formula *written, const char *value, Span owner,
                         const ValueSet *values) {
  typer_refuse(typer, "wrong-type", written, "'%s' is not a value of '%.*s', which is %s%s", value,
               SPAN_ARGUMENTS(owner), describe(typer->arena, TYPE_ENUMERATION, values),
               suggest_value(typer->builder, values, value));
}

const Expression *require_value(Typer *typer, const Formula *written, const Expression *expression,
                                const Symbol *variable) {
  const Type *type = &variable->type;
  if (expression_is_invalid(expression))
    return expression;
  if (type->kind == TYPE_UNKNOWN)
    return spoiled(typer, expression, NULL);
  if (!fits(expression, type->kind)) {
    Span at = formula_span(written);
    bool divided = type->kind == TYPE_INT && expression->traits & TRAIT_DIVIDES;
    typer_refuse(typer, "wrong-type", written, "'%.*s' is %s, but '%s' is %s%s", SPAN_ARGUMENTS(at),
                 describe_expression(typer, expression), variable->name,
                 describe(typer->arena, type->kind, type->values),
                 divided ? "; '/' never rounds, and 'div' rounds down" : "");
    return spoiled(typer, expression, NULL);
  }
  if (type->kind != TYPE_ENUMERATION)
    return expression;
  const char *stray = stray_value(expression->values, type->values);
  if (!stray)
    return widen(typer, expression, type->values);
  if (expression->kind == EXPRESSION_CONSTANT)
    refuse_stray(typer, written, stray, variable->declared, type->values);
  else
    typer_refuse(typer, "wrong-type", written, "this can be '%s', which is not a value of '%s'",
                 stray, variable->name);
  return spoiled(typer, expression, NULL);
}

static bool are_alike(const Expression *a, const Expression *b) {
  return a->type == b->type || (type_is_number(a->type) && type_is_number(b->type));
}

static const Expression *refuse_pair(Typer *typer, const Formula *source, const char *what,
                                     const Expression *a, const Expression *b) {
  Span left = formula_span(a->source), right = formula_span(b->source);
  typer_refuse(typer, "wrong-type", source, "%s: '%.*s' is %s, but '%.*s' is %s", what,
               SPAN_ARGUMENTS(left), describe_expression(typer, a), SPAN_ARGUMENTS(right),
               describe_expression(typer, b));
  return spoiled(typer, a, b);
}

// Two enumerations can be compared if one has all the values of the other.
static bool are_related(const Expression *a, const Expression *b) {
  return !stray_value(a->values, b->values) || !stray_value(b->values, a->values) ||
         (a->kind == EXPRESSION_CONSTANT && b->kind == EXPRESSION_CONSTANT);
}

const Expression *make_equality(Typer *typer, const Formula *source, const Expression *left,
                                const Expression *right) {
  if (expression_is_invalid(left) || expression_is_invalid(right))
    return spoiled(typer, left, right);
  bool enumerated = are_alike(left, right) && left->type == TYPE_ENUMERATION;
  if (enumerated && !are_related(left, right) && right->kind == EXPRESSION_CONSTANT) {
    refuse_stray(typer, right->source, stray_value(right->values, left->values),
                 formula_span(left->source), left->values);
    return spoiled(typer, left, right);
  }
  if (!are_alike(left, right) || (enumerated && !are_related(left, right)))
    return refuse_pair(typer, source, "these cannot be compared", left, right);
  if (enumerated) {
    const ValueSet *values = united(typer, left->values, right->values);
    left = widen(typer, left, values);
    right = widen(typer, right, values);
  }
  return expression_binary(typer->arena, EXPRESSION_EQUAL, TYPE_BOOL, source, left, right);
}

const Expression *make_conditional(Typer *typer, const Formula *source, const Expression *condition,
                                   const Expression *then, const Expression *otherwise) {
  if (expression_is_invalid(then) || expression_is_invalid(otherwise))
    return spoiled(typer, condition, spoiled(typer, then, otherwise));
  if (!are_alike(then, otherwise))
    return spoiled(typer, condition,
                   refuse_pair(typer, source, "the two results differ in type", then, otherwise));
  const Expression *parts[] = {condition, then, otherwise};
  const ValueSet *values = then->values ? united(typer, then->values, otherwise->values) : NULL;
  for (size_t i = 1; values && i < 3; i++)
    parts[i] = widen(typer, parts[i], values);
  TypeKind type = type_is_number(then->type) ? widest_number(parts + 1, 2) : then->type;
  // A constant condition shields a constant's other branch from division by zero.
  if (typer->site->kind == SITE_CONSTANT && condition->kind == EXPRESSION_CONSTANT)
    parts[1] = parts[2] = parts[num_is_zero(condition->value) ? 2 : 1];
  Expression *result = expression_make(typer->arena, EXPRESSION_IF, type, source, parts, 3);
  result->values = values;
  return result;
}
