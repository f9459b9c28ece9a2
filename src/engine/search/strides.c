#include "engine/search/strides.h"

#include "engine/methods.h"
#include "engine/search/unroller.h"
#include "engine/step_solver.h"

enum { MOST_STRIDES = 8, MOST_MODELS = 12, MOST_CONFLICTS = 1000 };

typedef struct {
  Arena *arena;
  const Machine *machine;
  const bool *carried;
  NumList *strides;
} Learner;

static void add_stride(Learner *learner, VariableId id, Num stride) {
  NumList *known = &learner->strides[id];
  bool fits =
      machine_variable(learner->machine, id)->domain.sort == SORT_REAL || num_is_integer(stride);
  FOR_EACH (other, *known)
    fits &= !num_equal(*other, stride);
  if (fits && !num_is_zero(stride) && known->count < MOST_STRIDES)
    LIST_PUSH(learner->arena, *known, num_keep(learner->arena, stride));
}

// `amount` is added to a variable or compared with its change.
static void add_amount(Learner *learner, VariableId id, Term amount, bool negated, bool strict) {
  TermNode node = term_node(learner->machine->terms, amount);
  Num ends[2] = {num_int(node.bounds.low), num_int(node.bounds.high)};
  if (node.op == OP_CONSTANT)
    ends[0] = ends[1] = *node.value;
  else if (node.traits & INFINITE)
    return;
  bool whole = machine_variable(learner->machine, id)->domain.sort == SORT_INT;
  for (size_t i = 0; i < 2; i++) {
    Num inward =
        whole ? num_int(num_sign(ends[i])) : num_divide(learner->arena, ends[i], num_int(10));
    Num stride = strict ? num_subtract(learner->arena, ends[i], inward) : ends[i];
    add_stride(learner, id, negated ? num_negate(learner->arena, stride) : stride);
  }
}

// The x of `x' - x`, or NO_VARIABLE.
static VariableId changed_variable(const Terms *terms, Term term) {
  TermNode node = term_node(terms, term);
  if (node.op != OP_SUBTRACT)
    return NO_VARIABLE;
  TermNode a = term_node(terms, node.operands[0]), b = term_node(terms, node.operands[1]);
  return op_is_leaf(a.op) && op_is_leaf(b.op) && a.index == b.index ? a.index : NO_VARIABLE;
}

static void read_strides(Learner *learner, Term term) {
  const Terms *terms = learner->machine->terms;
  TermNode node = term_node(terms, term);
  for (size_t side = 0; node.op >= OP_EQUAL && node.op <= OP_SUBTRACT && side < 2; side++) {
    TermNode own = term_node(terms, node.operands[side]);
    Term other = node.operands[1 - side];
    VariableId changed = changed_variable(terms, node.operands[side]);
    if (node.op >= OP_ADD && own.op == OP_OLD && changed_variable(terms, term) == NO_VARIABLE)
      add_amount(learner, own.index, other, node.op == OP_SUBTRACT, false);
    else if (node.op < OP_ADD && changed != NO_VARIABLE)
      add_amount(learner, changed, other, term_op(terms, own.operands[0]) == OP_OLD,
                 node.op == OP_LESS);
  }
}

static Term is_known_stride(Learner *learner, VariableId id, Term change) {
  Terms *terms = learner->machine->terms;
  Term known = term_equal(terms, change, term_int(terms, 0));
  FOR_EACH (stride, learner->strides[id])
    known = term_or(terms, known, term_equal(terms, change, term_number(terms, *stride)));
  return known;
}

