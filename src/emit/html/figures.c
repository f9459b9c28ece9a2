#include "emit/html/figures.h"

#include "emit/graph/dot.h"
#include "emit/text/markup.h"

enum { MOST_NODES = 80, MOST_EDGES = 1000, MOST_MODE_DIAGRAMS = 20, SECONDS_FOR_ALL = 10 };

typedef struct {
  const char *caption;
  size_t drawing; // its position, or NOT_DRAWN
} Figure;

#define NOT_DRAWN SIZE_MAX

typedef struct {
  Arena *arena;
  LIST(Figure) figures;
  Drawings drawings;
} Gallery;

static void add_figure(Gallery *gallery, Drawing drawing, const char *caption) {
  bool fits = drawing.node_count <= MOST_NODES && drawing.edge_count <= MOST_EDGES;
  LIST_PUSH(gallery->arena, gallery->figures,
            {caption, fits ? gallery->drawings.count : NOT_DRAWN});
  if (fits)
    LIST_PUSH(gallery->arena, gallery->drawings, drawing);
}

// Returns the number of mode classes.
static size_t add_mode_diagrams(Gallery *gallery, const Spec *spec) {
  Arena *arena = gallery->arena;
  size_t count = 0;
  FOR_EACH (symbol, spec->variables) {
    const char *name = (*symbol)->name;
    ModeDiagram diagram;
    if ((*symbol)->kind == SYMBOL_MODE_CLASS && count++ < MOST_MODE_DIAGRAMS &&
        mode_diagram_of(arena, spec, name, &diagram, &(Diagnostics){.arena = arena}))
      add_figure(gallery, draw_modes(arena, &diagram),
                 arena_printf(arena, "The modes of %s.", name));
  }
  return count;
}

void html_figures(GString *out, const Spec *spec) {
  g_autoptr(Arena) arena = arena_new();
  Gallery gallery = {.arena = arena};
  Graph graph = graph_of(arena, spec);
  add_figure(&gallery, draw_graph(arena, &graph),
             "What each variable depends on. A dashed arrow carries the old value.");
  size_t classes = add_mode_diagrams(&gallery, spec);
  Pictures pictures = drawings_svg(arena, gallery.drawings, deadline_after(SECONDS_FOR_ALL, NULL));
  FOR_EACH (figure, gallery.figures) {
    bool drawn = figure->drawing < pictures.svgs.count;
    g_string_append_printf(out, "<figure>%s", drawn ? pictures.svgs.items[figure->drawing] : "");
    markup_append(out, "<figcaption>%s", figure->caption);
    if (!drawn)
      markup_append(out, " It is left out (%s); `scruple graph` draws it, or a part.",
                    figure->drawing == NOT_DRAWN ? "too large for this page" : pictures.failure);
    g_string_append(out, "</figcaption></figure>\n");
  }
  if (classes > MOST_MODE_DIAGRAMS)
    markup_append(out, "<p>Mode classes not drawn: %zu.</p>\n", classes - MOST_MODE_DIAGRAMS);
}
