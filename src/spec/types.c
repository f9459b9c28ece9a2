#include "spec/types.h"

ValueSet *value_set_of(Arena *arena, GHashTable *known, NameList values) {
  enum { SHORT_LIST = 8 };
  g_autoptr(Arena) scratch = arena_new();
  const char *key = joined(scratch, values, ",");
  ValueSet *set = g_hash_table_lookup(known, key);
  if (set)
    return set;
  set = ARENA_NEW(arena, ValueSet);
  set->values = values;
  if (values.count > SHORT_LIST) {
    set->positions = arena_table(arena, g_str_hash, g_str_equal);
    FOR_EACH (value, values)
      g_hash_table_insert(set->positions, (gpointer)*value, (gpointer)value);
  }
  g_hash_table_insert(known, arena_strdup(arena, key), set);
  return set;
}

bool value_set_find(const ValueSet *set, const char *name, size_t *position) {
  if (set->positions) {
    const char **found = g_hash_table_lookup(set->positions, name);
    *position = found ? (size_t)(found - set->values.items) : 0;
    return found;
  }
  *position = name_position(set->values, name);
  return *position != NO_POSITION;
}

const char *values_in_brief(Arena *arena, const ValueSet *set) {
  enum { MOST_LISTED = 12 };
  NameList first = {set->values.items, .count = MIN(set->values.count, MOST_LISTED)};
  return arena_printf(arena, "%s%s", joined(arena, first, ", "),
                      set->values.count > MOST_LISTED ? ", ..." : "");
}

const char *typed_number_text(Arena *arena, TypeKind type, Num number) {
  return arena_printf(arena, "%s%s", num_text(arena, number),
                      type == TYPE_REAL && num_is_integer(number) ? ".0" : "");
}

const char *type_text(Arena *arena, const Type *type) {
  static const char *const names[] = {"unknown", "bool", "int", "real"};
  if (type->kind == TYPE_ENUMERATION)
    return joined(arena, type->values->values, ", ");
  if (!type->ranged)
    return names[type->kind];
  return arena_printf(arena, "%s..%s", typed_number_text(arena, type->kind, type->low),
                      typed_number_text(arena, type->kind, type->high));
}
