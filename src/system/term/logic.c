// The constructors for Boolean operations and `if`.
#include "system/bounds.h"
#include "system/term/store.h"

#define EITHER ((Bounds){0, 1})

// A longer `and` or `or` stays one operand of the next, or a chain of prefixes would be quadratic.
enum { LONGEST_FLATTENED = 6 };

static bool is_order(Op op) {
  return op == OP_LESS || op == OP_AT_MOST;
}

static Term negation(Terms *terms, Term a, bool make) {
  TermNode node = term_node(terms, a);
  if (node.op == OP_CONSTANT)
    return term_bool(a == TERM_FALSE);
  if (node.op == OP_NOT)
    return node.operands[0];
  Op op = OP_NOT;
  Term operands[2] = {a, NO_TERM};
  size_t count = 1;
  if (is_order(node.op)) {
    op = node.op == OP_LESS ? OP_AT_MOST : OP_LESS;
    operands[0] = node.operands[1];
    operands[1] = node.operands[0];
    count = 2;
  }
  return make ? term_make(terms, op, SORT_BOOL, operands, count, EITHER)
              : term_find(terms, op, operands, count);
}

Term term_not(Terms *terms, Term a) {
  g_assert(a != NO_TERM && term_sort(terms, a) == SORT_BOOL);
  return negation(terms, a, true);
}

// False if the operand settles the whole.
static bool gather(Terms *terms, Term operand, Term neutral) {
  if (operand == neutral || term_is_marked(terms, operand))
    return true;
  Term opposite = negation(terms, operand, false);
  if (opposite == neutral || (opposite && term_is_marked(terms, opposite)))
    return false;
  term_mark(terms, operand);
  LIST_PUSH(terms->arena, terms->index->scratch, operand);
  return true;
}

static Term junction(Terms *terms, Op op, const Term *operands, size_t count) {
  Term neutral = term_bool(op == OP_AND), settled = term_bool(op != OP_AND);
  TermList *kept = &terms->index->scratch;
  kept->count = 0;
  terms_clear_marks(terms);
  for (size_t i = 0; i < count; i++) {
    g_assert(operands[i] != NO_TERM && term_sort(terms, operands[i]) == SORT_BOOL);
    TermNode node = term_node(terms, operands[i]);
    bool flatten = node.op == op && node.count <= LONGEST_FLATTENED;
    for (uint32_t part = 0; part < (flatten ? node.count : 1); part++)
      if (!gather(terms, flatten ? node.operands[part] : operands[i], neutral))
        return settled;
  }
  for (size_t i = 0; i < count; i++) {
    // Flattening hides `a and not a` where `a` is itself an `and`.
    Term opposite = term_op(terms, operands[i]) == op ? negation(terms, operands[i], false) : 0;
    if (opposite && term_is_marked(terms, opposite))
      return settled;
  }
  if (kept->count < 2)
    return kept->count ? kept->items[0] : neutral;
  return term_make(terms, op, SORT_BOOL, kept->items, kept->count, EITHER);
}

Term term_all(Terms *terms, const Term *operands, size_t count) {
  return junction(terms, OP_AND, operands, count);
}

Term term_any(Terms *terms, const Term *operands, size_t count) {
  return junction(terms, OP_OR, operands, count);
}

Term term_and(Terms *terms, Term a, Term b) {
  return term_all(terms, (Term[]){a, b}, 2);
}

Term term_or(Terms *terms, Term a, Term b) {
  return term_any(terms, (Term[]){a, b}, 2);
}

Term term_implies(Terms *terms, Term a, Term b) {
  return term_or(terms, term_not(terms, a), b);
}

Term term_at_most_one(Terms *terms, const Term *operands, size_t count) {
  g_autofree Term *clashes = g_new(Term, count + 1);
  Term earlier = TERM_FALSE;
  for (size_t i = 0; i < count; i++) {
    clashes[i] = term_and(terms, earlier, operands[i]);
    earlier = term_or(terms, earlier, operands[i]);
  }
  return term_not(terms, term_any(terms, clashes, count));
}

static Term boolean_if(Terms *terms, Term condition, Term then, Term otherwise) {
  if (then == TERM_TRUE || then == condition)
    return term_or(terms, condition, otherwise);
  if (otherwise == TERM_FALSE || otherwise == condition)
    return term_and(terms, condition, then);
  if (then == TERM_FALSE)
    return term_and(terms, term_not(terms, condition), otherwise);
  if (otherwise == TERM_TRUE)
    return term_implies(terms, condition, then);
  return term_make(terms, OP_IF, SORT_BOOL, (Term[]){condition, then, otherwise}, 3, EITHER);
}

// Tighter than the join of the branches for a minimum, a maximum or an absolute value.
static Bounds if_bounds(const Terms *terms, Term condition, Term then, Term otherwise) {
  Bounds a = term_node(terms, then).bounds, b = term_node(terms, otherwise).bounds;
  TermNode test = term_node(terms, condition), branch = term_node(terms, then);
  if (!is_order(test.op))
    return bounds_join(a, b);
  Term less = test.operands[0], more = test.operands[1];
  Bounds low = term_node(terms, less).bounds, high = term_node(terms, more).bounds;
  if (then == less)
    a.high = MIN(a.high, high.high);
  if (then == more)
    a.low = MAX(a.low, low.low);
  if (otherwise == less)
    b.low = MAX(b.low, high.low);
  if (otherwise == more)
    b.high = MIN(b.high, low.high);
  if (branch.op == OP_SUBTRACT && branch.operands[0] == more && branch.operands[1] == less)
    a.low = MAX(a.low, 0);
  return bounds_join(a, b);
}

Term term_if(Terms *terms, Term condition, Term then, Term otherwise) {
  if (condition == TERM_TRUE || then == otherwise)
    return then;
  if (condition == TERM_FALSE)
    return otherwise;
  if (term_op(terms, condition) == OP_NOT)
    return term_if(terms, term_not(terms, condition), otherwise, then);
  Sort sort = term_sort(terms, then), other = term_sort(terms, otherwise);
  g_assert(sort == other || (sort_is_number(sort) && sort_is_number(other)));
  if (sort == SORT_BOOL)
    return boolean_if(terms, condition, then, otherwise);
  return term_make(terms, OP_IF, sort == other ? sort : SORT_REAL,
                   (Term[]){condition, then, otherwise}, 3,
                   if_bounds(terms, condition, then, otherwise));
}
