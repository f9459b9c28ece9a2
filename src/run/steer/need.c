#include "run/steer/need.h"

// A long table makes a deep term, so tracing gives up on what lies far down.
enum { DEEPEST = 80, MOST_VISITS = 4000 };
// Guesses at how hard each kind of variable is to change, with room for noise between them.
enum {
  COST_OF_INPUT = 8,
  COST_OF_OLD_INPUT = 16,
  COST_OF_STATE = 40,
  NOISE = 8,
  HOPELESS = 1 << 20
};
// A real goes past a strict bound by one part in this many of 1.
enum { REAL_STEPS = 200 };

typedef struct {
  unsigned cost; // of all that the wish needs
  unsigned first_cost;
  Wish first;
} Need;

typedef struct {
  const Tracing *tracing;
  unsigned depth, visits;
} Walk;

static const Need hopeless = {.cost = HOPELESS};

bool wish_is_met(const Evaluator *evaluator, Wish wish) {
  return wish.sides & 1U << (num_compare(evaluator_value(evaluator, wish.term), wish.value) + 1);
}

static unsigned mirrored(unsigned sides) {
  return (sides & SIDE_AT) | (sides & SIDE_BELOW ? SIDE_ABOVE : 0) |
         (sides & SIDE_ABOVE ? SIDE_BELOW : 0);
}

static Need either(Need a, Need b) {
  return b.cost < a.cost ? b : a;
}

static Need both(Need a, Need b) {
  Need need = b.first_cost > a.first_cost ? b : a;
  need.cost = MIN(a.cost + b.cost, HOPELESS);
  return need;
}

static Need need_of(Walk *walk, Wish wish);

static Need need_truth(Walk *walk, Term formula, bool truth) {
  return need_of(walk, (Wish){formula, SIDE_AT, num_int(truth)});
}

static Need need_of_leaf(const Tracing *tracing, Wish wish, unsigned cost) {
  Num value;
  if (!wish_value(tracing->arena, wish, term_node(tracing->machine->terms, wish.term).domain,
                  &value))
    return hopeless;
  FOR_EACH (pursued, tracing->pursued)
    if (wishes_equal(*pursued, wish))
      return hopeless;
  cost += (unsigned)g_rand_int_range(tracing->random, 0, NOISE);
  return (Need){cost, cost, wish};
}

static Need need_of_variable(Walk *walk, Wish wish, TermNode node) {
  const Tracing *tracing = walk->tracing;
  Term definition = machine_variable(tracing->machine, node.index)->next;
  if (!definition && !tracing->may_change[node.index])
    return hopeless;
  if (node.op == OP_OLD)
    return need_of_leaf(tracing, wish, definition ? COST_OF_STATE : COST_OF_OLD_INPUT);
  return definition ? need_of(walk, (Wish){definition, wish.sides, wish.value})
                    : need_of_leaf(tracing, wish, COST_OF_INPUT);
}

static Need need_of_junction(Walk *walk, TermNode node, bool truth) {
  bool needs_all = truth == (node.op == OP_AND);
  Need need = needs_all ? (Need){0} : hopeless;
  for (uint32_t i = 0; i < node.count && !(needs_all && need.cost == HOPELESS); i++)
    need = (needs_all ? both : either)(need, need_truth(walk, node.operands[i], truth));
  return need;
}

static Need need_of_branch(Walk *walk, Wish wish, TermNode node, bool taken) {
  Need need = need_of(walk, (Wish){node.operands[taken ? 1 : 2], wish.sides, wish.value});
  return need.cost == HOPELESS ? need : both(need_truth(walk, node.operands[0], taken), need);
}

static Need need_of_comparison(Walk *walk, TermNode node, bool truth) {
  const Evaluator *evaluator = walk->tracing->evaluator;
  Term a = node.operands[0], b = node.operands[1];
  unsigned sides = (node.op == OP_EQUAL ? 0 : SIDE_BELOW) | (node.op == OP_LESS ? 0 : SIDE_AT);
  sides = truth ? sides : SIDE_ANY ^ sides;
  Need left = need_of(walk, (Wish){a, sides, evaluator_value(evaluator, b)});
  return either(left, need_of(walk, (Wish){b, mirrored(sides), evaluator_value(evaluator, a)}));
}

