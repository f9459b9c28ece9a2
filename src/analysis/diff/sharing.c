// Supposes that each variable of the follower has its partner's value, and asks of each table and
// row alone whether it allows that. Those that do, and read only others that do, keep it true by
// induction. Most have the very terms that the leader has; the rest cost a query about one step.
#include "analysis/diff/edits.h"
#include "analysis/diff/product.h"
#include "base/reach.h"
#include "system/term_walk.h"

enum { FEW_CONFLICTS = 1000 };
#define LONGEST_QUERY_SECONDS 1.0

typedef struct {
  Arena *arena;
  Product *product;
  Terms *terms;
  const Revision *leader, *follower;
  Import *leaders, *followers; // both sorted, and onto the leader's variables
  bool *edited;
  IndexList *readers; // by part
} Matcher;

static void copy_leaves(Import *import, const ProductSide *side, VariableId id) {
  const Variable *origin = revision_variable(side->revision, id);
  import->images[origin->old] = side->import->images[origin->old];
  import->images[origin->new] = side->import->images[origin->new];
}

static Term leaf_of(const Matcher *matcher, VariableId leaders, Op op) {
  const Variable *variable = revision_variable(matcher->leader, leaders);
  return matcher->leaders->images[op == OP_OLD ? variable->old : variable->new];
}

// Gives a variable of the follower the leaves of a leader's, or else leaves of its own.
static bool suppose(Matcher *matcher, VariableId id, VariableId leaders) {
  const Variable *origin = revision_variable(matcher->follower, id);
  Domain domain = import_domain(matcher->followers, origin->domain);
  bool fits =
      leaders != NO_VARIABLE &&
      domains_equal(&domain,
                    &side_variable(matcher->product, &matcher->product->leader, leaders)->domain);
  Term *images = matcher->followers->images;
  images[origin->old] =
      fits ? leaf_of(matcher, leaders, OP_OLD) : term_fresh(matcher->terms, domain);
  images[origin->new] =
      fits ? leaf_of(matcher, leaders, OP_NEW) : term_fresh(matcher->terms, domain);
  return fits;
}

static void suppose_all(Matcher *matcher) {
  const ProductSide *follower = &matcher->product->follower;
  for (VariableId id = 0; id < matcher->leader->width; id++)
    copy_leaves(matcher->leaders, &matcher->product->leader, id);
  for (VariableId id = 0; id < matcher->follower->width; id++) {
    const Variable *variable = revision_variable(matcher->follower, id);
    VariableId partner = matcher->follower->partners[id];
    if (follower->ids[id] != NO_VARIABLE)
      copy_leaves(matcher->followers, follower, id);
    else if (variable->role != ROLE_CHOICE)
      matcher->edited[id] = !suppose(matcher, id, partner);
    // With the variable's own value for its choice, a definition gives that value if it allows it.
    if (variable->choice != NO_VARIABLE)
      matcher->followers->images[revision_variable(matcher->follower, variable->choice)->new] =
          matcher->followers->images[variable->new];
  }
}

// What the leader says of the new value of one of its variables.
static void add_givens(Matcher *matcher, VariableId leaders, Phase phase, TermList *givens) {
  const Variable *variable = revision_variable(matcher->leader, leaders);
  Term definition = import_term(matcher->leaders, variable_definition(variable, phase));
  if (definition)
    LIST_PUSH(matcher->arena, *givens,
              term_equal(matcher->terms, leaf_of(matcher, leaders, OP_NEW), definition));
  if (phase == PHASE_STEP)
    FOR_EACH (clause, matcher->leader->clauses_on[leaders])
      LIST_PUSH(matcher->arena, *givens,
                import_term(matcher->leaders, matcher->leader->clauses.items[*clause].term));
}

static bool follows(Matcher *matcher, TermList givens, Term claim, Edits edits) {
  Solvers *solvers = matcher->product->solvers;
  Deadline deadline = solvers_deadline(solvers);
  Term refuted = term_and(matcher->terms, term_all_of(matcher->terms, givens),
                          term_not(matcher->terms, claim));
  refuted = within_edits(matcher->arena, matcher->terms, edits, refuted);
  if (refuted == TERM_FALSE || deadline_passed(deadline))
    return refuted == TERM_FALSE;
  solvers_narrow(solvers, LONGEST_QUERY_SECONDS);
  Solved solved = solve_once(solvers, matcher->terms, refuted, FEW_CONFLICTS);
  solvers_set_deadline(solvers, deadline);
  return solved == SOLVED_NO;
}

static bool allows_partner(Matcher *matcher, VariableId id, Phase phase) {
  VariableId partner = matcher->follower->partners[id];
  Term definition = variable_definition(revision_variable(matcher->follower, id), phase);
  const Table *table = system_table(matcher->follower->system, id);
  if (!definition)
    return true;
  Edits edits = {.where = TERM_TRUE};
  if (table && (phase == PHASE_STEP ||
                (table->kind == TABLE_CONDITION && matcher->product->machine->event_driven)))
    edits =
        find_edits(matcher->arena,
                   (TableImage){matcher->leaders, system_table(matcher->leader->system, partner)},
                   (TableImage){matcher->followers, table});
  if (edits.where == TERM_FALSE)
    return true;
  TermList givens = {0};
  add_givens(matcher, partner, phase, &givens);
  Term copies = term_equal(matcher->terms, leaf_of(matcher, partner, OP_NEW),
                           import_term(matcher->followers, definition));
  return follows(matcher, givens, copies, edits);
}

