// The stages of turning a specification into a system, in their order.
#include "system/lower/lowering.h"

static void declare_variable(Lowering *lowering, const Symbol *symbol) {
  Role role = symbol_is_input(symbol) ? ROLE_INPUT : symbol->function ? ROLE_DEFINED : ROLE_OUTPUT;
  Domain domain = domain_of_type(lowering, &symbol->type);
  Variable *variable = machine_variable(
      lowering->machine, machine_add_variable(lowering->machine, symbol->name, role, domain));
  if (symbol->has_value)
    variable->start = value_term(lowering->terms, domain.sort, symbol->value);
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
