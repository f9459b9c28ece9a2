// Box splitting and the removal of outputs, against all the values of a few small leaves.
#include "support/solving.h"

#include "engine/eliminate.h"
#include "support/random_terms.h"
#include "system/guards/partition.h"

enum { SEEDS = 150, GUARDS = 12 };

static TermMaker maker_for(const Solving *solving, uint32_t seed) {
  Terms *terms = terms_new(solving->arena);
  TermMaker maker = term_maker(solving->arena, terms, seed);
  NameList names = {(const char *[]){"Red", "Amber", "Green"}, 3, 3};
  Domain domains[] = {range_domain(SORT_INT, -1, 9), range_domain(SORT_INT, 0, 3),
                      terms_domain(terms, SORT_BOOL),
                      terms_domain(terms, terms_add_enumeration(terms, "Colour", names))};
  for (size_t i = 0; i < G_N_ELEMENTS(domains); i++)
    LIST_PUSH(solving->arena, maker.leaves, term_fresh(terms, domains[i]));
  return maker;
}

static Term random_bound(TermMaker *maker) {
  Term leaf = maker->leaves.items[random_below(maker, 2)];
  Term limit = term_int(maker->terms, random_below(maker, 10));
  Term test = (random_below(maker, 2) ? term_less : term_equal)(maker->terms, leaf, limit);
  return random_below(maker, 3) ? test : term_not(maker->terms, test);
}

static void check_partition(TermMaker *maker, Arena *arena, TermList guards, const Term *results) {
  Partition partition = partition_guards(arena, maker->terms, guards, results, true);
  assert_true(partition.done);
  bool listed[GUARDS][GUARDS] = {0};
  FOR_EACH (pair, partition.pairs)
    listed[pair->first][pair->second] = true;
  Assignment point = assignment_first(arena, maker->terms, maker->leaves);
  do {
    IndexList holding = {0};
    for (uint32_t i = 0; i < guards.count; i++) {
      if (!assignment_satisfies(&point, guards.items[i]))
        continue;
      FOR_EACH (earlier, holding)
        assert_true(listed[*earlier][i] || results[*earlier] == results[i]);
      LIST_PUSH(arena, holding, i);
    }
    assert_int_equal(assignment_satisfies(&point, partition.gap), !holding.count);
  } while (assignment_next(&point));
}

static void the_gap_is_exact_and_no_overlap_is_missed(void **state) {
  const Solving *solving = *state;
  for (uint32_t seed = 0; seed < SEEDS; seed++) {
    TermMaker maker = maker_for(solving, seed);
    TermList guards = {0}, results = {0};
    for (int i = 0; i < GUARDS; i++) {
      Term bound = random_bound(&maker);
      LIST_PUSH(solving->arena, guards,
                term_and(maker.terms, bound, random_term(&maker, SORT_BOOL, i % 3)));
      LIST_PUSH(solving->arena, results, term_int(maker.terms, i % 5));
    }
    check_partition(&maker, solving->arena, guards, results.items);
  }
}

// Where the guard holds, one of the first two leaves equals or is at most something.
static Term random_row(TermMaker *maker, Term guard) {
  Term output = maker->leaves.items[random_below(maker, 2)];
  Term value = random_term(maker, SORT_INT, 1);
  Term demand = (random_below(maker, 2) ? term_equal : term_at_most)(maker->terms, output, value);
  return term_implies(maker->terms, guard, demand);
}

static void elimination_holds_where_some_outputs_satisfy_the_rows(void **state) {
  const Solving *solving = *state;
  Arena *arena = solving->arena;
  for (uint32_t seed = 0; seed < SEEDS; seed++) {
    TermMaker maker = maker_for(solving, seed);
    Terms *terms = maker.terms;
    Term input = term_fresh(terms, range_domain(SORT_INT, 0, GUARDS));
    TermList rows = {0}, guards = {0};
    for (int i = 0; i < (seed % 2 ? GUARDS : 2); i++) {
      Term place = term_equal(terms, input, term_int(terms, random_below(&maker, GUARDS)));
      LIST_PUSH(arena, guards, term_and(terms, place, random_term(&maker, SORT_BOOL, 0)));
      LIST_PUSH(arena, rows, random_row(&maker, LIST_LAST(guards)));
    }
    Term otherwise = term_not(terms, term_any_of(terms, guards));
    LIST_PUSH(arena, rows, random_row(&maker, otherwise));
    TermList outputs = {maker.leaves.items, 1 + seed / 2 % 2, 0};
    Term possible = eliminate(solving->solvers, terms, term_all_of(terms, rows), outputs);
    assert_int_not_equal(possible, NO_TERM);

    TermList cases = {0};
    Assignment values = assignment_first(arena, terms, outputs);
    do {
      Substitution *choice = substitution_new(arena, terms, terms);
      for (size_t i = 0; i < outputs.count; i++)
        substitution_set(choice, outputs.items[i], term_number(terms, values.values[i]));
      LIST_PUSH(arena, cases, substitute(choice, term_all_of(terms, rows)));
    } while (assignment_next(&values));
    Term differs = term_differ(terms, possible, term_any_of(terms, cases));
    assert_int_equal(solve_once(solving->solvers, terms, differs, 0), SOLVED_NO);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SOLVING_TEST(the_gap_is_exact_and_no_overlap_is_missed),
      SOLVING_TEST(elimination_holds_where_some_outputs_satisfy_the_rows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
