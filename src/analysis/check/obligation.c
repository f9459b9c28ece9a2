#include "analysis/check/obligation.h"

#include "engine/eliminate.h"
#include "system/term_walk.h"

enum { FEW_CONFLICTS = 200, MOVERS_ASKED_ABOUT = 4 };

static Demands demands_of(Arena *arena, const Machine *machine, Phase phase, bool rows) {
  Demands demands = {0};
  for (uint32_t i = 0; i < machine->constraints.count; i++) {
    const Constraint *constraint = &machine->constraints.items[i];
    if ((constraint->kind == CONSTRAINT_ROW) == rows) {
      LIST_PUSH(arena, demands.constraints, i);
      LIST_PUSH(arena, demands.formulas, constraint_term(constraint, phase));
    }
  }
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = machine->terms;
  TermList cone =
      machine_cone(scratch, machine, phase, demands.formulas.items, demands.formulas.count);
  bool *open = ARENA_ARRAY(scratch, bool, terms->count); // it reads one of the leaves
  Substitution *unfolding = substitution_new(scratch, terms, terms);
  FOR_EACH (term, cone) {
    TermNode node = term_node(terms, *term);
    for (uint32_t i = 0; i < node.count; i++)
      open[*term] |= open[node.operands[i]];
    if (node.op != OP_NEW)
      continue;
    const Variable *variable = machine_variable(machine, node.index);
    Term definition = variable_definition(variable, phase);
    open[*term] = !rows || (definition ? open[definition] : variable->role == ROLE_OUTPUT);
    if (open[*term] && definition)
      substitution_set(unfolding, *term, substitute(unfolding, definition));
    else if (open[*term])
      LIST_PUSH(arena, demands.leaves, *term);
  }
  FOR_EACH (formula, demands.formulas)
    *formula = substitute(unfolding, *formula);
  return demands;
}

Demands row_demands(Arena *arena, const Machine *machine) {
  return demands_of(arena, machine, PHASE_STEP, true);
}

Demands assumption_demands(Arena *arena, const Machine *machine, Phase phase) {
  return demands_of(arena, machine, phase, false);
}

Term rows_conflict(Solvers *solvers, Terms *terms, const Demands *rows) {
  Term possible = eliminate(solvers, terms, term_all_of(terms, rows->formulas), rows->leaves);
  return possible ? term_not(terms, possible) : NO_TERM;
}

// That `mover` can be the one variable that moves on an event-driven step.
static Term can_move(Solvers *solvers, const Machine *machine, const Demands *assumed,
                     const Variable *mover) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = machine->terms;
  Substitution *staying = substitution_new(scratch, terms, terms);
  TermList leaves = {0}, formulas = {0};
  FOR_EACH (leaf, assumed->leaves) {
    const Variable *variable = machine_variable(machine, term_node(terms, *leaf).index);
    if (!variable->moves)
      LIST_PUSH(scratch, leaves, *leaf);
    else if (variable != mover && variable->role == ROLE_CLOCK)
      substitution_set(staying, *leaf, term_constant(terms, variable->domain.sort, num_int(0)));
    else if (variable != mover)
      substitution_set(staying, *leaf, variable->old);
  }
  LIST_PUSH(scratch, leaves, mover->new);
  LIST_PUSH(scratch, formulas, mover->moves);
  for (size_t i = 0; i < assumed->formulas.count; i++)
    if (machine->constraints.items[assumed->constraints.items[i]].kind != CONSTRAINT_ONE_MOVE)
      LIST_PUSH(scratch, formulas, substitute(staying, assumed->formulas.items[i]));
  return eliminate(solvers, terms, term_all_of(terms, formulas), leaves);
}

// Booleans first: they are the cheapest to ask about, and the likeliest to be always free to move.
static IndexList movers_of(Arena *arena, const Machine *machine) {
  IndexList movers = {0};
  for (int numbers = 0; numbers < 2; numbers++)
    for (VariableId id = 0; id < machine->variables.count; id++) {
      const Variable *variable = machine_variable(machine, id);
      if (variable->moves && sort_is_number(variable->domain.sort) == numbers)
        LIST_PUSH(arena, movers, id);
    }
  return movers;
}

static Term some_move(Solvers *solvers, const Machine *machine, const Demands *assumed) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = machine->terms;
  IndexList movers = movers_of(scratch, machine);
  Term some = TERM_FALSE;
  bool complete = true;
  for (size_t i = 0; i < movers.count && some != TERM_TRUE; i++) {
    if (deadline_passed(solvers_deadline(solvers)))
      return NO_TERM;
    Term possible = can_move(solvers, machine, assumed, machine_variable(machine, movers.items[i]));
    complete &= possible != NO_TERM;
    some = possible ? term_or(terms, some, possible) : some;
    bool worth_asking = i < MOVERS_ASKED_ABOUT && i + 1 < movers.count && some != TERM_TRUE;
    if (worth_asking &&
        solve_once(solvers, terms, term_not(terms, some), FEW_CONFLICTS) == SOLVED_NO)
      some = TERM_TRUE;
  }
  return complete || some == TERM_TRUE ? some : NO_TERM;
}

Term no_way_on(Solvers *solvers, const Machine *machine) {
  g_autoptr(Arena) scratch = arena_new();
  Demands assumed = assumption_demands(scratch, machine, PHASE_STEP);
  Term possible = machine->event_driven
                      ? some_move(solvers, machine, &assumed)
                      : eliminate(solvers, machine->terms,
                                  term_all_of(machine->terms, assumed.formulas), assumed.leaves);
  return possible ? machine_after(machine, term_not(machine->terms, possible)) : NO_TERM;
}

Alternative add_alternative(Arena *arena, Machine *machine) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = machine->terms;
  Demands rows = row_demands(scratch, machine);
  size_t count = machine->variables.count;
  Alternative alternative = {.twins = ARENA_ARRAY(arena, VariableId, count)};
  Substitution *second = substitution_new(scratch, terms, terms);
  for (VariableId id = 0; id < count; id++) {
    Variable output = *machine_variable(machine, id);
    if (output.role != ROLE_OUTPUT)
      continue;
    const char *name = arena_printf(machine->arena, "(another %s)", output.name);
    alternative.twins[id] = machine_add_variable(machine, name, ROLE_CHOICE, output.domain);
    Variable *twin = machine_variable(machine, alternative.twins[id]);
    twin->hidden = twin->observer = true;
    substitution_set(second, output.new, twin->new);
  }
  alternative.allowed = substitute(second, term_all_of(terms, rows.formulas));
  return alternative;
}

Condition has_alternative(const Machine *machine, Alternative alternative, VariableId output) {
  Term twin = machine_variable(machine, alternative.twins[output])->new;
  Term differs = term_differ(machine->terms, twin, machine_variable(machine, output)->new);
  return (Condition){TERM_FALSE, term_and(machine->terms, alternative.allowed, differs)};
}
