// A draft read as a specification, with the way back from its cells to those of the page.
#pragma once

#include "server/document/draft.h"
#include "spec/spec.h"

typedef struct {
  Arena *arena;
  const Draft *draft;
  Spec *spec;
  GHashTable *rows; // the excerpt of a cell's place to the first cell that has it
} DraftSpec;

DraftSpec draft_spec_load(Arena *arena, const Draft *draft, const SpecOptions *options);

// NULL for no cell, or one of another file.
const Grid *grid_holding(const DraftSpec *loaded, const Cell *cell);

// Each gives {"block", "row", "column"}, or NULL for what is missing or in another file. The
// "offset" and "length" of a part of a cell are in UTF-16 units, as the page counts.
json_t *locate_grid(const DraftSpec *loaded, const Layout *layout);
json_t *locate_cell(const DraftSpec *loaded, const Cell *cell);
json_t *locate_span(const DraftSpec *loaded, Span span);

json_t *encode_diagnostics(const DraftSpec *loaded, const Diagnostics *diagnostics);
