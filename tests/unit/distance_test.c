// Lower bounds on the length of runs, against search of all states.
#include "engine/bdd/distance.h"
#include "support/exhaust.h"
#include "support/specs.h"
#include "system/abstraction.h"

#define NO_LIMIT deadline_after(300, NULL)

static int64_t doubled(const Machine *machine, Target target, int64_t enough) {
  g_autoptr(Arena) arena = arena_new();
  Symbolic *symbolic = symbolic_new_with_spares(arena, machine, &target.condition, 1, NO_LIMIT);
  return steps_by_doubling(doubler_new(symbolic), (Steps){0, target.before_rows}, enough);
}

static int64_t added_up(const Machine *machine, Target target, int64_t enough) {
  g_autoptr(Arena) arena = arena_new();
  size_t width = machine->variables.count;
  Symbolic *symbolic = symbolic_new(arena, machine, &target.condition, 1, NO_LIMIT);
  const bool *all = memset(ARENA_ARRAY(arena, bool, width), true, width);
  return steps_by_counting(symbolic, (Steps){0, target.before_rows}, all, enough);
}

static void doubling_is_exact_and_counting_gives_no_more(void **state) {
  (void)state;
  size_t deep = 0, counted_exactly = 0;
  for (uint32_t seed = 0; seed < test_setting("SCRUPLE_COUNT", 80); seed++) {
    g_autoptr(Arena) arena = arena_new();
    const System *system = test_random_system(arena, seed);
    LIST(Target) targets = {0};
    FOR_EACH (check, system->checks)
      if (check->violation.on_step)
        LIST_PUSH(arena, targets, {{TERM_FALSE, check->violation.on_step}, check->before_rows, 0});
    if (!exhaust(arena, system->machine, targets.items, targets.count).finished)
      continue;
    FOR_EACH (target, targets) {
      if (target->steps < 2 || !machine_is_finite(system->machine, &target->condition, 1))
        continue;
      assert_int_equal(doubled(system->machine, *target, 2 * target->steps), target->steps);
      int64_t least = added_up(system->machine, *target, 2 * target->steps);
      assert_in_range(least, 0, target->steps);
      deep += target->steps > 4;
      counted_exactly += least == target->steps;
    }
  }
  assert_true(deep > 5 && counted_exactly > 5);
}

static void counting_adds_up_the_inputs(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const System *system =
      test_system(arena, "Monitored | Type | Initial\npulse | bool | false\nx | 0..999 | 0\n\n"
                         "Assumption | Formula\nA | abs(x' - x) <= 10\n\n"
                         "Term | Type | Initial\nn | 0..9 | 0\n\n"
                         "Event | n'\n@T(pulse) | min(n + 1, 9)\n\n"
                         "Property | Formula\nP | n < 7 or x < 300\n");
  Target target = {.condition = test_find_check(system, "property:P")->violation};
  assert_int_equal(added_up(system->machine, target, 100), 13 + 30);
  assert_int_equal(added_up(system->machine, target, 20), 20);
}

static void doubling_measures_nested_counters(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const System *system = test_system(
      arena, "Input | Type\non | bool\n\n"
             "Output | Type | Initial\nminute | 0..59 | 0\nhour | 0..23 | 0\nday | 0..6 | 0\n\n"
             "Condition | minute\non | (prev(minute) + 1) mod 60\nelse | prev(minute)\n\n"
             "Condition | hour\non and minute = 0 | (prev(hour) + 1) mod 24\nelse | prev(hour)\n\n"
             "Condition | day\non and minute + hour = 0 | (prev(day) + 1) mod 7\n"
             "else | prev(day)\n\n"
             "Property | Formula\nP | not (day = 5 and hour = 17 and minute = 3)\n");
  Target target = {.condition = test_find_check(system, "property:P")->violation};
  assert_int_equal(doubled(system->machine, target, 100000), (5 * 24 + 17) * 60 + 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(doubling_is_exact_and_counting_gives_no_more),
                                     cmocka_unit_test(counting_adds_up_the_inputs),
                                     cmocka_unit_test(doubling_measures_nested_counters)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
