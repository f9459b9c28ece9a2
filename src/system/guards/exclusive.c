#include "system/guards/exclusive.h"

#include "base/groups.h"
#include "base/index_map.h"
#include "system/term_walk.h"

enum { FEWEST_WORTH_PARTING = 8 };

// The formulas that `guard` says none of, or NULL. An `else` says so of its siblings' guards.
static IndexMap *denied_by(Arena *arena, const Terms *terms, Term guard) {
  IndexMap *denied = NULL;
  TermList parts = term_conjuncts(arena, terms, guard);
  FOR_EACH (part, parts) {
    if (term_op(terms, *part) != OP_NOT || term_op(terms, term_operand(terms, *part, 0)) != OP_OR)
      continue;
    TermNode any = term_node(terms, term_operand(terms, *part, 0));
    denied = denied ? denied : index_map_new(arena);
    for (uint32_t i = 0; i < any.count; i++)
      index_map_add(denied, any.operands[i]);
  }
  return denied;
}

static bool denies(IndexMap *denied, Term guard) {
  return denied && index_map_has(denied, guard);
}

Partition overlaps_among(Arena *arena, Terms *terms, TermList guards, const Term *results) {
  g_autoptr(Arena) scratch = arena_new();
  Partition partition = partition_guards(arena, terms, guards, results, false);
  IndexMap **denied = ARENA_ARRAY(scratch, IndexMap *, guards.count);
  for (size_t i = 0; partition.pairs.count && i < guards.count; i++)
    denied[i] = denied_by(scratch, terms, guards.items[i]);
  size_t kept = 0;
  FOR_EACH (pair, partition.pairs)
    if (!denies(denied[pair->first], guards.items[pair->second]) &&
        !denies(denied[pair->second], guards.items[pair->first]))
      partition.pairs.items[kept++] = *pair;
  partition.pairs.count = kept;
  return partition;
}

TermGroups exclusive_groups(Arena *arena, Terms *terms, TermList guards, TermList items) {
  Partition partition = {0};
  TermList labels = {0}; // all different, so that no pair is passed over
  uint32_t *leaders = ARENA_ARRAY(arena, uint32_t, guards.count);
  for (uint32_t i = 0; i < guards.count; i++)
    LIST_PUSH(arena, labels, i);
  if (guards.count >= FEWEST_WORTH_PARTING)
    partition = overlaps_among(arena, terms, guards, labels.items);
  // Without a finished partition, all stay in the group of the first.
  for (uint32_t i = 0; partition.done && i < guards.count; i++)
    leaders[i] = i;
  FOR_EACH (pair, partition.pairs)
    groups_join(leaders, pair->first, pair->second);
  TermGroups groups = {0};
  size_t *positions = ARENA_ARRAY(arena, size_t, guards.count);
  for (uint32_t i = 0; i < guards.count; i++) {
    uint32_t leader = group_leader(leaders, i);
    if (leader == i) {
      positions[i] = groups.count;
      LIST_PUSH(arena, groups, {0});
    }
    LIST_PUSH(arena, groups.items[positions[leader]], items.items[i]);
  }
  return groups;
}
