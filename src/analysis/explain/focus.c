#include "analysis/explain/focus.h"

#include "analysis/explain/causes.h"
#include "base/index_map.h"
#include "system/term_walk.h"

enum { MOST_SHOWN = 12, MOST_READ_DIRECTLY = 40 };

typedef struct {
  Arena *arena;
  const Machine *machine;
  IndexMap *seen;      // terms
  IndexList variables; // nearest first
  bool *listed;
  TermList *rows_of; // for each output, the requirements rows that constrain it
  bool reads_old;
} Search;

static bool was_seen(void *context, Term term) {
  return index_map_has(((Search *)context)->seen, term);
}

static void list_variable(Search *search, VariableId variable) {
  if (!search->listed[variable])
    LIST_PUSH(search->arena, search->variables, variable);
  search->listed[variable] = true;
}

static void see(void *context, Term term) {
  Search *search = context;
  index_map_add(search->seen, term);
  TermNode node = term_node(search->machine->terms, term);
  if (node.op != OP_OLD && node.op != OP_NEW)
    return;
  list_variable(search, node.index);
  search->reads_old |= node.op == OP_OLD && !machine_variable(search->machine, node.index)->hidden;
}

static void search_under(Search *search, Term root) {
  if (root != NO_TERM)
    term_visit(search->machine->terms, root, was_seen, see, search);
}

// Where there is no room for all, what decided the last step comes first.
static void search_causes(Search *search, const Trace *trace, const Term *roots, size_t count) {
  TraceStep *step = last_step(search->arena, search->machine, trace);
  TermList known = {0};
  for (size_t i = 0; i < count; i++)
    if (roots[i] != NO_TERM && !term_has(search->machine->terms, roots[i], READS_FRESH))
      LIST_PUSH(search->arena, known, roots[i]);
  IndexList causes = step_causes(search->arena, step, known);
  FOR_EACH (id, causes)
    list_variable(search, *id);
}

static void search_behind(Search *search) {
  FOR_EACH (constraint, search->machine->constraints)
    FOR_EACH (output, constraint->outputs)
      LIST_PUSH(search->arena, search->rows_of[*output], constraint->on_step);
  for (size_t i = 0; i < search->variables.count; i++) {
    VariableId id = search->variables.items[i];
    search_under(search, machine_variable(search->machine, id)->next);
    FOR_EACH (row, search->rows_of[id])
      search_under(search, *row);
  }
}

// Of the variables that the user did not declare, only the clock and its timers mean anything.
static bool is_presentable(const Machine *machine, const Trace *trace, VariableId id) {
  const Variable *variable = machine_variable(machine, id);
  if (id >= trace->width || variable->observer || variable->role == ROLE_CHOICE)
    return false;
  return !variable->hidden || variable->role == ROLE_CLOCK || sort_is_number(variable->domain.sort);
}

static gint compare_variables(gconstpointer a, gconstpointer b, gpointer machine) {
  VariableId first = *(const VariableId *)a, second = *(const VariableId *)b;
  bool first_inner = !role_is_environment(machine_variable(machine, first)->role);
  bool second_inner = !role_is_environment(machine_variable(machine, second)->role);
  return first_inner != second_inner ? first_inner - second_inner : (int)first - (int)second;
}

static void put_inputs_first(const Machine *machine, IndexList variables) {
  g_qsort_with_data(variables.items, (gint)variables.count, sizeof(VariableId), compare_variables,
                    (gpointer)machine);
}

static bool is_event(const Machine *machine, const Trace *trace, VariableId id) {
  return machine_variable(machine, id)->moves != NO_TERM && is_presentable(machine, trace, id) &&
         trace_changes(trace, id);
}

Focus focus_on(Arena *arena, const Machine *machine, const Trace *trace, const Term *roots,
               size_t count) {
  g_autoptr(Arena) scratch = arena_new();
  size_t width = machine->variables.count;
  Search search = {.arena = scratch,
                   .machine = machine,
                   .seen = index_map_new(scratch),
                   .listed = ARENA_ARRAY(scratch, bool, width),
                   .rows_of = ARENA_ARRAY(scratch, TermList, width)};
  for (size_t i = 0; i < count; i++)
    search_under(&search, roots[i]);
  size_t direct = search.variables.count <= MOST_READ_DIRECTLY ? search.variables.count : 0;
  if (trace_steps(trace))
    search_causes(&search, trace, roots, count);
  size_t causes = search.variables.count;
  search_behind(&search);
  // With few in all, those that never change are shown too. They are what explains a short run.
  size_t presentable = 0;
  FOR_EACH (id, search.variables)
    presentable += is_presentable(machine, trace, *id);
  if (presentable <= MOST_SHOWN)
    direct = search.variables.count;
  // Otherwise a step on which only another input moves would look like no step at all.
  for (VariableId id = 0; machine->event_driven && id < width; id++)
    if (machine_variable(machine, id)->moves != NO_TERM)
      list_variable(&search, id);

  Focus focus = {.skip_start = !machine->event_driven && !search.reads_old && trace_steps(trace)};
  for (size_t i = 0; i < search.variables.count; i++) {
    VariableId id = search.variables.items[i];
    if (!is_presentable(machine, trace, id))
      continue;
    // The reader can look up an Initial, but not the first value of an input that has none.
    const Variable *variable = machine_variable(machine, id);
    bool unforeseen = i < causes && variable->role == ROLE_INPUT && !variable->start;
    if (i >= direct && !unforeseen && !trace_changes(trace, id))
      continue;
    size_t most = is_event(machine, trace, id) ? MOST_READ_DIRECTLY : MOST_SHOWN;
    if (i < direct || focus.variables.count < most)
      LIST_PUSH(arena, focus.variables, id);
    else
      focus.left_out++;
  }
  put_inputs_first(machine, focus.variables);
  return focus;
}

Focus focus_on_causes(Arena *arena, const Machine *machine, const Trace *trace, IndexList causes) {
  Focus focus = {0};
  for (VariableId id = 0; id < trace->width; id++)
    if (is_event(machine, trace, id))
      LIST_PUSH(arena, focus.variables, id);
  FOR_EACH (id, causes) {
    if (!is_presentable(machine, trace, *id) || is_event(machine, trace, *id))
      continue;
    if (focus.variables.count < MOST_SHOWN)
      LIST_PUSH(arena, focus.variables, *id);
    else
      focus.left_out++;
  }
  put_inputs_first(machine, focus.variables);
  return focus;
}
