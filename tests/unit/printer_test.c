#include "support/test.h"

#include "emit/text/comment.h"
#include "emit/text/printer.h"

static const Language infix = {.forms = {
                                   [FORM_NOT] = {"!$1", BINDS_PREFIX},
                                   [FORM_AND] = {"$*", BINDS_LOGIC, " & "},
                                   [FORM_OR] = {"$*", BINDS_LOGIC, " | "},
                                   [FORM_IF] = {"if(#1, #2, #3)"},
                                   [FORM_LESS] = {"$1 < $2", BINDS_COMPARISON},
                                   [FORM_GREATER] = {"$1 > $2", BINDS_COMPARISON},
                                   [FORM_NEGATE] = {"-$1", BINDS_PREFIX},
                                   [FORM_ADD] = {"$1 + $2", BINDS_SUM},
                                   [FORM_SUBTRACT] = {"$1 - $2", BINDS_SUM},
                                   [FORM_MULTIPLY] = {"$1 * $2", BINDS_PRODUCT},
                                   [FORM_DIVIDE] = {"$1 / $2", BINDS_PRODUCT},
                                   [FORM_TO_REAL] = {"real(#1)"},
                               }};

static const char *no_atom(void *context G_GNUC_UNUSED, Term term G_GNUC_UNUSED) {
  return NULL;
}

static Term named(Printer *printer, const char *name, Sort sort) {
  Term leaf = term_fresh(printer->terms, terms_domain(printer->terms, sort));
  printer_name(printer, leaf, name);
  return leaf;
}

static void brackets_follow_the_bindings(void **state G_GNUC_UNUSED) {
  g_autoptr(Arena) arena = arena_new();
  Terms *terms = terms_new(arena);
  Printer *printer = printer_new(arena, terms, &infix, no_atom, NULL);
  Term a = named(printer, "a", SORT_INT), b = named(printer, "b", SORT_INT);
  Term c = named(printer, "c", SORT_INT), r = named(printer, "r", SORT_REAL);
  Term p = named(printer, "p", SORT_BOOL), difference = term_subtract(terms, a, b);
  Term above = term_less(terms, term_int(terms, -3), a);
  const struct {
    Term term;
    const char *text;
  } cases[] = {
      {term_subtract(terms, difference, c), "a - b - c"},
      {term_subtract(terms, c, difference), "c - (a - b)"},
      {term_negate(terms, difference), "-(a - b)"},
      {term_not(terms, term_and(terms, p, above)), "!(p & a > -3)"},
      {term_if(terms, p, difference, r), "if(p, real(a - b), r)"},
      {term_if(terms, p, term_int(terms, 2), term_number(terms, test_number(arena, "-1/3"))),
       "if(p, 2.0, -(1.0 / 3.0))"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_string_equal(printer_text(printer, cases[i].term), cases[i].text);
}

// Written out in full, this term would have 2 to the 100,000 parts.
static void shared_parts_keep_the_text_linear(void **state G_GNUC_UNUSED) {
  g_autoptr(Arena) arena = arena_new();
  Terms *terms = terms_new(arena);
  Printer *printer = printer_new(arena, terms, &infix, no_atom, NULL);
  Term term = named(printer, "a", SORT_INT), b = named(printer, "b", SORT_INT);
  for (int i = 0; i < 100000; i++)
    term = term_if(terms, term_less(terms, term, b), term, term_subtract(terms, b, term));
  TermList shared = printer_shared(printer, &term, 1);
  assert_in_range(shared.count, 1, 100000);
  FOR_EACH (part, shared) {
    assert_in_range(strlen(printer_text(printer, *part)), 2, 200);
    printer_name(printer, *part, "x");
  }
  assert_in_range(strlen(printer_text(printer, term)), 1, 200);
}

static void identifiers_are_plain_and_distinct(void **state G_GNUC_UNUSED) {
  g_autoptr(Arena) arena = arena_new();
  Identifiers *identifiers = identifiers_new(arena, "if\nwhile");
  const char *const cases[][2] = {
      {"if_2", "if_2"},    {"if", "if_3"}, {"if", "if_4"},
      {"Größe", "Grosse"}, {"α", "u03b1"}, {"age(mode)", "age_mode"},
      {"3.1", "x3_1"},     {"_a", "x_a"},  {"", "x"},
      {"\xff", "x_2"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_string_equal(identifier_claim(identifiers, cases[i][0]), cases[i][1]);
}

static void text_cannot_leave_a_comment(void **state G_GNUC_UNUSED) {
  g_autoptr(Arena) arena = arena_new();
  assert_string_equal(comment_text(arena, "a */ (*) \"b\"\r\n--%MAIN \\", COMMENT_LINE),
                      "a * / ( * ) 'b'  -- %MAIN |");
  assert_string_equal(comment_text(arena, "Größe", 3), "Grö...");
  assert_string_equal(comment_text(arena, "Größe", 5), "Größe");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(brackets_follow_the_bindings),
      cmocka_unit_test(shared_parts_keep_the_text_linear),
      cmocka_unit_test(identifiers_are_plain_and_distinct),
      cmocka_unit_test(text_cannot_leave_a_comment),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
