#include "server/questions/moment.h"

#include "server/encoding.h"
#include "system/term_text.h"

enum { MOST_PLOTTED_ROWS = 300, MOST_CHOSEN_LANES = 8, MOST_NOTICES = 20 };

typedef struct {
  const DraftSpec *loaded;
  Arena *scratch;
  const System *system;
  const Simulator *simulator;
  const Trace *run;
} View;

static json_t *encode_value(const View *view, VariableId id, Num value) {
  const Machine *machine = view->system->machine;
  Sort sort = machine_variable(machine, id)->domain.sort;
  return json_string(value_text(view->scratch, machine->terms, sort, value));
}

static json_t *encode_bound(const View *view, bool present, Num bound) {
  return present ? json_string(num_text(view->scratch, bound)) : NULL;
}

static json_t *encode_type(const View *view, const Domain *domain) {
  if (domain->sort == SORT_BOOL)
    return json_pack("{s[ss]}", "choices", "false", "true");
  if (sort_is_number(domain->sort))
    return json_pack("{sb so* so*}", "whole", domain->sort == SORT_INT, "low",
                     encode_bound(view, domain->has_low, domain->low), "high",
                     encode_bound(view, domain->has_high, domain->high));
  const Enumeration *values = terms_enumeration(view->system->machine->terms, domain->sort);
  return json_pack("{so}", "choices", json_texts(values->values));
}

static json_t *encode_variables(const View *view) {
  const Simulator *now = view->simulator;
  const Num *before = now->step ? trace_state(view->scratch, view->run, now->step - 1) : now->state;
  json_t *variables = json_array();
  FOR_EACH (symbol, view->loaded->spec->variables) {
    VariableId id = system_find_variable(view->system, (*symbol)->name);
    json_t *variable = json_pack(
        "{ss ss sb so sb}", "name", (*symbol)->name, "kind", symbol_kind_name((*symbol)->kind),
        "input", symbol_is_input(*symbol), "value", encode_value(view, id, now->state[id]),
        "changed", !num_equal(before[id], now->state[id]));
    const Domain *domain = &machine_variable(view->system->machine, id)->domain;
    json_object_update_new(variable, encode_type(view, domain));
    json_array_append_new(variables, variable);
  }
  return variables;
}

static json_t *encode_fired(const View *view, const Session *session) {
  json_t *spots = json_array();
  FiredList rows = session_fired(session, view->scratch);
  FOR_EACH (row, rows)
    json_array_append_new(spots, locate_cell(view->loaded, row->cell));
  return spots;
}

static json_t *encode_watches(const View *view) {
  json_t *watches = json_array();
  FOR_EACH (watch, view->simulator->watches) {
    bool violated = watch->violated_at != NOT_VIOLATED;
    json_array_append_new(watches,
                          json_pack("{ss sb so* so*}", "name", watch->property->id, "watched",
                                    watch->watched, "violatedAt",
                                    violated ? json_integer(watch->violated_at) : NULL, "at",
                                    locate_cell(view->loaded, watch->property->cell)));
  }
  return watches;
}

// The latest ones.
static json_t *encode_notices(const View *view, NoticeList notices) {
  json_t *array = json_array();
  for (size_t i = notices.count - MIN(notices.count, MOST_NOTICES); i < notices.count; i++) {
    const Notice *notice = &notices.items[i];
    json_array_append_new(array,
                          json_pack("{ss sI so so*}", "severity",
                                    notice->kind == NOTICE_CHOICE ? "note" : "error", "step",
                                    (json_int_t)notice->step, "message", json_text(notice->message),
                                    "at", locate_cell(view->loaded, notice->cell)));
  }
  return array;
}

// All variables of a small specification; of a large one, the first that change.
static IndexList choose_lanes(const View *view) {
  const SymbolList *variables = &view->loaded->spec->variables;
  IndexList lanes = {0};
  FOR_EACH (symbol, *variables) {
    VariableId id = system_find_variable(view->system, (*symbol)->name);
    if (lanes.count < MOST_CHOSEN_LANES &&
        (variables->count <= MOST_CHOSEN_LANES || trace_changes(view->run, id)))
      LIST_PUSH(view->scratch, lanes, id);
  }
  return lanes;
}

static IndexList named_lanes(const View *view, const json_t *names) {
  IndexList lanes = {0};
  for (size_t i = 0; i < json_array_size(names); i++) {
    const char *name = json_string_value(json_array_get(names, i));
    VariableId id = name ? system_find_variable(view->system, name) : NO_VARIABLE;
    if (id < view->run->width)
      LIST_PUSH(view->scratch, lanes, id);
  }
  return lanes;
}

static json_t *encode_plot(const View *view, IndexList lanes) {
  const TraceRow *rows = view->run->rows.items;
  size_t count = view->run->rows.count, current = 0;
  while (current + 1 < count && rows[current].step < view->simulator->step)
    current++;
  size_t end = MIN(count, MAX(current + MOST_PLOTTED_ROWS / 2, MOST_PLOTTED_ROWS));
  size_t first = end - MIN(end, MOST_PLOTTED_ROWS);
  json_t *steps = json_array(), *encoded = json_array();
  for (size_t i = first; i < end; i++)
    json_array_append_new(steps, json_integer(rows[i].step));
  FOR_EACH (id, lanes) {
    json_t *values = json_array();
    for (size_t i = first; i < end; i++)
      json_array_append_new(values, encode_value(view, *id, rows[i].values[*id]));
    const char *name = machine_variable(view->system->machine, *id)->name;
    json_array_append_new(encoded, json_pack("{ss so}", "name", name, "values", values));
  }
  return json_pack("{so so}", "steps", steps, "lanes", encoded);
}

json_t *encode_moment(const DraftSpec *loaded, Arena *scratch, const Steering *steering,
                      const json_t *plotted) {
  const System *system = steering->system;
  const Simulator *now = session_simulator(steering->session);
  const Trace *run = steering->future ? steering->future : session_trace(steering->session);
  const View view = {loaded, scratch, system, now, run};
  IndexList lanes = json_is_array(plotted) ? named_lanes(&view, plotted) : choose_lanes(&view);
  return json_pack("{sI sI ss* sb so so so so so}", "step", (json_int_t)now->step, "last",
                   (json_int_t)trace_steps(run), "time",
                   system->clock.used ? num_text(scratch, now->time) : NULL, "sampled",
                   !system->machine->event_driven, "variables", encode_variables(&view), "fired",
                   encode_fired(&view, steering->session), "watches", encode_watches(&view),
                   "notices", encode_notices(&view, steering->notices), "plot",
                   encode_plot(&view, lanes));
}
