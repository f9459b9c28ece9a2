#include "analysis/check/idle.h"

#include "spec/spec.h"
#include "system/guards/box.h"

static const double LEAST_SECONDS = 0.5;

typedef enum { IDLE_CASE, IDLE_REQUIREMENT, IDLE_MODE, IDLE_PREMISE } IdleKind;

// A warning that is due if its goal is unreachable.
typedef struct {
  IdleKind kind;
  const Cell *cell;
  const char *subject, *detail;
} Suspicion;

typedef struct {
  CheckRun *run;
  Arena *arena;
  bool before_rows; // a row that is active only where rows conflict is not dead
  bool *any_value;  // by term: an input that can come to have any value, whatever the others do
  GHashTable *cells;
  LIST(Suspicion) suspicions;
  GoalList goals;
} Survey;

static bool is_proved(const Report *report, CheckKind kind) {
  FOR_EACH (result, report->results)
    if (result->check->kind == kind && result->verdict != VERDICT_PROVED)
      return false;
  return true;
}

// Monitored variables get to their values one after the other, unless an assumption is in the way.
static void find_free_inputs(Survey *survey) {
  const System *system = survey->run->system;
  const Machine *machine = system->machine;
  Term assumed =
      machine->event_driven ? TERM_TRUE : machine_constraints(machine, PHASE_STEP, false);
  survey->any_value = ARENA_ARRAY(survey->arena, bool, machine->terms->count);
  if (machine->event_driven ? system->assumptions.count || survey->before_rows
                            : !is_proved(survey->run->report, CHECK_ASSUMPTIONS))
    return;
  FOR_EACH (variable, machine->variables)
    survey->any_value[variable->new] = variable->role == ROLE_INPUT;
  TermList tied = machine_cone(survey->arena, machine, PHASE_STEP, &assumed, 1);
  FOR_EACH (term, tied)
    survey->any_value[*term] = false;
}

// For each guard, whether it is plain to see that some inputs satisfy it.
static bool *plainly_possible(Survey *survey, TermList guards) {
  bool *possible = ARENA_ARRAY(survey->arena, bool, guards.count);
  const Machine *machine = survey->run->system->machine;
  g_autoptr(Arena) scratch = arena_new();
  Boxes boxes = boxes_of(scratch, machine->terms, guards);
  FOR_EACH (box, boxes.boxes) {
    bool plain = box->exact;
    FOR_EACH (side, box->sides) {
      Term subject = boxes.axes.items[side->axis].subject;
      plain &= term_op(machine->terms, subject) == OP_NEW && survey->any_value[subject];
    }
    possible[box->guard] |= plain;
  }
  return possible;
}

static void suspect(Survey *survey, Condition used, Suspicion suspicion) {
  LIST_PUSH(survey->arena, survey->suspicions, suspicion);
  LIST_PUSH(survey->arena, survey->goals,
            {.condition = used, .before_rows = survey->before_rows, .want = WANT_PROOF});
}

// A matrix has a cell for each mode and value, and marks those that it does not need.
static bool says_never(const Cell *cell) {
  return !g_ascii_strcasecmp(cell->text, "false") || !g_ascii_strcasecmp(cell->text, "never");
}

static void survey_table(Survey *survey, const Table *table) {
  TermList guards = {0};
  FOR_EACH (row, table->cases)
    LIST_PUSH(survey->arena, guards, row->fires.on_step);
  const bool *possible = plainly_possible(survey, guards);
  const char *name = machine_variable(survey->run->system->machine, table->variable)->name;
  for (size_t i = 0; i < guards.count; i++) {
    const Case *row = &table->cases.items[i];
    // A row with several results is a case of several tables.
    if (!possible[i] && !says_never(row->cell) &&
        g_hash_table_add(survey->cells, (gpointer)row->cell))
      suspect(survey, row->fires, (Suspicion){IDLE_CASE, row->cell, row->id, name});
  }
}

