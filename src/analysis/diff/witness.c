#include "analysis/diff/witness.h"

#include "analysis/check/obligation.h"
#include "analysis/diff/challenge.h"
#include "engine/engine.h"

// A short run is put to a solver at once. A long one is, if the follower's freedom is in doubt.
enum { SHORT_RUN = 200 };

struct Judge {
  Arena *arena;
  Product *product;
  Revision *revision; // the follower
  Terms *terms;       // its own
  IndexList outputs;
  unsigned jobs;
  Slicer *slicer;
  Engine *engine; // made when first needed, with `alternative`
  Alternative alternative;
};

Judge *judge_new(Arena *arena, Product *product, IndexList outputs, unsigned jobs) {
  Judge *judge = ARENA_NEW(arena, Judge);
  Revision *revision = product->follower.revision;
  *judge = (Judge){arena,
                   product,
                   revision,
                   revision->machine->terms,
                   outputs,
                   jobs,
                   .slicer = slicer_new(arena, revision->machine, NULL, NULL)};
  return judge;
}

static Challenge challenge_of(Judge *judge, Arena *arena, const Trace *trace, Condition demanded,
                              IndexList pinned) {
  TermList roots = {0};
  LIST_PUSH(arena, roots, demanded.at_start);
  LIST_PUSH(arena, roots, demanded.on_step);
  FOR_EACH (id, pinned)
    LIST_PUSH(arena, roots, revision_variable(judge->revision, *id)->new);
  return (Challenge){
      arena,  judge->product,
      trace,  demanded,
      pinned, slicer_cone(judge->slicer, arena, roots.items, roots.count, REACH_RUN)};
}

// Whether the first step depends on a start value that the follower could have chosen otherwise.
static bool has_free_start(Judge *judge, const Challenge *challenge) {
  const Machine *machine = judge->revision->machine;
  Substitution *first = substitution_new(challenge->arena, judge->terms, judge->terms);
  TermList roots = {0};
  LIST_PUSH(challenge->arena, roots, challenge->demanded.on_step);
  FOR_EACH (id, challenge->cone.variables) {
    const Variable *variable = machine_variable(machine, *id);
    LIST_PUSH(challenge->arena, roots, variable->next);
    if (variable->start && term_op(judge->terms, variable->start) == OP_CONSTANT)
      substitution_set(first, variable->old, variable->start);
  }
  FOR_EACH (index, challenge->cone.constraints)
    LIST_PUSH(challenge->arena, roots, machine->constraints.items[*index].on_step);
  FOR_EACH (root, roots)
    *root = substitute(first, *root);
  TermList leaves = terms_leaves(challenge->arena, judge->terms, roots.items, roots.count);
  FOR_EACH (leaf, leaves) {
    TermNode node = term_node(judge->terms, *leaf);
    const Variable *variable = machine_variable(machine, node.index);
    // A hidden variable may start as a copy of another.
    bool fixed =
        start_is_given(judge->product, node.index) || (variable->start && !variable->hidden);
    if (!fixed && variable->role != ROLE_CHOICE &&
        (node.op == OP_OLD || (machine->event_driven && !variable->hidden)))
      return true;
  }
  return false;
}

static void prepare_engine(Judge *judge) {
  if (judge->engine)
    return;
  judge->alternative = add_alternative(judge->arena, judge->revision->machine);
  judge->engine = engine_new(judge->arena, judge->revision->machine, judge->product->solvers,
                             (EngineOptions){.jobs = judge->jobs});
}

// Where a variable could have had another value.
static Condition freedom_of(Judge *judge, VariableId id) {
  prepare_engine(judge);
  const Variable *variable = revision_variable(judge->revision, id);
  if (variable->role != ROLE_OUTPUT)
    return variable->fault;
  return has_alternative(judge->revision->machine, judge->alternative, id);
}

