#include "engine/bdd/formulas.h"

BDD symbolic_states(Symbolic *symbolic, Term formula) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = symbolic->machine->terms;
  Substitution *inlined = substitution_new(scratch, terms, terms);
  memory_inline(&symbolic->memory, PHASE_STEP, inlined);
  return gate_diagram(&symbolic->gates, blast(symbolic->blaster, substitute(inlined, formula)));
}

static Term digit_is_set(const Machine *machine, Digit digit) {
  Terms *terms = machine->terms;
  Term value = machine_variable(machine, digit.variable)->new;
  TermNode node = term_node(terms, value);
  int64_t weight = (int64_t)1 << digit.position;
  if (node.sort == SORT_BOOL)
    return value;
  if (node.sort == SORT_INT) {
    if (digit.position + 1 == bounds_width(node.bounds))
      return term_less(terms, value, term_int(terms, 0));
    if (node.bounds.low < 0 || node.bounds.high >= 2 * weight)
      value = term_mod(terms, value, term_int(terms, 2 * weight));
    return term_at_most(terms, term_int(terms, weight), value);
  }
  g_autoptr(Arena) scratch = arena_new();
  TermList cases = {0};
  for (int64_t each = node.bounds.low; each <= node.bounds.high; each++)
    if (each & weight)
      LIST_PUSH(scratch, cases,
                term_equal(terms, value, term_constant(terms, node.sort, num_int(each))));
  return term_any_of(terms, cases);
}

// As deep as there are variables, like BuDDy's own operations.
static Term diagram_term(Terms *terms, const Term *tests, IndexMap *made, BDD diagram) {
  if (diagram == bddtrue || diagram == bddfalse)
    return term_bool(diagram == bddtrue);
  Term term = index_map_get(made, diagram);
  if (!term) {
    Term high = diagram_term(terms, tests, made, bdd_high(diagram));
    Term low = diagram_term(terms, tests, made, bdd_low(diagram));
    term = term_if(terms, tests[bdd_var(diagram)], high, low);
    index_map_set(made, diagram, term);
  }
  return term;
}

Term symbolic_term(const Symbolic *symbolic, BDD states) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = symbolic->machine->terms;
  Term *tests = ARENA_ARRAY(scratch, Term, symbolic->variable_count);
  FOR_EACH (digit, symbolic->digits)
    if (digit->old >= 0)
      tests[digit->old] = digit_is_set(symbolic->machine, *digit);
  return term_and(terms, memory_invariant(&symbolic->memory),
                  diagram_term(terms, tests, index_map_new(scratch), states));
}
