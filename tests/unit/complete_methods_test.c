// BDD reachability, Spacer and the abstractions, against search of all states.
#include "engine/bdd/bdd_reach.h"
#include "engine/spacer.h"
#include "engine/step_solver.h"
#include "run/replay.h"
#include "support/random_machine.h"
#include "support/solving.h"
#include "support/specs.h"
#include "system/abstraction.h"

static uint32_t shortest_run(Arena *arena, Question question) {
  StateGraph graph = state_graph(arena, question.machine);
  for (size_t i = 0; i < graph.start_count; i++)
    if (graph_start_satisfies(&graph, i, question.condition.at_start))
      return 0;
  FOR_EACH (step, graph.steps)
    if ((step->keeps_rows || question.before_rows) &&
        graph_step_satisfies(&graph, *step, question.condition.on_step))
      return graph.depths.items[step->from] + 1;
  return NOT_REACHED;
}

static void expect_invariant(Arena *arena, Solvers *solvers, Question question, Term invariant) {
  const Machine *machine = question.machine;
  Terms *terms = machine->terms;
  Term fails = term_not(terms, invariant), before = machine_before(machine, invariant);
  Solver *start = step_solver_new(arena, solvers, machine, PHASE_START);
  Term bad_start = term_or(terms, fails, question.condition.at_start);
  assert_int_equal(solver_check(start, &bad_start, 1), SOLVED_NO);
  Solver *step = step_solver_new(arena, solvers, machine, PHASE_STEP);
  assert_int_equal(solver_check(step, (Term[]){before, fails, rows_hold(machine)}, 3), SOLVED_NO);
  Term reaching[] = {before, question.condition.on_step, rows_hold(machine)};
  assert_int_equal(solver_check(step, reaching, question.before_rows ? 2 : 3), SOLVED_NO);
}

static Answer confirmed(Arena *arena, Solvers *solvers, Decider *decide, Question question) {
  Answer answer = decide(arena, solvers, question);
  assert_int_not_equal(answer.outcome, OUTCOME_UNKNOWN);
  if (answer.outcome == OUTCOME_UNREACHABLE) {
    expect_invariant(arena, solvers, question, answer.invariant);
  } else {
    assert_non_null(answer.trace);
    assert_null(replay(arena, question.machine, answer.trace,
                       (ReplayClaim){question.condition, question.before_rows, false}));
  }
  return answer;
}

static Question random_question(Arena *arena, uint32_t seed) {
  Machine *machine = random_machine(arena, seed);
  Term state = random_machine_formula(arena, machine, PHASE_START, seed);
  Term step =
      term_and(machine->terms, state, random_machine_formula(arena, machine, PHASE_STEP, ~seed));
  return (Question){machine, seed % 3 ? (Condition){TERM_FALSE, step} : (Condition){state, state},
                    seed % 5 < 2, TERM_TRUE};
}

static void expect_answers_of_search(Solving *s, Decider *decide, uint32_t seeds) {
  for (uint32_t seed = 0; seed < seeds; seed++) {
    g_autoptr(Arena) arena = arena_new();
    Question question = random_question(arena, seed);
    uint32_t shortest = shortest_run(arena, question);
    Answer answer = confirmed(arena, s->solvers, decide, question);
    assert_int_equal(answer.outcome == OUTCOME_REACHED, shortest != NOT_REACHED);
    if (answer.trace && decide == decide_by_bdd) {
      assert_int_equal(trace_steps(answer.trace), shortest);
      assert_int_equal(answer.cleared, shortest);
    }
  }
}

static void diagrams_agree_with_search(void **state) {
  expect_answers_of_search(*state, decide_by_bdd, 600);
}

static void backward_diagrams_prove_just_what_is_unreachable(void **state) {
  Solving *s = *state;
  for (uint32_t seed = 0; seed < 600; seed++) {
    g_autoptr(Arena) arena = arena_new();
    Question question = random_question(arena, seed);
    Answer answer = prove_by_bdd_backward(arena, s->solvers, question);
    bool unreachable = shortest_run(arena, question) == NOT_REACHED;
    assert_int_equal(answer.outcome, unreachable ? OUTCOME_UNREACHABLE : OUTCOME_UNKNOWN);
    if (unreachable)
      expect_invariant(arena, s->solvers, question, answer.invariant);
  }
}

static void spacer_agrees_with_search(void **state) {
  expect_answers_of_search(*state, decide_by_spacer, 40);
}

static void abstractions_keep_every_run_and_exact_ones_add_none(void **state) {
  (void)state;
  size_t exact = 0, inexact = 0;
  for (uint32_t seed = 0; seed < 600; seed++) {
    g_autoptr(Arena) arena = arena_new();
    Question question = random_question(arena, seed);
    uint32_t concrete = shortest_run(arena, question);
    for (size_t stage = 0; stage < 2; stage++) {
      const Abstraction *abstraction = (stage ? abstract_inputs : abstract_intervals)(
          arena, question.machine, &question.condition, 1);
      if (!abstraction)
        continue;
      question.machine = abstraction->machine;
      question.condition = abstraction->conditions[0];
      assert_in_range(shortest_run(arena, question), abstraction->exact ? concrete : 0, concrete);
      ++*(abstraction->exact ? &exact : &inexact);
    }
  }
  assert_true(exact > 50 && inexact > 50);
}