// Whether no run at all leaves the follower a choice that it could have made better. Only what
// happens on the follower's own runs can be proved, so `legal` says that this is one of them.
static bool has_no_choice(Judge *judge, const Challenge *challenge, bool legal) {
  if (has_free_start(judge, challenge))
    return false;
  LIST(Goal) goals = {0};
  FOR_EACH (id, challenge->cone.variables) {
    const Variable *variable = revision_variable(judge->revision, *id);
    bool is_output = variable->role == ROLE_OUTPUT;
    bool did_its_best = challenge->pinned.count && challenge->pinned.items[0] == *id &&
                        judge->product->copies_exactly[*id];
    if (did_its_best || (!is_output && variable->choice == NO_VARIABLE))
      continue;
    if (!legal)
      return false;
    LIST_PUSH(challenge->arena, goals,
              {freedom_of(judge, *id), .before_rows = !is_output, .want = WANT_PROOF});
  }
  if (goals.count)
    engine_decide(judge->engine, goals.items, goals.count);
  FOR_EACH (goal, goals)
    if (goal->outcome != OUTCOME_UNREACHABLE)
      return false;
  return true;
}

// The follower's assumptions, or its rows, that the leader does not have too.
static Condition own_constraints(Judge *judge, Arena *arena, AspectKind kind) {
  const Revision *revision = judge->revision;
  const bool *own = judge->product->sharing.own;
  TermList starts = {0}, steps = {0};
  for (size_t i = 0; kind == ASPECT_CONSISTENT && i < revision->clauses.count; i++)
    if (own[clause_part(revision, i)])
      LIST_PUSH(arena, steps, revision->clauses.items[i].term);
  for (size_t i = 0; kind == ASPECT_ASSUMPTIONS && i < revision->machine->constraints.count; i++)
    if (own[constraint_part(revision, i)]) {
      LIST_PUSH(arena, starts, revision->machine->constraints.items[i].at_start);
      LIST_PUSH(arena, steps, revision->machine->constraints.items[i].on_step);
    }
  return (Condition){term_all_of(judge->terms, starts), term_all_of(judge->terms, steps)};
}

static bool fails_alone(Judge *judge, const Challenge *challenge, AspectKind kind) {
  const Product *product = judge->product;
  Deadline deadline = solvers_deadline(product->solvers);
  if (trace_steps(challenge->trace) > SHORT_RUN &&
      (kind != ASPECT_CONSISTENT || !product->blocked_early)) {
    if (trace_steps(challenge->trace) <= LONGEST_UNROLLED)
      solvers_set_deadline(product->solvers, deadline_within(deadline, 1));
    bool bound = has_no_choice(judge, challenge, kind != ASPECT_ASSUMPTIONS && !product->stretched);
    solvers_set_deadline(product->solvers, deadline);
    if (bound)
      return true;
  }
  return challenge_decide(challenge).together == SOLVED_NO;
}

// The follower may be able to match each output, but not all of them at once.
static bool fails_together(Judge *judge, const Challenge *alone, VariableId output,
                           NameList *companions) {
  Challenge all = challenge_of(judge, alone->arena, alone->trace, alone->demanded, judge->outputs);
  Conflict conflict = challenge_decide(&all);
  bool involved = output == NO_VARIABLE;
  FOR_EACH (member, conflict.members) {
    VariableId id = judge->outputs.items[*member];
    involved |= id == output;
    if (id != output)
      LIST_PUSH(judge->arena, *companions, revision_variable(judge->revision, id)->name);
  }
  return conflict.together == SOLVED_NO && involved;
}

Witness *judge_run(Judge *judge, AspectKind kind, VariableId output, const Trace *trace) {
  g_autoptr(Arena) arena = arena_new();
  Product *product = judge->product;
  IndexList pinned = {&output, kind == ASPECT_OUTPUT, 1};
  Challenge challenge =
      challenge_of(judge, arena, trace, own_constraints(judge, arena, kind), pinned);
  Witness witness = {.of = product->leader.revision->age, .view = &product->view, .trace = trace};
  if (!fails_alone(judge, &challenge, kind) &&
      !fails_together(judge, &challenge, output, &witness.companions))
    return NULL;
  add_blames(product, &witness, kind, output, challenge.cone.variables);
  return arena_copy(judge->arena, &witness, sizeof witness);
}