static void survey_requirements(Survey *survey) {
  const System *system = survey->run->system;
  TermList guards = {0};
  FOR_EACH (row, system->requirements)
    LIST_PUSH(survey->arena, guards, row->active);
  const bool *possible = plainly_possible(survey, guards);
  for (size_t i = 0; i < guards.count; i++) {
    const Requirement *row = &system->requirements.items[i];
    if (!possible[i])
      suspect(survey, (Condition){TERM_FALSE, row->active},
              (Suspicion){IDLE_REQUIREMENT, row->cell, row->id, NULL});
  }
}

static void survey_modes(Survey *survey, const Table *table) {
  const System *system = survey->run->system;
  Terms *terms = system->machine->terms;
  const Variable *variable = machine_variable(system->machine, table->variable);
  const Symbol *symbol = system_symbol(system, table->variable);
  if (symbol->kind != SYMBOL_MODE_CLASS)
    return;
  Sort sort = variable->domain.sort;
  NameList modes = terms_enumeration(terms, sort)->values;
  for (size_t i = 0; i < modes.count; i++) {
    Num mode = num_int((int64_t)i);
    Term in_mode = term_equal(terms, variable->new, term_constant(terms, sort, mode));
    if (!num_equal(mode, symbol->value))
      suspect(survey, (Condition){in_mode, in_mode},
              (Suspicion){IDLE_MODE, symbol->type_cell, modes.items[i], symbol->name});
  }
}

static void warn(Diagnostics *diagnostics, const Suspicion *suspicion) {
  const char *subject = suspicion->subject, *detail = suspicion->detail;
  Place place = suspicion->cell->place;
  if (suspicion->kind == IDLE_PREMISE)
    diagnose_warning(diagnostics, "vacuous", place,
                     "property %s holds vacuously: no run makes `%s` true", subject, detail);
  else if (suspicion->kind == IDLE_MODE)
    diagnose_warning(diagnostics, "unreachable-mode", place, "no run takes `%s` to the mode `%s`",
                     detail, subject);
  else if (suspicion->kind == IDLE_CASE)
    diagnose_warning(diagnostics, "dead-row", place, "row %s for `%s` never fires", subject,
                     detail);
  else
    diagnose_warning(diagnostics, "dead-row", place, "row %s is never active", subject);
}

static void report_idle_parts(const Survey *survey) {
  CheckRun *run = survey->run;
  size_t unsettled = 0;
  const Cell *last_vacuous = NULL;
  for (size_t i = 0; i < survey->goals.count; i++) {
    const Suspicion *suspicion = &survey->suspicions.items[i];
    Outcome outcome = survey->goals.items[i].outcome;
    unsettled += outcome == OUTCOME_UNKNOWN;
    if (outcome != OUTCOME_UNREACHABLE || suspicion->cell == last_vacuous)
      continue;
    warn(run->diagnostics, suspicion);
    if (suspicion->kind == IDLE_PREMISE)
      last_vacuous = suspicion->cell;
  }
  if (unsettled)
    diagnose_note(run->diagnostics, "unsettled-warnings",
                  (Place){.source = run->system->spec->document->source},
                  "the search for warnings was cut short with %zu rows, modes or premises not yet "
                  "seen in use; --thorough gives it longer",
                  unsettled);
}

void warn_of_idle_parts(CheckRun *run) {
  // With no start state everything is idle, and the finding already says why.
  const Result *assumptions = report_find(run->report, "assumptions");
  if (assumptions && assumptions->verdict == VERDICT_VIOLATED && !assumptions->trace)
    return;
  g_autoptr(Arena) scratch = arena_new();
  Survey survey = {run, scratch, !is_proved(run->report, CHECK_CONSISTENT),
                   .cells = arena_table(scratch, NULL, NULL)};
  find_free_inputs(&survey);
  FOR_EACH (table, run->system->tables) {
    survey_modes(&survey, table);
    survey_table(&survey, table);
  }
  survey_requirements(&survey);
  FOR_EACH (result, run->report->results) {
    const Property *property = result->check->property;
    if (result->check->kind == CHECK_PROPERTY && result->verdict == VERDICT_PROVED)
      FOR_EACH (premise, property->premises)
        suspect(&survey, premise->reached,
                (Suspicion){IDLE_PREMISE, property->cell, property->id, premise->text});
  }
  decide_extras(run, survey.goals, LEAST_SECONDS);
  report_idle_parts(&survey);
}
