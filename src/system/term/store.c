// The store of terms, with their constants and leaves.
#include "system/term/store.h"
#include "base/hash.h"
#include "system/bounds.h"

enum { FIRST_CAPACITY = 128, NARROW_SPAN = 255 };

static uint64_t hash_node(const TermNode *node) {
  uint64_t hash = hash_mix(node->op, (uint64_t)node->index << 8);
  if (node->op == OP_CONSTANT)
    return hash_mix(hash_mix(hash, (uint64_t)node->sort << 8), num_hash(*node->value));
  for (uint32_t i = 0; i < node->count; i++)
    hash = hash_mix(hash, node->operands[i]);
  return hash;
}

static bool same_node(const TermNode *a, const TermNode *b) {
  if (a->op != b->op || a->index != b->index || a->count != b->count)
    return false;
  if (a->op == OP_CONSTANT)
    return a->sort == b->sort && num_equal(*a->value, *b->value);
  return !a->count || memcmp(a->operands, b->operands, a->count * sizeof(Term)) == 0;
}

// With no node, the first empty slot for the hash.
static TermSlot *find_slot(const Terms *terms, uint32_t hash, const TermNode *node) {
  TermSlot *slots = terms->index->slots;
  size_t mask = terms->index->slot_count - 1, at = hash & mask;
  while (slots[at].term &&
         !(node && slots[at].hash == hash && same_node(&terms->nodes[slots[at].term], node)))
    at = (at + 1) & mask;
  return &slots[at];
}

static void grow(Terms *terms) {
  struct TermIndex *index = terms->index;
  terms->capacity = MAX(FIRST_CAPACITY, 2 * terms->capacity);
  terms->nodes = g_renew(TermNode, terms->nodes, terms->capacity);
  index->marks = g_renew(uint32_t, index->marks, terms->capacity);
  g_autofree TermSlot *old = index->slots;
  size_t old_count = index->slot_count;
  index->slot_count = 2 * (size_t)terms->capacity;
  index->slots = g_new0(TermSlot, index->slot_count);
  for (size_t i = 0; i < old_count; i++)
    if (old[i].term)
      *find_slot(terms, old[i].hash, NULL) = old[i];
}

// `node` may point to the caller's memory: a new term gets copies.
static Term intern(Terms *terms, TermNode node) {
  if (terms->count == terms->capacity)
    grow(terms);
  uint32_t hash = (uint32_t)hash_node(&node);
  TermSlot *slot = find_slot(terms, hash, &node);
  if (slot->term)
    return slot->term;
  if (node.op == OP_CONSTANT) {
    Num value = num_keep(terms->arena, *node.value);
    node.value = arena_copy(terms->arena, &value, sizeof value);
  } else if (op_is_leaf(node.op)) {
    Domain domain = *node.domain;
    domain.low = domain.has_low ? num_keep(terms->arena, domain.low) : num_int(0);
    domain.high = domain.has_high ? num_keep(terms->arena, domain.high) : num_int(0);
    node.domain = arena_copy(terms->arena, &domain, sizeof domain);
  } else {
    node.operands = arena_copy(terms->arena, node.operands, node.count * sizeof(Term));
  }
  if (node.sort == SORT_REAL || !bounds_are_finite(node.bounds))
    node.traits |= INFINITE;
  terms->nodes[terms->count] = node;
  terms->index->marks[terms->count] = 0;
  *slot = (TermSlot){terms->count, hash};
  return terms->count++;
}

static void release(void *object) {
  Terms *terms = object;
  g_free(terms->nodes);
  g_free(terms->index->slots);
  g_free(terms->index->marks);
}

Terms *terms_new(Arena *arena) {
  Terms *terms = ARENA_NEW(arena, Terms);
  *terms = (Terms){.arena = arena, .index = ARENA_NEW(arena, struct TermIndex)};
  arena_own(arena, terms, release);
  grow(terms);
  terms->nodes[NO_TERM] = (TermNode){.op = OP_CONSTANT};
  terms->index->marks[NO_TERM] = 0;
  terms->index->epoch = 1;
  terms->count = 1;
  term_constant(terms, SORT_BOOL, num_int(0));
  term_constant(terms, SORT_BOOL, num_int(1));
  return terms;
}

