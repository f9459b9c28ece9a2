#include "analysis/logic/exists.h"

#include "base/order.h"
#include "engine/eliminate.h"
#include "system/guards/exclusive.h"
#include "system/term_walk.h"

enum { MOST_VALUES_TRIED = 8, FEW_CONFLICTS = 200, MANY_UNKNOWNS = 16 };

typedef struct {
  Term term;
  IndexList unknowns; // those that it reads
  bool spent;
} Clause;

typedef struct {
  Term leaf;
  IndexList clauses; // those that read it, spent ones included
  bool gone;
} Unknown;

typedef struct {
  Arena *arena;
  Solvers *solvers;
  Terms *terms;
  LIST(Unknown) unknowns;
  GHashTable *reads; // terms to the IndexList of the unknowns under them
  LIST(Clause) clauses;
  TermList settled; // clauses that read no unknown
} Problem;

// The clauses on one unknown: those that say "where the guard holds, it has this value", and
// others.
typedef struct {
  TermList guards, values, others;
  bool alone; // they read no other unknown
} Bucket;

static bool reads_known(void *context, Term term) {
  return g_hash_table_contains(((Problem *)context)->reads, GUINT_TO_POINTER(term));
}

static IndexList *reads_of(const Problem *problem, Term term) {
  return g_hash_table_lookup(problem->reads, GUINT_TO_POINTER(term));
}

static void note_reads(void *context, Term term) {
  Problem *problem = context;
  TermNode node = term_node(problem->terms, term);
  IndexList *all = NULL;
  g_autoptr(GHashTable) seen = NULL;
  for (uint32_t i = 0; i < node.count; i++) {
    IndexList *part = reads_of(problem, node.operands[i]);
    if (!all || !part || part == all) {
      all = all ? all : part;
      continue;
    }
    IndexList *lists[] = {seen ? NULL : all, part};
    if (!seen) {
      seen = g_hash_table_new(NULL, NULL);
      all = ARENA_NEW(problem->arena, IndexList);
    }
    for (size_t j = !lists[0]; j < 2; j++)
      FOR_EACH (unknown, *lists[j])
        if (g_hash_table_add(seen, GUINT_TO_POINTER(*unknown)))
          LIST_PUSH(problem->arena, *all, *unknown);
  }
  g_hash_table_insert(problem->reads, GUINT_TO_POINTER(term), all);
}

static IndexList unknowns_in(Problem *problem, Term term) {
  term_visit(problem->terms, term, reads_known, note_reads, problem);
  const IndexList *list = reads_of(problem, term);
  return list ? *list : (IndexList){0};
}

static bool reads(Problem *problem, Term term, uint32_t unknown) {
  return has_index(unknowns_in(problem, term), unknown);
}

static void add_clause(Problem *problem, Term term) {
  IndexList unknowns = unknowns_in(problem, term);
  if (!unknowns.count) {
    LIST_PUSH(problem->arena, problem->settled, term);
    return;
  }
  FOR_EACH (unknown, unknowns)
    LIST_PUSH(problem->arena, problem->unknowns.items[*unknown].clauses,
              (uint32_t)problem->clauses.count);
  LIST_PUSH(problem->arena, problem->clauses, {term, unknowns, false});
}

// An `or` without one of its operands.
static Term without(Problem *problem, TermNode node, uint32_t position) {
  Term *rest = arena_copy(problem->arena, node.operands, node.count * sizeof(Term));
  rest[position] = TERM_FALSE;
  return term_any(problem->terms, rest, node.count);
}

// `p => a and b` becomes two clauses, so that the outputs of one row need not be taken together.
static void add_formula(Problem *problem, Term formula) {
  Terms *terms = problem->terms;
  TermList parts = term_conjuncts(problem->arena, terms, formula);
  FOR_EACH (part, parts) {
    TermNode node = term_node(terms, *part);
    Term last = node.op == OP_OR ? node.operands[node.count - 1] : NO_TERM;
    if (!last || term_op(terms, last) != OP_AND || !unknowns_in(problem, last).count) {
      add_clause(problem, *part);
      continue;
    }
    Term idle = without(problem, node, node.count - 1);
    TermList demands = term_conjuncts(problem->arena, terms, last);
    FOR_EACH (demand, demands)
      add_clause(problem, term_or(terms, idle, *demand));
  }
}

