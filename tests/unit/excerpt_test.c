// A slice of a random specification has the verdicts and the shortest runs of the whole, where
// nothing ends a run. SCRUPLE_SEED is the first seed, and SCRUPLE_COUNT says how many to try.
#include "support/test.h"

#include "emit/tables/excerpt.h"
#include "support/exhaust.h"
#include "support/specs.h"

enum { USUAL_COUNT = 100 };

// By check; NULL if the machine is too large or can end a run.
static const Target *search(Arena *arena, const System *system) {
  Target *targets = ARENA_ARRAY(arena, Target, system->checks.count + 1);
  FOR_EACH (check, system->checks)
    targets[check - system->checks.items] = (Target){check->violation.on_step && !check->assumption
                                                         ? check->violation
                                                         : (Condition){TERM_FALSE, TERM_FALSE},
                                                     check->before_rows, NEVER};
  Exhaustion found = exhaust(arena, system->machine, targets, system->checks.count);
  return found.finished && found.has_start && found.conflict == NEVER && found.dead_end == NEVER
             ? targets
             : NULL;
}

// Returns how many checks were compared.
static size_t compare_slice(Arena *arena, const System *whole, const Target *truth,
                            const char *name) {
  Diagnostics diagnostics = {.arena = arena};
  g_autoptr(GString) text = g_string_new(NULL);
  Graph graph = graph_of(arena, whole->spec);
  assert_true(graph_narrow(arena, &graph, (Narrowing){.depends = {&name, 1, 1}}, &diagnostics));
  if (!excerpt_markdown(arena, whole->spec, &graph, text, &diagnostics))
    fail_msg("%s\n%s", text->str, diagnostics.list.items[0].message);
  const Spec *spec =
      spec_load_source(arena, &(Source){"slice.md", text->str, text->len}, NULL).items[0];
  assert_non_null(spec_find(spec, name));
  const System *slice = system_build(arena, spec);
  const Target *found = search(arena, slice);
  for (size_t i = 0; found && i < slice->checks.count; i++) {
    const Check *check = test_find_check(whole, slice->checks.items[i].id);
    if (check ? truth[check - whole->checks.items].steps != found[i].steps
              : found[i].steps != NEVER)
      fail_msg("%s\n%s\n%s", whole->spec->document->source->bytes, text->str,
               slice->checks.items[i].id);
  }
  return found ? slice->checks.count : 0;
}

static void slices_have_the_verdicts_of_the_whole(void **state) {
  (void)state;
  unsigned first = test_setting("SCRUPLE_SEED", 1),
           count = test_setting("SCRUPLE_COUNT", USUAL_COUNT);
  size_t compared = 0;
  for (unsigned seed = first; seed < first + count; seed++) {
    g_autoptr(Arena) arena = arena_new();
    const System *whole = test_random_system(arena, seed);
    const Target *truth = search(arena, whole);
    FOR_EACH (variable, whole->spec->variables)
      if (truth && !symbol_is_input(*variable))
        compared += compare_slice(arena, whole, truth, (*variable)->name);
  }
  assert_true(compared >= count / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(slices_have_the_verdicts_of_the_whole)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
