// Expressions to terms.
#include "system/lower/lowering.h"

static Sort sort_of(Lowering *lowering, TypeKind type, const ValueSet *values) {
  if (type != TYPE_ENUMERATION)
    return type == TYPE_BOOL ? SORT_BOOL : type == TYPE_INT ? SORT_INT : SORT_REAL;
  Sort *sort = g_hash_table_lookup(lowering->sorts, values);
  if (!sort) {
    sort = ARENA_NEW(lowering->scratch, Sort);
    *sort = terms_add_enumeration(lowering->terms, values->name, values->values);
    g_hash_table_insert(lowering->sorts, (gpointer)values, sort);
  }
  return *sort;
}

Domain domain_of_type(Lowering *lowering, const Type *type) {
  Sort sort = sort_of(lowering, type->kind, type->values);
  return type->ranged ? (Domain){sort, true, true, type->low, type->high}
                      : terms_domain(lowering->terms, sort);
}

VariableId add_hidden(Lowering *lowering, const char *name, Role role, Domain domain) {
  if (!g_hash_table_add(lowering->names, (gpointer)name))
    name = arena_printf(lowering->arena, "%s #%zu", name, lowering->machine->variables.count);
  VariableId id = machine_add_variable(lowering->machine, name, role, domain);
  machine_variable(lowering->machine, id)->hidden = true;
  return id;
}

static VariableId history_of(Lowering *lowering, VariableId id) {
  Variable original = *machine_variable(lowering->machine, id);
  VariableId *history = g_hash_table_lookup(lowering->histories, original.name);
  if (history)
    return *history;
  history = ARENA_NEW(lowering->scratch, VariableId);
  *history = add_hidden(lowering, arena_printf(lowering->arena, "prev(%s)", original.name),
                        ROLE_DEFINED, original.domain);
  machine_variable(lowering->machine, *history)->start = original.new;
  machine_variable(lowering->machine, *history)->next = original.old;
  g_hash_table_insert(lowering->histories, (gpointer)original.name, history);
  return *history;
}

Term value_of_variable(Lowering *lowering, VariableId variable, unsigned back) {
  for (; back > 1; back--)
    variable = history_of(lowering, variable);
  const Variable *found = machine_variable(lowering->machine, variable);
  return back ? found->old : found->new;
}

static Lowered defined(Term value) {
  return (Lowered){value, TERM_FALSE};
}

static Term either(Terms *terms, Term a, Term b) {
  return a == TERM_FALSE ? b : b == TERM_FALSE ? a : term_or(terms, a, b);
}

// `and` or `or`. An operand is computed only if those before it leave the result open.
static Lowered join(Terms *terms, bool conjunction, const Lowered *parts, size_t count) {
  g_autofree Term *values = g_new(Term, count);
  Term undefined = TERM_FALSE;
  for (size_t i = count; i--;) {
    values[i] = parts[i].value;
    if (undefined != TERM_FALSE)
      undefined = term_and(terms, conjunction ? values[i] : term_not(terms, values[i]), undefined);
    undefined = either(terms, parts[i].undefined, undefined);
  }
  return (Lowered){(conjunction ? term_all : term_any)(terms, values, count), undefined};
}

static Lowered lower_junction(Lowering *lowering, const Expression *expression, unsigned back) {
  g_autofree Lowered *parts = g_new0(Lowered, expression->count);
  for (size_t i = 0; i < expression->count; i++)
    parts[i] = lower(lowering, expression->operands[i], back);
  if (expression->kind == EXPRESSION_IMPLIES)
    parts[0].value = term_not(lowering->terms, parts[0].value);
  return join(lowering->terms, expression->kind == EXPRESSION_AND, parts, expression->count);
}

