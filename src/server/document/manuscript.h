// A file as the page shows it: a list of blocks, each a table or a stretch of prose.
#pragma once

#include <jansson.h>

#include "base/diagnostic.h"
#include "read/grid.h"

typedef struct {
  // Markdown only: its bytes, without the blank lines around it or its last line's ending.
  size_t start, end;
  // NULL for prose. A table of which the reader left something out counts as prose, so that
  // editing it cannot lose that part.
  const Grid *grid;
} Block;

typedef struct {
  const Source *source;
  const Document *document;
  const char *newline;
  LIST(Block) blocks;
} Manuscript;

// `name` chooses among a file's several specifications, and may be NULL where it has one. NULL,
// after an error, if there is nothing to show.
Manuscript *manuscript_read(Arena *arena, const Source *source, const char *name,
                            Diagnostics *diagnostics);

static inline bool manuscript_is_editable(const Manuscript *manuscript) {
  return manuscript->document->format == FORMAT_MARKDOWN;
}

// An array of {"cells": rows} and {"text", "prose"}.
json_t *encode_blocks(const Manuscript *manuscript);
// The page's number for a row of a grid. The page keeps the blank rows that the reader drops.
size_t shown_row(const Document *document, const Grid *grid, size_t row);
