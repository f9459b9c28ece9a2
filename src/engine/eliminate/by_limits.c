#include "engine/eliminate/by_limits.h"

enum { MOST_CLAUSES = 64, MOST_PAIRS = 256 };

// The position of the only one of two operands that reads the unknown, or -1.
static int reading_operand(Clauses *clauses, TermNode node, uint32_t unknown) {
  if (node.count != 2)
    return -1;
  bool first = clauses_reads(clauses, node.operands[0], unknown);
  return first == clauses_reads(clauses, node.operands[1], unknown) ? -1 : !first;
}

// Moves `other`, the operand of `op` that is not at `position`, over to the limit.
static bool move_over(Terms *terms, Op op, int position, Term other, Limit *limit) {
  TermNode factor = term_node(terms, other);
  if (op == OP_ADD) {
    limit->value = term_subtract(terms, limit->value, other);
  } else if (op == OP_SUBTRACT && position == 0) {
    limit->value = term_add(terms, limit->value, other);
  } else if (op == OP_SUBTRACT) {
    limit->value = term_subtract(terms, other, limit->value);
    limit->mirrored = !limit->mirrored;
  } else if (op == OP_MULTIPLY && factor.op == OP_CONSTANT) {
    limit->value = term_divide(terms, limit->value, other);
    limit->mirrored ^= num_sign(*factor.value) < 0;
  } else {
    return false;
  }
  return true;
}

bool solve_for(Clauses *clauses, Term demand, uint32_t unknown, Limit *limit) {
  Terms *terms = clauses->terms;
  Term leaf = clauses->unknowns.items[unknown].leaf;
  TermNode node = term_node(terms, demand);
  int position = reading_operand(clauses, node, unknown);
  if (node.op < OP_EQUAL || node.op > OP_AT_MOST || position < 0)
    return false;
  *limit = (Limit){node.op, position == 1, node.operands[!position]};
  while (node.operands[position] != leaf) {
    node = term_node(terms, node.operands[position]);
    position = reading_operand(clauses, node, unknown);
    if (position < 0 || !move_over(terms, node.op, position, node.operands[!position], limit))
      return false;
  }
  return term_sort(terms, leaf) != SORT_INT || term_sort(terms, limit->value) == SORT_INT;
}

typedef struct {
  Term guard, value;
  bool strict;
} GuardedLimit;

typedef LIST(GuardedLimit) GuardedLimits;

// Limits that differ only in values that read no unknown become one, the tighter.
static void add_limit(Clauses *clauses, GuardedLimits *limits, bool lower, GuardedLimit limit) {
  FOR_EACH (known, *limits)
    if (known->guard == limit.guard && known->strict == limit.strict &&
        !clauses_reads_any(clauses, known->value) && !clauses_reads_any(clauses, limit.value)) {
      known->value = (lower ? term_max : term_min)(clauses->terms, known->value, limit.value);
      return;
    }
  LIST_PUSH(clauses->arena, *limits, limit);
}

// Between two integers there may be none, so an integer's limits are never left strict.
static GuardedLimit guarded(Terms *terms, Sort sort, Term guard, Limit limit) {
  if (limit.op == OP_AT_MOST || sort == SORT_REAL)
    return (GuardedLimit){guard, limit.value, limit.op == OP_LESS};
  return (GuardedLimit){
      guard, term_add(terms, limit.value, term_int(terms, limit.mirrored ? 1 : -1)), false};
}

Term eliminate_by_limits(Clauses *clauses, TermList group, uint32_t unknown) {
  Terms *terms = clauses->terms;
  const Domain *domain = term_node(terms, clauses->unknowns.items[unknown].leaf).domain;
  if (group.count > MOST_CLAUSES)
    return NO_TERM;
  GuardedLimits lows = {0}, highs = {0};
  if (domain->has_low)
    LIST_PUSH(clauses->arena, lows, {TERM_TRUE, term_number(terms, domain->low), false});
  if (domain->has_high)
    LIST_PUSH(clauses->arena, highs, {TERM_TRUE, term_number(terms, domain->high), false});
  FOR_EACH (clause, group) {
    Implication parts = clauses_split(clauses, *clause, unknown);
    Limit limit;
    if (!solve_for(clauses, parts.demand, unknown, &limit) || limit.op == OP_EQUAL)
      return NO_TERM;
    add_limit(clauses, limit.mirrored ? &lows : &highs, limit.mirrored,
              guarded(terms, domain->sort, parts.guard, limit));
  }
  if (lows.count * highs.count > MOST_PAIRS)
    return NO_TERM;
  TermList pairs = {0};
  FOR_EACH (low, lows)
    FOR_EACH (high, highs) {
      Term room =
          (low->strict || high->strict ? term_less : term_at_most)(terms, low->value, high->value);
      LIST_PUSH(clauses->arena, pairs,
                term_implies(terms, term_and(terms, low->guard, high->guard), room));
    }
  return term_all_of(terms, pairs);
}
