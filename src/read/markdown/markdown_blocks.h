// Which lines of a Markdown file are text, and which are headings, code or HTML.
#pragma once

#include "read/reader.h"

typedef enum {
  BLOCK_OTHER, // a blank line, a rule, a link's definition
  BLOCK_TEXT,  // where a table may stand
  BLOCK_HEADING,
  BLOCK_QUOTED,   // a fenced example or a comment, which has no effect
  BLOCK_INDENTED, // the rest hide a table, most likely by accident
  BLOCK_HTML,
  BLOCK_UNCLOSED,
} BlockKind;

typedef struct {
  Line line;
  BlockKind kind;
  bool opens_block;
  uint32_t quote_depth;
  uint32_t margin; // on a line that opens a block, the bytes before the block's text
} MarkdownLine;

typedef LIST(MarkdownLine) MarkdownLines;

// Empty after an error.
MarkdownLines markdown_lines(Reader *reader, Arena *arena);