// The safety injection system's pressure and its mode. `leap` asks for a step from low to high.
static Machine *pressure_machine(Arena *arena, Domain domain, Condition *leap) {
  Machine *machine = machine_new(arena);
  Terms *terms = machine->terms;
  machine->event_driven = true;
  machine_add_variable(machine, "pressure", ROLE_INPUT, domain);
  machine_add_variable(machine, "band", ROLE_DEFINED, range_domain(SORT_INT, 0, 2));
  Variable *pressure = machine_variable(machine, 1), *band = machine_variable(machine, 2);
  pressure->start = band->start = term_int(terms, 0);
  pressure->moves = term_differ(terms, pressure->new, pressure->old);
  band->next = band->old;
  for (int64_t i = 0; i < 2; i++) {
    Term limit = term_int(terms, i ? 4000 : 900);
    Term was = term_less(terms, pressure->old, limit), is = term_less(terms, pressure->new, limit);
    band->next = term_if(
        terms, term_and(terms, was, term_not(terms, is)), term_int(terms, i + 1),
        term_if(terms, term_and(terms, is, term_not(terms, was)), term_int(terms, i), band->next));
  }
  Term change = term_abs(terms, term_subtract(terms, pressure->new, pressure->old));
  LIST_PUSH(arena, machine->constraints,
            (Constraint){CONSTRAINT_ASSUMPTION,
                         "slow",
                         TERM_TRUE,
                         term_at_most(terms, change, term_int(terms, 10)),
                         {0}});
  LIST_PUSH(
      arena, machine->constraints,
      (Constraint){CONSTRAINT_ONE_MOVE, "one", TERM_TRUE, machine_one_move(machine, true), {0}});
  *leap = (Condition){TERM_FALSE,
                      term_less(terms, term_add(terms, band->old, term_int(terms, 1)), band->new)};
  return machine;
}

static void a_real_input_is_proved_by_its_intervals(void **state) {
  Solving *s = *state;
  Question question = {.known = TERM_TRUE};
  question.machine =
      pressure_machine(s->arena, terms_domain(s->terms, SORT_REAL), &question.condition);
  assert_int_equal(confirmed(s->arena, s->solvers, decide_by_bdd, question).outcome,
                   OUTCOME_UNREACHABLE);
}

static void an_unreal_abstract_run_gives_way_to_the_real_one(void **state) {
  Solving *s = *state;
  Question question = {.known = TERM_TRUE};
  Machine *machine =
      pressure_machine(s->arena, range_domain(SORT_INT, 0, 5000), &question.condition);
  question.machine = machine;
  question.condition.on_step =
      term_equal(machine->terms, machine_variable(machine, 2)->new, term_int(machine->terms, 2));
  assert_int_equal(trace_steps(confirmed(s->arena, s->solvers, decide_by_bdd, question).trace),
                   400);
}

static void an_input_gives_way_to_the_variable_that_it_feeds(void **state) {
  Solving *s = *state;
  Condition leap;
  Machine *machine = pressure_machine(s->arena, range_domain(SORT_INT, 0, 5000), &leap);
  assert_null(abstract_inputs(s->arena, machine, &leap, 1));
  const Abstraction *intervals = abstract_intervals(s->arena, machine, &leap, 1);
  assert_int_equal(intervals->origins.items[1].cuts.count, 2);
  const Abstraction *inputs =
      abstract_inputs(s->arena, intervals->machine, intervals->conditions, 1);
  assert_int_equal(inputs->machine->variables.count, 2);
  Variable band = *machine_variable(inputs->machine, 1);
  assert_string_equal(band.name, "band");
  assert_int_equal(band.role, ROLE_INPUT);
  Term high = term_equal(inputs->machine->terms, band.new, term_int(inputs->machine->terms, 2));
  assert_in_range(
      shortest_run(s->arena, (Question){inputs->machine, {high, high}, false, TERM_TRUE}), 1, 2);
}

static Question question_about(Arena *arena, const char *tables, const char *formula) {
  System *system =
      test_system(arena, arena_printf(arena, "%sProperty | Formula\nP | %s\n", tables, formula));
  Condition violation = test_find_check(system, "property:P")->violation;
  return (Question){system->machine, violation, false, TERM_TRUE};
}

#define WAITING                                                                                    \
  "Input | Type\nask | bool\n\n"                                                                   \
  "Term | Type | Initial\nphase | 0..29 | 0\nwaited | int | 0\n\n"                                 \
  "Condition | phase\ntrue | (prev(phase) + 1) mod 30\n\n"                                         \
  "Condition | waited\ntrue | if ask and phase > 0 then prev(waited) + 1 else 0\n\n"

