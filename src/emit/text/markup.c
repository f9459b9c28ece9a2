#include "emit/text/markup.h"

// XML 1.0 has no U+FFFE and U+FFFF, and allows a control character no more as the reference that
// GLib writes than as itself. Each becomes U+FFFD.
static void append_allowed(GString *out, const char *escaped) {
  g_autofree char *valid = g_utf8_make_valid(escaped, -1);
  for (char *at = valid; (at = strstr(at, "\xEF\xBF")); at += 3)
    if (g_utf8_get_char(at) > 0xFFFD)
      at[2] = '\xBD';
  const char *rest = valid;
  for (const char *reference; (reference = strstr(rest, "&#x"));) {
    g_string_append_len(out, rest, reference - rest);
    g_string_append(out, "\uFFFD");
    rest = strchr(reference, ';') + 1;
  }
  g_string_append(out, rest);
}

void markup_append(GString *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  append_allowed(out, escaped);
}

void markup_append_text(GString *out, const char *text) {
  g_autofree char *escaped = g_markup_escape_text(text, -1);
  append_allowed(out, escaped);
}
