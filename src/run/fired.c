#include "run/fired.h"

#include "base/order.h"
#include "base/words.h"
#include "run/trace.h"

static bool is_table_check(const Check *check) {
  return check->table && check->kind != CHECK_INITIAL && check->violation.on_step;
}

static Term case_result(const Case *row, Phase phase) {
  return phase == PHASE_START ? row->start_value : row->value;
}

static Evaluator *make_evaluator(Arena *arena, const System *system, Phase phase) {
  g_autoptr(Arena) scratch = arena_new();
  TermList watched = {0};
  FOR_EACH (table, system->tables)
    FOR_EACH (row, table->cases)
      if (case_result(row, phase)) {
        LIST_PUSH(scratch, watched, condition_term(row->fires, phase));
        LIST_PUSH(scratch, watched, case_result(row, phase));
      }
  FOR_EACH (row, system->requirements)
    if (phase == PHASE_STEP)
      LIST_PUSH(scratch, watched, row->active);
  FOR_EACH (check, system->checks)
    if (is_table_check(check))
      LIST_PUSH(scratch, watched, condition_term(check->violation, phase));
  return evaluator_new(arena, system->machine, phase, watched.items, watched.count);
}

void inspector_run(Inspector *inspector, Arena *arena, const Num *old, const Num *new) {
  Phase phase = inspector->phase = old ? PHASE_STEP : PHASE_START;
  if (!inspector->evaluators[phase])
    inspector->evaluators[phase] = make_evaluator(inspector->arena, inspector->system, phase);
  evaluator_run(inspector->evaluators[phase], arena, old, state_copy(arena, new, inspector->width));
}

Num inspector_value(const Inspector *inspector, Term term) {
  return evaluator_value(inspector->evaluators[inspector->phase], term);
}

static bool holds(const Inspector *inspector, Term term) {
  return !num_is_zero(inspector_value(inspector, term));
}

static void push_cases(const Inspector *inspector, Arena *arena, const Table *table,
                       FiredList *fired) {
  FOR_EACH (row, table->cases) {
    Term fires = condition_term(row->fires, inspector->phase);
    Term result = case_result(row, inspector->phase);
    if (result && holds(inspector, fires))
      LIST_PUSH(arena, *fired, {row->id, row->text, row->cell, table->variable, fires, result});
  }
}

FiredList inspector_fired(const Inspector *inspector, Arena *arena, VariableId variable) {
  FiredList fired = {0};
  FOR_EACH (table, inspector->system->tables)
    if (variable == NO_VARIABLE || table->variable == variable)
      push_cases(inspector, arena, table, &fired);
  FOR_EACH (row, inspector->system->requirements)
    if (inspector->phase == PHASE_STEP &&
        (variable == NO_VARIABLE || has_index(row->outputs, variable)) &&
        holds(inspector, row->active))
      LIST_PUSH(arena, fired,
                {row->id, row->text, row->cell, NO_VARIABLE, row->active, row->postcondition});
  return fired;
}

const Check *inspector_fault(const Inspector *inspector, VariableId variable) {
  FOR_EACH (check, inspector->system->checks)
    if (check->variable == variable && is_table_check(check) &&
        holds(inspector, condition_term(check->violation, inspector->phase)))
      return check;
  return NULL;
}

const char *rows_text(Arena *arena, FiredList rows) {
  NameList ids = {0};
  FOR_EACH (row, rows)
    LIST_PUSH(arena, ids, row->id);
  return arena_printf(arena, "row%s %s", plural(rows.count), and_list(arena, ids));
}
