#include "server/checking/fingerprint.h"
#include "support/specs.h"

// `lamp` reads `latch` and `echo`, which read each other's old values. `other` stands apart.
static const char base[] = "Constant | Value\nLimit | 5\nCycles | 3\n\n"
                           "Monitored | Type | Initial\n"
                           "level | 0..9 | 0\npush | bool | false\nspare | 0..7 | 1\n\n"
                           "Term | Type | Initial\n"
                           "latch | bool | false\necho | bool | true\n\n"
                           "Controlled | Type\nlamp | bool\nother | 0..3\n\n"
                           "Assumption | Formula\nSlow | spare' - spare <= 2\n\n"
                           "Fairness | Formula\nBusy | spare = 4\n\n"
                           "ID | Event | latch'\n"
                           "set | @T(level > Limit) WHEN echo | true\n\n"
                           "Event | echo'\n@T(push) WHEN latch | not push\n\n"
                           "Condition | lamp\nlatch | true\nelse | false\n\n"
                           "Condition | other\nspare = 0 | 2\nelse | 3\n\n"
                           "Property | Formula\n"
                           "Safe | lamp => level > 0\n"
                           "Soon | {lamp} responds to {push} within Cycles steps\n";

static bool keeps(const char *check, const char *old, const char *new) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) edited = g_string_new(base);
  assert_int_equal(g_string_replace(edited, old, new, 0), 1);
  const char *before =
      g_hash_table_lookup(fingerprint_checks(arena, test_system(arena, base)), check);
  const char *after =
      g_hash_table_lookup(fingerprint_checks(arena, test_system(arena, edited->str)), check);
  assert_non_null(before);
  assert_non_null(after);
  return g_str_equal(before, after);
}

static void is_kept_by_edits_that_cannot_matter(G_GNUC_UNUSED void **state) {
  assert_true(keeps("property:Safe", "set |", "raise |"));
  assert_true(keeps("property:Safe", "level > Limit", "level  >  5"));
  assert_true(keeps("property:Safe", "spare = 0 | 2", "spare = 1 | 1"));
  assert_true(keeps("property:Safe", "lamp | bool\nother | 0..3", "other | 0..3\nlamp | bool"));
  assert_true(keeps("property:Safe", "spare = 4", "spare = 5"));
  assert_true(keeps("coverage:other", "Limit | 5", "Limit | 6"));
}

static void follows_definitions_at_any_remove(G_GNUC_UNUSED void **state) {
  assert_false(keeps("property:Safe", "level > 0", "level > 1"));
  assert_false(keeps("property:Safe", "else | false", "else | push"));
  assert_false(keeps("property:Safe", "Limit | 5", "Limit | 6"));
  assert_false(keeps("property:Safe", "| not push", "| push"));
  assert_false(keeps("property:Safe", "echo | bool | true", "echo | bool | false"));
  assert_false(keeps("property:Safe", "level | 0..9", "level | 0..8"));
}

static void follows_what_every_run_shares(G_GNUC_UNUSED void **state) {
  assert_false(keeps("property:Safe", "<= 2", "<= 1"));
  assert_false(keeps("property:Safe", "spare | 0..7 | 1", "spare | 0..7 | 2"));
  assert_false(keeps("property:Safe", "push | bool | false", "push | bool | false\nmore | bool |"));
  assert_false(keeps("property:Safe", "Monitored", "Input"));
}

static void follows_a_temporal_claim(G_GNUC_UNUSED void **state) {
  assert_true(keeps("property:Soon", "level > 0", "level > 1"));
  assert_false(keeps("property:Soon", "responds to {push}", "responds to {push} unless {push}"));
  assert_false(keeps("property:Soon", "Cycles | 3", "Cycles | 2"));
  assert_false(keeps("property:Soon", "Limit | 5", "Limit | 6"));
  assert_false(keeps("property:Soon", "spare = 4", "spare = 5"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(is_kept_by_edits_that_cannot_matter),
      cmocka_unit_test(follows_definitions_at_any_remove),
      cmocka_unit_test(follows_what_every_run_shares),
      cmocka_unit_test(follows_a_temporal_claim),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
