#include "analysis/check/findings.h"

#include "analysis/logic/conflict.h"
#include "base/order.h"
#include "base/words.h"
#include "run/step.h"
#include "spec/spec.h"
#include "system/term_text.h"

enum { MOST_RESPONSIBLE_ROWS = 6 };

static const char *const UNCONFIRMED = "internal error: the violation was not confirmed";

typedef struct {
  CheckRun *run;
  const Check *check;
  Finding *finding;
  Arena *scratch;
  const Machine *machine;
  TraceStep *step;
  VariableId variable_id; // that the check is about, or NO_VARIABLE
  TermList roots;         // what the reader should see the values in
} Scene;

#define SAY(scene, ...) ((scene)->finding->message = arena_printf((scene)->run->arena, __VA_ARGS__))

static const Variable *subject(const Scene *scene) {
  return machine_variable(scene->machine, scene->variable_id);
}

static const char *text_of(Scene *scene, Num value) {
  return value_text(scene->scratch, scene->machine->terms, subject(scene)->domain.sort, value);
}

static Num result_of(Scene *scene, const Case *row) {
  return step_value(scene->step, row->value);
}

static bool holds(Scene *scene, Term term) {
  return step_holds(scene->step, (Condition){term, term});
}

// That the case fires, and its result has no division by zero.
static Term gives(Terms *terms, const Case *row) {
  return term_and(terms, row->fires.on_step, term_not(terms, row->undefined));
}

static bool gives_now(Scene *scene, const Case *row) {
  return step_holds(scene->step, row->fires) && !holds(scene, row->undefined);
}

static void show(Scene *scene, Term term) {
  LIST_PUSH(scene->scratch, scene->roots, term);
}

static void blame(Scene *scene, const char *id, const char *text, const Cell *cell) {
  LIST_PUSH(scene->run->arena, scene->finding->rows, {id, text, cell});
}

static void quote_case(Scene *scene, const Case *row, VariableId variable) {
  const char *name = machine_variable(scene->machine, variable)->name;
  blame(scene, row->id,
        arena_printf(scene->run->arena, "%s -> %s = %s", row->text, name, row->value_cell->text),
        row->cell);
}

static void blame_case(Scene *scene, const Case *row) {
  quote_case(scene, row, scene->variable_id);
  show(scene, condition_term(row->fires, scene->step->phase));
  show(scene, row->value);
}

// "row 3", or "rows A, B and C".
static const char *name_culprits(Scene *scene, const char *noun) {
  NameList ids = {0};
  FOR_EACH (row, scene->finding->rows)
    LIST_PUSH(scene->scratch, ids, row->id);
  return arena_printf(scene->scratch, "%s%s %s", noun, plural(ids.count),
                      and_list(scene->scratch, ids));
}

Condition overlap_condition(Terms *terms, const Case *first, const Case *second) {
  Term parts[] = {gives(terms, first), gives(terms, second),
                  term_differ(terms, first->value, second->value)};
  Term overlap = term_all(terms, parts, G_N_ELEMENTS(parts));
  return condition_of(overlap, first->fires.at_start != TERM_FALSE);
}

static void describe_overlap(Scene *scene, const Case *first, const Case *second) {
  blame_case(scene, first);
  blame_case(scene, second);
  scene->finding->condition = overlap_condition(scene->machine->terms, first, second);
  SAY(scene, "Rows %s and %s fire together, and give %s both %s and %s.", first->id, second->id,
      subject(scene)->name, text_of(scene, result_of(scene, first)),
      text_of(scene, result_of(scene, second)));
}

static void describe_disjoint(Scene *scene) {
  const Case *first = NULL;
  FOR_EACH (row, scene->check->table->cases) {
    if (!gives_now(scene, row))
      continue;
    if (first && !num_equal(result_of(scene, first), result_of(scene, row))) {
      describe_overlap(scene, first, row);
      return;
    }
    first = first ? first : row;
  }
}

static void describe_range(Scene *scene) {
  const Symbol *symbol = system_symbol(scene->run->system, scene->check->variable);
  FOR_EACH (row, scene->check->table->cases) {
    if (!holds(scene, row->outside))
      continue;
    blame_case(scene, row);
    SAY(scene, "Row %s gives %s the value %s, which is outside %s.", row->id, symbol->name,
        text_of(scene, result_of(scene, row)), type_text(scene->scratch, &symbol->type));
    return;
  }
}

