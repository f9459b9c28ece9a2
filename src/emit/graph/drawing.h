// Pictures in Graphviz's language, and their layout as SVG.
#pragma once

#include "base/deadline.h"
#include "base/diagnostic.h"

typedef struct {
  const char *dot;
  size_t node_count, edge_count;
} Drawing;

// A larger picture cannot be read, and its layout can take minutes.
enum { DRAWING_MOST_NODES = 2000, DRAWING_MOST_EDGES = 5000 };

// Appends one <svg> element, which can stand in a page or be a file. False, after an error, if the
// drawing is too large or its layout is not done by the deadline.
bool drawing_svg(GString *out, Drawing drawing, Deadline deadline, Diagnostics *diagnostics);

typedef LIST(Drawing) Drawings;

typedef struct {
  NameList svgs;       // of the first so many drawings
  const char *failure; // why the others have none, or NULL
} Pictures;

// Several at once, since starting Graphviz takes longer than a small layout.
Pictures drawings_svg(Arena *arena, Drawings drawings, Deadline deadline);