static void note_reads(Matcher *matcher, size_t part, Term first, Term second) {
  Terms *terms = matcher->follower->machine->terms;
  TermList leaves = terms_leaves(matcher->arena, terms, (Term[]){first, second}, 2);
  FOR_EACH (leaf, leaves)
    LIST_PUSH(matcher->arena, matcher->readers[term_node(terms, *leaf).index], (uint32_t)part);
}

static void match_variable(Matcher *matcher, VariableId id) {
  const Variable *variable = revision_variable(matcher->follower, id);
  note_reads(matcher, id, variable->start, variable->next);
  matcher->edited[id] = matcher->edited[id] || !allows_partner(matcher, id, PHASE_START) ||
                        !allows_partner(matcher, id, PHASE_STEP);
}

// One query for all the new clauses that begin with one output.
static bool clauses_follow(Matcher *matcher, IndexList clauses) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  TermList givens = {0}, claims = {0};
  FOR_EACH (index, clauses) {
    const Clause *clause = &matcher->follower->clauses.items[*index];
    LIST_PUSH(matcher->arena, claims, import_term(matcher->followers, clause->term));
    FOR_EACH (output, clause->outputs) {
      VariableId *partner = &matcher->follower->partners[*output];
      if (*partner != NO_VARIABLE && g_hash_table_add(seen, partner))
        add_givens(matcher, *partner, PHASE_STEP, &givens);
    }
  }
  return follows(matcher, givens, term_all_of(matcher->terms, claims), (Edits){.where = TERM_TRUE});
}

static void match_clauses(Matcher *matcher) {
  const Revision *follower = matcher->follower;
  g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
  FOR_EACH (clause, matcher->leader->clauses)
    index_map_add(known, import_term(matcher->leaders, clause->term));
  IndexList *unmatched = ARENA_ARRAY(matcher->arena, IndexList, follower->width);
  for (uint32_t i = 0; i < follower->clauses.count; i++) {
    const Clause *clause = &follower->clauses.items[i];
    note_reads(matcher, clause_part(follower, i), clause->term, NO_TERM);
    matcher->readers[clause_part(follower, i)] = clause->outputs;
    if (!index_map_has(known, import_term(matcher->followers, clause->term)))
      LIST_PUSH(matcher->arena, unmatched[clause->outputs.count ? clause->outputs.items[0] : 0], i);
  }
  for (VariableId id = 0; id < follower->width; id++)
    if (unmatched[id].count && !clauses_follow(matcher, unmatched[id]))
      FOR_EACH (index, unmatched[id])
        matcher->edited[clause_part(follower, *index)] = true;
}

static gpointer constraint_key(Arena *arena, Import *import, const Constraint *constraint) {
  uint64_t key = (uint64_t)import_term(import, constraint->at_start) << 32 |
                 import_term(import, constraint->on_step);
  return arena_copy(arena, &key, sizeof key);
}

static void match_assumptions(Matcher *matcher) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_int64_hash, g_int64_equal);
  FOR_EACH (constraint, matcher->leader->machine->constraints)
    if (constraint->kind == CONSTRAINT_ASSUMPTION)
      g_hash_table_add(known, constraint_key(matcher->arena, matcher->leaders, constraint));
  const Machine *machine = matcher->follower->machine;
  FOR_EACH (constraint, machine->constraints) {
    if (constraint->kind != CONSTRAINT_ASSUMPTION)
      continue;
    size_t part =
        constraint_part(matcher->follower, (size_t)(constraint - machine->constraints.items));
    note_reads(matcher, part, constraint->at_start, constraint->on_step);
    matcher->edited[part] = !g_hash_table_contains(
        known, constraint_key(matcher->arena, matcher->followers, constraint));
  }
}

Sharing find_sharing(Product *product) {
  g_autoptr(Arena) arena = arena_new();
  const Revision *leader = product->leader.revision, *follower = product->follower.revision;
  size_t parts = constraint_part(follower, follower->machine->constraints.count);
  Sharing sharing = {ARENA_ARRAY(product->arena, bool, parts),
                     ARENA_ARRAY(product->arena, bool, parts)};
  Matcher matcher = {arena,
                     product,
                     product->machine->terms,
                     leader,
                     follower,
                     import_new(arena, product->values, leader->machine->terms, true),
                     import_new(arena, product->values, follower->machine->terms, true),
                     sharing.edited,
                     ARENA_ARRAY(arena, IndexList, parts)};
  suppose_all(&matcher);
  for (VariableId id = 0; id < follower->width; id++)
    if (product->follower.ids[id] == NO_VARIABLE &&
        revision_variable(follower, id)->role != ROLE_CHOICE)
      match_variable(&matcher, id);
  match_clauses(&matcher);
  match_assumptions(&matcher);
  for (uint32_t part = 0; part < parts; part++)
    if (sharing.edited[part])
      mark_reachable(matcher.readers, part, sharing.own);
  return sharing;
}
