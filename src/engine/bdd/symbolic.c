#include "engine/bdd/symbolic.h"

#include "engine/bdd/move.h"
#include "engine/bdd/order.h"
#include "system/abstraction.h"

// BuDDy recurses once for each variable. Only far fewer leave any hope of composing relations.
enum { MOST_VARIABLES = 8000, MOST_WITH_SPARES = 300, WIDEST = 64 };

static Bit leaf_bit(Symbolic *symbolic, Term leaf, uint32_t position) {
  BitVector word = blast_word(symbolic->blaster, leaf);
  return position < word.width ? word.bits[position] : BIT_FALSE;
}

static void add_digit(Symbolic *symbolic, VariableId id, uint32_t position, bool spares) {
  const Variable *variable = machine_variable(symbolic->machine, id);
  bool remembered = symbolic->memory.remembered[id];
  if ((!remembered && variable->start && variable->next) ||
      leaf_bit(symbolic, variable->new, position) <= BIT_TRUE)
    return;
  Digit digit = {.variable = id, .position = position};
  digit.old = remembered ? (int)symbolic->variable_count++ : -1;
  digit.spare = remembered && spares ? (int)symbolic->variable_count++ : -1;
  digit.new = (int)symbolic->variable_count++;
  LIST_PUSH(symbolic->arena, symbolic->digits, digit);
}

static void lay_out(Symbolic *symbolic, bool spares) {
  BundleList bundles = order_variables(symbolic->arena, symbolic->machine, symbolic->conditions,
                                       symbolic->condition_count);
  FOR_EACH (bundle, bundles)
    for (uint32_t position = WIDEST; position-- > 0;)
      FOR_EACH (id, *bundle)
        add_digit(symbolic, *id, position, spares);
}

static void bind_digits(Symbolic *symbolic) {
  symbolic->gates =
      (GateDiagrams){.diagrams = symbolic->diagrams, .circuit = symbolic->blaster->circuit};
  symbolic->to_old = bdd_newpair();
  FOR_EACH (digit, symbolic->digits) {
    const Variable *variable = machine_variable(symbolic->machine, digit->variable);
    gate_diagrams_bind(&symbolic->gates, leaf_bit(symbolic, variable->new, digit->position),
                       digit->new);
    if (digit->old < 0)
      continue;
    gate_diagrams_bind(&symbolic->gates, leaf_bit(symbolic, variable->old, digit->position),
                       digit->old);
    bdd_setpair(symbolic->to_old, digit->new, digit->old);
  }
}

static Symbolic *build(Arena *arena, const Machine *machine, const Condition *conditions,
                       size_t count, Deadline deadline, bool spares) {
  size_t most = spares ? MOST_WITH_SPARES : MOST_VARIABLES;
  if (machine->variables.count > most || !machine_is_finite(machine, conditions, count))
    return NULL;
  Symbolic *symbolic = ARENA_NEW(arena, Symbolic);
  *symbolic = (Symbolic){.arena = arena,
                         .machine = machine,
                         .memory = memory_of(arena, machine, conditions, count),
                         .conditions = conditions,
                         .condition_count = count,
                         .blaster = blaster_new(arena, machine->terms)};
  lay_out(symbolic, spares);
  if (symbolic->variable_count > most)
    return NULL;
  symbolic->diagrams = diagrams_new(arena, symbolic->variable_count, deadline);
  bind_digits(symbolic);
  symbolic_add_moves(symbolic);
  return symbolic;
}

Symbolic *symbolic_new(Arena *arena, const Machine *machine, const Condition *conditions,
                       size_t count, Deadline deadline) {
  return build(arena, machine, conditions, count, deadline, false);
}

Symbolic *symbolic_new_with_spares(Arena *arena, const Machine *machine,
                                   const Condition *conditions, size_t count, Deadline deadline) {
  return build(arena, machine, conditions, count, deadline, true);
}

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
  return term_any(terms, cases.items, cases.count);
}

// As deep as there are variables, like BuDDy's own operations.
static Term diagram_term(Terms *terms, const Term *tests, GHashTable *made, BDD diagram) {
  if (diagram == bddtrue || diagram == bddfalse)
    return term_bool(diagram == bddtrue);
  Term term = GPOINTER_TO_UINT(g_hash_table_lookup(made, GINT_TO_POINTER(diagram)));
  if (!term) {
    Term high = diagram_term(terms, tests, made, bdd_high(diagram));
    Term low = diagram_term(terms, tests, made, bdd_low(diagram));
    term = term_if(terms, tests[bdd_var(diagram)], high, low);
    g_hash_table_insert(made, GINT_TO_POINTER(diagram), GUINT_TO_POINTER(term));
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
                  diagram_term(terms, tests, arena_table(scratch, NULL, NULL), states));
}

typedef enum { FORWARD, BACKWARD, BOTH_ENDS } Direction;

static BDD product(Symbolic *symbolic, const Move *move, Steps steps, BDD set, Direction way) {
  Diagrams *diagrams = symbolic->diagrams;
  size_t mark = diagrams->kept.count;
  keep(diagrams, set);
  if (steps.label != ANY_STEP)
    set = keep(diagrams, bdd_and(set, move->labels[steps.label]));
  FOR_EACH (cluster, move->clusters) {
    BDD relation = steps.before_rows && cluster->rows ? bddtrue : cluster->relation;
    BDD done = way == FORWARD ? cluster->done_forward : cluster->done_backward;
    set = keep_only(diagrams, mark,
                    way == BOTH_ENDS ? bdd_and(set, relation) : bdd_relprod(set, relation, done));
  }
  if (!symbolic->forgetful)
    return set;
  g_assert(way != BOTH_ENDS);
  return keep_only(diagrams, mark,
                   bdd_exist(set, way == FORWARD ? move->forget_new : move->forget_old));
}

BDD move_image(Symbolic *symbolic, const Move *move, Steps steps, BDD from) {
  size_t mark = symbolic->diagrams->kept.count;
  BDD image = product(symbolic, move, steps, from, FORWARD);
  return keep_only(symbolic->diagrams, mark, bdd_replace(image, symbolic->to_old));
}

BDD move_preimage(Symbolic *symbolic, const Move *move, Steps steps, BDD to) {
  return product(symbolic, move, steps, bdd_replace(to, move->to_new), BACKWARD);
}

BDD move_between(Symbolic *symbolic, const Move *move, Steps steps, BDD from, BDD to) {
  BDD ends = bdd_and(from, keep(symbolic->diagrams, bdd_replace(to, move->to_new)));
  return product(symbolic, move, steps, ends, BOTH_ENDS);
}

static BDD by_any_move(Symbolic *symbolic, Steps steps, BDD set, Direction way) {
  size_t mark = symbolic->diagrams->kept.count;
  BDD all = keep(symbolic->diagrams, bddfalse);
  FOR_EACH (move, symbolic->moves) {
    BDD part = (way == FORWARD ? move_image : move_preimage)(symbolic, move, steps, set);
    all = keep_only(symbolic->diagrams, mark, bdd_or(all, part));
  }
  return all;
}

BDD symbolic_image(Symbolic *symbolic, Steps steps, BDD from) {
  return by_any_move(symbolic, steps, from, FORWARD);
}

BDD symbolic_preimage(Symbolic *symbolic, Steps steps, BDD to) {
  return by_any_move(symbolic, steps, to, BACKWARD);
}
