// Unknowns are removed one at a time, the cheapest first. Where a row fixes one, its value is
// substituted, so a table of equations costs no more than its size. Elsewhere its limits are
// compared or test points are tried, and Z3 gets what those cannot do.
#include "engine/eliminate.h"

#include "engine/eliminate/by_limits.h"
#include "engine/eliminate/by_z3.h"
#include "engine/eliminate/test_points.h"
#include "system/guards/exclusive.h"
#include "system/term_walk.h"

// How many terms test points may copy for one unknown before Z3 is asked instead.
enum { BUDGET = 400000 };
enum { FEW_VALUES = 8, FEW_CONFLICTS = 200, MANY_UNKNOWNS = 16 };

typedef struct {
  Arena *arena;
  Solvers *solvers;
  Terms *terms;
  Clauses clauses;
} Elimination;

// What may be spent on removing an unknown.
typedef enum {
  EFFORT_BY_FORM,    // it is always fixed, or no clause ties it to another unknown
  EFFORT_ASK,        // a solver shows that it is always fixed
  EFFORT_COPY_FIXED, // it is sometimes fixed, and elsewhere clauses on other unknowns are copied
  EFFORT_COPY,       // likewise, if it is never fixed
} Effort;

// The clauses on one unknown: those that say "where the guard holds, it has this value", and
// others.
typedef struct {
  uint32_t unknown;
  Term leaf;
  TermList guards, values;
  TermList other_guards, others;
  bool alone; // they read no other unknown
} Bucket;

// The value that `demand` gives the unknown, or NO_TERM.
static Term value_given(Elimination *self, Term demand, uint32_t unknown) {
  Term leaf = self->clauses.unknowns.items[unknown].leaf;
  TermNode node = term_node(self->terms, demand);
  if (demand == leaf || (node.op == OP_NOT && node.operands[0] == leaf))
    return term_bool(demand == leaf);
  Limit limit;
  bool solved = node.op == OP_EQUAL && solve_for(&self->clauses, demand, unknown, &limit);
  return solved ? limit.value : NO_TERM;
}

static Bucket bucket_of(Elimination *self, uint32_t unknown) {
  const Unknown *own = &self->clauses.unknowns.items[unknown];
  Bucket bucket = {unknown, own->leaf, .alone = true};
  FOR_EACH (position, own->clauses) {
    const Clause *clause = &self->clauses.all.items[*position];
    if (clause->spent)
      continue;
    bucket.alone &= clause->unknowns.count == 1;
    Implication parts = clauses_split(&self->clauses, clause->term, unknown);
    Term value = value_given(self, parts.demand, unknown);
    LIST_PUSH(self->arena, *(value ? &bucket.guards : &bucket.other_guards), parts.guard);
    LIST_PUSH(self->arena, *(value ? &bucket.values : &bucket.others),
              value ? value : clause->term);
  }
  return bucket;
}

// The value of the first guard that holds.
static Term chosen_value(Terms *terms, const Bucket *bucket) {
  Term value = LIST_LAST(bucket->values);
  for (size_t i = bucket->values.count - 1; i-- > 0;)
    value = term_if(terms, bucket->guards.items[i], bucket->values.items[i], value);
  return value;
}

// That the values given lie in the domain, and that guards that hold together give the same.
static void demand_agreement(Elimination *self, const Bucket *bucket) {
  Terms *terms = self->terms;
  const Domain *domain = term_node(terms, bucket->leaf).domain;
  const Term *guards = bucket->guards.items, *values = bucket->values.items;
  Partition partition = overlaps_among(self->arena, terms, bucket->guards, values);
  Term chosen = partition.done ? NO_TERM : chosen_value(terms, bucket);
  for (size_t i = 0; i < bucket->guards.count; i++) {
    Term agrees = chosen ? term_equal(terms, chosen, values[i]) : TERM_TRUE;
    Term fits = term_and(terms, term_within(terms, values[i], domain), agrees);
    clauses_add(&self->clauses, term_implies(terms, guards[i], fits));
  }
  FOR_EACH (pair, partition.pairs) {
    Term both = term_and(terms, guards[pair->first], guards[pair->second]);
    Term same = term_equal(terms, values[pair->first], values[pair->second]);
    clauses_add(&self->clauses, term_implies(terms, both, same));
  }
}

// That wherever the unknown is fixed, its value satisfies the other clauses.
static void demand_others(Elimination *self, const Bucket *bucket, Term fixed) {
  Substitution *fixing = substitution_new(self->arena, self->terms, self->terms);
  substitution_set(fixing, bucket->leaf, chosen_value(self->terms, bucket));
  FOR_EACH (other, bucket->others)
    clauses_add(&self->clauses, term_implies(self->terms, fixed, substitute(fixing, *other)));
}

static Term eliminate_in_group(Elimination *self, const Bucket *bucket, TermList group) {
  Term result = eliminate_by_limits(&self->clauses, group, bucket->unknown);
  if (result)
    return result;
  Term formula = term_all_of(self->terms, group), leaf = bucket->leaf;
  TermNode node = term_node(self->terms, leaf);
  // A few copies do no harm where no later unknown copies them again.
  bool few = !(node.traits & INFINITE) && node.bounds.high - node.bounds.low < FEW_VALUES;
  result =
      eliminate_by_points(self->terms, formula, leaf, few && bucket->alone ? SIZE_MAX : BUDGET);
  if (result || !bucket->alone || deadline_passed(solvers_deadline(self->solvers)))
    return result;
  return eliminate_by_z3(self->solvers, self->terms, formula, (TermList){&leaf, 1, 1});
}