static void an_integer_with_no_range_is_tried_in_one(void **state) {
  Solving *s = *state;
  Decider *deciders[] = {decide_by_bdd, prove_by_bdd_backward};
  for (size_t i = 0; i < G_N_ELEMENTS(deciders); i++) {
    Question question = question_about(s->arena, WAITING, "waited < 30");
    assert_int_equal(confirmed(s->arena, s->solvers, deciders[i], question).outcome,
                     OUTCOME_UNREACHABLE);
  }
  Question question = question_about(s->arena, WAITING, "waited < 29");
  assert_int_equal(trace_steps(confirmed(s->arena, s->solvers, decide_by_bdd, question).trace), 29);
}

// The sum passes the trial range long before the claim fails.
static void leaving_a_trial_range_proves_nothing(void **state) {
  Solving *s = *state;
  Question question = question_about(s->arena,
                                     "Input | Type\non | bool\n\n"
                                     "Term | Type | Initial\nn | 0..99 | 0\nsum | int | 0\n\n"
                                     "Condition | n\ntrue | (prev(n) + 1) mod 100\n\n"
                                     "Condition | sum\ntrue | prev(sum) + n\n\n",
                                     "sum < 9 * n + 9");
  assert_int_equal(decide_by_bdd(s->arena, s->solvers, question).outcome, OUTCOME_UNKNOWN);
  assert_int_equal(prove_by_bdd_backward(s->arena, s->solvers, question).outcome, OUTCOME_UNKNOWN);
}

static void a_machine_with_no_start_reaches_nothing(void **state) {
  Solving *s = *state;
  Question question = random_question(s->arena, 1);
  question.machine->constraints.items[0].at_start = TERM_FALSE;
  question.condition = (Condition){TERM_TRUE, TERM_TRUE};
  Decider *deciders[] = {decide_by_bdd, decide_by_spacer};
  for (size_t i = 0; i < G_N_ELEMENTS(deciders); i++)
    assert_int_equal(confirmed(s->arena, s->solvers, deciders[i], question).outcome,
                     OUTCOME_UNREACHABLE);
}

// Spacer may answer before it notices the deadline, and is wrong about a machine with no start.
static void spacer_proves_nothing_if_there_was_no_time_to_look_for_a_start(void **state) {
  Solving *s = *state;
  System *system =
      test_system(s->arena, "Input | Type\nx | int\n\nTerm | Type | Initial\nn | int | 0\n\n"
                            "Condition | n\ntrue | prev(n) + x\n\n"
                            "Assumption | Formula\nA | x > 3\n\nProperty | Formula\nP | n != 9\n");
  Machine *machine = system->machine;
  Term x = machine_variable(machine, system_find_variable(system, "x"))->new;
  machine->constraints.items[0].at_start =
      term_equal(machine->terms, term_add(machine->terms, x, x), term_int(machine->terms, 1));
  Question question = {machine, test_find_check(system, "property:P")->violation, false, TERM_TRUE};
  solvers_set_deadline(s->solvers, deadline_after(0, NULL));
  for (int i = 0; i < 100; i++)
    assert_int_equal(decide_by_spacer(s->arena, s->solvers, question).outcome, OUTCOME_UNKNOWN);
}

static void diagrams_stop_at_the_deadline(void **state) {
  Solving *s = *state;
  Machine *machine = machine_new(s->arena);
  Term factors[2];
  for (size_t i = 0; i < 2; i++)
    factors[i] = machine_variable(machine, machine_add_variable(machine, "factor", ROLE_INPUT,
                                                                range_domain(SORT_INT, 2, 1 << 28)))
                     ->new;
  Term prime = term_equal(machine->terms, term_multiply(machine->terms, factors[0], factors[1]),
                          term_int(machine->terms, 1000000000039));
  solvers_set_deadline(s->solvers, deadline_after(0.2, NULL));
  Answer answer =
      decide_by_bdd(s->arena, s->solvers, (Question){machine, {prime, prime}, false, TERM_TRUE});
  assert_int_equal(answer.outcome, OUTCOME_UNKNOWN);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SOLVING_TEST(diagrams_stop_at_the_deadline),
      SOLVING_TEST(diagrams_agree_with_search),
      SOLVING_TEST(backward_diagrams_prove_just_what_is_unreachable),
      SOLVING_TEST(spacer_agrees_with_search),
      SOLVING_TEST(abstractions_keep_every_run_and_exact_ones_add_none),
      SOLVING_TEST(an_integer_with_no_range_is_tried_in_one),
      SOLVING_TEST(leaving_a_trial_range_proves_nothing),
      SOLVING_TEST(a_machine_with_no_start_reaches_nothing),
      SOLVING_TEST(spacer_proves_nothing_if_there_was_no_time_to_look_for_a_start),
      SOLVING_TEST(a_real_input_is_proved_by_its_intervals),
      SOLVING_TEST(an_unreal_abstract_run_gives_way_to_the_real_one),
      SOLVING_TEST(an_input_gives_way_to_the_variable_that_it_feeds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
