#include "emit/html/figures.h"

#include "emit/graph/dot.h"
#include "emit/text/markup.h"

enum { MOST_NODES_ON_A_PAGE = 80, MOST_MODE_DIAGRAMS = 20, SECONDS_FOR_ALL = 10 };

static void append_figure(GString *out, Drawing drawing, const char *caption, Deadline deadline) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) svg = g_string_new(NULL);
  bool drawn = drawing.node_count <= MOST_NODES_ON_A_PAGE &&
               drawing_svg(svg, drawing, deadline, &(Diagnostics){.arena = arena});
  g_string_append_printf(out, "<figure>%s", drawn ? svg->str : "");
  markup_append(out, "<figcaption>%s%s</figcaption></figure>\n", caption,
                drawn ? ""
                      : " It is too large for this page; `scruple graph` draws it, or a part.");
}

void html_figures(GString *out, const Spec *spec) {
  g_autoptr(Arena) arena = arena_new();
  Deadline deadline = deadline_after(SECONDS_FOR_ALL, NULL);
  Graph graph = graph_of(arena, spec);
  append_figure(out, draw_graph(arena, &graph),
                "What each variable depends on. A dashed arrow carries the old value.", deadline);
  size_t count = 0;
  FOR_EACH (symbol, spec->variables) {
    const char *name = (*symbol)->name;
    ModeDiagram diagram;
    if ((*symbol)->kind == SYMBOL_MODE_CLASS && count++ < MOST_MODE_DIAGRAMS &&
        mode_diagram_of(arena, spec, name, &diagram, &(Diagnostics){.arena = arena}))
      append_figure(out, draw_modes(arena, &diagram), arena_printf(arena, "The modes of %s.", name),
                    deadline);
  }
  if (count > MOST_MODE_DIAGRAMS)
    markup_append(out, "<p>Mode classes not drawn: %zu.</p>\n", count - MOST_MODE_DIAGRAMS);
}
