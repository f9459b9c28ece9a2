#include "analysis/testing/freedom.h"

#include "base/order.h"
#include "engine/eliminate.h"
#include "run/step.h"

// A type with fewer values than this can be tried one by one.
enum { MOST_TRIED = 4096 };

// A formula that reads one variable alone.
typedef struct {
  Arena *arena;
  Terms *terms;
  Term formula;
  const Domain *domain;
  LIST(Num) cuts; // its truth is the same between any two of these
} Question;

static Num given_number(void *context, Term leaf) {
  (void)leaf;
  return *(const Num *)context;
}

static Num value_at(const Question *question, Term term, Num value) {
  return term_evaluate(question->arena, question->terms, term, given_number, &value);
}

// Where the two sides of each comparison meet. False unless all are straight lines.
static bool cut_at_comparisons(Question *question) {
  Arena *arena = question->arena;
  Terms *terms = question->terms;
  TermList cone = terms_cone(arena, terms, &question->formula, 1);
  FOR_EACH (term, cone) {
    TermNode node = term_node(terms, *term);
    if (node.traits & NONLINEAR || node.op == OP_DIV || node.op == OP_MOD ||
        (node.op == OP_IF && node.sort != SORT_BOOL))
      return false;
    if (node.op < OP_EQUAL || node.op > OP_AT_MOST ||
        term_sort(terms, node.operands[0]) == SORT_BOOL)
      continue;
    Num gaps[2];
    for (int at = 0; at < 2; at++)
      gaps[at] = num_subtract(arena, value_at(question, node.operands[0], num_int(at)),
                              value_at(question, node.operands[1], num_int(at)));
    Num root = num_divide(arena, gaps[0], num_subtract(arena, gaps[0], gaps[1]));
    LIST_PUSH(arena, question->cuts,
              question->domain->sort == SORT_REAL ? root : num_floor(arena, root));
  }
  return true;
}

static bool cut_at_each_value(Question *question) {
  const Domain *domain = question->domain;
  Arena *arena = question->arena;
  if (domain->sort == SORT_REAL || !domain->has_low || !domain->has_high ||
      num_compare(num_subtract(arena, domain->high, domain->low), num_int(MOST_TRIED)) >= 0)
    return false;
  for (Num value = domain->low; domain_contains(domain, value);
       value = num_add(arena, value, num_int(1)))
    LIST_PUSH(arena, question->cuts, value);
  return true;
}

// Adds a stretch between cuts, or a cut itself, if the formula holds there. `joins` says that the
// one before it was added.
static void try_piece(const Question *question, Interval piece, Allowed *allowed, bool *joins) {
  Arena *arena = question->arena;
  Num one = num_int(1), inner;
  if (question->domain->sort != SORT_REAL) {
    piece.low = piece.low_open ? num_add(arena, piece.low, one) : piece.low;
    piece.high = piece.high_open ? num_subtract(arena, piece.high, one) : piece.high;
    piece.low_open = !piece.has_low;
    piece.high_open = !piece.has_high;
    if (piece.has_low && piece.has_high && num_compare(piece.low, piece.high) > 0)
      return;
    inner = piece.has_low ? piece.low : piece.high;
  } else if (piece.has_low && piece.has_high) {
    inner = num_divide(arena, num_add(arena, piece.low, piece.high), num_int(2));
  } else {
    inner = piece.has_low ? num_add(arena, piece.low, one) : num_subtract(arena, piece.high, one);
  }
  bool holds = domain_contains(question->domain, inner) &&
               !num_is_zero(value_at(question, question->formula, inner));
  if (holds && *joins) {
    Interval *last = &LIST_LAST(*allowed);
    last->has_high = piece.has_high;
    last->high_open = piece.high_open;
    last->high = piece.high;
  } else if (holds) {
    LIST_PUSH(arena, *allowed, piece);
  }
  *joins = holds && sort_is_number(question->domain->sort);
}

static int ascending(const void *left, const void *right) {
  return num_compare(*(const Num *)left, *(const Num *)right);
}

static Allowed allowed_between_cuts(Question *question) {
  const Domain *domain = question->domain;
  LIST_PUSH(question->arena, question->cuts, domain->has_low ? domain->low : num_int(0));
  LIST_PUSH(question->arena, question->cuts, domain->has_high ? domain->high : num_int(0));
  LIST_SORT(question->cuts, ascending);
  Allowed allowed = {0};
  bool joins = false;
  Interval between = {.low_open = true, .high_open = true, .low = num_int(0)};
  FOR_EACH (cut, question->cuts) {
    if (between.has_low && num_equal(between.low, *cut))
      continue;
    between.has_high = true;
    between.high = *cut;
    try_piece(question, between, &allowed, &joins);
    try_piece(question, interval_of(*cut), &allowed, &joins);
    between.has_low = true;
    between.low = *cut;
  }
  between.has_high = false;
  try_piece(question, between, &allowed, &joins);
  return allowed;
}

// What the rows say of one output on the step, whatever the others are. NO_TERM if that is unknown.
static Term demand_on(const Freedom *freedom, Arena *arena, int64_t number, Term output) {
  Terms *terms = freedom->machine->terms;
  TraceStep *step = trace_step(arena, freedom->machine, freedom->run, number);
  step_open(step, freedom->rows.leaves);
  TermList formulas = {0}, others = {0};
  FOR_EACH (formula, freedom->rows.formulas)
    LIST_PUSH(arena, formulas, substitute(step->values, *formula));
  FOR_EACH (leaf, freedom->rows.leaves)
    if (*leaf != output)
      LIST_PUSH(arena, others, *leaf);
  return eliminate(freedom->solvers, terms, term_all_of(terms, formulas), others);
}

const Allowed *freedom_at(void *context, size_t row, VariableId id) {
  Freedom *freedom = context;
  const Variable *variable = machine_variable(freedom->machine, id);
  if (variable->role != ROLE_OUTPUT || row == 0)
    return NULL;
  g_autoptr(Arena) scratch = arena_new();
  Question question = {
      .arena = freedom->arena,
      .terms = freedom->machine->terms,
      .formula = demand_on(freedom, scratch, freedom->run->rows.items[row].step, variable->new),
      .domain = &variable->domain};
  Allowed *allowed = ARENA_NEW(freedom->arena, Allowed);
  if (!question.formula ||
      !((sort_is_number(variable->domain.sort) && cut_at_comparisons(&question)) ||
        cut_at_each_value(&question))) {
    freedom->unstated++;
    return allowed;
  }
  *allowed = allowed_between_cuts(&question);
  const Interval *first = allowed->items;
  bool is_fixed = allowed->count == 1 && first->has_low && first->has_high &&
                  num_equal(first->low, first->high);
  return is_fixed ? NULL : allowed;
}
