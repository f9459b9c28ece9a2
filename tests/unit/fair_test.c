// Fair cycles and CTL, against fixpoints on the graph of all states.
#include "engine/fair.h"
#include "run/evaluator.h"
#include "run/replay.h"
#include "support/random_machine.h"
#include "support/solving.h"

// A set of the graph's steps, and after them its start states: the places where a run can be.
typedef bool *Places;

typedef struct {
  Arena *arena;
  StateGraph graph;
  size_t count;
  LIST(Places) recurring;
  Places everywhere, fair;
} Oracle;

static Places no_places(const Oracle *oracle) {
  return ARENA_ARRAY(oracle->arena, bool, oracle->count);
}

static uint32_t state_at(const Oracle *oracle, size_t place) {
  size_t steps = oracle->graph.steps.count;
  return place < steps ? oracle->graph.steps.items[place].to : place - steps;
}

static Places places_where(const Oracle *oracle, Condition condition) {
  const StateGraph *graph = &oracle->graph;
  Places places = no_places(oracle);
  for (size_t i = 0; i < oracle->count; i++)
    places[i] = i < graph->steps.count
                    ? graph->steps.items[i].keeps_rows &&
                          graph_step_satisfies(graph, graph->steps.items[i], condition.on_step)
                    : graph_start_satisfies(graph, state_at(oracle, i), condition.at_start);
  return places;
}

static Places meet(const Oracle *oracle, const bool *a, const bool *b, bool b_holds) {
  Places places = no_places(oracle);
  for (size_t i = 0; i < oracle->count; i++)
    places[i] = a[i] && b[i] == b_holds;
  return places;
}

static Places outside(const Oracle *oracle, const bool *places) {
  return meet(oracle, oracle->everywhere, places, false);
}

static Places join(const Oracle *oracle, const bool *a, const bool *b) {
  return outside(oracle, meet(oracle, outside(oracle, a), b, false));
}

static Places before(const Oracle *oracle, const bool *places) {
  bool *leads = ARENA_ARRAY(oracle->arena, bool, oracle->graph.states.count);
  for (size_t i = 0; i < oracle->graph.steps.count; i++)
    leads[oracle->graph.steps.items[i].from] |= places[i];
  Places result = no_places(oracle);
  for (size_t i = 0; i < oracle->count; i++)
    result[i] = oracle->everywhere[i] && leads[state_at(oracle, i)];
  return result;
}

static Places until(const Oracle *oracle, const bool *within, Places to) {
  for (Places last = NULL; !last || memcmp(last, to, oracle->count) != 0;) {
    last = to;
    to = join(oracle, to, meet(oracle, within, before(oracle, to), true));
  }
  return to;
}

static Places for_ever(const Oracle *oracle, Places within) {
  for (Places last = NULL; !last || memcmp(last, within, oracle->count) != 0;) {
    last = within;
    within = meet(oracle, within, before(oracle, within), true);
    FOR_EACH (again, oracle->recurring)
      within = until(oracle, within, meet(oracle, within, *again, true));
  }
  return within;
}

static bool any_place(const Oracle *oracle, const bool *places) {
  return memchr(places, true, oracle->count);
}

static Oracle oracle_new(Arena *arena, const Machine *machine, TermList recurring) {
  Oracle oracle = {.arena = arena, .graph = state_graph(arena, machine)};
  oracle.count = oracle.graph.steps.count + oracle.graph.start_count;
  oracle.everywhere = places_where(&oracle, (Condition){TERM_TRUE, TERM_TRUE});
  FOR_EACH (term, recurring)
    LIST_PUSH(arena, oracle.recurring, places_where(&oracle, (Condition){TERM_FALSE, *term}));
  oracle.fair = for_ever(&oracle, oracle.everywhere);
  return oracle;
}

static Places satisfying(const Oracle *oracle, const BranchFormula *formula) {
  if (formula->op == BRANCH_ATOM)
    return places_where(oracle, formula->atom);
  Places left = satisfying(oracle, formula->left);
  Places right = formula->right ? satisfying(oracle, formula->right) : left;
  switch (formula->op) {
  case BRANCH_NOT:
    return outside(oracle, left);
  case BRANCH_AND:
    return meet(oracle, left, right, true);
  case BRANCH_OR:
    return join(oracle, left, right);
  case BRANCH_EX:
    return before(oracle, meet(oracle, left, oracle->fair, true));
  case BRANCH_EG:
    return for_ever(oracle, left);
  default:
    return until(oracle, left, meet(oracle, right, oracle->fair, true));
  }
}

