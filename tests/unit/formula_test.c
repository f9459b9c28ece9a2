#include "spec/syntax/formula.h"
#include "support/test.h"

static void append_tree(GString *out, const Formula *formula) {
  static const char *const names[] = {
      "",   "true", "false", "",  "",   "'", "@T", "@F", "@C", "when", "not", "and", "or",
      "=>", "<=>",  "if",    "=", "!=", "<", "<=", ">",  ">=", "in",   "sum", "-",   "*",
      "/",  "div",  "mod",   "X", "G",  "F", "U",  "W",  "R",  "A",    "E"};
  g_string_append(out, formula->name ? formula->name : names[formula->kind]);
  if (formula->kind == FORMULA_NUMBER)
    num_append(out, formula->number);
  for (size_t i = 0; i < formula->count; i++) {
    g_string_append_c(out, i ? ' ' : '[');
    append_tree(out, formula->operands[i]);
  }
  if (formula->count)
    g_string_append_c(out, ']');
}

// `expected` is the tree, or a part of the error's message after a '!'.
static void assert_read(const char *text, Dialect dialect, bool partial, const char *expected) {
  g_autoptr(Arena) arena = arena_new();
  Diagnostics diagnostics = {.arena = arena};
  Cell cell = {.text = text}, header = {.text = "x"};
  const Formula *subject = formula_parse(arena, span_of_cell(&header), dialect, &diagnostics);
  const Formula *formula =
      partial ? formula_parse_partial(arena, span_of_cell(&cell), subject, false, &diagnostics)
              : formula_parse(arena, span_of_cell(&cell), dialect, &diagnostics);
  const char *message = diagnostics.list.count ? diagnostics.list.items->message : "";
  if (g_str_has_prefix(expected, "! ")) {
    if (formula || diagnostics.error_count != 1 || !strstr(message, expected + 2))
      fail_msg("'%.60s' gave '%s', not '%s'", text, message, expected);
    return;
  }
  g_autoptr(GString) tree = g_string_new(NULL);
  if (formula)
    append_tree(tree, formula);
  assert_string_equal(message, "");
  assert_string_equal(tree->str, expected);
}

static void assert_all(const char *const (*cases)[2], size_t count, Dialect dialect, bool partial) {
  for (size_t i = 0; i < count; i++)
    assert_read(cases[i][0], dialect, partial, cases[i][1]);
}

static void operators_bind_in_order(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"a <=> b => c => d", "<=>[a =>[b =>[c d]]]"},
      {"a or b when c and d or e", "or[a when[b and[c d]] e]"},
      {"not a = b and c", "and[not[=[a b]] c]"},
      {"a <= x < b", "and[<=[a x] <[x b]]"},
      {"a - b + c * d div 2", "sum[a -[b] div[*[c d] 2]]"},
      {"-x' * 2", "*[-['[x]] 2]"},
      {"a / b / c", "/[/[a b] c]"},
      {"if a then 1 else 2 + 3", "if[a 1 sum[2 3]]"},
      {"x + 1 in (1, 2) or y not in {A}", "or[in[sum[x 1] 1 2] not[in[y A]]]"},
      {"@T(a) WHEN b and c'", "when[@T[a] and[b '[c]]]"},
      {"a = not b and c", "and[=[a not[b]] c]"},
  };
  assert_all(cases, G_N_ELEMENTS(cases), DIALECT_PLAIN, false);
}

static void all_spellings_are_read(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"a <-> b ⇔ c", "<=>[<=>[a b] c]"},
      {"a -> b ⇒ c", "=>[a =>[b c]]"},
      {"a || b | c ∨ d OR e", "or[a b c d e]"},
      {"!a && ~b & ¬c ∧ NOT d", "and[not[a] not[b] not[c] not[d]]"},
      {"a == b ~= c <> d ≠ e", "and[=[a b] !=[b c] !=[c d] !=[d e]]"},
      {"x′ ≤ 2 × y’ − 1", "<=['[x] sum[*[2 '[y]] -[1]]]"},
      {"a ≦ b · c ÷ 2 ⩾ d", "and[<=[a /[*[b c] 2]] >=[/[*[b c] 2] d]]"},
      {"Never or TRUE", "or[false true]"},
      {"10 ms + 2s + 5 MIN + 1e-3 + .5", "sum[0.01 2 300 0.001 0.5]"},
      {"давление > 圧力\u00a0+ _1", ">[давление sum[圧力 _1]]"},
      {"in in (In, mod) and count > count(min)", "and[in[in In mod] >[count count[min]]]"},
      {"G and F", "and[G F]"},
  };
  assert_all(cases, G_N_ELEMENTS(cases), DIALECT_PLAIN, false);
}

