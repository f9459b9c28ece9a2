#include "emit/trace/session.h"

#include "analysis/explain/phrase.h"
#include "emit/trace/table.h"
#include "run/trace_csv.h"
#include "system/term_text.h"

static const Machine *machine_of(const Session *session) {
  return session_simulator(session)->system->machine;
}

static size_t widest_name(const Machine *machine, IndexList variables) {
  size_t widest = 0;
  FOR_EACH (id, variables) {
    const char *name = machine_variable(machine, *id)->name;
    widest = MAX(widest, width_of(name));
  }
  return widest;
}

static void page_label(Page *page, Ink ink, const char *label, size_t width) {
  page_print(page, ink, "  %s", label);
  page_spaces(page, width - width_of(label) + 2);
}

// Few can tell at a glance how much 521/360 is.
static void page_value(Page *page, const Terms *terms, Sort sort, Num value) {
  const char *text = value_text(page->arena, terms, sort, value);
  page_print(page, INK_PLAIN, "%s", text);
  if (strchr(text, '/'))
    page_print(page, INK_FAINT, "  (about %.4g)", num_to_double(value));
  page_print(page, INK_PLAIN, "\n");
}

void page_state(Page *page, const Session *session, const Num *before) {
  const Simulator *simulator = session_simulator(session);
  const Machine *machine = machine_of(session);
  page_print(page, INK_BOLD, "step %" G_GINT64_FORMAT, simulator->step);
  if (simulator->system->clock.used)
    page_print(page, INK_PLAIN, ", at %s s", num_text(page->arena, simulator->time));
  IndexList all = trace_columns(page->arena, simulator->system).variables, shown = {0};
  FOR_EACH (id, all)
    if (!before || !num_equal(before[*id], simulator->state[*id]))
      LIST_PUSH(page->arena, shown, *id);
  page_print(page, INK_PLAIN, shown.count ? "\n" : ": no variable changed\n");
  size_t width = widest_name(machine, shown);
  FOR_EACH (id, shown) {
    const Variable *variable = machine_variable(machine, *id);
    Sort sort = variable->domain.sort;
    page_label(page, variable->role == ROLE_INPUT ? INK_CYAN : INK_PLAIN, variable->name, width);
    if (before)
      page_print(page, INK_FAINT, "%s -> ",
                 value_text(page->arena, machine->terms, sort, before[*id]));
    page_value(page, machine->terms, sort, simulator->state[*id]);
  }
}

void page_notices(Page *page, const Session *session) {
  NoticeList notices = session_notices(session);
  FOR_EACH (notice, notices) {
    const char *text = notice->step == session_simulator(session)->step
                           ? notice->message
                           : arena_printf(page->arena, "at step %" G_GINT64_FORMAT ", %s",
                                          notice->step, notice->message);
    page_paragraph(page, notice->kind == NOTICE_CHOICE ? INK_YELLOW : INK_RED, 2, text);
  }
}

static void page_rows(Page *page, const Machine *machine, FiredList rows, bool with_variables) {
  IndexList variables = {0};
  FOR_EACH (row, rows)
    if (row->variable != NO_VARIABLE)
      LIST_PUSH(page->arena, variables, row->variable);
  size_t width = widest_name(machine, variables);
  FOR_EACH (row, rows) {
    if (with_variables && row->variable != NO_VARIABLE)
      page_label(page, INK_BOLD, machine_variable(machine, row->variable)->name, width);
    else
      page_spaces(page, 2);
    page_print(page, INK_PLAIN, "row %s: %s", row->id, row->text);
    page_print(page, INK_FAINT, "  (%s)\n", place_text(page->arena, row->cell->place));
  }
}

void page_fired(Page *page, const Session *session) {
  FiredList rows = session_fired(session, page->arena);
  page_rows(page, machine_of(session), rows, true);
  if (rows.count == 0)
    page_print(page, INK_PLAIN, "No row fired on this step.\n");
}

void page_why(Page *page, const Session *session, VariableId variable) {
  Reason reason = session_why(session, page->arena, variable);
  page_paragraph(page, INK_PLAIN, 0, reason.summary);
  page_rows(page, machine_of(session), reason.rows, false);
  FOR_EACH (reading, reason.readings) {
    page_print(page, INK_PLAIN, "  %s ",
               variable_label(session_simulator(session)->system, reading->variable));
    if (reading->before && reading->after && !g_str_equal(reading->before, reading->after))
      page_print(page, INK_PLAIN, "went from %s to %s\n", reading->before, reading->after);
    else if (reading->after && reason.step == session_simulator(session)->step)
      page_print(page, INK_PLAIN, "is %s\n", reading->after);
    else
      page_print(page, INK_PLAIN, "was %s\n", reading->after ? reading->after : reading->before);
  }
}

void page_watches(Page *page, const Session *session) {
  const Simulator *simulator = session_simulator(session);
  size_t width = 0;
  FOR_EACH (watch, simulator->watches)
    width = MAX(width, width_of(watch->property->id));
  FOR_EACH (watch, simulator->watches) {
    page_label(page, INK_PLAIN, watch->property->id, width);
    if (!watch->watched)
      page_print(page, INK_FAINT, "not watched; `scruple check` decides it\n");
    else if (watch->violated_at == NOT_VIOLATED)
      page_print(page, INK_GREEN, "holds so far\n");
    else
      page_print(page, INK_RED, "violated at step %" G_GINT64_FORMAT "\n", watch->violated_at);
  }
  if (simulator->watches.count == 0)
    page_print(page, INK_PLAIN, "The specification has no properties.\n");
}

void page_run(Page *page, const Session *session) {
  const System *system = session_simulator(session)->system;
  TraceView view = {system, session_trace(session),
                    .focus.variables = trace_columns(page->arena, system).variables};
  page_trace(page, 2, &view);
}
