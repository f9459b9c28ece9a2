#include "emit/text/comment.h"

// Comment brackets of C and ML, a trigraph, and the annotations of Lustre's checkers.
static bool is_marker(char first, char second) {
  static const char *const markers[] = {"/*", "*/", "(*", "*)", "??", "-%", "-/", "/-"};
  for (size_t i = 0; i < G_N_ELEMENTS(markers); i++)
    if (markers[i][0] == first && markers[i][1] == second)
      return true;
  return false;
}

const char *comment_text(Arena *arena, const char *text, size_t longest) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GString) out = g_string_new("");
  const char *at = valid;
  for (size_t count = 0; *at && count < longest; at = g_utf8_next_char(at), count++) {
    gunichar character = g_utf8_get_char(at);
    if (out->len && is_marker(out->str[out->len - 1], *at))
      g_string_append_c(out, ' ');
    if (character == '"')
      g_string_append_c(out, '\'');
    else if (character == '\\')
      g_string_append_c(out, '|');
    else
      g_string_append_unichar(out, g_unichar_isgraph(character) ? character : ' ');
  }
  return arena_strdup(arena, g_string_append(out, *at ? "..." : "")->str);
}