static TermList random_fairness(Arena *arena, const Machine *machine, uint32_t seed) {
  TermList recurring = {0};
  for (uint32_t i = 0; i < seed / 2 % 3; i++)
    LIST_PUSH(arena, recurring,
              random_machine_formula(arena, machine, PHASE_STEP, 7 * seed + i + 1));
  return recurring;
}

static FairEngine *fair_engine(Arena *arena, Machine *machine, Solvers *solvers) {
  return fair_engine_new(arena, machine, engine_new(arena, machine, solvers, (EngineOptions){0}),
                         solvers);
}

// Takes the loop's inputs twice more, which has to be legal and to keep to the goal.
static void expect_endless(Arena *arena, const Machine *machine, const FairGoal *goal) {
  const Trace *lasso = goal->lasso;
  assert_null(replay(arena, machine, lasso, (ReplayClaim){.reached = {TERM_TRUE, TERM_TRUE}}));
  assert_in_range(lasso->loop, 0, trace_steps(lasso) - 1);
  TermList watched = {0};
  LIST_PUSH(arena, watched, goal->stay);
  FOR_EACH (term, goal->recurring)
    LIST_PUSH(arena, watched, *term);
  Evaluator *evaluator = evaluator_new(arena, machine, PHASE_STEP, watched.items, watched.count);
  const Num *old = LIST_LAST(lasso->rows).values;
  for (size_t round = 0; round < 2; round++) {
    unsigned seen = 0;
    for (int64_t step = lasso->loop + 1; step <= trace_steps(lasso); step++) {
      Num *new = state_copy(arena, trace_state(arena, lasso, step), lasso->width);
      evaluator_run(evaluator, arena, old, new);
      assert_null(evaluator_broken(evaluator, true));
      assert_true(evaluator_holds(evaluator, goal->stay));
      for (size_t i = 0; i < watched.count; i++)
        seen |= (unsigned)evaluator_holds(evaluator, watched.items[i]) << i;
      old = new;
    }
    assert_int_equal(seen, (1U << watched.count) - 1);
  }
}

static void expect_cycles_of_search(Solving *s, FairMethods methods, uint32_t seeds) {
  uint32_t lassos = 0;
  for (uint32_t seed = 0; seed < seeds; seed++) {
    g_autoptr(Arena) arena = arena_new();
    Machine *machine = random_machine(arena, seed);
    FairGoal goal = {.stay = random_machine_formula(arena, machine, PHASE_STEP, seed),
                     .recurring = random_fairness(arena, machine, seed)};
    Oracle oracle = oracle_new(arena, machine, goal.recurring);
    bool exists = any_place(
        &oracle, for_ever(&oracle, places_where(&oracle, (Condition){TERM_FALSE, goal.stay})));
    FairEngine *engine = fair_engine(arena, machine, s->solvers);
    fair_engine_restrict(engine, methods);
    fair_decide(engine, &goal, 1);
    if (goal.outcome != (exists ? OUTCOME_REACHED : OUTCOME_UNREACHABLE))
      fail_msg("seed %u has outcome %d", seed, goal.outcome);
    if (exists)
      expect_endless(arena, machine, &goal);
    lassos += exists;
  }
  assert_in_range(lassos, seeds / 5, seeds - seeds / 5);
}

static void diagrams_find_the_cycles(void **state) {
  expect_cycles_of_search(*state, FAIR_DIAGRAMS, 400);
}

static void counting_finds_the_cycles(void **state) {
  expect_cycles_of_search(*state, FAIR_COUNTING, 100);
}

static void repeating_finds_the_cycles(void **state) {
  expect_cycles_of_search(*state, FAIR_REPEATING, 100);
}

// Adds a real that follows the gauge, so that the states stay few, and gives a test of it.
static Term add_real_test(Machine *machine, uint32_t seed) {
  Terms *terms = machine->terms;
  Variable *real = machine_variable(
      machine, machine_add_variable(machine, "real", ROLE_DEFINED, terms_domain(terms, SORT_REAL)));
  real->start = real->next = machine_variable(machine, 1)->new;
  Term zero = term_int(terms, 0), was_low = term_less(terms, real->old, zero);
  const Term tests[] = {term_at_most(terms, real->old, real->new), was_low,
                        term_equal(terms, was_low, term_less(terms, real->new, zero)),
                        term_and(terms, was_low, term_less(terms, zero, real->new))};
  return tests[seed / 6 % G_N_ELEMENTS(tests)];
}

