// `scruple invariants`: lists what the tables imply, as a Property table.
#include "emit/tables/invariants.h"
#include "base/order.h"
#include "base/words.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/load.h"

// In the order of InvariantForm's bits.
static const char *const form_names[] = {"literals", "cases", "bounds", "equations", NULL};

// False after printing a name that has no table.
static bool choose_subjects(Arena *arena, const System *system, NameList names, IndexList *chosen) {
  IndexList named = {0};
  FOR_EACH (name, names) {
    VariableId id = system_find_variable(system, *name);
    const Variable *variable = id == NO_VARIABLE ? NULL : machine_variable(system->machine, id);
    if (!variable || variable->hidden || variable->role == ROLE_INPUT) {
      refuse("--table takes a term, a mode class or an output, and `%s` is none", *name);
      return false;
    }
    LIST_PUSH(arena, named, id);
  }
  IndexList all = invariant_subjects(arena, system);
  FOR_EACH (id, all)
    if (!names.count || has_index(named, *id))
      LIST_PUSH(arena, *chosen, *id);
  return true;
}

static ExitStatus write_table(Arena *arena, const System *system, Invariants invariants,
                              bool out_of_time, const char *output) {
  if (out_of_time && !invariants.undecided)
    note("the time ran out, so there may be more invariants");
  g_autoptr(GString) out = g_string_new(NULL);
  if (invariants.list.count)
    append_invariant_table(out, arena, system, invariants);
  else
    note("no invariant was found beyond the types and the assumptions");
  if (invariants.undecided)
    note("left out, as neither proved nor refuted in time: %s",
         counted(arena, (int64_t)invariants.undecided, "candidate"));
  if (!write_output(output, out))
    return EXIT_REFUSED;
  return invariants.undecided || out_of_time ? EXIT_UNKNOWN : EXIT_PROVED;
}

ExitStatus command_invariants(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  NameList tables = {0};
  unsigned forms = 0;
  const Option options[] = {
      {"table", "NAME", "Only those of this variable's table; may be repeated", .texts = &tables},
      {"method", "NAME", "Only literals, cases, bounds or equations; may be repeated",
       .bits = &forms, .names = form_names},
      {0}};
  const Usage usage = {.operands = "SPEC",
                       .summary = "Generates invariants from the tables, as a Property table.",
                       .least = 1,
                       .most = 1,
                       .shared = OPTIONS_ALL,
                       .options = options};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  System *system = load_system(arena, arguments.operands.items[0], &arguments);
  IndexList subjects = {0};
  if (!system || !choose_subjects(arena, system, tables, &subjects))
    return EXIT_REFUSED;
  Solvers *solvers = solvers_new(arena, arguments_deadline(&arguments));
  Engine *engine =
      engine_new(arena, system->machine, solvers, (EngineOptions){.jobs = arguments.jobs});
  Invariants invariants =
      generate_invariants(arena, system, engine, solvers, subjects, forms ? forms : FORM_ALL);
  if (gave_up())
    return EXIT_UNKNOWN;
  bool out_of_time = invariants.cut_short || deadline_passed(solvers_deadline(solvers));
  return write_table(arena, system, invariants, out_of_time, arguments.output);
}