static void describe_initial(Scene *scene) {
  const Symbol *symbol = system_symbol(scene->run->system, scene->check->variable);
  FOR_EACH (row, scene->check->table->cases) {
    if (!gives_now(scene, row) || num_equal(result_of(scene, row), symbol->value))
      continue;
    blame_case(scene, row);
    SAY(scene, "In the start state row %s gives %s the value %s, but its Initial is %s.", row->id,
        symbol->name, text_of(scene, result_of(scene, row)), text_of(scene, symbol->value));
    return;
  }
}

static void describe_defined(Scene *scene) {
  const Check *check = scene->check;
  if (check->table)
    FOR_EACH (row, check->table->cases)
      if (holds(scene, row->undefined))
        quote_case(scene, row, check->variable);
  FOR_EACH (row, scene->run->system->requirements)
    if ((row->cell == check->cell || has_index(row->outputs, check->variable)) &&
        holds(scene, row->undefined))
      blame(scene, row->id, row->text, row->cell);
  if (scene->finding->rows.count)
    SAY(scene, "There is a division by zero in %s.", name_culprits(scene, "row"));
  else
    SAY(scene, "The formula divides by zero, and so counts as false.");
}

// The rows that gave the variable its value on the last step, or that limited it.
static void blame_source(Scene *scene, VariableId variable) {
  const System *system = scene->run->system;
  const Table *table = system_table(system, variable);
  if (table) {
    FOR_EACH (row, table->cases)
      if (step_holds(scene->step, row->fires))
        quote_case(scene, row, variable);
    return;
  }
  FOR_EACH (row, system->requirements) {
    bool names = has_index(row->outputs, variable);
    FOR_EACH (blamed, scene->finding->rows)
      names &= blamed->cell != row->cell;
    if (names && step_holds(scene->step, (Condition){TERM_FALSE, row->active}))
      blame(scene, row->id, row->text, row->cell);
  }
}

static void describe_property(Scene *scene) {
  Terms *terms = scene->machine->terms;
  Term violation = condition_term(scene->finding->condition, scene->step->phase);
  TermList leaves = terms_leaves(scene->scratch, terms, &violation, 1);
  FOR_EACH (leaf, leaves)
    if (term_op(terms, *leaf) == OP_NEW && scene->finding->rows.count <= MOST_RESPONSIBLE_ROWS)
      blame_source(scene, term_node(terms, *leaf).index);
  if (scene->finding->rows.count > MOST_RESPONSIBLE_ROWS)
    scene->finding->rows.count = 0;
  SAY(scene, "The property is false %s.",
      scene->step->phase == PHASE_START ? "in the start state" : "at the end of this run");
}

static void describe_determined(Scene *scene) {
  VariableId id = scene->check->variable;
  const Variable *twin = machine_variable(scene->machine, scene->run->alternative.twins[id]);
  blame_source(scene, id);
  show(scene, subject(scene)->new);
  SAY(scene, "On the last step the rows allow %s to be %s, and also %s.", subject(scene)->name,
      text_of(scene, step_value(scene->step, subject(scene)->new)),
      text_of(scene, step_value(scene->step, twin->new)));
}

static const char *unless_refuted(Solved together) {
  if (together == SOLVED_UNKNOWN)
    return "a run was found, but the solver could not confirm that it has no way on";
  return together == SOLVED_NO ? NULL : UNCONFIRMED;
}

static const char *describe_conflict(Scene *scene) {
  CheckRun *run = scene->run;
  Terms *terms = scene->machine->terms;
  step_open(scene->step, run->rows.leaves);
  TermList formulas = {0};
  FOR_EACH (formula, run->rows.formulas)
    LIST_PUSH(scene->scratch, formulas, substitute(scene->step->values, *formula));
  Conflict conflict = minimal_conflict(scene->scratch, run->solvers, terms, TERM_TRUE, formulas);
  if (conflict.together != SOLVED_NO)
    return unless_refuted(conflict.together);

  FOR_EACH (member, conflict.members) {
    const Requirement *row = &run->system->requirements.items[*member];
    blame(scene, row->id, row->text, row->cell);
    show(scene, row->active);
    show(scene, row->postcondition);
  }

  SAY(scene, "On the last step no values of the outputs satisfy %s%s.", name_culprits(scene, "row"),
      conflict.members.count > 1 ? " together" : "");
  return NULL;
}

