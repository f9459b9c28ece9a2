// Which rows fired, and why a variable has its value.
#include "analysis/simulate/session_state.h"

#include "analysis/simulate/simulator_core.h"
#include "system/term_text.h"
#include "system/term_walk.h"

static const Inspector *inspect(const Session *session, Arena *arena, int64_t step) {
  Inspector *inspector = &session->simulator->core->inspector;
  inspector_run(inspector, arena, step ? trace_state(arena, session->trace, step - 1) : NULL,
                trace_state(arena, session->trace, step));
  return inspector;
}

FiredList session_fired(const Session *session, Arena *arena) {
  return inspector_fired(inspect(session, arena, session->simulator->step), arena, NO_VARIABLE);
}

// The latest step after `earliest`, up to `step`, that changed the variable; 0 if none did.
static int64_t latest_change(const Trace *trace, VariableId id, int64_t earliest, int64_t step) {
  while (step > earliest) {
    const TraceRow *row = &trace->rows.items[trace_row_at(trace, step)];
    int64_t before = row[-1].step;
    if (!row->period && !num_equal(row[-1].values[id], row->values[id]))
      return step;
    if (row->period) {
      // Each round changes the variable where the one before the jump did.
      int64_t first = before - row->period, like = first + (step - before - 1) % row->period + 1;
      int64_t found = latest_change(trace, id, first, like), shift = step - like;
      if (!found) {
        found = latest_change(trace, id, like, before);
        shift -= row->period;
      }
      if (found)
        return found + shift > earliest ? found + shift : 0;
    }
    step = before;
  }
  return 0;
}

// NULL for a hidden variable that is no timer.
static const char *reading_text(Arena *arena, const System *system, VariableId id, Num value) {
  const Variable *variable = machine_variable(system->machine, id);
  if (!variable->hidden)
    return value_text(arena, system->machine->terms, variable->domain.sort, value);
  const Timer *timer = system_timer(system, id);
  if (!timer)
    return NULL;
  bool full = variable->domain.has_high && num_equal(value, variable->domain.high);
  return arena_printf(arena, "%s s%s", num_text(arena, num_multiply(arena, value, timer->unit)),
                      full ? " or more" : "");
}

static void add_readings(const Session *session, Arena *arena, Reason *reason) {
  const System *system = session->simulator->system;
  Terms *terms = system->machine->terms;
  TermList roots = {0};
  FOR_EACH (row, reason->rows) {
    LIST_PUSH(arena, roots, row->condition);
    LIST_PUSH(arena, roots, row->result);
  }
  const Num *new = trace_state(arena, session->trace, reason->step);
  const Num *old = trace_state(arena, session->trace, MAX(reason->step, 1) - 1);
  Reading *readings = ARENA_ARRAY(arena, Reading, session->trace->width);
  TermList leaves = terms_leaves(arena, terms, roots.items, roots.count);
  FOR_EACH (leaf, leaves) {
    TermNode node = term_node(terms, *leaf);
    Reading *reading = &readings[node.index];
    reading->variable = node.index;
    if (node.op == OP_OLD)
      reading->before = reading_text(arena, system, node.index, old[node.index]);
    else
      reading->after = reading_text(arena, system, node.index, new[node.index]);
  }
  for (size_t i = 0; i < session->trace->width; i++)
    if (readings[i].before || readings[i].after)
      LIST_PUSH(arena, reason->readings, readings[i]);
}

static const char *cause_in_table(const Session *session, Arena *arena, const Table *table,
                                  Reason *reason) {
  VariableId id = table->variable;
  const Inspector *inspector = inspect(session, arena, reason->step);
  bool kept = table->kind == TABLE_EVENT && !inspector_fired(inspector, arena, id).count;
  if (kept && !inspector_fault(inspector, id)) {
    reason->step = latest_change(session->trace, id, 0, reason->step);
    inspector = inspect(session, arena, reason->step);
  }
  reason->rows = inspector_fired(inspector, arena, id);
  const Check *fault = inspector_fault(inspector, id);
  if (fault)
    return arena_printf(arena, "by a choice at step %" G_GINT64_FORMAT ", where %s is violated",
                        reason->step, fault->id);
  if (reason->rows.count == 0)
    return "as in the start state";
  const char *rows = rows_text(arena, reason->rows);
  if (table->kind == TABLE_EVENT)
    return arena_printf(arena, "because %s fired at step %" G_GINT64_FORMAT, rows, reason->step);
  return arena_printf(arena, "because %s hold%s", rows, reason->rows.count == 1 ? "s" : "");
}

static const char *cause_of(const Session *session, Arena *arena, VariableId id, Reason *reason) {
  const System *system = session->simulator->system;
  const Table *table = system_table(system, id);
  if (table)
    return cause_in_table(session, arena, table, reason);
  bool is_input = machine_variable(system->machine, id)->role == ROLE_INPUT;
  if (is_input)
    reason->step = latest_change(session->trace, id, 0, reason->step);
  if (reason->step == 0)
    return "as in the start state";
  if (is_input)
    return arena_printf(arena, "because it was set at step %" G_GINT64_FORMAT, reason->step);
  reason->rows = inspector_fired(inspect(session, arena, reason->step), arena, id);
  if (reason->rows.count == 0)
    return "by choice: no active row names it";
  return arena_printf(arena, "as %s allow%s", rows_text(arena, reason->rows),
                      reason->rows.count == 1 ? "s" : "");
}

Reason session_why(const Session *session, Arena *arena, VariableId id) {
  const Simulator *simulator = session->simulator;
  const Machine *machine = simulator->system->machine;
  const Variable *variable = machine_variable(machine, id);
  Reason reason = {.step = simulator->step};
  reason.summary =
      arena_printf(arena, "%s is %s %s.", variable->name,
                   value_text(arena, machine->terms, variable->domain.sort, simulator->state[id]),
                   cause_of(session, arena, id, &reason));
  add_readings(session, arena, &reason);
  return reason;
}