// Where some value satisfies the clauses that fix none. Those whose guards exclude each other need
// not be satisfied by one value, so a long table falls into groups that are each quick to work out.
static Term others_possible(Elimination *self, const Bucket *bucket) {
  TermGroups groups =
      exclusive_groups(self->arena, self->terms, bucket->other_guards, bucket->others);
  TermList parts = {0};
  FOR_EACH (group, groups) {
    LIST_PUSH(self->arena, parts, eliminate_in_group(self, bucket, *group));
    if (!LIST_LAST(parts))
      return NO_TERM;
  }
  return term_all_of(self->terms, parts);
}

static bool is_valid(Elimination *self, Term formula) {
  if (formula == TERM_TRUE || formula == TERM_FALSE)
    return formula == TERM_TRUE;
  Term fails = term_not(self->terms, formula);
  return solve_once(self->solvers, self->terms, fails, FEW_CONFLICTS) == SOLVED_NO;
}

// Forgets the settled clauses from `first` on, if they always hold. Many small questions now are
// far quicker than their conjunction would be later.
static void drop_if_valid(Elimination *self, size_t first) {
  TermList *settled = &self->clauses.settled;
  if (self->clauses.unknowns.count > MANY_UNKNOWNS && settled->count > first &&
      is_valid(self, term_all(self->terms, settled->items + first, settled->count - first)))
    settled->count = first;
}

// What has to hold where the unknown is not `fixed`. NO_TERM if that takes more than the effort.
static Term where_unfixed(Elimination *self, const Bucket *bucket, Term fixed, Effort effort) {
  if (!bucket->others.count || fixed == TERM_TRUE)
    return TERM_TRUE;
  if (effort == EFFORT_ASK)
    return is_valid(self, fixed) ? TERM_TRUE : NO_TERM;
  bool worth_it =
      effort == EFFORT_BY_FORM ? bucket->alone : effort == EFFORT_COPY || bucket->guards.count;
  return worth_it ? others_possible(self, bucket) : NO_TERM;
}

static bool try_to_remove(Elimination *self, uint32_t unknown, Effort effort) {
  Bucket bucket = bucket_of(self, unknown);
  Term fixed = term_any_of(self->terms, bucket.guards);
  Term possible = where_unfixed(self, &bucket, fixed, effort);
  if (!possible)
    return false;
  size_t before = self->clauses.settled.count;
  clauses_retire(&self->clauses, unknown);
  clauses_add(&self->clauses, term_or(self->terms, fixed, possible));
  if (bucket.guards.count) {
    demand_agreement(self, &bucket);
    demand_others(self, &bucket, fixed);
  }
  if (bucket.alone && bucket.others.count)
    drop_if_valid(self, before);
  return true;
}

// Goes up and down, so that a chain of outputs in either order takes one pass.
static bool remove_some(Elimination *self, IndexList unknowns, Effort effort) {
  bool progress = false;
  size_t count = unknowns.count;
  for (size_t i = 0; i < 2 * count && !deadline_passed(solvers_deadline(self->solvers)); i++) {
    uint32_t unknown = unknowns.items[i < count ? i : 2 * count - 1 - i];
    if (!self->clauses.unknowns.items[unknown].gone)
      progress |= try_to_remove(self, unknown, effort);
  }
  return progress;
}

// All that are left of these unknowns at once.
static bool remove_by_z3(Elimination *self, IndexList unknowns) {
  Clauses *clauses = &self->clauses;
  TermList leaves = {0}, parts = {0};
  FOR_EACH (id, unknowns) {
    const Unknown *unknown = &clauses->unknowns.items[*id];
    if (!unknown->gone)
      LIST_PUSH(self->arena, leaves, unknown->leaf);
    FOR_EACH (position, unknown->clauses)
      if (!clauses->all.items[*position].spent)
        LIST_PUSH(self->arena, parts, clauses->all.items[*position].term);
    clauses_retire(clauses, *id);
  }
  if (!parts.count)
    return true;
  Term possible =
      deadline_passed(solvers_deadline(self->solvers))
          ? NO_TERM
          : eliminate_by_z3(self->solvers, self->terms, term_all_of(self->terms, parts), leaves);
  if (possible)
    clauses_add(clauses, possible);
  return possible;
}

// Removes unknowns that clauses tie to each other.
static bool remove_linked(Elimination *self, IndexList unknowns) {
  size_t before = self->clauses.settled.count;
  while (remove_some(self, unknowns, EFFORT_COPY_FIXED) || remove_some(self, unknowns, EFFORT_COPY))
    continue;
  if (!remove_by_z3(self, unknowns))
    return false;
  drop_if_valid(self, before);
  return true;
}

Term eliminate(Solvers *solvers, Terms *terms, Term formula, TermList leaves) {
  g_autoptr(Arena) arena = arena_new();
  Elimination self = {arena, solvers, terms, clauses_new(arena, terms, leaves)};
  clauses_add(&self.clauses, formula);
  IndexList all = {0};
  for (uint32_t unknown = 0; unknown < leaves.count; unknown++)
    LIST_PUSH(arena, all, unknown);
  while (remove_some(&self, all, EFFORT_BY_FORM) || remove_some(&self, all, EFFORT_ASK))
    continue;
  FOR_EACH (unknown, all)
    if (!self.clauses.unknowns.items[*unknown].gone &&
        !remove_linked(&self, clauses_linked(&self.clauses, *unknown)))
      return NO_TERM;
  return term_all_of(terms, self.clauses.settled);
}
