// A large evaluator recomputes only what has changed. It must agree with one that has never run.
#include "run/trace.h"
#include "run/walk.h"
#include "support/specs.h"

enum { STAGES = 40, STEPS = 300 };

// `huge` passes in and out of the range of inline numbers.
static System *wide_system(Arena *arena) {
  g_autoptr(GString) tables = g_string_new("Input | Type\nscale | bool\n");
  for (int i = 0; i < STAGES; i++)
    g_string_append_printf(tables, "in%d | 0..9\n", i);
  g_string_append(tables, "\nOutput | Type | Initial\nhuge | int | 1\n");
  for (int i = 0; i < STAGES; i++)
    g_string_append_printf(tables, "sum%d | real | 0\n", i);
  g_string_append(tables, "\nCondition | huge\nscale | prev(huge) * 1000000\nelse | 1\n");
  for (int i = 0; i < STAGES; i++)
    g_string_append_printf(tables,
                           "\nCondition | sum%d\nin%d > 4 and in%d < 8 | prev(sum%d) + in%d / 3\n"
                           "else | huge mod 7 - in%d\n",
                           i, i, (i + 1) % STAGES, i, i, i);
  return test_system(arena, arena_strdup(arena, tables->str));
}

static void agrees_with_a_fresh_evaluator(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const Machine *machine = wide_system(arena)->machine;
  size_t width = machine->variables.count, huge_steps = 0;
  Num *start = ARENA_ARRAY(arena, Num, width);
  assert_true(stepper_find_start(arena, machine, start));
  Walk *walk = walk_new(arena, machine, (TermList){0});
  walk_restart(walk, start);
  for (int step = 0; step < STEPS; step++) {
    g_autoptr(Arena) scratch = arena_new();
    const Num *old = state_copy(scratch, walk->state, width);
    assert_true(walk_step(walk));
    Evaluator *fresh = evaluator_new(scratch, machine, PHASE_STEP, NULL, 0);
    assert_int_equal(evaluator_confirm(fresh, scratch, old, walk->state), NO_VARIABLE);
    huge_steps += state_outgrows(walk->state, width, 0) < width;
  }
  assert_in_range(huge_steps, 1, STEPS - 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_a_fresh_evaluator)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
