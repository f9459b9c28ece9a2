// Integers that tables define with no range get one on trial, well past the constants they meet.
#include "system/abstraction/abstracting.h"
#include "system/bounds.h"

// A machine with larger constants is taken to count too far for a finite search.
enum { LARGEST_CONSTANT = 1 << 16 };

static bool needs_range(const Variable *variable) {
  const Domain *domain = &variable->domain;
  return domain->sort == SORT_INT && !(domain->has_low && domain->has_high) && variable->start &&
         variable->next;
}

// It keeps an end that it has.
static Domain trial_range(Arena *arena, Domain domain, int64_t largest) {
  Num span = num_int(2 * largest), middle = domain_default(&domain);
  return (Domain){SORT_INT, true, true,
                  domain.has_low ? domain.low : num_subtract(arena, middle, span),
                  domain.has_high ? domain.high : num_add(arena, middle, span)};
}

// Of the constants that meet an infinite number.
static int64_t largest_constant(Arena *arena, const Machine *machine, Condition condition) {
  TermList roots = {0};
  FOR_EACH (variable, machine->variables) {
    LIST_PUSH(arena, roots, variable->start);
    LIST_PUSH(arena, roots, variable->next);
  }
  LIST_PUSH(arena, roots, machine_constraints(machine, PHASE_STEP, true));
  LIST_PUSH(arena, roots, condition.on_step);
  TermList cone = terms_cone(arena, machine->terms, roots.items, roots.count);
  int64_t largest = 1;
  FOR_EACH (term, cone) {
    TermNode node = term_node(machine->terms, *term);
    for (size_t i = 0; (node.traits & INFINITE) && i < node.count; i++) {
      TermNode part = term_node(machine->terms, node.operands[i]);
      if (part.op == OP_CONSTANT && bounds_are_finite(part.bounds))
        largest = MAX(largest, MAX(part.bounds.high, -part.bounds.low));
    }
  }
  return largest;
}

// Holds the variable's definitions within its range. Returns that it is at an end which it lacked.
static Term limit(Terms *terms, Variable *variable, const Domain *original) {
  Term low = term_number(terms, variable->domain.low),
       high = term_number(terms, variable->domain.high);
  variable->start = term_max(terms, low, term_min(terms, high, variable->start));
  variable->next = term_max(terms, low, term_min(terms, high, variable->next));
  return term_or(terms, original->has_low ? TERM_FALSE : term_equal(terms, variable->new, low),
                 original->has_high ? TERM_FALSE : term_equal(terms, variable->new, high));
}

Abstraction *guess_ranges(Arena *arena, const Machine *machine, Condition condition) {
  bool any = false;
  FOR_EACH (variable, machine->variables)
    any |= needs_range(variable);
  int64_t largest = any ? largest_constant(arena, machine, condition) : 0;
  if (!any || largest > LARGEST_CONSTANT)
    return NULL;
  Abstracting self = abstracting_begin(arena, machine);
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    Domain domain =
        needs_range(variable) ? trial_range(arena, variable->domain, largest) : variable->domain;
    const Variable *counterpart = abstracting_declare(&self, id, &domain);
    substitution_set(self.down, variable->old, counterpart->old);
    substitution_set(self.down, variable->new, counterpart->new);
  }
  Terms *terms = self.down->to;
  Term at_an_end = TERM_FALSE;
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    abstracting_define(&self, id);
    if (needs_range(variable))
      at_an_end =
          term_or(terms, at_an_end,
                  limit(terms, machine_variable(self.result->machine, id), &variable->domain));
  }
  FOR_EACH (constraint, machine->constraints)
    if (constraint->kind != CONSTRAINT_ONE_MOVE)
      abstracting_constrain(&self, constraint, substitute(self.down, constraint->at_start),
                            substitute(self.down, constraint->on_step));
  Abstraction *result = abstracting_end(&self, TERM_FALSE, &condition, 1);
  result->conditions->on_step = term_or(terms, result->conditions->on_step, at_an_end);
  return result;
}