static void temporal_operators_need_their_dialect(void **state) {
  (void)state;
  static const char *const linear[][2] = {
      {"G (p => F q)", "G[=>[p F[q]]]"},
      {"[]<> x = 1 and o y", "and[G[F[=[x 1]]] X[y]]"},
      {"GF a <> b", "G[F[!=[a b]]]"},
      {"not p U q W r and s", "and[U[not[p] W[q r]] s]"},
      {"F r => G u", "=>[F[r] G[u]]"},
      {"G X > 3 U F", "U[G[>[X 3]] F]"},
      {"G (x <> y) and G <> y", "and[G[!=[x y]] G[F[y]]]"},
      {"G x not in (1, 2)", "G[not[in[x 1 2]]]"},
      {"G f(x)", "G[f[x]]"},
  };
  static const char *const branching[][2] = {
      {"AG (p => EF q)", "A[G[=>[p E[F[q]]]]]"},
      {"A[p and q U r] or E[p W AX q]", "or[A[U[and[p q] r]] E[W[p A[X[q]]]]]"},
      {"A[p]", "! expected 'U' or 'W'"},
  };
  assert_all(linear, G_N_ELEMENTS(linear), DIALECT_LTL, false);
  assert_all(branching, G_N_ELEMENTS(branching), DIALECT_CTL, false);
  assert_read("G p", DIALECT_PLAIN, false, "! found 'p'");
}

static void partial_cells_speak_of_their_subject(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"< 400", "<[x 400]"},
      {"Climb", "=[x Climb]"},
      {"Climb, Cruise", "or[=[x Climb] =[x Cruise]]"},
      {"[10, 20)", "and[>=[x 10] <[x 20]]"},
      {"(a, max(b, 2)]", "and[>[x a] <=[x max[b 2]]]"},
      {"(a + 1) * 2", "=[x *[sum[a 1] 2]]"},
      {"1..5, > 9", "or[and[>=[x 1] <=[x 5]] >[x 9]]"},
      {"> 1 and < 5", "and[>[x 1] <[x 5]]"},
      {"not Climb", "!=[x Climb]"},
      {"not in (A, B)", "not[in[x A B]]"},
      {"A or B or > 9", "or[=[x A] =[x B] >[x 9]]"},
      {"in {A, B}", "in[x A B]"},
      {"0...5", "and[>=[x 0] <=[x 5]]"},
      {"x = false", "=[x false]"},
      {"not (x and y)", "not[and[x y]]"},
      {"1 <= x < 5, 9", "or[and[<=[1 x] <[x 5]] =[x 9]]"},
      {"prev(x) and y", "=[x and[prev[x] y]]"},
      {"x + 1", "=[x sum[x 1]]"},
      {"20 - 1", "=[x sum[20 -[1]]]"},
      {"10-20", "! a dash subtracts"},
      {"-5 – 5", "! a dash subtracts"},
      {"10 to 20", "! 10..20"},
      {"*", "! holds '-'"},
      {"!= A, B", "! cannot exclude"},
      {"[1, 2", "! expected ']' or ')'"},
  };
  assert_all(cases, G_N_ELEMENTS(cases), DIALECT_PLAIN, true);
}

static void errors_name_their_cause(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"", "! the text ends here"},
      {"(a and b", "! expected ')'"},
      {"a b", "! expected an operator"},
      {"x > 2,5", "! decimal point"},
      {"x % 2", "! 'mod'"},
      {"@X(a)", "! @T, @F and @C"},
      {"x = \"On\"", "! needs no quotes"},
      {"if a then b", "! expected 'else'"},
      {"a implies b", "! '=>'"},
      {"x = “On”", "! needs no quotes"},
      {"x < 5 km", "! no unit but"},
      {"x ∈ (1, 2)", "! written x in"},
      {"x < 1 000", "! no spaces"},
      {"x =< 5", "! '<='"},
      {"x > 5 and < 9", "! its left side"},
      {"x ^ 2", "! product"},
      {"1e99999", "! exponent"},
  };
  assert_all(cases, G_N_ELEMENTS(cases), DIALECT_PLAIN, false);
}

static void nesting_is_limited_but_length_is_not(void **state) {
  (void)state;
  static const char *const links[] = {"(", "not ", "-", "a => ", "a * ", "f(", "if a then b else "};
  for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int count = 0; count < 100000; count++)
      g_string_append(text, links[i]);
    assert_read(g_string_append_c(text, 'a')->str, DIALECT_PLAIN, false, "! nested more than");
  }
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) sum = g_string_new("0");
  for (int count = 0; count < 100000; count++)
    g_string_append(sum, " + a");
  Cell cell = {.text = sum->str};
  const Formula *formula =
      formula_parse(arena, span_of_cell(&cell), DIALECT_PLAIN, &(Diagnostics){.arena = arena});
  assert_int_equal(formula->depth, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(operators_bind_in_order),
      cmocka_unit_test(all_spellings_are_read),
      cmocka_unit_test(temporal_operators_need_their_dialect),
      cmocka_unit_test(partial_cells_speak_of_their_subject),
      cmocka_unit_test(errors_name_their_cause),
      cmocka_unit_test(nesting_is_limited_but_length_is_not),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
