#include "system/term/fractions.h"

#include "system/bounds.h"

enum { MOST_PARTS = 200, LARGEST_DENOMINATOR = 1 << 20, MOST_CASES = 64 };

// Both are bounded integers, and `bottom` is positive. Both are NO_TERM if there are no such.
typedef struct {
  Term top, bottom;
} Fraction;

typedef struct {
  Terms *terms;
  int parts_left; // shared parts count each time that they are met
} Clearing;

static Fraction checked(const Terms *terms, Term top, Term bottom) {
  TermNode below = term_node(terms, bottom);
  bool fits = !term_has(terms, top, INFINITE) && !(below.traits & INFINITE) &&
              below.bounds.low > 0 && below.bounds.high <= LARGEST_DENOMINATOR;
  return fits ? (Fraction){top, bottom} : (Fraction){0};
}

static void scale(Terms *terms, Fraction *fraction, Term factor) {
  *fraction = (Fraction){term_multiply(terms, factor, fraction->top),
                         term_multiply(terms, factor, fraction->bottom)};
}

// Returns the denominator that both then have.
static Term equalise(Terms *terms, Fraction *a, Fraction *b) {
  Term for_a = b->bottom, for_b = a->bottom;
  if (for_a == for_b)
    return for_a;
  if (term_op(terms, for_a) == OP_CONSTANT && term_op(terms, for_b) == OP_CONSTANT) {
    Num ratio =
        num_divide(terms->arena, *term_node(terms, for_a).value, *term_node(terms, for_b).value);
    for_a = term_number(terms, num_numerator(terms->arena, ratio));
    for_b = term_number(terms, num_denominator(terms->arena, ratio));
  }
  scale(terms, a, for_a);
  scale(terms, b, for_b);
  return a->bottom;
}

static Fraction fraction_of(Clearing *clearing, Term term) {
  Terms *terms = clearing->terms;
  TermNode node = term_node(terms, term);
  if (node.sort == SORT_INT)
    return checked(terms, term, term_int(terms, 1));
  if (node.op == OP_CONSTANT)
    return checked(terms, term_number(terms, num_numerator(terms->arena, *node.value)),
                   term_number(terms, num_denominator(terms->arena, *node.value)));
  if (op_is_leaf(node.op) || clearing->parts_left-- <= 0)
    return (Fraction){0};
  Fraction a = fraction_of(clearing, node.operands[node.count - 2]);
  Fraction b = a.top ? fraction_of(clearing, node.operands[node.count - 1]) : a;
  if (!b.top)
    return b;
  if (node.op == OP_DIVIDE)
    b = (Fraction){b.bottom, b.top};
  if (node.op == OP_MULTIPLY || node.op == OP_DIVIDE)
    return checked(terms, term_multiply(terms, a.top, b.top),
                   term_multiply(terms, a.bottom, b.bottom));
  Term bottom = equalise(terms, &a, &b);
  return checked(terms,
                 node.op == OP_IF ? term_if(terms, node.operands[0], a.top, b.top)
                                  : term_apply(terms, node.op, (Term[]){a.top, b.top}, 2),
                 bottom);
}

bool clear_denominators(Terms *terms, Term *a, Term *b) {
  if ((term_sort(terms, *a) != SORT_REAL && term_sort(terms, *b) != SORT_REAL) ||
      term_has(terms, *a, READS_REAL) || term_has(terms, *b, READS_REAL))
    return false;
  Clearing clearing = {terms, MOST_PARTS};
  Fraction left = fraction_of(&clearing, *a);
  Fraction right = left.top ? fraction_of(&clearing, *b) : left;
  if (!right.top)
    return false;
  equalise(terms, &left, &right);
  if (term_has(terms, left.top, INFINITE) || term_has(terms, right.top, INFINITE))
    return false;
  *a = left.top;
  *b = right.top;
  return true;
}

Term by_cases(Terms *terms, Op op, Term a, Term few) {
  TermNode node = term_node(terms, few);
  if (!term_has(terms, a, READS_REAL) || node.sort != SORT_INT || node.op == OP_CONSTANT ||
      !bounds_are_finite(node.bounds) || node.bounds.high - node.bounds.low >= MOST_CASES)
    return NO_TERM;
  Term result = NO_TERM;
  for (int64_t i = node.bounds.high; i >= node.bounds.low; i--) {
    Term value = term_int(terms, i), then = term_apply(terms, op, (Term[]){a, value}, 2);
    result = result ? term_if(terms, term_at_most(terms, few, value), then, result) : then;
  }
  return result;
}
