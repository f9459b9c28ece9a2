// `scruple invariants`.
#include "emit/tables/invariants.h"
#include "base/words.h"
#include "cli/console.h"
#include "cli/load.h"

// In the order of InvariantForm's bits.
static const char *const FORM_NAMES[] = {"literals", "cases", "bounds", "equations", NULL};

// 0 after printing what is wrong.
static unsigned parse_forms(char **names) {
  unsigned forms = names ? 0 : FORM_ALL;
  for (; names && *names; names++) {
    int form = parse_choice("--method", *names, FORM_NAMES);
    if (form < 0)
      return 0;
    forms |= 1U << form;
  }
  return forms;
}

// False after printing a name that has no table.
static bool choose_subjects(Arena *arena, const System *system, char **names, IndexList *chosen) {
  for (char **name = names; name && *name; name++) {
    VariableId id = system_find_variable(system, *name);
    const Variable *variable = id == NO_VARIABLE ? NULL : machine_variable(system->machine, id);
    if (!variable || variable->hidden || variable->role == ROLE_INPUT) {
      refuse("--table takes a term, a mode class or an output, and `%s` is none", *name);
      return false;
    }
  }
  IndexList all = invariant_subjects(arena, system);
  FOR_EACH (id, all)
    if (!names ||
        g_strv_contains((const char *const *)names, machine_variable(system->machine, *id)->name))
      LIST_PUSH(arena, *chosen, *id);
  return true;
}

ExitStatus command_invariants(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  char **tables = NULL, **methods = NULL;
  const GOptionEntry entries[] = {{"table", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&tables,
                                   "Only those of this variable's table; may be repeated", "NAME"},
                                  {"method", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&methods,
                                   "Only literals, cases, bounds or equations; may be repeated",
                                   "NAME"},
                                  {0}};
  Usage usage = {"SPEC",      "Generates invariants from the tables, as a Property table.",
                 1,           1,
                 OPTIONS_ALL, entries};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  unsigned forms = parse_forms(methods);
  System *system = forms ? load_system(arena, arguments.operands.items[0], &arguments) : NULL;
  IndexList subjects = {0};
  if (!system || !choose_subjects(arena, system, tables, &subjects))
    return EXIT_REFUSED;
  Solvers *solvers = solvers_new(arena, arguments_deadline(&arguments));
  Engine *engine =
      engine_new(arena, system->machine, solvers, (EngineOptions){.jobs = arguments.jobs});
  Invariants invariants = generate_invariants(arena, system, engine, solvers, subjects, forms);
  if (gave_up())
    return EXIT_UNKNOWN;
  bool cut_short = !invariants.undecided && deadline_passed(solvers_deadline(solvers));
  if (cut_short)
    fputs("scruple: note: the time ran out, so there may be more invariants\n", stderr);
  g_autoptr(GString) out = g_string_new(NULL);
  if (invariants.list.count)
    append_invariant_table(out, arena, system, invariants);
  else
    fputs("scruple: note: no invariant was found beyond the types and the assumptions\n", stderr);
  if (invariants.undecided)
    fprintf(stderr, "scruple: note: left out, as neither proved nor refuted in time: %s\n",
            counted(arena, (int64_t)invariants.undecided, "candidate"));
  if (!write_output(arguments.output, out->str, out->len))
    return EXIT_REFUSED;
  return invariants.undecided || cut_short ? EXIT_UNKNOWN : EXIT_PROVED;
}
