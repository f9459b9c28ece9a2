// Every proof rests on the constructors' simplifications and bounds, so random terms are built
// beside their plain values, and the two must agree.
#include "support/test.h"
#include "system/term_text.h"
#include "system/term_walk.h"

enum { ROUNDS = 800, TERMS = 150, LEAVES = 6 };

typedef struct {
  Term term;
  Num value;
} Built;

typedef struct {
  Arena *arena;
  Terms *terms;
  GRand *random;
  Num leaves[LEAVES];
  LIST(Built) formulas, numbers;
} Builder;

static int below(Builder *builder, size_t count) {
  return g_rand_int_range(builder->random, 0, (gint32)count);
}

static Num leaf_value(void *context, Term leaf) {
  const Builder *builder = context;
  return builder->leaves[term_node(builder->terms, leaf).index];
}

static void keep(Builder *builder, Term term, Num value) {
  TermNode node = term_node(builder->terms, term);
  assert_true(
      num_equal(term_evaluate(builder->arena, builder->terms, term, leaf_value, builder), value));
  assert_true(node.bounds.low == INT64_MIN || num_compare(num_int(node.bounds.low), value) <= 0);
  assert_true(node.bounds.high == INT64_MAX || num_compare(value, num_int(node.bounds.high)) <= 0);
  assert_true(node.sort == SORT_REAL || num_is_integer(value));
  if (node.sort == SORT_BOOL)
    LIST_PUSH(builder->arena, builder->formulas, {term, value});
  else if (value.denominator)
    LIST_PUSH(builder->arena, builder->numbers, {term, value});
}

static void add_leaves(Builder *builder) {
  for (int i = 0; i < LEAVES; i++) {
    int low = below(builder, 9) - 5, high = low + below(builder, 6);
    Domain domain = {i % 3, below(builder, 4) > 0, below(builder, 4) > 0, num_int(low),
                     num_int(high)};
    if (domain.sort == SORT_BOOL)
      domain = terms_domain(builder->terms, SORT_BOOL);
    int parts = domain.sort == SORT_REAL ? 4 : 1;
    int steps = below(builder, (size_t)(domain.high.numerator - domain.low.numerator) * parts + 1);
    builder->leaves[i] = num_add(builder->arena, domain.low,
                                 num_divide(builder->arena, num_int(steps), num_int(parts)));
    keep(builder, term_fresh(builder->terms, domain), builder->leaves[i]);
  }
}

static Built any_formula(Builder *builder) {
  return builder->formulas.items[below(builder, builder->formulas.count)];
}

static Built any_number(Builder *builder) {
  if (below(builder, 3))
    return builder->numbers.items[below(builder, builder->numbers.count)];
  Num value = num_divide(builder->arena, num_int(below(builder, 11) - 5),
                         num_int(below(builder, 4) ? 1 : 2));
  return (Built){term_number(builder->terms, value), value};
}

static void add_operation(Builder *builder) {
  Op op = (Op)(OP_NOT + below(builder, OP_MOD - OP_NOT + 1));
  bool logical = op < OP_IF || (op <= OP_EQUAL && below(builder, 2));
  size_t count = op == OP_NOT ? 1 : op == OP_IF ? 3 : 2;
  Term operands[3];
  Num values[3];
  for (size_t i = 0; i < count; i++) {
    Built operand = logical || (op == OP_IF && i == 0) ? any_formula(builder) : any_number(builder);
    if (op >= OP_DIV && term_sort(builder->terms, operand.term) != SORT_INT)
      return;
    operands[i] = operand.term;
    values[i] = operand.value;
  }
  keep(builder, term_apply(builder->terms, op, operands, count),
       op_value(builder->arena, op, values, count));
}

static void add_function(Builder *builder) {
  Built a = any_number(builder), b = any_number(builder);
  bool less = num_compare(a.value, b.value) < 0;
  keep(builder, term_abs(builder->terms, a.term), num_abs(builder->arena, a.value));
  keep(builder, term_min(builder->terms, a.term, b.term), less ? a.value : b.value);
  keep(builder, term_max(builder->terms, a.term, b.term), less ? b.value : a.value);
}

static void simplifying_keeps_the_value(void **state) {
  (void)state;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(Arena) arena = arena_new();
    Builder builder = {.arena = arena, .terms = terms_new(arena), .random = random};
    builder.terms->for_solvers = round % 2;
    add_leaves(&builder);
    for (int i = 0; i < TERMS; i++)
      (i % 10 ? add_operation : add_function)(&builder);
  }
}

static void terms_read_as_the_table_language(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  Machine *machine = machine_new(arena);
  Terms *terms = machine->terms;
  VariableId id = machine_add_variable(machine, "x", ROLE_INPUT, terms_domain(terms, SORT_INT));
  Term old = machine_variable(machine, id)->old, new = machine_variable(machine, id)->new;
  Term change =
      term_at_most(terms, term_abs(terms, term_subtract(terms, new, old)), term_int(terms, 10));
  assert_string_equal(term_text(arena, machine, change, STYLE_PRIME),
                      "x' - x >= -10 and x' - x <= 10");
  Term seconds = term_multiply(terms, old, term_number(terms, test_number(arena, "0.1")));
  Term late =
      term_not(terms, term_less(terms, seconds, term_number(terms, test_number(arena, "2.55"))));
  assert_string_equal(term_text(arena, machine, late, STYLE_PREV), "prev(x) >= 26");
  Term clamped = term_max(terms, term_min(terms, term_abs(terms, new), term_int(terms, 9)), old);
  assert_string_equal(term_text(arena, machine, clamped, STYLE_PREV),
                      "max(min(abs(x), 9), prev(x))");
  Term one = term_int(terms, 1), zero = term_int(terms, 0), votes = zero;
  assert_string_equal(
      term_text(arena, machine, term_min(terms, term_min(terms, new, old), one), STYLE_PREV),
      "min(x, prev(x), 1)");
  for (int i = 0; i < 3; i++)
    votes = term_add(terms, votes,
                     term_if(terms, term_equal(terms, new, term_int(terms, i)), one, zero));
  assert_string_equal(term_text(arena, machine, term_add(terms, votes, old), STYLE_PREV),
                      "count(x = 0, x = 1, x = 2) + prev(x)");
}

static void fractions_of_integers_are_finite_and_linear_for_solvers(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  Machine *machine = machine_new(arena);
  Terms *terms = machine->terms;
  terms->for_solvers = true;
  Domain few = {SORT_INT, true, true, num_int(1), num_int(9)};
  machine_add_variable(machine, "x", ROLE_INPUT, few);
  machine_add_variable(machine, "y", ROLE_INPUT, few);
  Term x = machine_variable(machine, 1)->new, y = machine_variable(machine, 2)->new;
  Term margin = term_multiply(terms, y, term_number(terms, test_number(arena, "1.1")));
  assert_string_equal(term_text(arena, machine, term_less(terms, margin, x), STYLE_PREV),
                      "11 * y < 10 * x");
  assert_false(term_has(terms, term_less(terms, term_divide(terms, x, y), x), INFINITE));
  Term real = term_fresh(terms, terms_domain(terms, SORT_REAL));
  assert_false(term_has(terms, term_multiply(terms, x, real), NONLINEAR));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(simplifying_keeps_the_value),
      cmocka_unit_test(fractions_of_integers_are_finite_and_linear_for_solvers),
      cmocka_unit_test(terms_read_as_the_table_language)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
