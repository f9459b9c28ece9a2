#include "support/specs.h"

#include "support/random_spec.h"

const Source *test_source(Arena *arena, const char *path, const char *tables) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_auto(GStrv) lines = g_strsplit(tables, "\n", -1);
  for (size_t i = 0; lines[i]; i++) {
    g_string_append_printf(text, *lines[i] ? "| %s |\n" : "%s\n", lines[i]);
    if (!*lines[i] || (i && *lines[i - 1]))
      continue;
    for (const char *bar = lines[i]; bar; bar = strchr(bar + 1, '|'))
      g_string_append(text, "| - ");
    g_string_append(text, "|\n");
  }
  Source source = {path, arena_strdup(arena, text->str), text->len};
  return arena_copy(arena, &source, sizeof source);
}

Spec *test_spec_with(Arena *arena, const char *tables, const SpecOptions *options) {
  return spec_load_source(arena, test_source(arena, "test.md", tables), options).items[0];
}

Spec *test_spec(Arena *arena, const char *tables) {
  return test_spec_with(arena, tables, NULL);
}

System *test_system(Arena *arena, const char *tables) {
  const Spec *spec = test_spec(arena, tables);
  FOR_EACH (diagnostic, spec->diagnostics.list)
    if (diagnostic->severity == SEVERITY_ERROR)
      fail_msg("%s: %s", place_text(arena, diagnostic->place), diagnostic->message);
  return system_build(arena, spec);
}

const Check *test_find_check(const System *system, const char *id) {
  FOR_EACH (check, system->checks)
    if (!strcmp(check->id, id))
      return check;
  return NULL;
}

Spec *test_markdown_spec(Arena *arena, const char *markdown) {
  Source source = {"random.md", markdown, strlen(markdown)};
  return spec_load_source(arena, arena_copy(arena, &source, sizeof source), NULL).items[0];
}

System *test_random_system(Arena *arena, uint32_t seed) {
  return system_build(arena, test_markdown_spec(arena, random_spec(arena, seed)));
}
