#include "engine/prove/samples.h"

void add_sample(Problem *problem, const Num *state, bool deep) {
  size_t width = problem->machine->variables.count;
  if (problem->samples.count < MOST_SAMPLES) {
    LIST_PUSH(problem->arena, problem->samples, {state_copy(problem->arena, state, width), deep});
    return;
  }
  uint64_t hash = state_hash(state, width);
  // The first half stays: it has the start and what lies near it.
  Sample *replaced = &problem->samples.items[MOST_SAMPLES / 2 + hash % (MOST_SAMPLES / 2)];
  for (size_t i = 0; i < width; i++)
    replaced->state[i] = num_keep(problem->arena, state[i]);
  replaced->deep = deep;
}

Samples *samples_new(Arena *arena, const Problem *problem) {
  Samples *samples = ARENA_NEW(arena, Samples);
  *samples = (Samples){.arena = arena,
                       .problem = problem,
                       .count = problem->samples.count,
                       .values = arena_table(arena, NULL, NULL),
                       .truths = arena_table(arena, NULL, NULL)};
  for (size_t i = 0; i < samples->count; i++)
    (problem->samples.items[i].deep ? &samples->deep : &samples->shallow)->words[i / 64] |=
        (uint64_t)1 << (i % 64);
  return samples;
}

static bool is_known(void *context, Term term) {
  return g_hash_table_contains(((Samples *)context)->values, GUINT_TO_POINTER(term));
}

static void compute(void *context, Term term) {
  Samples *samples = context;
  TermNode node = term_node(samples->problem->machine->terms, term);
  Num *values = ARENA_ARRAY(samples->arena, Num, samples->count);
  Num *operands = ARENA_ARRAY(samples->arena, Num, node.count);
  const Num **columns = ARENA_ARRAY(samples->arena, const Num *, node.count);
  for (uint32_t i = 0; i < node.count; i++)
    columns[i] = g_hash_table_lookup(samples->values, GUINT_TO_POINTER(node.operands[i]));
  for (size_t sample = 0; sample < samples->count; sample++) {
    for (uint32_t i = 0; i < node.count; i++)
      operands[i] = columns[i][sample];
    values[sample] = node.op == OP_CONSTANT ? *node.value
                     : node.op == OP_NEW ? samples->problem->samples.items[sample].state[node.index]
                                         : op_value(samples->arena, node.op, operands, node.count);
  }
  g_hash_table_insert(samples->values, GUINT_TO_POINTER(term), values);
}

const Num *samples_values(Samples *samples, Term term) {
  term_visit(samples->problem->machine->terms, term, is_known, compute, samples);
  return g_hash_table_lookup(samples->values, GUINT_TO_POINTER(term));
}

const SampleSet *samples_where(Samples *samples, Term formula) {
  SampleSet *set = g_hash_table_lookup(samples->truths, GUINT_TO_POINTER(formula));
  if (set)
    return set;
  set = ARENA_NEW(samples->arena, SampleSet);
  // Comparisons are many, so their own values are not kept.
  TermNode node = term_node(samples->problem->machine->terms, formula);
  bool compares = node.op >= OP_EQUAL;
  const Num *left = samples_values(samples, compares ? node.operands[0] : formula);
  const Num *right = compares ? samples_values(samples, node.operands[1]) : NULL;
  for (size_t i = 0; i < samples->count; i++) {
    Num truth = right ? op_value(NULL, node.op, (Num[]){left[i], right[i]}, 2) : left[i];
    set->words[i / 64] |= (uint64_t)truth.numerator << (i % 64);
  }
  g_hash_table_insert(samples->truths, GUINT_TO_POINTER(formula), set);
  return set;
}

bool sample_sets_meet(const SampleSet *const *sets, size_t count) {
  for (size_t word = 0; word < SAMPLE_WORDS; word++) {
    uint64_t common = UINT64_MAX;
    for (size_t i = 0; i < count && common; i++)
      common &= sets[i]->words[word];
    if (common)
      return true;
  }
  return false;
}
