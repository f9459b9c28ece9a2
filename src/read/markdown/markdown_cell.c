#include "read/markdown/markdown_cell.h"

#include <cmark-gfm.h>

#include "read/grid.h"

static size_t run_length(const char *at, const char *end, char character) {
  const char *start = at;
  while (at < end && *at == character)
    at++;
  return (size_t)(at - start);
}

// Each of these appends what the markup at `at` stands for and returns its end, or returns NULL.

static const char *take_code(GString *out, const char *at, const char *end) {
  enum { LONGEST_FENCE = 8 };
  size_t fence = run_length(at, end, '`');
  for (const char *close = at + fence; fence <= LONGEST_FENCE && close < end; close++) {
    size_t run = run_length(close, end, '`');
    if (run == fence) {
      for (at += fence; at < close; at++)
        if (at[0] != '\\' || at[1] != '|')
          g_string_append_c(out, *at);
      return close + run;
    }
    close += run;
  }
  g_string_append_len(out, at, (gssize)fence);
  return at + fence;
}

static const char *take_entity(GString *out, const char *at, const char *end) {
  const char *close = at + 1;
  while (close < end && (g_ascii_isalnum(*close) || *close == '#'))
    close++;
  if (close == end || *close != ';')
    return NULL;
  cmark_node *document = cmark_parse_document(at, (size_t)(close + 1 - at), CMARK_OPT_DEFAULT);
  cmark_node *text = cmark_node_first_child(cmark_node_first_child(document));
  g_string_append(out, cmark_node_get_literal(text));
  cmark_node_free(document);
  return close + 1;
}

static const char *take_tag(GString *out, const char *at, const char *end) {
  static const char *const breaks[] = {"<br>", "<br/>", "<br />"};
  for (size_t i = 0; i < G_N_ELEMENTS(breaks); i++)
    if (g_ascii_strncasecmp(at, breaks[i], strlen(breaks[i])) == 0) {
      g_string_append_c(out, '\n');
      return at + strlen(breaks[i]);
    }
  if (strncmp(at, "<!--", 4) != 0)
    return NULL;
  const char *close = memmem(at, (size_t)(end - at), "-->", 3);
  g_string_append_len(out, close ? " " : at, close ? 1 : end - at);
  return close ? close + 3 : end;
}

static const char *take_markup(GString *out, const char *at, const char *end) {
  if (*at == '\\' && at + 1 < end && g_ascii_ispunct(at[1])) {
    g_string_append_c(out, at[1]);
    return at + 2;
  }
  if (*at == '`')
    return take_code(out, at, end);
  if (*at == '&')
    return take_entity(out, at, end);
  return *at == '<' ? take_tag(out, at, end) : NULL;
}

// The width of the `*`, `**`, `***` or `__` that stand at both ends of the text and nowhere
// between.
static size_t emphasis_width(const char *start, const char *end) {
  size_t width = run_length(start, end, '*');
  if (run_length(start, end, '_') == 2)
    width = 2;
  if (!width || (size_t)(end - start) <= 2 * width)
    return 0;
  const char *close = memmem(start + width, (size_t)(end - start) - width, start, width);
  return close == end - width && close[-1] != '\\' ? width : 0;
}

const char *markdown_cell_text(Arena *arena, const char *start, const char *end) {
  size_t emphasis = emphasis_width(start, end);
  start += emphasis;
  end -= emphasis;
  const char *at = start;
  while (at < end && *at != '\\' && *at != '`' && *at != '&' && *at != '<')
    at++;
  if (at == end)
    return cell_text(arena, start, (size_t)(end - start));

  g_autoptr(GString) out = g_string_new_len(start, at - start);
  while (at < end) {
    const char *next = take_markup(out, at, end);
    if (!next)
      g_string_append_c(out, *at);
    at = next ? next : at + 1;
  }
  return cell_text(arena, out->str, out->len);
}
