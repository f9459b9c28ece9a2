#include "emit/text/identifiers.h"

#include <string.h>

struct Identifiers {
  Arena *arena;
  GHashTable *taken; // each name, and the last suffix that was tried on it
};

Identifiers *identifiers_new(Arena *arena, const char *reserved) {
  Identifiers *identifiers = ARENA_NEW(arena, Identifiers);
  *identifiers = (Identifiers){arena, arena_table(arena, g_str_hash, g_str_equal)};
  char **words = arena_own(arena, g_strsplit_set(reserved, " \n", -1), (GDestroyNotify)g_strfreev);
  for (char **word = words; *word; word++)
    g_hash_table_insert(identifiers->taken, *word, GUINT_TO_POINTER(1));
  return identifiers;
}

// An accented letter loses its accent, and a letter of another script becomes its code point.
static void append_foreign(GString *out, const char *character) {
  g_autofree char *alone = g_utf8_substring(character, 0, 1);
  g_autofree char *ascii = g_str_to_ascii(alone, "C");
  size_t letters = 0;
  while (g_ascii_isalnum(ascii[letters]))
    letters++;
  if (letters && !ascii[letters])
    g_string_append(out, ascii);
  else
    g_string_append_printf(out, "u%04x", g_utf8_get_char(character));
}

char *identifier_spelling(Arena *arena, const char *wanted) {
  // Spin's lexer has the shortest buffer of all the tools: 512 bytes.
  const size_t longest = 120;
  g_autofree char *valid = g_utf8_make_valid(wanted, -1);
  g_autoptr(GString) out = g_string_new("");
  bool gap = false;
  for (const char *at = valid; *at && out->len < longest; at = g_utf8_next_char(at)) {
    if (*at != '_' && !g_unichar_isalnum(g_utf8_get_char(at))) {
      gap = out->len > 0;
      continue;
    }
    if (gap)
      g_string_append_c(out, '_');
    gap = false;
    if (*at == '_' || g_ascii_isalnum(*at))
      g_string_append_c(out, *at);
    else
      append_foreign(out, at);
  }
  return arena_printf(arena, "%s%s", g_ascii_isalpha(out->str[0]) ? "" : "x", out->str);
}

const char *identifier_claim(Identifiers *identifiers, const char *wanted) {
  char *stem = identifier_spelling(identifiers->arena, wanted);
  char *name = stem;
  unsigned suffix = MAX(1, GPOINTER_TO_UINT(g_hash_table_lookup(identifiers->taken, stem)));
  while (g_hash_table_contains(identifiers->taken, name))
    name = arena_printf(identifiers->arena, "%s_%u", stem, ++suffix);
  g_hash_table_insert(identifiers->taken, name, GUINT_TO_POINTER(1));
  g_hash_table_insert(identifiers->taken, stem, GUINT_TO_POINTER(suffix));
  return name;
}
