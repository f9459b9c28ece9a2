#include "read/markdown/markdown_blocks.h"

#include <cmark-gfm.h>

#include "read/limits.h"

// cmark takes 5 kB for each row of a table, and more than linear time on some inline markup. Only
// the blocks are wanted of it, so it is shown a line's opening, or all of one that may end a block.
static void append_outline(GString *outline, const Line *line) {
  size_t size = (size_t)(line->end - line->start);
  size_t margin = strspn(line->start, " \t>-+*_=#.)0123456789");
  const char *text = line->start + margin;
  g_string_append_len(outline, line->start, (gssize)margin);
  bool is_markup = strchr("<`~", *text) || memmem(line->start, size, "-->", 3) ||
                   memmem(line->start, size, "</", 2) || memmem(line->start, size, "?>", 2) ||
                   memmem(line->start, size, "]]>", 3);
  if (is_markup) {
    bool opens_tag = *text == '<';
    for (const char *at = text; at < line->end; at++) {
      bool is_inner_tag = *at == '<' && at > text && at[1] != '/';
      bool is_bracket = *at == '[' && !(opens_tag && at < text + strlen("<![CDATA["));
      g_string_append_c(outline, is_inner_tag || is_bracket || strchr("*_", *at) ? 'x' : *at);
    }
  } else if (text < line->end) {
    g_string_append_c(outline, 'x');
  }
  g_string_append_c(outline, '\n');
}

static bool is_fenced(cmark_node *node) {
  int length = 0, offset = 0;
  char character = 0;
  return cmark_node_get_fenced(node, &length, &offset, &character);
}

static BlockKind kind_of(cmark_node *node, bool reaches_end) {
  switch (cmark_node_get_type(node)) {
  case CMARK_NODE_PARAGRAPH:
    return BLOCK_TEXT;
  case CMARK_NODE_HEADING:
    return BLOCK_HEADING;
  case CMARK_NODE_CODE_BLOCK:
    if (!is_fenced(node))
      return BLOCK_INDENTED;
    return reaches_end ? BLOCK_UNCLOSED : BLOCK_QUOTED;
  case CMARK_NODE_HTML_BLOCK:
    if (reaches_end)
      return BLOCK_UNCLOSED;
    const char *html = cmark_node_get_literal(node);
    html += strspn(html, " ");
    return g_str_has_prefix(html, "<!--") || g_str_has_prefix(html, "<pre") ? BLOCK_QUOTED
                                                                            : BLOCK_HTML;
  default:
    return BLOCK_OTHER;
  }
}

// cmark's own end line is one short for a comment.
static size_t last_line_of(cmark_node *node) {
  size_t first = (size_t)cmark_node_get_start_line(node);
  if (cmark_node_get_type(node) != CMARK_NODE_HTML_BLOCK)
    return MAX(first, (size_t)cmark_node_get_end_line(node));
  size_t count = 0;
  for (const char *at = cmark_node_get_literal(node); *at; at++)
    count += *at == '\n';
  return first + MAX(count, 1) - 1;
}

static void mark_block(MarkdownLines lines, cmark_node *node, uint32_t quote_depth) {
  size_t first = (size_t)cmark_node_get_start_line(node), last = last_line_of(node);
  BlockKind kind = kind_of(node, last > lines.count + 1);
  if (kind == BLOCK_OTHER || !lines.count || first > lines.count)
    return;
  for (size_t i = first - 1; i < MIN(last, lines.count); i++) {
    lines.items[i].kind = kind;
    lines.items[i].quote_depth = quote_depth;
  }
  lines.items[first - 1].opens_block = true;
  lines.items[first - 1].margin = (uint32_t)cmark_node_get_start_column(node) - 1;
}

static void mark_blocks(MarkdownLines lines, const GString *outline) {
  cmark_node *document = cmark_parse_document(outline->str, outline->len, CMARK_OPT_DEFAULT);
  cmark_iter *walk = cmark_iter_new(document);
  uint32_t quote_depth = 0;
  for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
    cmark_node *node = cmark_iter_get_node(walk);
    if (cmark_node_get_type(node) == CMARK_NODE_BLOCK_QUOTE)
      quote_depth = event == CMARK_EVENT_ENTER ? quote_depth + 1 : quote_depth - 1;
    else if (event == CMARK_EVENT_ENTER)
      mark_block(lines, node, quote_depth);
  }
  cmark_iter_free(walk);
  cmark_node_free(document);
}

// Each level takes a marker, or two columns of indent before one.
static bool is_too_deep(const Line *line) {
  size_t markers = 0, indent = 0;
  for (const char *at = line->start; at < line->end && strchr(" \t>-+*.)0123456789", *at); at++) {
    markers += *at == '>' || (strchr("-+*.)", *at) && g_ascii_isspace(at[1]));
    indent += markers ? 0 : *at == '\t' ? 4 : 1;
  }
  return markers && markers + indent / 2 > LIMIT_MARKDOWN_DEPTH;
}

MarkdownLines markdown_lines(Reader *reader, Arena *arena) {
  MarkdownLines lines = {0};
  g_autoptr(GString) outline = g_string_new(NULL);
  for (Line line = {0}; line_next(reader->source, &line);) {
    Place place = line_place(reader->source, &line, line.start, line.start);
    if (is_too_deep(&line)) {
      diagnose_error(reader->diagnostics, "limit", place,
                     "quotes and lists are nested more than %d deep, which is the limit",
                     LIMIT_MARKDOWN_DEPTH);
      return (MarkdownLines){0};
    }
    if (line.number > LIMIT_LINES) {
      diagnose_error(reader->diagnostics, "limit", place,
                     "the file has more than %d lines, which is the limit", LIMIT_LINES);
      return (MarkdownLines){0};
    }
    LIST_PUSH(arena, lines, {.line = line});
    append_outline(outline, &line);
  }
  // Only a fence or a comment that is never closed takes in this last paragraph.
  g_string_append(outline, "\nx\n");
  mark_blocks(lines, outline);
  return lines;
}
