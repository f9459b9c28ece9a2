// What a specification records for other tools, and how files and settings join it.
#include "support/specs.h"

#define INPUTS "Input | Type | Unit\nspeed | 0..Top | km/h\nbrake | bool | \n\n"
#define TOP "Constant | Value\nTop | 200\n\n"

static const char *uses_of(Arena *arena, const Spec *spec, const char *name) {
  const char *places = "";
  FOR_EACH (use, spec->uses)
    if (!strcmp(use->name, name)) {
      assert_string_equal(span_text(arena, use->span), name);
      assert_ptr_equal(use->symbol, spec_find(spec, name));
      Place place = span_place(use->span);
      places = arena_printf(arena, "%s %u:%u%s", places, place.line, place.column,
                            use->declares ? "!" : "");
    }
  return places;
}

static void every_use_is_recorded_once_even_with_errors(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const Spec *spec =
      test_spec(arena, INPUTS "Output | Type\ny | Off, On\n\n"
                              "Definition | Formula\nf(brake) | brake or speed > 1\n\n"
                              "Condition: speed | Condition | y\n"
                              "[1, 5) | 0 < speed < t | On\n"
                              "7, 9 | f(brake) and ( | Off");
  assert_true(spec_has_errors(spec));
  assert_string_equal(uses_of(arena, spec, "speed"), " 3:3! 12:23 14:14 16:16");
  assert_string_equal(uses_of(arena, spec, "brake"), " 4:3! 17:12");
  assert_string_equal(uses_of(arena, spec, "On"), " 8:12! 16:28");
  assert_string_equal(uses_of(arena, spec, "Top"), " 3:14");
  assert_string_equal(uses_of(arena, spec, "t"), "");
  const Note *note = spec_find(spec, "speed")->notes.items;
  assert_string_equal(note->heading, "Unit");
  assert_string_equal(note->cell->text, "km/h");
}

static const char *edges_of(Arena *arena, const Spec *spec) {
  const char *edges = "";
  FOR_EACH (edge, spec->dependencies)
    edges =
        arena_printf(arena, "%s %s<%s%s%s%s", edges, edge->reader->name, edge->old ? "old." : "",
                     edge->name, edge->read ? "" : "?", edge->in_circle ? "@" : "");
  return edges;
}

static void dependencies_tell_old_from_new(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const Spec *spec =
      test_spec(arena, TOP INPUTS
                "Term | Type | Initial\np | bool | true\nq | bool | \nr | bool | \n\n"
                "Event | p'\n@T(brake) WHEN lost | q'\n\nCondition | q\nspeed and p | prev(q)\n\n"
                "ID | Precondition | Postcondition\n1 | brake | \n1.1 | q | r != prev(r)");
  assert_string_equal(
      edges_of(arena, spec),
      " p<old.brake p<brake p<old.lost? p<q@ q<speed q<p@ q<old.q r<old.r r<q r<brake");
}

static void functions_come_in_dependency_order(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) terms = g_string_new("Term | Type\nx0 | bool");
  g_autoptr(GString) tables = g_string_new("\n\nCondition | x20000\ntrue | true");
  for (int i = 1; i <= 20000; i++) {
    g_string_append_printf(terms, "\nx%d | bool", i);
    g_string_append_printf(tables, "\n\nCondition | x%d\ntrue | not x%d", i - 1, i);
  }
  const System *system = test_system(arena, g_string_append(terms, tables->str)->str);
  for (size_t i = 0; i < system->tables.count; i++)
    assert_int_equal(system->tables.items[i].variable, 20001 - i);
}

static void a_wide_postcondition_has_few_dependencies(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  enum { OUTPUTS = 1000 };
  const char *outputs = "Output | Type", *each = "true", *all = "false";
  for (int i = 0; i < OUTPUTS; i++) {
    outputs = arena_printf(arena, "%s\ny%d | bool", outputs, i);
    each = arena_printf(arena, "%s and y%d", each, i);
    all = arena_printf(arena, "%s or y%d", all, i);
  }
  const Spec *spec =
      test_spec(arena, arena_printf(arena, "%s\n\nPostcondition\n%s\n%s", outputs, each, all));
  assert_int_equal(spec->dependencies.count, 2 * (OUTPUTS - 1));
}

static void types_come_from_their_bounds(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const Spec *spec = test_spec(
      arena, "Constant | Value\nN | 10\nR | 10.0\n\n"
             "Type | Values\nSwitch | {Off, On}\nLever | Switch\nLone | Only\n\n"
             "Input | Type\na | -N..N / 2\nb | 0..R\nc | 0..N / 4\n"
             "d | 0..2 s / 10 ms\ne | Lever\nf | INTEGER\ng | Lone\nh | 0...100\n"
             "i | 0..10 / 2.0\nj | 0..2000 ms\nk | -Late..0\nl | 0..Late / 10 ms\nm | 0..2 s\n\n"
             "Constant | Value\nLate | 3000 ms");
  static const char *const types[] = {"-10..5",    "0.0..10.0", "0.0..2.5", "0..200",   "Off, On",
                                      "int",       "Only",      "0..100",   "0.0..5.0", "0.0..2.0",
                                      "-3.0..0.0", "0..300",    "0..2"};
  assert_false(spec_has_errors(spec));
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
    assert_string_equal(type_text(arena, &spec->variables.items[i]->type), types[i]);
}

