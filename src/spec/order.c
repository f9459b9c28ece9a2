// The order in which current values follow from each other, and the circles that spoil it.
#include "base/components.h"
#include "base/reach.h"
#include "spec/builder.h"
#include "spec/report.h"

// A variable's part of the specification's dependencies, which are sorted by reader.
typedef struct {
  size_t first_edge, end_edge;
} Vertex;

typedef struct {
  Builder *builder;
  Spec *spec;
  Vertex *vertices;
  Components components;
} Graph;

static bool is_current(const Dependency *edge) {
  return edge->read && !edge->old;
}

static bool is_inner(const Graph *graph, const Dependency *edge) {
  const uint32_t *component = graph->components.component;
  return is_current(edge) && component[edge->read->index] == component[edge->reader->index];
}

// The last edge of a shortest circle through `start`; `arrival` gets the edges before it.
static const Dependency *find_circle(const Graph *graph, const Symbol *start, GHashTable *arrival) {
  SymbolList queue = {0};
  LIST_PUSH(graph->builder->arena, queue, graph->spec->variables.items[start->index]);
  for (size_t i = 0; i < queue.count; i++) {
    const Vertex *vertex = &graph->vertices[queue.items[i]->index];
    for (size_t at = vertex->first_edge; at < vertex->end_edge; at++) {
      const Dependency *edge = &graph->spec->dependencies.items[at];
      if (is_inner(graph, edge) && edge->read == start)
        return edge;
      if (!is_inner(graph, edge) || g_hash_table_contains(arrival, edge->read))
        continue;
      g_hash_table_insert(arrival, (gpointer)edge->read, (gpointer)edge);
      LIST_PUSH(graph->builder->arena, queue, graph->spec->variables.items[edge->read->index]);
    }
  }
  return NULL;
}

// As in `@T(DUR(mode = Warm) > 5)`, the classic way to leave a mode after some time.
static bool is_inside_duration(Span name) {
  Span text = span_of_cell(name.cell);
  int depth = 0, outside = -1; // the depth around the open duration
  FOR_EACH_TOKEN (token, text) {
    if (token.span.offset >= name.offset)
      break;
    depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
    if (depth <= outside)
      outside = -1;
    if (outside < 0 && (span_is(token.span, "dur") || span_is(token.span, "duration")))
      outside = depth;
  }
  return outside >= 0;
}

static const char *circle_advice(const Spec *spec, const Dependency *edge) {
  const Symbol *reader = edge->reader;
  if (reader->kind == SYMBOL_MODE_CLASS && edge->read == reader && is_inside_duration(edge->span))
    return "write the event after(d), which is about the time spent in the old mode";
  if (reader->function->kind != FUNCTION_CONDITION)
    return "read an old value, with a name that has no prime and is in no event";
  return spec->event_driven ? "let one of them be an event table that reads an old value"
                            : "read the value of the step before, with prev";
}

static void report_circle(const Graph *graph, const Symbol *start) {
  enum { MOST_NAMED = 12 };
  g_autoptr(GHashTable) arrival = g_hash_table_new(NULL, NULL);
  LIST(const Dependency *) backwards = {0};
  for (const Dependency *edge = find_circle(graph, start, arrival); edge;
       edge = g_hash_table_lookup(arrival, edge->reader))
    LIST_PUSH(graph->builder->arena, backwards, edge);
  if (!backwards.count)
    return;
  g_autoptr(GString) text = g_string_new(start->name);
  for (size_t i = backwards.count, named = 0; i--; named++)
    if (named < MOST_NAMED || !i)
      g_string_append_printf(text, "%s needs %s",
                             named > MOST_NAMED ? ", ..., which"
                             : named            ? ", which"
                                                : "",
                             backwards.items[i]->name);
  report(graph->builder, "circle", LIST_LAST(backwards)->span,
         "new values depend on each other in a circle: %s; to break it, %s", text->str,
         circle_advice(graph->spec, LIST_LAST(backwards)));
}

// `members` is a component whose own dependencies have all been settled.
static void settle(Graph *graph, const uint32_t *members, size_t count) {
  Spec *spec = graph->spec;
  const Symbol *defined = NULL; // a circle of requirements outputs alone is solved together
  for (size_t i = 0; i < count; i++) {
    Symbol *variable = spec->variables.items[members[i]];
    variable->follows_rows = symbol_is_output(variable);
    if (variable->function) {
      defined = defined && defined->index < variable->index ? defined : variable;
      LIST_PUSH(graph->builder->arena, spec->functions, variable->function);
    }
  }
  bool circular = false;
  for (size_t i = 0; defined && i < count; i++) {
    const Vertex *vertex = &graph->vertices[members[i]];
    for (size_t at = vertex->first_edge; at < vertex->end_edge; at++) {
      Dependency *edge = &spec->dependencies.items[at];
      edge->in_circle = is_inner(graph, edge);
      circular |= edge->in_circle;
      spec->variables.items[members[i]]->follows_rows |=
          is_current(edge) && edge->read->follows_rows;
    }
  }
  if (circular)
    report_circle(graph, defined);
}

// All that is not the system's own, and reads nothing that is.
static void find_environment(Builder *builder) {
  Spec *spec = builder->spec;
  g_autoptr(Arena) scratch = arena_new();
  IndexList *readers = ARENA_ARRAY(scratch, IndexList, spec->variables.count);
  FOR_EACH (edge, spec->dependencies)
    if (edge->read)
      LIST_PUSH(scratch, readers[edge->read->index], (uint32_t)edge->reader->index);
  bool *from_system = ARENA_ARRAY(scratch, bool, spec->variables.count);
  FOR_EACH (variable, spec->variables)
    if ((*variable)->kind == SYMBOL_CONTROLLED || symbol_is_output(*variable))
      mark_reachable(readers, (uint32_t)(*variable)->index, from_system);
  FOR_EACH (variable, spec->variables)
    (*variable)->from_environment = !from_system[(*variable)->index];
}

void order_functions(Builder *builder) {
  Spec *spec = builder->spec;
  Graph graph = {.builder = builder,
                 .spec = spec,
                 .vertices = ARENA_ARRAY(builder->arena, Vertex, spec->variables.count)};
  IndexList *reads = ARENA_ARRAY(builder->arena, IndexList, spec->variables.count);
  for (size_t at = 0; at < spec->dependencies.count; at++) {
    const Dependency *edge = &spec->dependencies.items[at];
    Vertex *vertex = &graph.vertices[edge->reader->index];
    *vertex = (Vertex){vertex->end_edge ? vertex->first_edge : at, at + 1};
    if (is_current(edge))
      LIST_PUSH(builder->arena, reads[edge->reader->index], (uint32_t)edge->read->index);
  }
  graph.components = components_of(builder->arena, reads, spec->variables.count);
  const uint32_t *order = graph.components.order.items, *component = graph.components.component;
  for (size_t first = 0, end = 0; first < spec->variables.count; first = end) {
    while (end < spec->variables.count && component[order[end]] == component[order[first]])
      end++;
    settle(&graph, order + first, end - first);
  }
  find_environment(builder);
}
