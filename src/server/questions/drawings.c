#include "server/questions/drawings.h"

#include "emit/graph/dot.h"
#include "emit/tables/excerpt.h"
#include "server/encoding.h"

// Other questions wait for a layout.
enum { MOST_LAYOUT_SECONDS = 10 };

static json_t *lay_out(Drawing drawing, Diagnostics *diagnostics) {
  g_autoptr(GString) svg = g_string_new(NULL);
  if (!drawing_svg(svg, drawing, deadline_after(MOST_LAYOUT_SECONDS, NULL), diagnostics))
    return refusal_for(diagnostics);
  return json_pack("{so}", "svg", json_text(svg->str));
}

static bool find_graph(const Inquiry *inquiry, const json_t *question, Graph *graph,
                       Diagnostics *diagnostics) {
  const char *name = text_member(question, "around");
  NameList names = {&name, .count = *name ? 1 : 0};
  bool affects = json_is_true(json_object_get(question, "affects"));
  *graph = graph_of(diagnostics->arena, inquiry->loaded.spec);
  return graph_narrow(diagnostics->arena, graph,
                      affects ? (Narrowing){.affects = names} : (Narrowing){.depends = names},
                      diagnostics);
}

json_t *answer_graph(Inquiry *inquiry, Arena *scratch, const json_t *question) {
  Diagnostics diagnostics = {.arena = scratch};
  Graph graph;
  return find_graph(inquiry, question, &graph, &diagnostics)
             ? lay_out(draw_graph(scratch, &graph), &diagnostics)
             : refusal_for(&diagnostics);
}

json_t *answer_modes(Inquiry *inquiry, Arena *scratch, const json_t *question) {
  Diagnostics diagnostics = {.arena = scratch};
  ModeDiagram diagram;
  const char *name = text_member(question, "around");
  return mode_diagram_of(scratch, inquiry->loaded.spec, name, &diagram, &diagnostics)
             ? lay_out(draw_modes(scratch, &diagram), &diagnostics)
             : refusal_for(&diagnostics);
}

json_t *answer_slice(Inquiry *inquiry, Arena *scratch, const json_t *question) {
  Diagnostics diagnostics = {.arena = scratch};
  g_autoptr(GString) out = g_string_new(NULL);
  Graph graph;
  if (!find_graph(inquiry, question, &graph, &diagnostics) ||
      !excerpt_markdown(scratch, inquiry->loaded.spec, &graph, out, &diagnostics))
    return refusal_for(&diagnostics);
  return json_pack("{ss}", "markdown", out->str);
}