Lowered lower_in_modes(Lowering *lowering, const Expression *guard, Term modes) {
  bool conjunction = guard->kind == EXPRESSION_AND;
  if (!(guard->traits & TRAIT_INMODE))
    return join(lowering->terms, true, (Lowered[]){defined(modes), lower(lowering, guard, 0)}, 2);
  if (!(guard->traits & TRAIT_EVENT) || (!conjunction && guard->kind != EXPRESSION_OR))
    return lower(lowering, guard, 0);
  g_autofree Lowered *parts = g_new(Lowered, guard->count);
  for (size_t i = 0; i < guard->count; i++) {
    const Expression *operand = guard->operands[i];
    parts[i] = conjunction && !(operand->traits & TRAIT_INMODE)
                   ? lower(lowering, operand, 0)
                   : lower_in_modes(lowering, operand, modes);
  }
  return join(lowering->terms, conjunction, parts, guard->count);
}

static Lowered lower_conditional(Lowering *lowering, const Expression *expression, unsigned back) {
  Terms *terms = lowering->terms;
  Lowered condition = lower(lowering, expression->operands[0], back);
  Lowered then = lower(lowering, expression->operands[1], back);
  Lowered otherwise = lower(lowering, expression->operands[2], back);
  Term value = term_if(terms, condition.value, then.value, otherwise.value);
  Term undefined = term_if(terms, condition.value, then.undefined, otherwise.undefined);
  return (Lowered){value, either(terms, condition.undefined, undefined)};
}

static Term widened(Lowering *lowering, const Expression *expression, Term narrow) {
  Terms *terms = lowering->terms;
  Sort sort = sort_of(lowering, TYPE_ENUMERATION, expression->values);
  NameList values = expression->operands[0]->values->values;
  Term result = NO_TERM;
  for (size_t i = values.count, position = 0; i--;) {
    value_set_find(expression->values, values.items[i], &position);
    Term wide = term_constant(terms, sort, num_int((int64_t)position));
    Term own = term_constant(terms, term_sort(terms, narrow), num_int((int64_t)i));
    result = result ? term_if(terms, term_equal(terms, narrow, own), wide, result) : wide;
  }
  return result;
}

static Term apply_unary(Lowering *lowering, const Expression *expression, Term operand) {
  switch (expression->kind) {
  case EXPRESSION_NOT:
    return term_not(lowering->terms, operand);
  case EXPRESSION_NEGATE:
    return term_negate(lowering->terms, operand);
  case EXPRESSION_ABS:
    return term_abs(lowering->terms, operand);
  case EXPRESSION_WIDEN:
    return widened(lowering, expression, operand);
  case EXPRESSION_COUNT: {
    Term one = term_int(lowering->terms, 1);
    return term_if(lowering->terms, operand, one, term_int(lowering->terms, 0));
  }
  default:
    return operand;
  }
}

// The operations that compute all their operands, from left to right.
static Lowered lower_strict(Lowering *lowering, const Expression *expression, unsigned back) {
  static Term (*const combine[EXPRESSION_WIDEN + 1])(Terms *, Term, Term) = {
      [EXPRESSION_EQUAL] = term_equal,       [EXPRESSION_LESS] = term_less,
      [EXPRESSION_AT_MOST] = term_at_most,   [EXPRESSION_SUM] = term_add,
      [EXPRESSION_MULTIPLY] = term_multiply, [EXPRESSION_DIVIDE] = term_divide,
      [EXPRESSION_DIV] = term_div,           [EXPRESSION_MOD] = term_mod,
      [EXPRESSION_MIN] = term_min,           [EXPRESSION_MAX] = term_max,
      [EXPRESSION_COUNT] = term_add};
  Terms *terms = lowering->terms;
  ExpressionKind kind = expression->kind;
  Lowered result = {NO_TERM, TERM_FALSE};
  for (size_t i = 0; i < expression->count; i++) {
    const Expression *operand = expression->operands[i];
    bool subtracted = i && kind == EXPRESSION_SUM && operand->kind == EXPRESSION_NEGATE;
    Lowered part = lower(lowering, subtracted ? operand->operands[0] : operand, back);
    Term value = apply_unary(lowering, expression, part.value);
    if (i && kind >= EXPRESSION_DIVIDE && kind <= EXPRESSION_MOD)
      part.undefined = either(terms, part.undefined, term_equal(terms, value, term_int(terms, 0)));
    result.value =
        i ? (subtracted ? term_subtract : combine[kind])(terms, result.value, value) : value;
    result.undefined = either(terms, result.undefined, part.undefined);
  }
  return result;
}

