#include "analysis/diff/challenge.h"

// Where only a sampled leader has an Initial, the follower is not held to it.
bool start_is_given(const Product *product, VariableId id) {
  const Revision *follower = product->follower.revision;
  const Variable *variable = revision_variable(follower, id);
  VariableId partner = follower->partners[id];
  return role_is_environment(variable->role) &&
         (follower->machine->event_driven || variable->start || partner == NO_VARIABLE ||
          !revision_variable(product->leader.revision, partner)->start);
}

typedef struct {
  const Challenge *challenge;
  const Product *product;
  const Revision *revision; // the follower
  Terms *terms;             // its own
  IndexList orders[2];      // the cone's variables, by phase
  Term *values;             // by position in the cone, after the latest step
  TermList background;
  TermList *pins; // for each pinned variable
} Unrolling;

// The value of a product's variable, for one of the follower's. NO_TERM if its sort lacks it.
static Term constant_for(const Unrolling *unrolling, VariableId id, VariableId products,
                         const Num *state) {
  Sort sort = revision_variable(unrolling->revision, id)->domain.sort;
  if (sort_is_number(sort))
    return term_number(unrolling->terms, num_keep(unrolling->terms->arena, state[products]));
  if (sort == SORT_BOOL)
    return term_bool(!num_is_zero(state[products]));
  const Machine *machine = unrolling->product->machine;
  const char *name =
      terms_enumeration(machine->terms, machine_variable(machine, products)->domain.sort)
          ->values.items[state[products].numerator];
  size_t position = name_position(terms_enumeration(unrolling->terms, sort)->values, name);
  return position == NO_POSITION
             ? NO_TERM
             : term_constant(unrolling->terms, sort, num_int((int64_t)position));
}

static Term unknown_leaf(void *context, Term leaf) {
  Terms *terms = context;
  return term_fresh(terms, *term_node(terms, leaf).domain);
}

static IndexList order_of(const Challenge *challenge, Phase phase) {
  const Machine *machine = challenge->product->follower.revision->machine;
  TermList roots = {0};
  FOR_EACH (id, challenge->cone.variables)
    LIST_PUSH(challenge->arena, roots, machine_variable(machine, *id)->new);
  return machine_order_for(challenge->arena, machine, phase, roots);
}

static void require(Unrolling *unrolling, Term term) {
  if (term != TERM_TRUE)
    LIST_PUSH(unrolling->challenge->arena, unrolling->background, term);
}

// Most values fold to constants. One that does not is left an unknown, with its definition.
static void compute(Unrolling *unrolling, Substitution *step, VariableId id, Phase phase,
                    const Num *state) {
  const Variable *variable = revision_variable(unrolling->revision, id);
  Term value = variable_definition(variable, phase);
  if (phase == PHASE_START ? start_is_given(unrolling->product, id)
                           : role_is_environment(variable->role)) {
    substitution_set(step, variable->new,
                     constant_for(unrolling, id, unrolling->product->follower.ids[id], state));
    return;
  }
  if (!value)
    return;
  if (variable->choice != NO_VARIABLE &&
      substitute(step, condition_term(variable->fault, phase)) == TERM_FALSE)
    value = plain_definition(variable, phase);
  value = substitute(step, value);
  if (term_op(unrolling->terms, value) == OP_CONSTANT)
    substitution_set(step, variable->new, value);
  else
    require(unrolling, term_equal(unrolling->terms, substitute(step, variable->new), value));
}

static void pin(Unrolling *unrolling, Substitution *step, const Num *state) {
  IndexList pinned = unrolling->challenge->pinned;
  for (size_t i = 0; i < pinned.count; i++) {
    VariableId id = pinned.items[i];
    Term leaders = constant_for(
        unrolling, id, unrolling->product->leader.ids[unrolling->revision->partners[id]], state);
    Term own = substitute(step, revision_variable(unrolling->revision, id)->new);
    LIST_PUSH(unrolling->challenge->arena, unrolling->pins[i],
              leaders ? term_equal(unrolling->terms, own, leaders) : TERM_FALSE);
  }
}

static void unroll_step(Unrolling *unrolling, Arena *scratch, int64_t number) {
  const Challenge *challenge = unrolling->challenge;
  const Machine *machine = unrolling->revision->machine;
  IndexList variables = challenge->cone.variables;
  Phase phase = number ? PHASE_STEP : PHASE_START;
  const Num *state = trace_state(scratch, challenge->trace, number);
  Substitution *step = substitution_new(scratch, machine->terms, machine->terms);
  step->leaf = unknown_leaf;
  step->context = machine->terms;
  for (size_t i = 0; number && i < variables.count; i++)
    if (unrolling->values[i])
      substitution_set(step, machine_variable(machine, variables.items[i])->old,
                       unrolling->values[i]);
  FOR_EACH (id, unrolling->orders[phase])
    compute(unrolling, step, *id, phase, state);
  FOR_EACH (index, challenge->cone.constraints)
    require(unrolling,
            substitute(step, constraint_term(&machine->constraints.items[*index], phase)));
  require(unrolling, substitute(step, condition_term(challenge->demanded, phase)));
  if (number || machine->event_driven)
    pin(unrolling, step, state);
  for (size_t i = 0; i < variables.count; i++) {
    const Variable *variable = machine_variable(machine, variables.items[i]);
    if (variable->role != ROLE_CHOICE)
      unrolling->values[i] = substitute(step, variable->new);
  }
}

Conflict challenge_decide(const Challenge *challenge) {
  Arena *arena = challenge->arena;
  const Revision *follower = challenge->product->follower.revision;
  Terms *terms = follower->machine->terms;
  Solvers *solvers = challenge->product->solvers;
  Unrolling unrolling = {challenge,
                         challenge->product,
                         follower,
                         terms,
                         {order_of(challenge, PHASE_START), order_of(challenge, PHASE_STEP)},
                         ARENA_ARRAY(arena, Term, challenge->cone.variables.count),
                         .pins = ARENA_ARRAY(arena, TermList, challenge->pinned.count + 1)};
  g_autoptr(Arena) scratch = arena_new();
  int64_t last = trace_steps(challenge->trace);
  for (int64_t number = 0; number <= last; number++) {
    if (last > LONGEST_UNROLLED || deadline_passed(solvers_deadline(solvers)))
      return (Conflict){.together = SOLVED_UNKNOWN};
    unroll_step(&unrolling, scratch, number);
    arena_reset(scratch);
  }
  TermList pins = {0};
  for (size_t i = 0; i < challenge->pinned.count; i++)
    LIST_PUSH(arena, pins, term_all_of(terms, unrolling.pins[i]));
  return minimal_conflict(arena, solvers, terms, term_all_of(terms, unrolling.background), pins);
}
