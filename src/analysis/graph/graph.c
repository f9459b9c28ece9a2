#include "analysis/graph/graph.h"

#include "base/reach.h"
#include "base/spelling.h"

static uint32_t undeclared_node(Arena *arena, Graph *graph, GHashTable *known, const char *name,
                                Span span) {
  uint32_t *node = g_hash_table_lookup(known, name);
  if (!node) {
    node = arena_copy(arena, &(uint32_t){(uint32_t)graph->nodes.count}, sizeof *node);
    g_hash_table_insert(known, (gpointer)name, node);
    LIST_PUSH(arena, graph->nodes, {.name = name, .span = span});
  }
  return *node;
}

Graph graph_of(Arena *arena, const Spec *spec) {
  Graph graph = {0};
  g_autoptr(GHashTable) undeclared = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (variable, spec->variables)
    LIST_PUSH(arena, graph.nodes,
              {(*variable)->name, *variable, (*variable)->declared,
               .lacks_table = symbol_is_output(*variable) && !spec->has_requirements});
  FOR_EACH (use, spec->uses)
    if (!use->symbol && !spec_find(spec, use->name))
      undeclared_node(arena, &graph, undeclared, use->name, use->span);
  FOR_EACH (dependency, spec->dependencies) {
    uint32_t from = dependency->read ? (uint32_t)dependency->read->index
                                     : undeclared_node(arena, &graph, undeclared, dependency->name,
                                                       dependency->span);
    LIST_PUSH(arena, graph.edges, {from, (uint32_t)dependency->reader->index, dependency});
    graph.nodes.items[dependency->reader->index].in_circle |= dependency->in_circle;
  }
  return graph;
}

static void report_missing(const Graph *graph, const char *name, Diagnostics *diagnostics) {
  Speller speller = speller_start(name);
  FOR_EACH (node, graph->nodes)
    speller_offer(&speller, node->name);
  diagnose_error(diagnostics, "unknown-name", (Place){0}, "there is no variable '%s'%s", name,
                 speller.nearest
                     ? arena_printf(diagnostics->arena, "; did you mean '%s'?", speller.nearest)
                     : "");
}

// NULL after an error.
static const bool *reach_from(Arena *arena, const Graph *graph, NameList names, bool forward,
                              Diagnostics *diagnostics) {
  IndexList *next = ARENA_ARRAY(arena, IndexList, graph->nodes.count + 1);
  FOR_EACH (edge, graph->edges)
    LIST_PUSH(arena, next[forward ? edge->from : edge->to], forward ? edge->to : edge->from);
  bool *reached = ARENA_ARRAY(arena, bool, graph->nodes.count + 1);
  FOR_EACH (name, names) {
    uint32_t node = 0;
    while (node < graph->nodes.count && strcmp(graph->nodes.items[node].name, *name) != 0)
      node++;
    if (node == graph->nodes.count) {
      report_missing(graph, *name, diagnostics);
      return NULL;
    }
    mark_reachable(next, node, reached);
  }
  return reached;
}

bool graph_narrow(Arena *arena, Graph *graph, Narrowing narrowing, Diagnostics *diagnostics) {
  if (!narrowing.depends.count && !narrowing.affects.count)
    return true;
  g_autoptr(Arena) scratch = arena_new();
  const bool *before = reach_from(scratch, graph, narrowing.depends, false, diagnostics);
  const bool *after = reach_from(scratch, graph, narrowing.affects, true, diagnostics);
  if (!before || !after)
    return false;
  Graph narrow = {0};
  uint32_t *position = ARENA_ARRAY(scratch, uint32_t, graph->nodes.count);
  for (size_t node = 0; node < graph->nodes.count; node++) {
    position[node] = (uint32_t)narrow.nodes.count;
    if (before[node] || after[node])
      LIST_PUSH(arena, narrow.nodes, graph->nodes.items[node]);
  }
  FOR_EACH (edge, graph->edges)
    if ((before[edge->from] || after[edge->from]) && (before[edge->to] || after[edge->to]))
      LIST_PUSH(arena, narrow.edges, {position[edge->from], position[edge->to], edge->dependency});
  *graph = narrow;
  return true;
}