// Both sides are scaled until they are whole.
static Lowered lower_time_division(Lowering *lowering, const Expression *division, unsigned back) {
  Terms *terms = lowering->terms;
  Arena *arena = lowering->scratch;
  Num period = division->operands[1]->value, tick = lowering->system->clock.sample_time;
  Num ticks_a_period = num_divide(arena, period, tick);
  Term scale = term_number(terms, num_divide(arena, num_denominator(arena, ticks_a_period), tick));
  Lowered time = lower(lowering, division->operands[0], back);
  Term whole = term_multiply(terms, scale, time.value);
  Term divisor = term_number(terms, num_numerator(arena, ticks_a_period));
  return (Lowered){division->kind == EXPRESSION_DIV
                       ? term_div(terms, whole, divisor)
                       : term_divide(terms, term_mod(terms, whole, divisor), scale),
                   num_is_zero(period) ? TERM_TRUE : time.undefined};
}

static bool divides_time(const Expression *expression) {
  return (expression->kind == EXPRESSION_DIV || expression->kind == EXPRESSION_MOD) &&
         expression->operands[0]->type == TYPE_REAL &&
         expression->operands[0]->kind != EXPRESSION_CONSTANT;
}

static Term lower_constant(Lowering *lowering, const Expression *constant) {
  Sort sort = sort_of(lowering, constant->type, constant->values);
  return value_term(lowering->terms, sort, constant->value);
}

static Term lower_startup(Lowering *lowering, unsigned back) {
  Term first = term_not(lowering->terms, value_of_variable(lowering, VARIABLE_STARTED, back + 1));
  return back
             ? term_and(lowering->terms, value_of_variable(lowering, VARIABLE_STARTED, back), first)
             : first;
}

static Lowered lower_by_kind(Lowering *lowering, const Expression *expression, unsigned back) {
  switch (expression->kind) {
  case EXPRESSION_CONSTANT:
    return defined(lower_constant(lowering, expression));
  case EXPRESSION_VARIABLE:
    return defined(value_of_variable(lowering, variable_of(expression->symbol), back));
  case EXPRESSION_PREV:
    return lower(lowering, expression->operands[0], back + 1);
  case EXPRESSION_STARTUP:
    return defined(lower_startup(lowering, back));
  case EXPRESSION_CLOCK:
  case EXPRESSION_ADVANCE:
  case EXPRESSION_DURATION:
  case EXPRESSION_AFTER:
    return lower_time(lowering, expression, back);
  case EXPRESSION_AND:
  case EXPRESSION_OR:
  case EXPRESSION_IMPLIES:
    return lower_junction(lowering, expression, back);
  case EXPRESSION_IF:
    return lower_conditional(lowering, expression, back);
  default:
    g_assert(!expression_is_invalid(expression));
    return (divides_time(expression) ? lower_time_division : lower_strict)(lowering, expression,
                                                                           back);
  }
}

typedef struct Remembered Remembered;
struct Remembered {
  unsigned back;
  Lowered lowered;
  const Remembered *next;
};

Lowered lower(Lowering *lowering, const Expression *expression, unsigned back) {
  if (!expression_is_worth_remembering(expression))
    return lower_by_kind(lowering, expression, back);
  for (const Remembered *known = g_hash_table_lookup(lowering->large, expression); known;
       known = known->next)
    if (known->back == back)
      return known->lowered;
  Remembered *fresh = ARENA_NEW(lowering->scratch, Remembered);
  fresh->back = back;
  fresh->lowered = lower_by_kind(lowering, expression, back);
  fresh->next = g_hash_table_lookup(lowering->large, expression);
  g_hash_table_insert(lowering->large, (gpointer)expression, fresh);
  return fresh->lowered;
}