// The value that `literal` gives the unknown, or NO_TERM.
static Term value_given(Problem *problem, Term literal, uint32_t unknown) {
  Terms *terms = problem->terms;
  Term leaf = problem->unknowns.items[unknown].leaf;
  TermNode node = term_node(terms, literal);
  if (literal == leaf || (node.op == OP_NOT && node.operands[0] == leaf))
    return term_bool(literal == leaf);
  Term value = term_equated_with(terms, literal, leaf);
  return !value || reads(problem, value, unknown) ? NO_TERM : value;
}

static void sort_clause(Problem *problem, Bucket *bucket, Term clause, uint32_t unknown) {
  TermNode node = term_node(problem->terms, clause);
  Term literal = node.op == OP_OR ? node.operands[node.count - 1] : clause;
  Term value = value_given(problem, literal, unknown);
  Term idle = value && node.op == OP_OR ? without(problem, node, node.count - 1) : TERM_FALSE;
  if (!value || reads(problem, idle, unknown)) {
    LIST_PUSH(problem->arena, bucket->others, clause);
    return;
  }
  LIST_PUSH(problem->arena, bucket->guards, term_not(problem->terms, idle));
  LIST_PUSH(problem->arena, bucket->values, value);
}

static Bucket bucket_of(Problem *problem, uint32_t unknown) {
  Bucket bucket = {.alone = true};
  FOR_EACH (position, problem->unknowns.items[unknown].clauses) {
    Clause clause = problem->clauses.items[*position];
    if (!clause.spent) {
      bucket.alone &= clause.unknowns.count == 1;
      sort_clause(problem, &bucket, clause.term, unknown);
    }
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
static void demand_agreement(Problem *problem, const Bucket *bucket, const Domain *domain) {
  Terms *terms = problem->terms;
  const Term *guards = bucket->guards.items, *values = bucket->values.items;
  Partition partition = overlaps_among(problem->arena, terms, bucket->guards, values);
  Term chosen = partition.done ? NO_TERM : chosen_value(terms, bucket);
  for (size_t i = 0; i < bucket->guards.count; i++) {
    Term agrees = chosen ? term_equal(terms, chosen, values[i]) : TERM_TRUE;
    Term fits = term_and(terms, term_within(terms, values[i], domain), agrees);
    add_formula(problem, term_implies(terms, guards[i], fits));
  }
  FOR_EACH (pair, partition.pairs) {
    Term both = term_and(terms, guards[pair->first], guards[pair->second]);
    Term same = term_equal(terms, values[pair->first], values[pair->second]);
    add_formula(problem, term_implies(terms, both, same));
  }
}

static Term exists_one(Problem *problem, Term formula, Term leaf) {
  Terms *terms = problem->terms;
  TermNode node = term_node(terms, leaf);
  bool few = !term_has(terms, leaf, INFINITE) &&
             (uint64_t)node.bounds.high - (uint64_t)node.bounds.low < MOST_VALUES_TRIED;
  if (!few)
    return eliminate(problem->solvers, terms, formula, (TermList){&leaf, 1, 1});
  Term some = TERM_FALSE;
  for (int64_t value = node.bounds.low; value <= node.bounds.high; value++) {
    Term constant = term_constant(terms, node.sort, num_int(value));
    some = term_or(terms, some, term_replace(terms, formula, leaf, constant));
  }
  return some;
}

// Clauses whose guards exclude each other need not be satisfied by one value, so a long table falls
// into groups that are each quick to work out.
static Term exists_by_groups(Problem *problem, TermList clauses, uint32_t unknown) {
  Terms *terms = problem->terms;
  TermList guards = {0}, parts = {0};
  FOR_EACH (clause, clauses) {
    TermNode node = term_node(terms, *clause);
    TermList idle = {0};
    for (uint32_t i = 0; node.op == OP_OR && i < node.count; i++)
      if (!reads(problem, node.operands[i], unknown))
        LIST_PUSH(problem->arena, idle, node.operands[i]);
    LIST_PUSH(problem->arena, guards, term_not(terms, term_any_of(terms, idle)));
  }
  TermGroups groups = exclusive_groups(problem->arena, terms, guards, clauses);
  FOR_EACH (group, groups) {
    Term formula = term_all_of(terms, *group);
    LIST_PUSH(problem->arena, parts,
              exists_one(problem, formula, problem->unknowns.items[unknown].leaf));
    if (!LIST_LAST(parts))
      return NO_TERM;
  }
  return term_all_of(terms, parts);
}

static bool is_valid(Problem *problem, Term formula) {
  if (formula == TERM_TRUE || formula == TERM_FALSE)
    return formula == TERM_TRUE;
  Term fails = term_not(problem->terms, formula);
  return solve_once(problem->solvers, problem->terms, fails, FEW_CONFLICTS) == SOLVED_NO;
}

static void retire(Problem *problem, uint32_t unknown) {
  problem->unknowns.items[unknown].gone = true;
  FOR_EACH (position, problem->unknowns.items[unknown].clauses)
    problem->clauses.items[*position].spent = true;
}

// Removes the unknown, unless that could make the clauses on others much larger.
static bool try_to_remove(Problem *problem, uint32_t unknown, bool ask_solver) {
  Terms *terms = problem->terms;
  Term leaf = problem->unknowns.items[unknown].leaf;
  Bucket bucket = bucket_of(problem, unknown);
  Term fixed = term_any_of(terms, bucket.guards);
  Term others = term_all_of(terms, bucket.others);
  Term possible = TERM_TRUE; // where no guard fixes the value
  if (others != TERM_TRUE && fixed != TERM_TRUE && !(ask_solver && is_valid(problem, fixed)))
    possible =
        bucket.alone && !ask_solver ? exists_by_groups(problem, bucket.others, unknown) : NO_TERM;
  if (!possible)
    return false;
  retire(problem, unknown);
  add_formula(problem, term_or(terms, fixed, possible));
  if (bucket.guards.count)
    demand_agreement(problem, &bucket, term_node(terms, leaf).domain);
  if (bucket.guards.count && others != TERM_TRUE) {
    Term chosen = chosen_value(terms, &bucket);
    FOR_EACH (other, bucket.others)
      add_formula(problem, term_implies(terms, fixed, term_replace(terms, *other, leaf, chosen)));
  }
  return true;
}

// Goes up and down, so that a chain of outputs in either order takes one pass.
static bool remove_some(Problem *problem, bool ask_solver) {
  bool progress = false;
  uint32_t count = (uint32_t)problem->unknowns.count;
  for (uint32_t i = 0; i < 2 * count && !deadline_passed(solvers_deadline(problem->solvers)); i++) {
    uint32_t unknown = i < count ? i : 2 * count - 1 - i;
    if (!problem->unknowns.items[unknown].gone)
      progress |= try_to_remove(problem, unknown, ask_solver);
  }
  return progress;
}

// The unknown, with all that share a clause with it or with one another.
static Term exists_together(Problem *problem, uint32_t first) {
  IndexList members = {0};
  TermList leaves = {0}, parts = {0};
  LIST_PUSH(problem->arena, members, first);
  for (size_t i = 0; i < members.count; i++) {
    const Unknown *unknown = &problem->unknowns.items[members.items[i]];
    if (unknown->gone)
      continue;
    LIST_PUSH(problem->arena, leaves, unknown->leaf);
    FOR_EACH (position, unknown->clauses) {
      const Clause *clause = &problem->clauses.items[*position];
      if (clause->spent)
        continue;
      LIST_PUSH(problem->arena, parts, clause->term);
      FOR_EACH (other, clause->unknowns)
        LIST_PUSH(problem->arena, members, *other);
    }
    retire(problem, members.items[i]);
  }
  Term formula = term_all_of(problem->terms, parts);
  Term possible = eliminate(problem->solvers, problem->terms, formula, leaves);
  // Many small questions now are far quicker than their conjunction would be later.
  bool one_of_many = problem->unknowns.count > MANY_UNKNOWNS;
  return possible && one_of_many && is_valid(problem, possible) ? TERM_TRUE : possible;
}

Term exists(Solvers *solvers, Terms *terms, TermList formulas, TermList leaves) {
  g_autoptr(Arena) arena = arena_new();
  Problem problem = {arena, solvers, terms, .reads = arena_table(arena, NULL, NULL)};
  FOR_EACH (leaf, leaves) {
    IndexList *itself = ARENA_NEW(arena, IndexList);
    LIST_PUSH(arena, *itself, (uint32_t)problem.unknowns.count);
    g_hash_table_insert(problem.reads, GUINT_TO_POINTER(*leaf), itself);
    LIST_PUSH(arena, problem.unknowns, {.leaf = *leaf});
  }
  FOR_EACH (formula, formulas)
    add_formula(&problem, *formula);
  while (remove_some(&problem, false) || remove_some(&problem, true))
    continue;
  FOR_EACH (unknown, problem.unknowns) {
    Term rest = unknown->gone
                    ? TERM_TRUE
                    : exists_together(&problem, (uint32_t)(unknown - problem.unknowns.items));
    if (!rest)
      return NO_TERM;
    LIST_PUSH(arena, problem.settled, rest);
  }
  return term_all_of(terms, problem.settled);
}