static const Spec *with_setting(Arena *arena, const char *tables, const char *setting) {
  return test_spec_with(arena, tables, &(SpecOptions){.settings = {&setting, 1, 1}});
}

static void assert_refused(const Spec *spec, const char *said) {
  assert_int_equal(spec->diagnostics.error_count, 1);
  FOR_EACH (diagnostic, spec->diagnostics.list)
    if (diagnostic->severity == SEVERITY_ERROR && !strstr(diagnostic->message, said))
      fail_msg("'%s' does not say '%s'", diagnostic->message, said);
}

static void settings_override_constants_and_the_sample_time(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const char *tables = INPUTS "Constant | Value\nTop | 2 * Half\nHalf | 1.5";
  const Symbol *speed = spec_find(with_setting(arena, tables, "Half = 4"), "speed");
  assert_string_equal(type_text(arena, &speed->type), "0.0..8.0");
  speed = spec_find(with_setting(arena, tables, "Top=4"), "speed");
  assert_string_equal(type_text(arena, &speed->type), "0.0..4.0");
  assert_string_equal(
      num_text(arena, with_setting(arena, tables, "sample time=20 ms")->sample_time), "0.02");
  assert_false(spec_has_errors(with_setting(arena, INPUTS "Constant | Value\nTop | ", "Top=3")));
  assert_refused(with_setting(arena, tables, "half=1"), "did you mean 'Half'?");
  assert_refused(with_setting(arena, tables, "speed=1"), "it is an input");
  assert_refused(with_setting(arena, tables, "Half"), "NAME=VALUE");
  assert_refused(with_setting(arena, tables, "Half=true"), "a number is needed");
}

// `context` lists paths and their tables in turn. Any other path includes one more.
static const Source *read_listed(void *context, Arena *arena, const char *path, Place asked_at,
                                 Diagnostics *diagnostics) {
  (void)asked_at;
  (void)diagnostics;
  for (const char **file = context; *file; file += 2)
    if (!strcmp(*file, path))
      return test_source(arena, path, file[1]);
  return test_source(arena, path, arena_printf(arena, "Include\nx%s", path));
}

static void includes_join_once_and_end(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const char *files[] = {"parts/a.md", "Include\nb.md\n\nConstant | Value\nTop | ",
                         "parts/b.md", INPUTS,
                         "loop.md",    "Include\ntest.md",
                         "empty.md",   "",
                         NULL};
  SpecOptions options = {.read = read_listed, .context = (void *)files};
  const Spec *spec = test_spec_with(arena, TOP "Include\n[a](parts/a.md)\nparts/./b.md", &options);
  assert_false(spec_has_errors(spec));
  assert_int_equal(spec->included.count, 2);
  assert_string_equal(type_text(arena, &spec_find(spec, "speed")->type), "0..200");
  assert_refused(test_spec_with(arena, "Include\nloop.md", &options), "including itself");
  assert_refused(test_spec_with(arena, "Include\nempty.md", &options), "holds no table");
  assert_refused(test_spec_with(arena, "Include\nendless.md", &options), "more than 32 deep");
  assert_refused(test_spec(arena, "Include\nabsent.md"), "absent.md");
}

static void a_decimal_comma_counts_only_where_the_file_has_them(void **state) {
  (void)state;
  g_autoptr(Arena) arena = arena_new();
  const char *tables = "Constant | Value\nK | −2,5 s\n\nInput | Type\nx | real\n\n"
                       "Output | Type\ny | real\n\nCondition: x | y\n< 0,5 | 1,25\n%s | K";
  for (int ambiguous = 0; ambiguous < 2; ambiguous++) {
    Document document =
        *test_spec(arena, arena_printf(arena, tables, ambiguous ? "1,5" : "1, 5"))->document;
    document.decimal_comma = true;
    const Spec *spec = spec_build(arena, &document, NULL);
    assert_string_equal(num_text(arena, spec_find(spec, "K")->value), "-2.5");
    assert_string_equal(num_text(arena, spec->functions.items[0]->rules.items->value->value),
                        "1.25");
    if (ambiguous)
      assert_refused(spec, "one number or a list");
    else
      assert_false(spec_has_errors(spec));
  }
}

static void every_example_builds(void **state) {
  (void)state;
  g_autoptr(GDir) folder = g_dir_open("examples", 0, NULL);
  assert_non_null(folder);
  for (const char *name; (name = g_dir_read_name(folder));) {
    if (!g_str_has_suffix(name, ".md") || !strcmp(name, "README.md"))
      continue;
    g_autoptr(Arena) arena = arena_new();
    const Spec *spec = spec_load(arena, arena_printf(arena, "examples/%s", name), NULL).items[0];
    assert_int_equal(spec->diagnostics.error_count, 0);
    assert_true(system_build(arena, spec)->checks.count > 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_use_is_recorded_once_even_with_errors),
      cmocka_unit_test(dependencies_tell_old_from_new),
      cmocka_unit_test(functions_come_in_dependency_order),
      cmocka_unit_test(a_wide_postcondition_has_few_dependencies),
      cmocka_unit_test(types_come_from_their_bounds),
      cmocka_unit_test(settings_override_constants_and_the_sample_time),
      cmocka_unit_test(includes_join_once_and_end),
      cmocka_unit_test(a_decimal_comma_counts_only_where_the_file_has_them),
      cmocka_unit_test(every_example_builds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
