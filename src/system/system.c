// Looking things up in a system. It is built in lower/.
#include "system/system.h"

#include "system/lower/lowering.h"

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
