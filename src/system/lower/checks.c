// The list of checks: those of each variable in the order of declaration, then those of the whole,
// then the properties.
#include "system/lower/lowering.h"

static const Condition needs_more = {NO_TERM, NO_TERM};

static Condition on_step(Term term) {
  return (Condition){TERM_FALSE, term};
}

// `check` has all but its id, kind and violation.
static void add(Lowering *lowering, Check check, CheckKind kind, const char *subject,
                Condition violation) {
  static const char *const names[] = {"disjoint",    "coverage", "range",      "defined",
                                      "initial",     "complete", "determined", "consistent",
                                      "assumptions", "property"};
  check.id = subject ? arena_printf(lowering->arena, "%s:%s", names[kind], subject) : names[kind];
  check.kind = kind;
  check.violation = violation;
  LIST_PUSH(lowering->arena, lowering->system->checks, check);
}

static void list_table(Lowering *lowering, const Symbol *symbol, const Table *table) {
  Check check = {.cell = table->cell,
                 .variable = table->variable,
                 .table = table,
                 .before_rows = !symbol->follows_rows};
  add(lowering, check, CHECK_DISJOINT, symbol->name, table->overlap);
  if (table->kind == TABLE_CONDITION)
    add(lowering, check, CHECK_COVERAGE, symbol->name, table->gap);
  if (symbol->type.ranged)
    add(lowering, check, CHECK_RANGE, symbol->name, table->outside);
  if (table->divides)
    add(lowering, check, CHECK_DEFINED, symbol->name, table->undefined);
  if (table->unlike_initial)
    add(lowering, check, CHECK_INITIAL, symbol->name,
        (Condition){table->unlike_initial, TERM_FALSE});
}

typedef LIST(const Requirement *) RequirementList;

static void list_output(Lowering *lowering, const Symbol *symbol, RequirementList rows) {
  Terms *terms = lowering->terms;
  Check check = {.cell = symbol->declared.cell, .variable = variable_of(symbol)};
  TermList named = {0}, undefined = {0};
  FOR_EACH (row, rows) {
    LIST_PUSH(lowering->scratch, named, term_or(terms, (*row)->active, (*row)->undecided));
    if ((*row)->divides)
      LIST_PUSH(lowering->scratch, undefined, (*row)->undefined);
  }
  add(lowering, check, CHECK_COMPLETE, symbol->name,
      on_step(term_not(terms, term_any_of(terms, named))));
  add(lowering, check, CHECK_DETERMINED, symbol->name, needs_more);
  if (undefined.count)
    add(lowering, check, CHECK_DEFINED, symbol->name, on_step(term_any_of(terms, undefined)));
}

static void list_variables(Lowering *lowering) {
  const System *system = lowering->system;
  RequirementList *rows =
      ARENA_ARRAY(lowering->scratch, RequirementList, lowering->spec->variables.count + 1);
  FOR_EACH (row, system->requirements)
    FOR_EACH (output, row->outputs)
      LIST_PUSH(lowering->scratch, rows[*output], row);
  FOR_EACH (symbol, lowering->spec->variables) {
    if ((*symbol)->function)
      list_table(lowering, *symbol, system_table(system, variable_of(*symbol)));
    else if (symbol_is_output(*symbol))
      list_output(lowering, *symbol, rows[variable_of(*symbol)]);
  }
}

// A row that is for no output, and has no child that is, answers for its own divisions.
static void list_idle_rows(Lowering *lowering) {
  const Row *rows = lowering->spec->rows.items;
  const System *system = lowering->system;
  bool *inherited = ARENA_ARRAY(lowering->scratch, bool, system->requirements.count + 1);
  FOR_EACH (row, lowering->spec->rows)
    if (row->parent != NO_ROW)
      inherited[row->parent] = true;
  for (size_t i = 0; i < system->requirements.count; i++) {
    const Requirement *row = &system->requirements.items[i];
    if (row->divides && !row->outputs.count &&
        (!inherited[i] || rows[i].postcondition->traits & TRAIT_DIVIDES))
      add(lowering, (Check){.cell = row->cell, .variable = NO_VARIABLE}, CHECK_DEFINED, row->id,
          on_step(row->undefined));
  }
}

static bool divides(const Statement *statement) {
  unsigned traits = statement->formula ? statement->formula->traits : 0;
  FOR_EACH (atom, statement->atoms)
    traits |= (*atom)->traits;
  return traits & TRAIT_DIVIDES;
}

// With no assumption, only an event-driven run in which nothing can change is ever stuck.
static bool can_be_stuck(const Lowering *lowering) {
  if (lowering->spec->assumptions.count || !lowering->spec->event_driven)
    return lowering->spec->assumptions.count;
  FOR_EACH (variable, lowering->machine->variables) {
    const Domain *domain = &variable->domain;
    if (variable->moves && (!domain->has_high || !num_equal(domain->low, domain->high)))
      return false;
  }
  return true;
}

static void list_statements(Lowering *lowering) {
  const Spec *spec = lowering->spec;
  const System *system = lowering->system;
  for (size_t i = 0; i < spec->assumptions.count; i++) {
    const Assumption *assumption = &system->assumptions.items[i];
    Check check = {.cell = assumption->cell,
                   .variable = NO_VARIABLE,
                   .assumption = assumption,
                   .before_rows = true};
    if (divides(&spec->assumptions.items[i]))
      add(lowering, check, CHECK_DEFINED, assumption->id, assumption->undefined);
  }
  for (size_t i = 0; i < spec->fairness.count; i++) {
    const Fairness *fairness = &system->fairness.items[i];
    if (divides(&spec->fairness.items[i]))
      add(lowering, (Check){.cell = fairness->cell, .variable = NO_VARIABLE}, CHECK_DEFINED,
          fairness->id, fairness->undefined);
  }
  for (size_t i = 0; i < spec->properties.count; i++) {
    const Property *property = &system->properties.items[i];
    Check check = {.cell = property->cell, .variable = NO_VARIABLE};
    if (divides(&spec->properties.items[i]))
      add(lowering, check, CHECK_DEFINED, property->id, property->undefined);
    check.property = property;
    add(lowering, check, CHECK_PROPERTY, property->id,
        property->temporal ? needs_more : property->fails);
  }
}

void list_checks(Lowering *lowering) {
  const Check whole = {.variable = NO_VARIABLE};
  list_variables(lowering);
  list_idle_rows(lowering);
  if (lowering->spec->has_requirements)
    add(lowering, whole, CHECK_CONSISTENT, NULL, needs_more);
  if (can_be_stuck(lowering))
    add(lowering, whole, CHECK_ASSUMPTIONS, NULL, needs_more);
  list_statements(lowering);
}
