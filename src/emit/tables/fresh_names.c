#include "emit/tables/fresh_names.h"

struct FreshNames {
  Arena *arena;
  const Spec *spec;
  GHashTable *statements; // their IDs
  GHashTable *numbers;    // the last that each stem got
};

FreshNames *fresh_names_new(Arena *arena, const Spec *spec) {
  FreshNames *names = ARENA_NEW(arena, FreshNames);
  *names = (FreshNames){arena, spec, arena_table(arena, g_str_hash, g_str_equal),
                        arena_table(arena, g_str_hash, g_str_equal)};
  const StatementList lists[] = {spec->assumptions, spec->fairness, spec->properties};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    FOR_EACH (statement, lists[i])
      g_hash_table_add(names->statements, (gpointer)statement->id);
  return names;
}

bool name_is_fresh(const FreshNames *names, const char *name) {
  return !spec_find(names->spec, name) && !g_hash_table_contains(names->statements, name);
}

const char *fresh_name(FreshNames *names, const char *stem) {
  size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(names->numbers, stem));
  const char *name = NULL;
  while (!name || !name_is_fresh(names, name))
    name = arena_printf(names->arena, "%s_%zu", stem, ++number);
  g_hash_table_insert(names->numbers, (gpointer)stem, GSIZE_TO_POINTER(number));
  return name;
}
