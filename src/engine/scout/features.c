#include "engine/scout/features.h"

#include <math.h>

typedef struct {
  Arena *arena;
  const Machine *machine;
  GHashTable *seen;
  LIST(Feature) all;
} Chooser;

// Infinite for a number that has no bounds.
static double span_of(const Domain *domain) {
  return domain->has_low && domain->has_high
             ? num_to_double(domain->high) - num_to_double(domain->low) + 1
             : HUGE_VAL;
}

static void choose(Chooser *chooser, Term term, uint32_t value_count) {
  if (term > TERM_TRUE && g_hash_table_add(chooser->seen, GUINT_TO_POINTER(term)))
    LIST_PUSH(chooser->arena, chooser->all, {term, 0, value_count});
}

static void choose_number(Chooser *chooser, const Variable *variable, uint32_t bands,
                          bool split_all) {
  Terms *terms = chooser->machine->terms;
  const Domain *domain = &variable->domain;
  if (split_all || (domain->sort == SORT_INT && span_of(domain) <= bands))
    choose(chooser, variable->new, bands);
  if (domain->has_low)
    choose(chooser, term_at_most(terms, variable->new, term_number(terms, domain->low)), 2);
  if (domain->has_high)
    choose(chooser, term_at_most(terms, term_number(terms, domain->high), variable->new), 2);
}

static void mark_tied_inputs(Arena *arena, const Machine *machine, bool *lasts) {
  FOR_EACH (constraint, machine->constraints) {
    if (!term_has(machine->terms, constraint->on_step, READS_OLD))
      continue;
    TermList leaves = terms_leaves(arena, machine->terms, &constraint->on_step, 1);
    FOR_EACH (leaf, leaves) {
      const Variable *variable = machine_variable(machine, term_node(machine->terms, *leaf).index);
      lasts[variable->new] |= constraint->kind != CONSTRAINT_ROW || variable->role == ROLE_OUTPUT;
    }
  }
}

// By term: whether its value depends on the steps before.
static bool *find_lasting(Chooser *chooser) {
  const Machine *machine = chooser->machine;
  TermList roots = {0};
  FOR_EACH (feature, chooser->all)
    LIST_PUSH(chooser->arena, roots, feature->term);
  TermList cone = machine_cone(chooser->arena, machine, PHASE_STEP, roots.items, roots.count);
  bool *lasts = ARENA_ARRAY(chooser->arena, bool, machine->terms->count);
  mark_tied_inputs(chooser->arena, machine, lasts);
  FOR_EACH (term, cone) {
    TermNode node = term_node(machine->terms, *term);
    lasts[*term] |= node.op == OP_OLD ||
                    (node.op == OP_NEW && lasts[machine_variable(machine, node.index)->next]);
    for (uint32_t i = 0; i < node.count; i++)
      lasts[*term] |= lasts[node.operands[i]];
  }
  return lasts;
}

static bool is_count(const Machine *machine, Term feature) {
  enum { LARGEST_COUNT = 8 };
  TermNode node = term_node(machine->terms, feature);
  if (node.sort != SORT_INT)
    return false;
  const Variable *variable = machine_variable(machine, node.index);
  return variable->next && !variable->hidden && span_of(node.domain) <= LARGEST_COUNT + 1;
}

Features features_of(Arena *arena, const Problem *problem, uint32_t bands, bool split_all) {
  const Machine *machine = problem->machine;
  Chooser chooser = {arena, machine, arena_table(arena, NULL, NULL), {0}};
  const bool *remembered = problem_remembered(arena, problem);
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    if (sort_is_number(variable->domain.sort) && remembered[id])
      choose_number(&chooser, variable, bands, split_all);
    else if (!sort_is_number(variable->domain.sort) && variable->role != ROLE_CHOICE &&
             variable->role != ROLE_CLOCK)
      choose(&chooser, variable->new, (uint32_t)span_of(&variable->domain));
  }
  TermList predicates = problem_predicates(arena, problem);
  FOR_EACH (predicate, predicates) {
    choose(&chooser, *predicate, 2);
    TermNode node = term_node(machine->terms, *predicate);
    if (node.op == OP_EQUAL)
      choose(&chooser, term_at_most(machine->terms, node.operands[0], node.operands[1]), 2);
  }
  const bool *lasts = find_lasting(&chooser);
  Features features = {.machine = machine};
  for (int lasting = 1; lasting >= 0; lasting--) {
    features.lasting = features.list.count;
    features.lasting_values = features.value_count;
    FOR_EACH (feature, chooser.all)
      if (lasts[feature->term] == lasting) {
        if (lasting && !split_all && is_count(machine, feature->term))
          LIST_PUSH(arena, features.counts, (uint32_t)features.list.count);
        LIST_PUSH(arena, features.list,
                  {feature->term, (uint32_t)features.value_count, feature->value_count});
        features.value_count += feature->value_count;
      }
  }
  return features;
}

// Without bounds, values far apart share a band.
static uint32_t band_of(const Domain *domain, uint32_t bands, Num value) {
  double span = span_of(domain);
  if (!isfinite(span))
    return (uint32_t)((num_hash(value) >> 32) % bands);
  double share = (num_to_double(value) - num_to_double(domain->low) + 0.5) / span;
  return (uint32_t)CLAMP(share * bands, 0, bands - 1);
}

void features_read(const Features *features, const Evaluator *evaluator, uint32_t *values) {
  FOR_EACH (feature, features->list) {
    const TermNode *node = &features->machine->terms->nodes[feature->term];
    Num value = evaluator_value(evaluator, feature->term);
    *values++ = feature->first_value + (sort_is_number(node->sort)
                                            ? band_of(node->domain, feature->value_count, value)
                                            : (uint32_t)value.numerator);
  }
}

static Term value_formula(Terms *terms, const Feature *feature, uint32_t value) {
  TermNode node = term_node(terms, feature->term);
  if (!sort_is_number(node.sort))
    return term_equal(terms, feature->term, term_constant(terms, node.sort, num_int(value)));
  if (node.sort != SORT_INT || span_of(node.domain) > feature->value_count)
    return TERM_FALSE;
  for (Num whole = node.domain->low; domain_contains(node.domain, whole);
       whole = num_add(terms->arena, whole, num_int(1)))
    if (band_of(node.domain, feature->value_count, whole) == value)
      return term_equal(terms, feature->term, term_number(terms, whole));
  return TERM_FALSE;
}

TermList features_formulas(Arena *arena, const Features *features) {
  Terms *terms = features->machine->terms;
  TermList formulas = {0};
  for (size_t i = 0; i < features->lasting; i++) {
    const Feature *feature = &features->list.items[i];
    for (uint32_t value = 0; value < feature->value_count; value++)
      LIST_PUSH(arena, formulas, value_formula(terms, feature, value));
  }
  return formulas;
}
