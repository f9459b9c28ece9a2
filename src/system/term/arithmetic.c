// The constructors for comparisons and arithmetic.
#include "system/bounds.h"
#include "system/term/fractions.h"
#include "system/term/store.h"

static bool is_constant(const Terms *terms, Term term) {
  return term_op(terms, term) == OP_CONSTANT;
}

static Num value_of(const Terms *terms, Term constant) {
  return *term_node(terms, constant).value;
}

static bool is_int(const Terms *terms, Term term, int64_t value) {
  return is_constant(terms, term) && num_equal(value_of(terms, term), num_int(value));
}

Num op_value(Arena *arena, Op op, const Num *operands, size_t count) {
  switch (op) {
  case OP_NOT:
    return num_int(num_is_zero(operands[0]));
  case OP_AND:
  case OP_OR:
    for (size_t i = 0; i < count; i++)
      if (num_is_zero(operands[i]) == (op == OP_AND))
        return operands[i];
    return num_int(op == OP_AND);
  case OP_IF:
    return operands[num_is_zero(operands[0]) ? 2 : 1];
  case OP_EQUAL:
    return num_int(num_equal(operands[0], operands[1]));
  case OP_LESS:
    return num_int(num_compare(operands[0], operands[1]) < 0);
  case OP_AT_MOST:
    return num_int(num_compare(operands[0], operands[1]) <= 0);
  case OP_ADD:
    return num_add(arena, operands[0], operands[1]);
  case OP_SUBTRACT:
    return num_subtract(arena, operands[0], operands[1]);
  case OP_MULTIPLY:
    return num_multiply(arena, operands[0], operands[1]);
  case OP_DIVIDE:
    return num_divide(arena, operands[0], operands[1]);
  case OP_DIV:
    return num_div(arena, operands[0], operands[1]);
  case OP_MOD:
    return num_mod(arena, operands[0], operands[1]);
  default:
    g_assert_not_reached();
  }
}

// Folds constants, and whatever the operands' bounds settle.
static Term binary(Terms *terms, Op op, Term a, Term b) {
  TermNode left = term_node(terms, a), right = term_node(terms, b);
  bool compares = op <= OP_AT_MOST;
  g_assert((sort_is_number(left.sort) && sort_is_number(right.sort)) ||
           (op == OP_EQUAL && left.sort == right.sort));
  if (left.op == OP_CONSTANT && right.op == OP_CONSTANT) {
    Num value = op_value(terms->arena, op, (Num[]){*left.value, *right.value}, 2);
    return compares ? term_bool(!num_is_zero(value)) : term_number(terms, value);
  }
  Bounds bounds = bounds_of_operation(op, left.bounds, right.bounds);
  if (bounds.low == bounds.high)
    return compares ? term_bool(bounds.low) : term_int(terms, bounds.low);
  bool real = op == OP_DIVIDE || left.sort == SORT_REAL || right.sort == SORT_REAL;
  g_assert(!real || (op != OP_DIV && op != OP_MOD));
  Sort sort = compares ? SORT_BOOL : real ? SORT_REAL : SORT_INT;
  return term_make(terms, op, sort, (Term[]){a, b}, 2, bounds);
}

// `side op limit`, or `limit op side` if `mirrored`.
typedef struct {
  Op op;
  Term side;
  Num limit;
  bool mirrored;
} Comparison;

// Moves a constant summand or factor over to the limit.
static bool isolate(Terms *terms, Comparison *comparison) {
  TermNode node = term_node(terms, comparison->side);
  if (node.op == OP_MULTIPLY && is_constant(terms, node.operands[0])) {
    Num factor = value_of(terms, node.operands[0]);
    comparison->limit = num_divide(terms->arena, comparison->limit, factor);
    comparison->mirrored ^= num_sign(factor) < 0;
    comparison->side = node.operands[1];
    return true;
  }
  if ((node.op != OP_ADD && node.op != OP_SUBTRACT) || !is_constant(terms, node.operands[1]))
    return false;
  comparison->limit = (node.op == OP_ADD ? num_subtract : num_add)(
      terms->arena, comparison->limit, value_of(terms, node.operands[1]));
  comparison->side = node.operands[0];
  return true;
}

