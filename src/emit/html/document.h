// A specification's own text and tables as HTML, with some cells marked.
#pragma once

#include "spec/spec.h"

typedef struct {
  bool at_fault; // rather than in doubt
  const char *label, *anchor;
} CellTag;

// The tags of each cell, by its place.
typedef struct {
  Arena *arena;
  GHashTable *lines;
} CellTags;

CellTags cell_tags_new(Arena *arena);
// `place` is anywhere in the cell.
void cell_tags_add(CellTags *tags, Place place, CellTag tag);

void html_document(GString *out, const Spec *spec, const CellTags *tags);
