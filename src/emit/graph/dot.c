#include "emit/graph/dot.h"

#define FAULT_COLOUR "\"#c62828\""

typedef struct {
  const char *class, *shape, *style, *fill;
} Look;

static Look look_of(const Symbol *variable) {
  if (!variable)
    return (Look){"undeclared", "box", "dashed", "#ffffff"};
  if (symbol_is_input(variable))
    return (Look){"input", "box", "rounded", "#e3f0fb"};
  if (variable->kind == SYMBOL_MODE_CLASS)
    return (Look){"mode-class", "hexagon", "solid", "#fdf0d5"};
  if (variable->kind == SYMBOL_TERM)
    return (Look){"term", "ellipse", "solid", "#f1f1f1"};
  return (Look){"controlled", "box", "bold", "#e3f4e4"};
}

// A DOT string that shows `text` as it is, but with its lines broken at spaces if they are long.
static void append_quoted(GString *out, const char *text) {
  enum { LINE = 32 };
  g_string_append_c(out, '"');
  size_t column = 0;
  for (const char *at = text; *at; at++, column++)
    if (*at == '\n' || (*at == ' ' && column >= LINE)) {
      g_string_append(out, "\\n");
      column = 0;
    } else if (*at == '&') {
      g_string_append(out, "&amp;");
    } else {
      if (*at == '"' || *at == '\\')
        g_string_append_c(out, '\\');
      g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : *at);
    }
  g_string_append_c(out, '"');
}

static GString *begin_drawing(const char *name, const char *direction, size_t edge_count) {
  // With many edges, most of the layout's time goes into small improvements.
  enum { MOST_POLISHED = 400 };
  GString *out = g_string_new("digraph ");
  append_quoted(out, name);
  g_string_append_printf(out, " {\n  graph [rankdir=%s, nodesep=0.3%s];\n", direction,
                         edge_count > MOST_POLISHED ? ", nslimit=2, mclimit=0.2, splines=line"
                                                    : "");
  g_string_append(out, "  node [fontname=\"Helvetica\", fontsize=11, height=0.35];\n"
                       "  edge [fontname=\"Helvetica\", fontsize=10, arrowsize=0.7];\n");
  return out;
}

static Drawing end_drawing(Arena *arena, GString *out, size_t node_count, size_t edge_count) {
  g_string_append(out, "}\n");
  return (Drawing){arena_own(arena, g_string_free(out, FALSE), g_free), node_count, edge_count};
}

static void begin_node(GString *out, const char *name) {
  g_string_append(out, "  ");
  append_quoted(out, name);
}

static void begin_edge(GString *out, const char *from, const char *to) {
  begin_node(out, from);
  g_string_append(out, " -> ");
  append_quoted(out, to);
}

static void append_variable(Arena *arena, GString *out, const GraphNode *node) {
  Look look = look_of(node->symbol);
  const char *fault = !node->symbol       ? "not declared"
                      : node->lacks_table ? "no table"
                      : node->in_circle   ? "in a circle"
                                          : NULL;
  begin_node(out, node->name);
  g_string_append_printf(out, " [class=\"%s%s%s\", shape=%s, style=\"filled,%s\", fillcolor=\"%s\"",
                         look.class, node->in_circle ? " circle" : "",
                         node->lacks_table ? " no-table" : "", look.shape, look.style, look.fill);
  if (fault) {
    g_string_append(out, ", color=" FAULT_COLOUR ", fontcolor=" FAULT_COLOUR ", label=");
    append_quoted(out, arena_printf(arena, "%s\n(%s)", node->name, fault));
  }
  g_string_append(out, "];\n");
}

Drawing draw_graph(Arena *arena, const Graph *graph) {
  GString *out = begin_drawing("dependencies", "LR", graph->edges.count);
  FOR_EACH (node, graph->nodes)
    append_variable(arena, out, node);
  FOR_EACH (edge, graph->edges) {
    const Dependency *dependency = edge->dependency;
    begin_edge(out, graph->nodes.items[edge->from].name, graph->nodes.items[edge->to].name);
    g_string_append_printf(
        out, " [class=\"%s%s%s\"%s%s];\n", dependency->old ? "old" : "new",
        dependency->in_circle ? " circle" : "", dependency->read ? "" : " undeclared",
        dependency->old ? ", style=dashed" : "",
        dependency->in_circle || !dependency->read ? ", color=" FAULT_COLOUR : "");
  }
  return end_drawing(arena, out, graph->nodes.count, graph->edges.count);
}

// No mode has parentheses in its name.
static const char *mode_node(GString *out, const ModeDiagram *diagram, uint32_t mode,
                             const char *any, bool *any_drawn) {
  if (mode != ANY_MODE)
    return diagram->modes.items[mode];
  if (!*any_drawn)
    g_string_append_printf(out, "  \"%s\" [class=\"any\", shape=box, style=\"rounded,dashed\"];\n",
                           any);
  *any_drawn = true;
  return any;
}

Drawing draw_modes(Arena *arena, const ModeDiagram *diagram) {
  GString *out = begin_drawing(diagram->mode_class->name, "TB", diagram->transitions.count);
  Look look = look_of(diagram->mode_class);
  FOR_EACH (mode, diagram->modes) {
    begin_node(out, *mode);
    g_string_append_printf(
        out, " [class=\"mode\", shape=box, style=\"filled,rounded\", fillcolor=\"%s\"];\n",
        look.fill);
  }
  if (diagram->initial) {
    g_string_append(out, "  \"(start)\" [class=\"start\", shape=point, width=0.12];\n");
    begin_edge(out, "(start)", diagram->initial);
    g_string_append(out, ";\n");
  }
  bool has_any = false, has_computed = false;
  FOR_EACH (transition, diagram->transitions) {
    const char *from = mode_node(out, diagram, transition->from, "(any mode)", &has_any);
    const char *to = mode_node(out, diagram, transition->to, "(computed)", &has_computed);
    begin_edge(out, from, to);
    g_string_append(out, " [label=");
    append_quoted(out, arena_printf(arena, " %s: %s ", transition->rule->id, transition->label));
    g_string_append(out, "];\n");
  }
  return end_drawing(arena, out, diagram->modes.count, diagram->transitions.count);
}