static Term compare_with_limit(Terms *terms, Comparison comparison) {
  while (isolate(terms, &comparison))
    continue;
  TermNode node = term_node(terms, comparison.side);
  if (node.sort == SORT_INT && !num_is_integer(comparison.limit)) {
    if (comparison.op == OP_EQUAL)
      return TERM_FALSE;
    bool up = (comparison.op == OP_LESS) != comparison.mirrored;
    comparison.limit = (up ? num_ceiling : num_floor)(terms->arena, comparison.limit);
  }
  if (node.op == OP_IF && is_constant(terms, node.operands[1]) &&
      is_constant(terms, node.operands[2])) {
    Comparison then = comparison, otherwise = comparison;
    then.side = node.operands[1];
    otherwise.side = node.operands[2];
    return term_if(terms, node.operands[0], compare_with_limit(terms, then),
                   compare_with_limit(terms, otherwise));
  }
  Term limit = sort_is_number(node.sort) ? term_number(terms, comparison.limit)
                                         : term_constant(terms, node.sort, comparison.limit);
  if (comparison.mirrored && comparison.op != OP_EQUAL)
    return binary(terms, comparison.op, limit, comparison.side);
  return binary(terms, comparison.op, comparison.side, limit);
}

static Term compare(Terms *terms, Op op, Term a, Term b) {
  if (a == b)
    return term_bool(op != OP_LESS);
  if (terms->for_solvers && clear_denominators(terms, &a, &b))
    return compare(terms, op, a, b);
  if (is_constant(terms, b))
    return compare_with_limit(terms, (Comparison){op, a, value_of(terms, b), false});
  if (is_constant(terms, a))
    return compare_with_limit(terms, (Comparison){op, b, value_of(terms, a), true});
  return op == OP_EQUAL ? binary(terms, op, MAX(a, b), MIN(a, b)) : binary(terms, op, a, b);
}

Term term_equal(Terms *terms, Term a, Term b) {
  g_assert(term_sort(terms, a) == term_sort(terms, b) ||
           (sort_is_number(term_sort(terms, a)) && sort_is_number(term_sort(terms, b))));
  if (term_sort(terms, a) != SORT_BOOL)
    return compare(terms, OP_EQUAL, a, b);
  Term first = MIN(a, b), second = MAX(a, b);
  if (is_constant(terms, first))
    return first == TERM_TRUE ? second : term_not(terms, second);
  if (term_op(terms, second) == OP_NOT && term_operand(terms, second, 0) == first)
    return TERM_FALSE;
  return compare(terms, OP_EQUAL, a, b);
}

Term term_differ(Terms *terms, Term a, Term b) {
  return term_not(terms, term_equal(terms, a, b));
}

Term term_under_abs(const Terms *terms, Term term) {
  TermNode node = term_node(terms, term);
  if (node.op != OP_IF)
    return NO_TERM;
  TermNode test = term_node(terms, node.operands[0]), negated = term_node(terms, node.operands[1]);
  Term x = node.operands[2];
  bool matches = test.op == OP_LESS && test.operands[0] == x &&
                 is_int(terms, test.operands[1], 0) && negated.op == OP_SUBTRACT &&
                 negated.operands[0] == test.operands[1] && negated.operands[1] == x;
  return matches ? x : NO_TERM;
}

static Term order(Terms *terms, Op op, Term a, Term b) {
  Term x = term_under_abs(terms, a);
  if (!x)
    return compare(terms, op, a, b);
  Term above = compare(terms, op, term_negate(terms, b), x);
  return term_and(terms, above, compare(terms, op, x, b));
}

Term term_less(Terms *terms, Term a, Term b) {
  return order(terms, OP_LESS, a, b);
}

Term term_at_most(Terms *terms, Term a, Term b) {
  return order(terms, OP_AT_MOST, a, b);
}

// `a + offset`, with the offset that `a` already has folded in.
static Term shift(Terms *terms, Term a, Num offset) {
  TermNode node = term_node(terms, a);
  if ((node.op == OP_ADD || node.op == OP_SUBTRACT) && is_constant(terms, node.operands[1])) {
    offset = (node.op == OP_ADD ? num_add : num_subtract)(terms->arena, offset,
                                                          value_of(terms, node.operands[1]));
    a = node.operands[0];
  }
  if (num_is_zero(offset))
    return a;
  Term size = term_number(terms, num_abs(terms->arena, offset));
  return binary(terms, num_sign(offset) > 0 ? OP_ADD : OP_SUBTRACT, a, size);
}

Term term_add(Terms *terms, Term a, Term b) {
  if (is_constant(terms, b))
    return shift(terms, a, value_of(terms, b));
  return is_constant(terms, a) ? shift(terms, b, value_of(terms, a)) : binary(terms, OP_ADD, a, b);
}

Term term_subtract(Terms *terms, Term a, Term b) {
  if (a == b)
    return term_int(terms, 0);
  if (is_constant(terms, b))
    return shift(terms, a, num_negate(terms->arena, value_of(terms, b)));
  TermNode sum = term_node(terms, a);
  if (sum.op == OP_ADD && (sum.operands[0] == b || sum.operands[1] == b))
    return sum.operands[sum.operands[0] == b];
  return binary(terms, OP_SUBTRACT, a, b);
}

