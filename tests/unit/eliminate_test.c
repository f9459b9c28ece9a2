#include "engine/eliminate.h"
#include "engine/eliminate/by_z3.h"
#include "support/random_terms.h"
#include "support/solving.h"

typedef Term Eliminator(Solvers *solvers, Terms *terms, Term formula, TermList leaves);

// For each value of the free leaves, the result must say whether a solver finds the others.
static void expect_projection(Solving *s, Eliminator *method, Term formula, TermList bound,
                              TermList free) {
  g_autoptr(Arena) arena = arena_new();
  Terms *terms = s->terms;
  Term result = method(s->solvers, terms, formula, bound);
  assert_int_not_equal(result, NO_TERM);
  Solver *solver = solver_new(arena, s->solvers, terms);
  solver_assert(solver, formula);
  Assignment assignment = assignment_first(arena, terms, free);
  Term *fixed = ARENA_ARRAY(arena, Term, free.count);
  do {
    for (size_t i = 0; i < free.count; i++)
      fixed[i] =
          term_equal(terms, free.items[i],
                     term_constant(terms, term_sort(terms, free.items[i]), assignment.values[i]));
    assert_int_equal(solver_check(solver, fixed, free.count),
                     assignment_satisfies(&assignment, result) ? SOLVED_YES : SOLVED_NO);
  } while (assignment_next(&assignment));
}

static TermList fresh_leaves(Solving *s, const Domain *domains, size_t count) {
  TermList leaves = {0};
  for (size_t i = 0; i < count; i++)
    LIST_PUSH(s->arena, leaves, term_fresh(s->terms, domains[i]));
  return leaves;
}

static Term random_table(TermMaker *maker, TermList inputs, TermList outputs) {
  Term table = TERM_TRUE;
  TermMaker guards = *maker;
  guards.leaves = inputs;
  for (size_t row = 0; row < 4; row++) {
    Term output = outputs.items[random_below(maker, (int)outputs.count)];
    Sort sort = term_sort(maker->terms, output);
    Op op = sort_is_number(sort) ? OP_EQUAL + random_below(maker, 3) : OP_EQUAL;
    Term sides[2];
    int side = random_below(maker, 2);
    sides[side] = output;
    sides[!side] = random_term(maker, sort, 2);
    Term demand = row ? term_apply(maker->terms, op, sides, 2) : random_term(maker, SORT_BOOL, 3);
    table = term_and(maker->terms, table,
                     term_or(maker->terms, random_term(&guards, SORT_BOOL, 2), demand));
  }
  return table;
}

static void expect_random_projections(Solving *s, Eliminator *method, const Domain *domains,
                                      size_t count, bool divisions) {
  TermList outputs = fresh_leaves(s, domains, count);
  TermList inputs = fresh_leaves(
      s, (Domain[]){terms_domain(s->terms, SORT_BOOL), range_domain(SORT_INT, -3, 3)}, 2);
  TermMaker maker = term_maker(s->arena, s->terms, 7);
  maker.divisions = divisions;
  FOR_EACH (leaf, inputs)
    LIST_PUSH(s->arena, maker.leaves, *leaf);
  FOR_EACH (leaf, outputs)
    LIST_PUSH(s->arena, maker.leaves, *leaf);
  for (size_t round = 0; round < 60; round++)
    expect_projection(s, method, random_table(&maker, inputs, outputs), outputs, inputs);
}

static void finite_outputs(void **state) {
  Solving *s = *state;
  Domain domains[] = {range_domain(SORT_INT, -20, 20), range_domain(SORT_INT, 0, 9),
                      terms_domain(s->terms, SORT_BOOL)};
  expect_random_projections(s, eliminate, domains, 3, true);
}

static void unbounded_integers(void **state) {
  Solving *s = *state;
  Domain any = terms_domain(s->terms, SORT_INT), natural = any;
  natural.has_low = true;
  expect_random_projections(s, eliminate, &any, 1, true);
  expect_random_projections(s, eliminate, (Domain[]){any, natural}, 2, false);
}

static void reals(void **state) {
  Solving *s = *state;
  Domain domains[] = {terms_domain(s->terms, SORT_REAL), range_domain(SORT_REAL, 0, 1)};
  expect_random_projections(s, eliminate, domains, 1, false);
  expect_random_projections(s, eliminate, domains + 1, 1, false);
  expect_random_projections(s, eliminate, domains, 2, false);
}

static void z3_as_the_last_resort(void **state) {
  Solving *s = *state;
  Domain domains[] = {terms_domain(s->terms, SORT_INT), terms_domain(s->terms, SORT_BOOL),
                      range_domain(SORT_REAL, 0, 1)};
  expect_random_projections(s, eliminate_by_z3, domains, 2, false);
  expect_random_projections(s, eliminate_by_z3, domains + 2, 1, false);
}

