#include "analysis/testing/faults.h"

#include "engine/memoryless.h"

#define SHARE_FOR_FAULTS 0.25

void forbid_faults(Arena *arena, System *system, SuiteOptions options, Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_new();
  Machine *machine = system->machine;
  Memoryless *memoryless = memoryless_new(scratch, machine, options.solvers);
  Deadline deadline = solvers_deadline(options.solvers);
  solvers_set_deadline(options.solvers, deadline_share(deadline, SHARE_FOR_FAULTS));
  LIST(Goal) faults = {0};
  FOR_EACH (table, system->tables) {
    const Variable *variable = machine_variable(machine, table->variable);
    if (variable->choice != NO_VARIABLE && !memoryless_excludes(memoryless, variable->fault, false))
      LIST_PUSH(scratch, faults,
                {.condition = variable->fault, .want = WANT_PROOF, .owner = table});
  }
  engine_decide(
      engine_new(scratch, machine, options.solvers, (EngineOptions){.jobs = options.jobs}),
      faults.items, faults.count);
  solvers_set_deadline(options.solvers, deadline);
  FOR_EACH (fault, faults) {
    if (fault->outcome == OUTCOME_UNREACHABLE)
      continue;
    const Table *table = fault->owner;
    const char *name = machine_variable(machine, table->variable)->name;
    diagnose_warning(
        diagnostics, "faulty-table", table->cell->place,
        "the table of `%s` %s a fault, which the tests keep clear of; run `scruple check`", name,
        fault->outcome == OUTCOME_REACHED ? "has" : "may have");
    LIST_PUSH(arena, machine->constraints,
              {.kind = CONSTRAINT_ASSUMPTION,
               .name = arena_printf(arena, "%s has no fault", name),
               .at_start = term_not(machine->terms, fault->condition.at_start),
               .on_step = term_not(machine->terms, fault->condition.on_step)});
  }
}
