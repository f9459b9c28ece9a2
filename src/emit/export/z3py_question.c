#include "emit/export/z3py_question.h"

#include "analysis/check/obligation.h"
#include "spec/spec.h"
#include "system/term_walk.h"

static Term some_output_unnamed(const System *system) {
  Terms *terms = system->machine->terms;
  TermList faults = {0};
  FOR_EACH (check, system->checks)
    if (check->kind == CHECK_COMPLETE)
      LIST_PUSH(system->machine->arena, faults, check->violation.on_step);
  return term_and(terms, machine_constraints(system->machine, PHASE_STEP, true),
                  term_any_of(terms, faults));
}

static void ask_for_conflict(Arena *arena, Z3pyScript *script) {
  Terms *terms = script->machine->terms;
  Demands rows = row_demands(arena, script->machine);
  Substitution *renaming = substitution_new(arena, terms, terms);
  FOR_EACH (leaf, rows.leaves) {
    LIST_PUSH(arena, script->unknowns, term_fresh(terms, *term_node(terms, *leaf).domain));
    substitution_set(renaming, *leaf, LIST_LAST(script->unknowns));
  }
  script->fault = term_not(terms, substitute(renaming, term_all_of(terms, rows.formulas)));
}

static Term steps_take(const System *system, Num seconds) {
  Terms *terms = system->machine->terms;
  return term_implies(terms, machine_variable(system->machine, VARIABLE_STARTED)->old,
                      term_equal(terms, system->clock.elapsed, term_number(terms, seconds)));
}

void z3py_ask(Arena *arena, Z3pyScript *script, Spec *spec, CheckKind question, bool adds_seconds) {
  // The machine then has a clock that may advance by any amount, which the assumption holds to
  // `Ts`.
  bool is_pinned = adds_seconds && spec->timed && spec->has_sample_time;
  spec->has_sample_time &= !is_pinned;
  const System *system = system_build(arena, spec);
  script->machine = system->machine;
  script->also_assumed = is_pinned ? steps_take(system, spec->sample_time) : TERM_TRUE;
  if (question == CHECK_COMPLETE)
    script->fault = some_output_unnamed(system);
  else
    ask_for_conflict(arena, script);
}
