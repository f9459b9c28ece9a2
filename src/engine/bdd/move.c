#include "engine/bdd/move.h"

enum { LARGEST_CLUSTER = 1000 };

typedef struct {
  Symbolic *symbolic;
  Arena *scratch;
  Phase phase;
  Substitution *inlined;
  Move move;
} Builder;

// The value of an input or a clock on a step on which it does not move; else NO_TERM.
static Term resting_value(const Machine *machine, VariableId id) {
  const Variable *variable = machine_variable(machine, id);
  if (!variable->moves)
    return NO_TERM;
  if (variable->role != ROLE_CLOCK)
    return variable->old;
  return term_constant(machine->terms, variable->domain.sort, num_int(0));
}

static BDD diagram_of(Symbolic *symbolic, Term formula) {
  return gate_diagram(&symbolic->gates, blast(symbolic->blaster, formula));
}

static void add_conjunct(Builder *builder, BDD conjunct, bool rows) {
  Move *move = &builder->move;
  Cluster *last = &LIST_LAST(move->clusters);
  if (conjunct == bddtrue)
    return;
  if (last->rows == rows && bdd_nodecount(last->relation) < LARGEST_CLUSTER) {
    hold(&last->relation, bdd_and(last->relation, conjunct));
    return;
  }
  LIST_PUSH(builder->symbolic->arena, move->clusters,
            (Cluster){.relation = bdd_addref(conjunct), .rows = rows});
}

static void add_formula(Builder *builder, Term formula, bool rows) {
  Symbolic *symbolic = builder->symbolic;
  TermList parts = term_conjuncts(builder->scratch, symbolic->machine->terms, formula);
  FOR_EACH (part, parts)
    add_conjunct(builder, diagram_of(symbolic, *part), rows);
}

static void add_constraints(Builder *builder, bool rows) {
  FOR_EACH (constraint, builder->symbolic->machine->constraints)
    if ((constraint->kind == CONSTRAINT_ROW) == rows)
      add_formula(builder,
                  substitute(builder->inlined, constraint_term(constraint, builder->phase)), rows);
}

// Says what a variable with bits becomes, unless it stays as it is or rests.
static void add_variable(Builder *builder, VariableId id) {
  Symbolic *symbolic = builder->symbolic;
  const Variable *variable = machine_variable(symbolic->machine, id);
  Term value = substitute(builder->inlined, variable->new);
  if (value != variable->new && (value == variable->old || !symbolic->memory.remembered[id]))
    return;
  builder->move.changes[id] = true;
  Blaster *blaster = symbolic->blaster;
  Bit rule = blast_domain(blaster, variable->new);
  if (value != variable->new)
    rule = word_equal(blaster->circuit, blast_word(blaster, variable->new),
                      blast_word(blaster, value));
  add_conjunct(builder, gate_diagram(&symbolic->gates, rule), false);
}

static void quantify_after(Move *move, const size_t *last_reader, int variable, bool forward) {
  Cluster *cluster = &move->clusters.items[last_reader[variable]];
  BDD *done = forward ? &cluster->done_forward : &cluster->done_backward;
  hold(done, bdd_and(bdd_ithvar(variable), *done));
}

// Each variable is quantified away as early as it can be.
static void schedule(Builder *builder) {
  Symbolic *symbolic = builder->symbolic;
  Move *move = &builder->move;
  size_t *last_reader = ARENA_ARRAY(builder->scratch, size_t, symbolic->variable_count);
  for (size_t at = 0; at < move->clusters.count; at++) {
    Cluster *cluster = &move->clusters.items[at];
    cluster->done_forward = cluster->done_backward = bddtrue;
    diagram_mark_support(cluster->relation, last_reader, at);
  }
  move->to_new = bdd_newpair();
  for (size_t i = symbolic->digits.count; i-- > 0;) {
    Digit digit = symbolic->digits.items[i];
    if (!move->changes[digit.variable])
      continue;
    quantify_after(move, last_reader, digit.new, false);
    quantify_after(move, last_reader, digit.old < 0 ? digit.new : digit.old, true);
    if (digit.old >= 0)
      bdd_setpair(move->to_new, digit.old, digit.new);
  }
}

static Move build(Builder *builder, Term required) {
  Symbolic *symbolic = builder->symbolic;
  const Machine *machine = symbolic->machine;
  Move *move = &builder->move;
  move->changes = ARENA_ARRAY(symbolic->arena, bool, machine->variables.count);
  LIST_PUSH(symbolic->arena, move->clusters, (Cluster){.relation = bddtrue});
  memory_inline(&symbolic->memory, builder->phase, builder->inlined);
  add_formula(builder, substitute(builder->inlined, required), false);
  add_constraints(builder, false);
  for (size_t i = symbolic->digits.count; i-- > 0;)
    if (symbolic->digits.items[i].position == 0)
      add_variable(builder, symbolic->digits.items[i].variable);
  add_constraints(builder, true);
  schedule(builder);
  move->labels = ARENA_ARRAY(symbolic->arena, BDD, symbolic->condition_count);
  for (size_t i = 0; i < symbolic->condition_count; i++) {
    Term holds = condition_term(symbolic->conditions[i], builder->phase);
    hold(&move->labels[i], diagram_of(symbolic, substitute(builder->inlined, holds)));
  }
  return *move;
}

// On a step, all inputs but `mover` rest.
static Move move_new(Symbolic *symbolic, Phase phase, VariableId mover) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = symbolic->machine;
  Builder builder = {symbolic, scratch, phase,
                     substitution_new(scratch, machine->terms, machine->terms),
                     (Move){.mover = mover, .forget_new = bddtrue, .forget_old = bddtrue}};
  for (VariableId id = 0; phase == PHASE_STEP && id < machine->variables.count; id++)
    if (id != mover && resting_value(machine, id))
      substitution_set(builder.inlined, machine_variable(machine, id)->new,
                       resting_value(machine, id));
  size_t mark = symbolic->diagrams->kept.count;
  Move move =
      build(&builder, mover == NO_VARIABLE ? TERM_TRUE : machine_variable(machine, mover)->moves);
  diagrams_release(symbolic->diagrams, mark);
  return move;
}

static void add_move(Symbolic *symbolic, VariableId mover) {
  if (diagrams_failed(symbolic->diagrams))
    return;
  Move move = move_new(symbolic, PHASE_STEP, mover);
  if (move.clusters.items[0].relation != bddfalse)
    LIST_PUSH(symbolic->arena, symbolic->moves, move);
}

void symbolic_add_moves(Symbolic *symbolic) {
  const Machine *machine = symbolic->machine;
  bool one_at_most = false;
  FOR_EACH (constraint, machine->constraints)
    one_at_most |= constraint->kind == CONSTRAINT_ONE_MOVE;
  symbolic->start = move_new(symbolic, PHASE_START, NO_VARIABLE);
  size_t movers = 0;
  FOR_EACH (digit, symbolic->digits)
    if (digit->position == 0 && machine_variable(machine, digit->variable)->moves) {
      add_move(symbolic, digit->variable);
      movers++;
    }
  g_assert(one_at_most || movers <= 1);
  add_move(symbolic, NO_VARIABLE);
  gate_diagrams_clear(&symbolic->gates);
}