static const char *describe_dead_end(Scene *scene) {
  CheckRun *run = scene->run;
  Terms *terms = scene->machine->terms;
  const Trace *trace = scene->finding->trace;
  Demands assumed =
      assumption_demands(scene->scratch, scene->machine, trace ? PHASE_STEP : PHASE_START);
  TraceStep *next = trace ? step_after(scene->scratch, scene->machine, trace) : NULL;
  if (next)
    step_open(next, assumed.leaves);
  const Assumption **stated =
      ARENA_ARRAY(scene->scratch, const Assumption *, scene->machine->constraints.count);
  FOR_EACH (assumption, run->system->assumptions)
    stated[assumption->constraint] = assumption;
  TermList formulas = {0};
  Term rules = TERM_TRUE; // of steps and of the clock, which are not the user's
  for (size_t i = 0; i < assumed.formulas.count; i++) {
    Term formula = assumed.formulas.items[i];
    bool is_users = stated[assumed.constraints.items[i]];
    formula = next ? substitute(next->values, formula) : formula;
    LIST_PUSH(scene->scratch, formulas, is_users ? formula : TERM_TRUE);
    rules = is_users ? rules : term_and(terms, rules, formula);
  }
  Conflict conflict = minimal_conflict(scene->scratch, run->solvers, terms, rules, formulas);
  if (conflict.together != SOLVED_NO)
    return unless_refuted(conflict.together);
  FOR_EACH (member, conflict.members) {
    const Assumption *assumption = stated[assumed.constraints.items[*member]];
    blame(scene, assumption->id, assumption->cell->text, assumption->cell);
    show(scene, assumed.formulas.items[*member]);
  }
  if (!conflict.members.count)
    SAY(scene, "No step can follow the last state, since no monitored variable can change.");
  else if (trace)
    SAY(scene, "No step can follow the last state, under %s.", name_culprits(scene, "assumption"));
  else
    SAY(scene, "There is no run at all: no start state has the Initial values and satisfies %s.",
        name_culprits(scene, "assumption"));
  return NULL;
}

static const char *describe(Scene *scene) {
  switch (scene->check->kind) {
  case CHECK_CONSISTENT:
    return describe_conflict(scene);
  case CHECK_ASSUMPTIONS:
    return describe_dead_end(scene);
  case CHECK_DISJOINT:
    describe_disjoint(scene);
    break;
  case CHECK_COVERAGE:
    SAY(scene, "No row gives %s a value.", subject(scene)->name);
    break;
  case CHECK_RANGE:
    describe_range(scene);
    break;
  case CHECK_DEFINED:
    describe_defined(scene);
    break;
  case CHECK_INITIAL:
    describe_initial(scene);
    break;
  case CHECK_COMPLETE:
    SAY(scene, "No active row says what %s must be.", subject(scene)->name);
    break;
  case CHECK_DETERMINED:
    describe_determined(scene);
    break;
  case CHECK_PROPERTY:
    describe_property(scene);
    break;
  }
  return scene->finding->message ? NULL : UNCONFIRMED;
}

static Scene set_scene(CheckRun *run, Arena *scratch, VariableId variable, Finding *finding) {
  return (Scene){.run = run,
                 .finding = finding,
                 .scratch = scratch,
                 .machine = run->system->machine,
                 .variable_id = variable};
}

// A faulty table's result is arbitrary, and so are the outputs on a step that the rows need not
// allow.
static void set_focus(Scene *scene, VariableId faulty, bool before_rows) {
  Finding *finding = scene->finding;
  Arena *arena = scene->run->arena;
  if (!scene->roots.count)
    show(scene, condition_term(finding->condition, scene->step->phase));
  Focus *focus = &finding->focus;
  *focus = focus_on(arena, scene->machine, finding->trace, scene->roots.items, scene->roots.count);
  FOR_EACH (id, focus->variables)
    if (*id == faulty ||
        (before_rows && machine_variable(scene->machine, *id)->role == ROLE_OUTPUT))
      LIST_PUSH(arena, focus->arbitrary, *id);
}

const char *explain_violation(CheckRun *run, const Result *result, Finding *finding) {
  g_autoptr(Arena) scratch = arena_new();
  const Check *check = result->check;
  Scene scene = set_scene(run, scratch, check->variable, finding);
  scene.check = check;
  if (!finding->trace)
    return describe_dead_end(&scene);
  scene.step = last_step(scratch, scene.machine, finding->trace);
  const char *problem = describe(&scene);
  if (!problem)
    set_focus(&scene, check->table && check->kind != CHECK_INITIAL ? check->variable : NO_VARIABLE,
              check->kind == CHECK_CONSISTENT);
  return problem;
}

void explain_overlap(CheckRun *run, const Table *table, const Case *first, const Case *second,
                     Finding *finding) {
  g_autoptr(Arena) scratch = arena_new();
  Scene scene = set_scene(run, scratch, table->variable, finding);
  scene.step = last_step(scratch, scene.machine, finding->trace);
  describe_overlap(&scene, first, second);
  set_focus(&scene, table->variable, false);
}