Sort terms_add_enumeration(Terms *terms, const char *name, NameList values) {
  LIST_PUSH(terms->arena, terms->enumerations, {name, values});
  return SORT_FIRST_ENUMERATION + (Sort)terms->enumerations.count - 1;
}

const Enumeration *terms_enumeration(const Terms *terms, Sort sort) {
  g_assert(sort >= SORT_FIRST_ENUMERATION);
  return &terms->enumerations.items[sort - SORT_FIRST_ENUMERATION];
}

Domain terms_domain(const Terms *terms, Sort sort) {
  if (sort_is_number(sort))
    return (Domain){sort, false, false, num_int(0), num_int(0)};
  size_t count = sort == SORT_BOOL ? 2 : terms_enumeration(terms, sort)->values.count;
  return (Domain){sort, true, true, num_int(0), num_int((int64_t)count - 1)};
}

bool domain_contains(const Domain *domain, Num value) {
  return (domain->sort == SORT_REAL || num_is_integer(value)) &&
         (!domain->has_low || num_compare(domain->low, value) <= 0) &&
         (!domain->has_high || num_compare(value, domain->high) <= 0);
}

bool domains_equal(const Domain *a, const Domain *b) {
  return a->sort == b->sort && a->has_low == b->has_low && a->has_high == b->has_high &&
         (!a->has_low || num_equal(a->low, b->low)) &&
         (!a->has_high || num_equal(a->high, b->high));
}

Num domain_default(const Domain *domain) {
  if (domain->has_low && num_sign(domain->low) > 0)
    return domain->low;
  return domain->has_high && num_sign(domain->high) < 0 ? domain->high : num_int(0);
}

Term term_constant(Terms *terms, Sort sort, Num value) {
  return intern(terms, (TermNode){.op = OP_CONSTANT,
                                  .sort = sort,
                                  .value = &value,
                                  .bounds = bounds_of_number(value)});
}

Term term_number(Terms *terms, Num value) {
  return term_constant(terms, num_is_integer(value) ? SORT_INT : SORT_REAL, value);
}

Term value_term(Terms *terms, Sort sort, Num value) {
  return sort_is_number(sort) ? term_number(terms, value) : term_constant(terms, sort, value);
}

Term term_int(Terms *terms, int64_t value) {
  return term_constant(terms, SORT_INT, num_int(value));
}

Term term_variable(Terms *terms, Op op, VariableId variable, Domain domain) {
  uint8_t traits = op == OP_OLD ? READS_OLD : op == OP_NEW ? READS_NEW : READS_FRESH;
  traits |= domain.sort == SORT_REAL ? READS_REAL : 0;
  return intern(terms, (TermNode){.op = (uint8_t)op,
                                  .traits = traits,
                                  .sort = domain.sort,
                                  .index = variable,
                                  .domain = &domain,
                                  .bounds = bounds_of_domain(&domain)});
}

Term term_fresh(Terms *terms, Domain domain) {
  return term_variable(terms, OP_FRESH, terms->index->fresh_count++, domain);
}

static bool is_nonlinear(const Terms *terms, Op op, const Term *operands) {
  if (op < OP_MULTIPLY || term_op(terms, operands[1]) == OP_CONSTANT)
    return false;
  return op != OP_MULTIPLY || term_op(terms, operands[0]) != OP_CONSTANT;
}

Term term_make(Terms *terms, Op op, Sort sort, const Term *operands, size_t count, Bounds bounds) {
  uint8_t traits = is_nonlinear(terms, op, operands) ? NONLINEAR : 0;
  if (op >= OP_ADD && (uint64_t)bounds.high - (uint64_t)bounds.low > NARROW_SPAN)
    traits |= WIDE_SUM;
  for (size_t i = 0; i < count; i++) {
    g_assert(operands[i] != NO_TERM);
    traits |= terms->nodes[operands[i]].traits;
  }
  return intern(terms, (TermNode){.op = (uint8_t)op,
                                  .traits = traits,
                                  .sort = sort,
                                  .count = (uint32_t)count,
                                  .operands = operands,
                                  .bounds = bounds});
}

Term term_find(const Terms *terms, Op op, const Term *operands, size_t count) {
  TermNode node = {.op = (uint8_t)op, .count = (uint32_t)count, .operands = operands};
  return find_slot(terms, (uint32_t)hash_node(&node), &node)->term;
}