static void remainders_of_unbounded_integers(void **state) {
  Solving *s = *state;
  Terms *terms = s->terms;
  TermList both =
      fresh_leaves(s, (Domain[]){terms_domain(terms, SORT_INT), range_domain(SORT_INT, -9, 9)}, 2);
  Term y = both.items[0], x = both.items[1];
  Term parts[] = {term_equal(terms, term_mod(terms, y, term_int(terms, 5)), term_int(terms, 1)),
                  term_less(terms, x, y),
                  term_less(terms, y, term_add(terms, x, term_int(terms, 3)))};
  expect_projection(s, eliminate, term_all(terms, parts, 3), (TermList){&y, 1, 1},
                    (TermList){&x, 1, 1});
}

static void a_long_table_of_equations_stays_linear(void **state) {
  Solving *s = *state;
  Terms *terms = s->terms;
  Term x = term_fresh(terms, terms_domain(terms, SORT_INT));
  Term y = term_fresh(terms, terms_domain(terms, SORT_INT));
  TermList rows = {0};
  for (int64_t i = 0; i < 20000; i++)
    LIST_PUSH(s->arena, rows,
              term_implies(terms, term_equal(terms, x, term_int(terms, i)),
                           term_equal(terms, y, term_int(terms, 3 * i))));
  Term table = term_all_of(terms, rows);
  size_t before = terms->count;
  assert_int_not_equal(eliminate(s->solvers, terms, table, (TermList){&y, 1, 1}), NO_TERM);
  assert_in_range(terms->count, before, 2 * before);
}

// A sum of the outputs and an input, each with a small factor, is compared with a constant.
static Term random_limit(TermMaker *maker, TermList leaves) {
  Terms *terms = maker->terms;
  Term sum = term_int(terms, 0);
  FOR_EACH (leaf, leaves) {
    static const int factors[] = {0, 0, 1, 1, 1, -1, 2};
    Term factor = term_int(terms, factors[random_below(maker, G_N_ELEMENTS(factors))]);
    sum = (random_below(maker, 2) ? term_add : term_subtract)(terms, sum,
                                                              term_multiply(terms, factor, *leaf));
  }
  Term sides[2];
  int side = random_below(maker, 2);
  sides[side] = sum;
  sides[!side] = term_int(terms, random_below(maker, 7) - 3);
  return term_apply(terms, random_below(maker, 6) ? OP_LESS + random_below(maker, 2) : OP_EQUAL,
                    sides, 2);
}

static void limits_on_sums(void **state) {
  Solving *s = *state;
  Terms *terms = s->terms;
  Domain input = range_domain(SORT_INT, -3, 3), flag = terms_domain(terms, SORT_BOOL);
  const Domain kinds[] = {range_domain(SORT_INT, -2, 4), range_domain(SORT_REAL, -2, 4),
                          terms_domain(terms, SORT_INT), terms_domain(terms, SORT_REAL)};
  TermMaker maker = term_maker(s->arena, terms, 7);
  for (size_t round = 0; round < 200; round++) {
    Domain output = kinds[round % G_N_ELEMENTS(kinds)];
    TermList all = fresh_leaves(s, (Domain[]){output, output, input, flag}, 4);
    Term guards[] = {TERM_TRUE, all.items[3], term_not(terms, all.items[3])}, rows = TERM_TRUE;
    for (size_t row = 0; row < 5; row++) {
      Term demand = random_limit(&maker, (TermList){all.items, 3, 3});
      rows = term_and(terms, rows, term_implies(terms, guards[random_below(&maker, 3)], demand));
    }
    expect_projection(s, eliminate, rows, (TermList){all.items, 2, 2},
                      (TermList){all.items + 2, 2, 2});
  }
}

static void a_long_chain_of_limits_stays_linear(void **state) {
  enum { LINKS = 500 };
  Solving *s = *state;
  Terms *terms = s->terms;
  Domain any = terms_domain(terms, SORT_REAL);
  Term first = term_fresh(terms, any), last = term_fresh(terms, any), below = first;
  TermList outputs = {0}, rows = {0};
  for (size_t i = 0; i < LINKS; i++) {
    LIST_PUSH(s->arena, outputs, term_fresh(terms, any));
    LIST_PUSH(s->arena, rows, term_at_most(terms, below, LIST_LAST(outputs)));
    below = LIST_LAST(outputs);
  }
  LIST_PUSH(s->arena, rows, term_less(terms, below, last));
  assert_int_equal(eliminate(s->solvers, terms, term_all_of(terms, rows), outputs),
                   term_less(terms, first, last));
}

static void a_square_is_refused(void **state) {
  Solving *s = *state;
  Term x = term_fresh(s->terms, terms_domain(s->terms, SORT_INT));
  Term y = term_fresh(s->terms, terms_domain(s->terms, SORT_INT));
  Term square = term_equal(s->terms, term_multiply(s->terms, y, y), x);
  assert_int_equal(eliminate(s->solvers, s->terms, square, (TermList){&y, 1, 1}), NO_TERM);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SOLVING_TEST(finite_outputs),
      SOLVING_TEST(unbounded_integers),
      SOLVING_TEST(reals),
      SOLVING_TEST(z3_as_the_last_resort),
      SOLVING_TEST(remainders_of_unbounded_integers),
      SOLVING_TEST(a_long_table_of_equations_stays_linear),
      SOLVING_TEST(limits_on_sums),
      SOLVING_TEST(a_long_chain_of_limits_stays_linear),
      SOLVING_TEST(a_square_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
