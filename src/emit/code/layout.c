// Lines, comments and string literals of C.
#include "emit/code/writer.h"

#include "emit/text/comment.h"

enum { INDENT = 4, WIDTH = 100, LONGEST_COMMENT = 2000 };

// The space to break `text` at so that its first line fits `room`, or NULL if there is none. After
// a logical operator at the shallowest depth reads best.
static const char *best_break(const char *text, size_t room, bool is_code) {
  const char *best = NULL;
  int depth = 0, best_cost = INT_MAX;
  for (const char *at = text + 1; *at && ((size_t)(at - text) <= room || !best); at++) {
    depth += (at[-1] == '(') - (at[-1] == ')');
    if (*at != ' ')
      continue;
    int cost = !is_code ? 0 : strchr("&|,", at[-1]) ? depth : 1000 + depth;
    if (cost <= best_cost || (size_t)(best - text) < room / 4) {
      best = at;
      best_cost = cost;
    }
  }
  return best;
}

static void append_wrapped(GString *out, int depth, const char *text, const char *continuation) {
  size_t indent = INDENT * (size_t)depth, room = WIDTH - indent;
  g_string_append_printf(out, "%*s", (int)indent, "");
  const char *space;
  while (strnlen(text, room + 1) > room &&
         (space = best_break(text, room, continuation[1] != '*'))) {
    g_string_append_len(out, text, space - text);
    g_string_append_printf(out, "\n%*s%s", (int)indent, "", continuation);
    text = space + 1;
    room = WIDTH - indent - strlen(continuation);
  }
  g_string_append_c(g_string_append(out, text), '\n');
}

void c_line(GString *out, int depth, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  append_wrapped(out, depth, text, g_str_has_prefix(text, "if (") ? "    " : "        ");
}

void c_comment(const CodeWriter *writer, GString *out, int depth, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const char *safe = comment_text(writer->arena, text, LONGEST_COMMENT);
  append_wrapped(out, depth, arena_printf(writer->arena, "/* %s */", safe), " * ");
}

// Octal escapes keep trigraphs, and the compiler's character set, out of it.
const char *c_string(Arena *arena, const char *text) {
  enum { LONGEST_IN_C99 = 4095 };
  g_autoptr(GString) out = g_string_new("\"");
  for (size_t i = 0; text[i] && i < LONGEST_IN_C99; i++)
    if (g_ascii_isprint(text[i]) && !strchr("\"\\?", text[i]))
      g_string_append_c(out, text[i]);
    else
      g_string_append_printf(out, "\\%03o", (unsigned char)text[i]);
  return arena_strdup(arena, g_string_append_c(out, '"')->str);
}
