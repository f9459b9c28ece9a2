#include "base/words.h"

bool same_word(const char *text, const char *word) {
  return g_ascii_strcasecmp(text, word) == 0;
}

bool is_one_of(const char *text, const char *const *words) {
  while (*words && !same_word(text, *words))
    words++;
  return *words;
}

size_t name_position(NameList names, const char *name) {
  for (size_t i = 0; i < names.count; i++)
    if (!strcmp(names.items[i], name))
      return i;
  return NO_POSITION;
}

const char *and_list(Arena *arena, NameList items) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t i = 0; i < items.count; i++) {
    if (i > 0)
      g_string_append(text, i + 1 < items.count ? ", " : " and ");
    g_string_append(text, items.items[i]);
  }
  return arena_strdup(arena, text->str);
}

const char *joined(Arena *arena, NameList items, const char *separator) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t i = 0; i < items.count; i++)
    g_string_append(g_string_append(text, i ? separator : ""), items.items[i]);
  return arena_strdup(arena, text->str);
}

const char *counted(Arena *arena, int64_t count, const char *noun) {
  return arena_printf(arena, "%" G_GINT64_FORMAT " %s%s", count, noun, plural((size_t)count));
}