// Asserts that two steps in a row make the same changes, and gives each number's change.
static Term *repeated_step(Learner *learner, Unroller *unroller) {
  const Machine *machine = learner->machine;
  Terms *terms = machine->terms;
  Term *first = ARENA_ARRAY(unroller->arena, Term, machine->variables.count);
  Term *changes = ARENA_ARRAY(unroller->arena, Term, machine->variables.count);
  for (VariableId id = 0; id < machine->variables.count; id++)
    first[id] = machine_variable(machine, id)->new;
  Copy second = unroller_step(unroller, first, NULL),
       third = unroller_step(unroller, second.state, NULL);
  Term legal = term_and(terms, unroller->assumptions, unroller->rows);
  solver_assert(unroller->solver,
                term_and(terms, substitute(second.way, legal), substitute(third.way, legal)));
  for (VariableId id = 0; id < machine->variables.count; id++) {
    if (!learner->carried[id])
      continue;
    Term a = first[id], b = second.state[id], c = third.state[id];
    if (sort_is_number(machine_variable(machine, id)->domain.sort))
      changes[id] = term_subtract(terms, b, a);
    solver_assert(unroller->solver,
                  changes[id] ? term_equal(terms, changes[id], term_subtract(terms, c, b))
                              : term_and(terms, term_equal(terms, a, b), term_equal(terms, b, c)));
  }
  return changes;
}

// With the inputs at their known strides, finds those that the other numbers take.
static void learn_strides(Learner *learner, Problem *problem) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = learner->machine;
  Terms *terms = machine->terms;
  Solver *solver = solver_new_arithmetic(scratch, problem->solvers, terms);
  solver_limit(solver, MOST_CONFLICTS);
  const Term *changes = repeated_step(learner, unroller_new(scratch, machine, solver));
  solver_assert(solver, term_all_of(terms, problem->lemmas));
  for (int model = 0; model < MOST_MODELS; model++) {
    Term wanted[2] = {TERM_TRUE, TERM_FALSE};
    for (VariableId id = 0; id < machine->variables.count; id++) {
      Role role = machine_variable(machine, id)->role;
      if (changes[id] && role != ROLE_DEFINED && role != ROLE_OUTPUT)
        wanted[0] = term_and(terms, wanted[0], is_known_stride(learner, id, changes[id]));
      else if (changes[id] && learner->strides[id].count < MOST_STRIDES / 2)
        wanted[1] =
            term_or(terms, wanted[1], term_not(terms, is_known_stride(learner, id, changes[id])));
    }
    if (solver_check(solver, wanted, 2) != SOLVED_YES)
      return;
    for (VariableId id = 0; id < machine->variables.count; id++)
      if (changes[id])
        add_stride(learner, id, solver_value(solver, scratch, changes[id]));
  }
}

static Learner written_strides(Arena *arena, const Problem *problem) {
  const Machine *machine = problem->machine;
  Learner learner = {arena, machine, NULL, ARENA_ARRAY(arena, NumList, machine->variables.count)};
  TermList cone = problem_cone(arena, problem);
  FOR_EACH (term, cone)
    read_strides(&learner, *term);
  return learner;
}

NumList *find_strides(Arena *arena, Problem *problem, const bool *carried) {
  Learner learner = written_strides(arena, problem);
  learner.carried = carried;
  learn_strides(&learner, problem);
  return learner.strides;
}

// That the number rises (or falls) by no more than the largest of its strides.
static Term rate_limit(Terms *terms, const Variable *variable, NumList strides, int direction) {
  Num most = num_int(0);
  FOR_EACH (stride, strides)
    most = num_compare(*stride, most) == direction ? *stride : most;
  Term reach = term_add(terms, variable->old, term_number(terms, most));
  return direction > 0 ? term_at_most(terms, variable->new, reach)
                       : term_at_most(terms, reach, variable->new);
}

void find_rates(Problem *problem) {
  g_autoptr(Arena) arena = arena_new();
  const Machine *machine = problem->machine;
  Terms *terms = machine->terms;
  const NumList *strides = written_strides(arena, problem).strides;
  Solver *solver = NULL;
  TermList rates = {0};
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    for (int direction = -1; !variable->next && strides[id].count && direction <= 1;
         direction += 2) {
      solver = solver ? solver : step_solver_new(arena, problem->solvers, machine, PHASE_STEP);
      Term rate = rate_limit(terms, variable, strides[id], direction);
      if (solver_check(solver, (Term[]){rows_hold(machine), term_not(terms, rate)}, 2) == SOLVED_NO)
        LIST_PUSH(arena, rates, rate);
    }
  }
  problem->rates = term_all_of(terms, rates);
}