// One operand is to do it all, with the other as it is.
static Need need_of_operand(Walk *walk, Wish wish, TermNode node, size_t own) {
  Arena *arena = walk->tracing->arena;
  Num other = evaluator_value(walk->tracing->evaluator, node.operands[!own]);
  bool mirrors = node.op == OP_SUBTRACT ? own : node.op != OP_ADD && num_sign(other) < 0;
  if (node.op >= OP_MULTIPLY && (num_is_zero(other) || (node.op == OP_DIVIDE && own)))
    return hopeless;
  Num value = node.op == OP_ADD        ? num_subtract(arena, wish.value, other)
              : node.op == OP_MULTIPLY ? num_divide(arena, wish.value, other)
              : node.op == OP_DIVIDE   ? num_multiply(arena, wish.value, other)
              : own                    ? num_subtract(arena, other, wish.value)
                                       : num_add(arena, wish.value, other);
  return need_of(walk,
                 (Wish){node.operands[own], mirrors ? mirrored(wish.sides) : wish.sides, value});
}

static Need need_of_unmet(Walk *walk, Wish wish) {
  TermNode node = term_node(walk->tracing->machine->terms, wish.term);
  bool truth = node.sort == SORT_BOOL && !evaluator_holds(walk->tracing->evaluator, wish.term);
  if (node.sort == SORT_BOOL)
    wish = (Wish){wish.term, SIDE_AT, num_int(truth)};
  switch ((Op)node.op) {
  case OP_OLD:
  case OP_NEW:
    return need_of_variable(walk, wish, node);
  case OP_NOT:
    return need_truth(walk, node.operands[0], !truth);
  case OP_AND:
  case OP_OR:
    return need_of_junction(walk, node, truth);
  case OP_IF: {
    Need then = need_of_branch(walk, wish, node, true);
    return either(then, need_of_branch(walk, wish, node, false));
  }
  case OP_EQUAL:
  case OP_LESS:
  case OP_AT_MOST:
    return need_of_comparison(walk, node, truth);
  case OP_ADD:
  case OP_SUBTRACT:
  case OP_MULTIPLY:
  case OP_DIVIDE: {
    Need left = need_of_operand(walk, wish, node, 0);
    return either(left, need_of_operand(walk, wish, node, 1));
  }
  default:
    return hopeless;
  }
}

static Need need_of(Walk *walk, Wish wish) {
  if (wish_is_met(walk->tracing->evaluator, wish))
    return (Need){0};
  if (walk->depth == DEEPEST || walk->visits++ >= MOST_VISITS)
    return hopeless;
  walk->depth++;
  Need need = need_of_unmet(walk, wish);
  walk->depth--;
  return need;
}

Wish first_need(const Tracing *tracing, Wish wish) {
  Need need = need_of(&(Walk){.tracing = tracing}, wish);
  return need.cost == HOPELESS ? (Wish){NO_TERM} : need.first;
}

bool wish_value(Arena *arena, Wish wish, const Domain *domain, Num *value) {
  bool is_real = domain->sort == SORT_REAL;
  *value = wish.value;
  if (wish.sides & SIDE_AT && (is_real || num_equal(*value, num_floor(arena, *value))) &&
      domain_contains(domain, *value))
    return true;
  Num step = is_real ? num_divide(arena, num_int(1), num_int(REAL_STEPS)) : num_int(1);
  *value = num_add(arena, is_real ? wish.value : num_floor(arena, wish.value), step);
  if (wish.sides & SIDE_ABOVE && domain_contains(domain, *value))
    return true;
  *value = num_subtract(arena, is_real ? wish.value : num_ceiling(arena, wish.value), step);
  return wish.sides & SIDE_BELOW && domain_contains(domain, *value);
}