static void a_skeleton_loses_no_cycle(void **state) {
  Solving *s = *state;
  size_t proved = 0;
  for (uint32_t seed = 0; seed < 300; seed++) {
    g_autoptr(Arena) arena = arena_new();
    Machine *machine = random_machine(arena, seed);
    Term formula = random_machine_formula(arena, machine, PHASE_STEP, seed);
    FairGoal goal = {.stay = term_and(machine->terms, formula, add_real_test(machine, seed)),
                     .recurring = random_fairness(arena, machine, seed)};
    Oracle oracle = oracle_new(arena, machine, goal.recurring);
    bool exists = any_place(
        &oracle, for_ever(&oracle, places_where(&oracle, (Condition){TERM_FALSE, goal.stay})));
    FairEngine *engine = fair_engine(arena, machine, s->solvers);
    fair_engine_restrict(engine, FAIR_DIAGRAMS);
    fair_decide(engine, &goal, 1);
    assert_int_not_equal(goal.outcome, exists ? OUTCOME_UNREACHABLE : OUTCOME_REACHED);
    proved += goal.outcome == OUTCOME_UNREACHABLE;
  }
  assert_in_range(proved, 60, 240);
}

static const BranchFormula *random_ctl(Arena *arena, const Machine *machine, TermMaker *maker,
                                       int depth) {
  BranchFormula *formula = ARENA_NEW(arena, BranchFormula);
  static const BranchOp ops[] = {BRANCH_NOT, BRANCH_NOT, BRANCH_AND, BRANCH_OR,
                                 BRANCH_EX,  BRANCH_EG,  BRANCH_EU};
  formula->op = depth ? ops[random_below(maker, G_N_ELEMENTS(ops))] : BRANCH_ATOM;
  if (!depth) {
    Phase phase = random_below(maker, 3) ? PHASE_START : PHASE_STEP;
    Term atom = random_machine_formula(arena, machine, phase, g_rand_int(maker->random));
    formula->atom = (Condition){phase == PHASE_START ? atom : TERM_FALSE, atom};
    return formula;
  }
  formula->left = random_ctl(arena, machine, maker, depth - 1);
  if (formula->op == BRANCH_AND || formula->op == BRANCH_OR || formula->op == BRANCH_EU)
    formula->right = random_ctl(arena, machine, maker, random_below(maker, depth));
  return formula;
}

static void ctl_agrees_with_search(void **state) {
  Solving *s = *state;
  size_t held = 0, shown = 0;
  for (uint32_t seed = 0; seed < 400; seed++) {
    g_autoptr(Arena) arena = arena_new();
    Machine *machine = random_machine(arena, seed);
    TermMaker maker = term_maker(arena, machine->terms, seed);
    BranchGoal goal = {.formula = random_ctl(arena, machine, &maker, 1 + random_below(&maker, 4)),
                       .recurring = random_fairness(arena, machine, seed),
                       .after_first_step = !machine->event_driven};
    Oracle oracle = oracle_new(arena, machine, goal.recurring);
    Term first = term_not(machine->terms, machine_variable(machine, VARIABLE_STARTED)->old);
    Places judged =
        places_where(&oracle, goal.after_first_step ? (Condition){TERM_FALSE, first}
                                                    : (Condition){TERM_TRUE, TERM_FALSE});
    judged = meet(&oracle, judged, oracle.fair, true);
    bool holds =
        !any_place(&oracle, meet(&oracle, judged, satisfying(&oracle, goal.formula), false));
    branch_decide(fair_engine(arena, machine, s->solvers), &goal, 1);
    if (!goal.decided || goal.holds != holds)
      fail_msg("seed %u: decided %d, holds %d", seed, goal.decided, goal.holds);
    if (goal.trace)
      assert_null(
          replay(arena, machine, goal.trace, (ReplayClaim){.reached = {TERM_TRUE, TERM_TRUE}}));
    held += holds;
    shown += goal.trace != NULL;
  }
  assert_in_range(held, 100, 300);
  assert_in_range(shown, 50, 400);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SOLVING_TEST(diagrams_find_the_cycles),   SOLVING_TEST(counting_finds_the_cycles),
      SOLVING_TEST(repeating_finds_the_cycles), SOLVING_TEST(a_skeleton_loses_no_cycle),
      SOLVING_TEST(ctl_agrees_with_search),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
