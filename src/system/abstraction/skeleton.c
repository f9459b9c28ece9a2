// The finite part of a machine. Each comparison of reals or unbounded integers becomes a Boolean
// that may have either value, and the variables that it compared are left out.
#include "system/abstraction/abstracting.h"

bool machine_is_finite(const Machine *machine, const Condition *conditions, size_t count) {
  const Terms *terms = machine->terms;
  bool infinite = false;
  FOR_EACH (variable, machine->variables)
    infinite |= term_has(terms, variable->new, INFINITE) ||
                term_has(terms, variable->start, INFINITE) ||
                term_has(terms, variable->next, INFINITE);
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    FOR_EACH (constraint, machine->constraints)
      infinite |= term_has(terms, constraint_term(constraint, phase), INFINITE);
    for (size_t i = 0; i < count; i++)
      infinite |= term_has(terms, condition_term(conditions[i], phase), INFINITE);
  }
  return !infinite;
}

typedef struct {
  Abstracting common;
  const Machine *concrete;
  IndexMap *tests; // for each comparison, over OP_NEW if it is of one state, its Boolean
  IndexMap *seen;
} Skeleton;

static VariableId boolean_for(Skeleton *self, Term test) {
  Machine *machine = self->common.result->machine;
  if (!index_map_has(self->tests, test)) {
    index_map_set(self->tests, test,
                  machine_add_variable(machine, "(test)", ROLE_INPUT,
                                       terms_domain(machine->terms, SORT_BOOL)));
    LIST_PUSH(self->common.arena, self->common.result->origins, {.variable = NO_VARIABLE});
  }
  return index_map_get(self->tests, test);
}

// What a test said of one step's new state, it says of the next step's old one.
static void replace_comparison(Skeleton *self, Term comparison) {
  bool old = !term_has(self->concrete->terms, comparison, READS_NEW);
  VariableId id = boolean_for(self, old ? machine_after(self->concrete, comparison) : comparison);
  const Variable *boolean = machine_variable(self->common.result->machine, id);
  substitution_set(self->common.down, comparison, old ? boolean->old : boolean->new);
}

// Replaces the outermost infinite comparisons as it meets them.
static bool is_handled(void *context, Term term) {
  Skeleton *self = context;
  const Terms *terms = self->concrete->terms;
  TermNode node = term_node(terms, term);
  if (!(node.traits & INFINITE) || index_map_has(self->seen, term))
    return true;
  if (node.op < OP_EQUAL || node.op > OP_AT_MOST ||
      !sort_is_number(term_sort(terms, node.operands[0])))
    return false;
  replace_comparison(self, term);
  return index_map_add(self->seen, term);
}

static void note_seen(void *context, Term term) {
  index_map_add(((Skeleton *)context)->seen, term);
}

static Term stand_in(void *context, Term leaf) {
  const Skeleton *self = context;
  return term_fresh(self->common.down->to, *term_node(self->concrete->terms, leaf).domain);
}

// NO_TERM if its value, and not just a test in it, comes from an infinite number.
static Term finite_image(Skeleton *self, Term term) {
  if (!term)
    return NO_TERM;
  term_visit(self->concrete->terms, term, is_handled, note_seen, self);
  Term image = substitute(self->common.down, term);
  return term_has(self->common.down->to, image, INFINITE) ? NO_TERM : image;
}

static void define(Skeleton *self, VariableId id) {
  const Abstraction *result = self->common.result;
  const Variable *origin = machine_variable(self->concrete, result->origins.items[id].variable);
  Term start = finite_image(self, origin->start), next = finite_image(self, origin->next);
  Variable *variable = machine_variable(result->machine, id);
  variable->start = start;
  variable->next = next;
  variable->moves = substitute(self->common.down, origin->moves);
}

static Abstraction *abstract_skeleton(Arena *arena, const Machine *machine,
                                      const Condition *conditions, size_t count) {
  if (machine_is_finite(machine, conditions, count))
    return NULL;
  Skeleton self = {abstracting_begin(arena, machine), machine, index_map_new(arena),
                   index_map_new(arena)};
  self.common.down->leaf = stand_in;
  self.common.down->context = &self;
  bool drops_mover = false;
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    if (term_has(machine->terms, variable->new, INFINITE))
      drops_mover |= variable->moves != NO_TERM;
    else
      abstracting_declare(&self.common, id, &variable->domain);
  }
  for (size_t id = 0, kept = self.common.result->origins.count; id < kept; id++)
    define(&self, id);
  FOR_EACH (constraint, machine->constraints) {
    if (constraint->kind == CONSTRAINT_ONE_MOVE)
      continue;
    Constraint plain = {.kind = constraint->kind, .name = constraint->name};
    Term at_start = finite_image(&self, constraint->at_start);
    abstracting_constrain(&self.common, &plain, at_start, finite_image(&self, constraint->on_step));
  }
  for (size_t i = 0; i < count; i++)
    for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++)
      finite_image(&self, condition_term(conditions[i], phase));
  return abstracting_end(&self.common, term_bool(drops_mover), conditions, count);
}

// `inner`, which abstracts the machine of `outer`, as an abstraction of what `outer` abstracts.
// Either may be NULL.
static Abstraction *composed(Abstraction *outer, Abstraction *inner) {
  if (!outer || !inner)
    return outer ? outer : inner;
  inner->concrete = outer->concrete;
  inner->exact &= outer->exact;
  FOR_EACH (origin, inner->origins) {
    if (origin->variable == NO_VARIABLE)
      continue;
    const Origin *further = &outer->origins.items[origin->variable];
    if (origin->value == machine_variable(outer->machine, origin->variable)->new)
      *origin = *further;
    else
      *origin = (Origin){further->variable, abstraction_lift(outer, origin->value), origin->cuts};
  }
  return inner;
}

Abstraction *abstract_to_finite(Arena *arena, const Machine *machine, const Condition *conditions,
                                size_t count) {
  Abstraction *(*const stages[])(Arena *, const Machine *, const Condition *, size_t) = {
      abstract_derived, abstract_intervals, abstract_skeleton};
  Abstraction *result = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
    Abstraction *further = stages[i](arena, machine, conditions, count);
    // The caller has no other view that is both finite and exact.
    if (result && further && !further->exact && machine_is_finite(machine, conditions, count))
      break;
    result = composed(result, further);
    machine = result ? result->machine : machine;
    conditions = result ? result->conditions : conditions;
  }
  return result;
}