static Term product_or_quotient(Terms *terms, Op op, Term a, Term b) {
  Term linear = terms->for_solvers ? by_cases(terms, op, a, b) : NO_TERM;
  if (!linear && terms->for_solvers && op == OP_MULTIPLY)
    linear = by_cases(terms, op, b, a);
  return linear ? linear : binary(terms, op, a, b);
}

// A constant factor comes first.
Term term_multiply(Terms *terms, Term a, Term b) {
  if (is_constant(terms, b) && !is_constant(terms, a))
    return term_multiply(terms, b, a);
  TermNode node = term_node(terms, b);
  if (is_constant(terms, a) && node.op == OP_MULTIPLY && is_constant(terms, node.operands[0]))
    return term_multiply(terms, binary(terms, OP_MULTIPLY, a, node.operands[0]), node.operands[1]);
  return is_int(terms, a, 1) ? b : product_or_quotient(terms, OP_MULTIPLY, a, b);
}

Term term_divide(Terms *terms, Term a, Term b) {
  if (is_constant(terms, b))
    return term_multiply(terms, binary(terms, OP_DIVIDE, term_int(terms, 1), b), a);
  return product_or_quotient(terms, OP_DIVIDE, a, b);
}

// Only for showing a timer in seconds, where `100 * t mod 50` reads better as `100 * (t mod 0.5)`.
static Term divide_seconds(Terms *terms, Op op, Term a, Term b) {
  TermNode node = term_node(terms, a);
  Term factor = term_int(terms, 1);
  if (node.op == OP_MULTIPLY && is_constant(terms, node.operands[0])) {
    factor = node.operands[0];
    a = node.operands[1];
  }
  Term operands[] = {a, term_divide(terms, b, factor)};
  Term result = term_make(terms, op, op == OP_DIV ? SORT_INT : SORT_REAL, operands, 2, ALL_BOUNDS);
  return op == OP_DIV ? result : term_multiply(terms, factor, result);
}

static Term whole_division(Terms *terms, Op op, Term a, Term b) {
  bool real = term_sort(terms, a) == SORT_REAL || term_sort(terms, b) == SORT_REAL;
  return real ? divide_seconds(terms, op, a, b) : binary(terms, op, a, b);
}

Term term_div(Terms *terms, Term a, Term b) {
  if (is_int(terms, b, 0))
    return b;
  return is_int(terms, b, 1) ? a : whole_division(terms, OP_DIV, a, b);
}

Term term_mod(Terms *terms, Term a, Term b) {
  return whole_division(terms, OP_MOD, a, b);
}

Term term_negate(Terms *terms, Term a) {
  return term_subtract(terms, term_int(terms, 0), a);
}

Term term_abs(Terms *terms, Term a) {
  Term negative = binary(terms, OP_LESS, a, term_int(terms, 0));
  return term_if(terms, negative, term_negate(terms, a), a);
}

Term term_min(Terms *terms, Term a, Term b) {
  return term_if(terms, compare(terms, OP_AT_MOST, a, b), a, b);
}

Term term_max(Terms *terms, Term a, Term b) {
  return term_if(terms, compare(terms, OP_AT_MOST, b, a), a, b);
}

Term term_within(Terms *terms, Term a, const Domain *domain) {
  if (!sort_is_number(domain->sort))
    return TERM_TRUE;
  Term above =
      domain->has_low ? term_at_most(terms, term_number(terms, domain->low), a) : TERM_TRUE;
  Term below =
      domain->has_high ? term_at_most(terms, a, term_number(terms, domain->high)) : TERM_TRUE;
  return term_and(terms, above, below);
}

Term term_apply(Terms *terms, Op op, const Term *operands, size_t count) {
  static Term (*const constructors[])(Terms *, Term, Term) = {
      [OP_EQUAL] = term_equal,   [OP_LESS] = term_less,         [OP_AT_MOST] = term_at_most,
      [OP_ADD] = term_add,       [OP_SUBTRACT] = term_subtract, [OP_MULTIPLY] = term_multiply,
      [OP_DIVIDE] = term_divide, [OP_DIV] = term_div,           [OP_MOD] = term_mod};
  switch (op) {
  case OP_NOT:
    return term_not(terms, operands[0]);
  case OP_AND:
    return term_all(terms, operands, count);
  case OP_OR:
    return term_any(terms, operands, count);
  case OP_IF:
    return term_if(terms, operands[0], operands[1], operands[2]);
  default:
    g_assert(op >= OP_EQUAL && count == 2);
    return constructors[op](terms, operands[0], operands[1]);
  }
}
