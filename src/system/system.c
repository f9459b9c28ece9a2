#include "system/lowering.h"

static void declare_variable(Lowering *lowering, const Symbol *symbol) {
  Role role = symbol_is_input(symbol) ? ROLE_INPUT : symbol->function ? ROLE_DEFINED : ROLE_OUTPUT;
  Domain domain = domain_of_type(lowering, &symbol->type);
  Variable *variable = machine_variable(
      lowering->machine, machine_add_variable(lowering->machine, symbol->name, role, domain));
  if (symbol->has_value)
    variable->start = sort_is_number(domain.sort)
                          ? term_number(lowering->terms, symbol->value)
                          : term_constant(lowering->terms, domain.sort, symbol->value);
  if (symbol->kind == SYMBOL_MONITORED)
    variable->moves = term_differ(lowering->terms, variable->new, variable->old);
}

static void lower_tables(Lowering *lowering) {
  System *system = lowering->system;
  FOR_EACH (function, lowering->spec->functions)
    lower_function(lowering, *function);
  system->table_of = ARENA_ARRAY(lowering->arena, const Table *, system->spec->variables.count + 1);
  FOR_EACH (table, system->tables)
    system->table_of[table->variable] = table;
}

System *system_build(Arena *arena, const Spec *spec) {
  g_assert(!spec_has_errors(spec));
  g_autoptr(Arena) scratch = arena_new();
  System *system = ARENA_NEW(arena, System);
  Machine *machine = machine_new(arena);
  *system = (System){.spec = spec, .machine = machine};
  machine->event_driven = spec->event_driven;
  Lowering lowering = {.arena = arena,
                       .scratch = scratch,
                       .spec = spec,
                       .system = system,
                       .machine = machine,
                       .terms = machine->terms,
                       .sorts = arena_table(scratch, NULL, NULL),
                       .large = arena_table(scratch, NULL, NULL),
                       .histories = arena_table(scratch, NULL, NULL),
                       .names = arena_table(scratch, g_str_hash, g_str_equal),
                       .durations = arena_table(scratch, expression_hash, expression_equal),
                       .ages = arena_table(scratch, NULL, NULL),
                       .latest_advance = NO_VARIABLE,
                       .row_modes = TERM_TRUE};
  FOR_EACH (symbol, spec->variables)
    declare_variable(&lowering, *symbol);
  begin_clock(&lowering);
  if (spec->event_driven)
    LIST_PUSH(arena, machine->constraints,
              {.kind = CONSTRAINT_ONE_MOVE,
               .name = "one thing changes in a step",
               .at_start = TERM_TRUE,
               .on_step = machine_one_move(machine, true)});
  lower_tables(&lowering);
  lower_statements(&lowering);
  lower_rows(&lowering);
  finish_clock(&lowering);
  list_checks(&lowering);
  return system;
}

const Table *system_table(const System *system, VariableId variable) {
  return variable <= system->spec->variables.count ? system->table_of[variable] : NULL;
}

const Timer *system_timer(const System *system, VariableId variable) {
  FOR_EACH (timer, system->timers)
    if (timer->variable == variable)
      return timer;
  return NULL;
}

const Symbol *system_symbol(const System *system, VariableId variable) {
  const SymbolList *declared = &system->spec->variables;
  return variable && variable <= declared->count ? declared->items[variable - 1] : NULL;
}

VariableId system_find_variable(const System *system, const char *name) {
  const Symbol *symbol = spec_find(system->spec, name);
  if (symbol)
    return symbol_is_variable(symbol) ? variable_of(symbol) : NO_VARIABLE;
  const Machine *machine = system->machine;
  for (size_t id = system->spec->variables.count + 1; id < machine->variables.count; id++)
    if (!strcmp(machine->variables.items[id].name, name))
      return (VariableId)id;
  return strcmp(machine_variable(machine, VARIABLE_STARTED)->name, name) ? NO_VARIABLE
                                                                         : VARIABLE_STARTED;
}

// A step may break an assumption only by a division by zero, and only if `divided` has one too.
static Term excused(Terms *terms, Term holds, Term undefined, Term divided) {
  return term_or(terms, holds, term_and(terms, undefined, divided));
}

Machine *system_machine_for(Arena *arena, const System *system, const Check *check) {
  if (!check->assumption)
    return system->machine;
  Machine *machine = machine_copy(arena, system->machine);
  Condition divided = check->assumption->undefined;
  FOR_EACH (assumption, system->assumptions) {
    Constraint *constraint = &machine->constraints.items[assumption->constraint];
    constraint->at_start = excused(machine->terms, constraint->at_start,
                                   assumption->undefined.at_start, divided.at_start);
    constraint->on_step = excused(machine->terms, constraint->on_step,
                                  assumption->undefined.on_step, divided.on_step);
  }
  return machine;
}
