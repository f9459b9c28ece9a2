#include "engine/eliminate/clauses.h"

#include "base/order.h"
#include "system/term_walk.h"

static IndexList *reads_of(const Clauses *clauses, Term term) {
  return g_hash_table_lookup(clauses->reads, GUINT_TO_POINTER(term));
}

static void set_reads(Clauses *clauses, Term term, IndexList *unknowns) {
  g_hash_table_insert(clauses->reads, GUINT_TO_POINTER(term), unknowns);
}

Clauses clauses_new(Arena *arena, Terms *terms, TermList leaves) {
  Clauses clauses = {arena, terms, .reads = arena_table(arena, NULL, NULL)};
  FOR_EACH (leaf, leaves) {
    IndexList *itself = ARENA_NEW(arena, IndexList);
    LIST_PUSH(arena, *itself, (uint32_t)clauses.unknowns.count);
    set_reads(&clauses, *leaf, itself);
    LIST_PUSH(arena, clauses.unknowns, {.leaf = *leaf});
  }
  return clauses;
}

static bool reads_are_known(void *context, Term term) {
  return g_hash_table_contains(((Clauses *)context)->reads, GUINT_TO_POINTER(term));
}

static IndexList *reads_of_operands(Clauses *clauses, TermNode node) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  IndexList *all = ARENA_NEW(clauses->arena, IndexList);
  for (uint32_t i = 0; i < node.count; i++) {
    const IndexList *part = reads_of(clauses, node.operands[i]);
    for (size_t j = 0; part && j < part->count; j++)
      if (index_map_add(seen, part->items[j]))
        LIST_PUSH(clauses->arena, *all, part->items[j]);
  }
  return all;
}

// Most terms can share the list of one operand.
static void note_reads(void *context, Term term) {
  Clauses *clauses = context;
  TermNode node = term_node(clauses->terms, term);
  IndexList *shared = NULL;
  bool several = false;
  for (uint32_t i = 0; i < node.count; i++) {
    IndexList *part = reads_of(clauses, node.operands[i]);
    several |= shared && part && part != shared;
    shared = part ? part : shared;
  }
  set_reads(clauses, term, several ? reads_of_operands(clauses, node) : shared);
}

static IndexList unknowns_in(Clauses *clauses, Term term) {
  term_visit(clauses->terms, term, reads_are_known, note_reads, clauses);
  const IndexList *list = reads_of(clauses, term);
  return list ? *list : (IndexList){0};
}

bool clauses_reads(Clauses *clauses, Term term, uint32_t unknown) {
  return has_index(unknowns_in(clauses, term), unknown);
}

bool clauses_reads_any(Clauses *clauses, Term term) {
  return unknowns_in(clauses, term).count;
}

static void file_clause(Clauses *clauses, Term term) {
  IndexList unknowns = unknowns_in(clauses, term);
  if (!unknowns.count) {
    LIST_PUSH(clauses->arena, clauses->settled, term);
    return;
  }
  FOR_EACH (unknown, unknowns)
    LIST_PUSH(clauses->arena, clauses->unknowns.items[*unknown].clauses,
              (uint32_t)clauses->all.count);
  LIST_PUSH(clauses->arena, clauses->all, {term, unknowns, false});
}

// An `or` goes a level deep and no further, since an `else` and a priority nest a whole table.
static TermList alternatives_of(const Clauses *clauses, Term clause) {
  TermNode node = term_node(clauses->terms, clause);
  size_t count = node.op == OP_OR ? node.count : 1;
  const Term *parts = node.op == OP_OR ? node.operands : &clause;
  return (TermList){arena_copy(clauses->arena, parts, count * sizeof(Term)), count, count};
}

// The last alternative that reads an unknown is taken for the clause's demand.
static void add_clause(Clauses *clauses, Term clause) {
  Terms *terms = clauses->terms;
  TermList alternatives = alternatives_of(clauses, clause);
  Term *last = NULL;
  FOR_EACH (alternative, alternatives)
    last = clauses_reads_any(clauses, *alternative) ? alternative : last;
  if (!last || term_op(terms, *last) != OP_AND) {
    file_clause(clauses, clause);
    return;
  }
  TermList demands = term_conjuncts(clauses->arena, terms, *last);
  *last = TERM_FALSE;
  Term idle = term_any_of(terms, alternatives);
  FOR_EACH (demand, demands)
    file_clause(clauses, term_or(terms, idle, *demand));
}

void clauses_add(Clauses *clauses, Term formula) {
  TermList parts = term_conjuncts(clauses->arena, clauses->terms, formula);
  FOR_EACH (part, parts)
    add_clause(clauses, *part);
}

Implication clauses_split(Clauses *clauses, Term clause, uint32_t unknown) {
  TermList idle = alternatives_of(clauses, clause), demands = {0};
  FOR_EACH (alternative, idle)
    if (clauses_reads(clauses, *alternative, unknown)) {
      LIST_PUSH(clauses->arena, demands, *alternative);
      *alternative = TERM_FALSE;
    }
  Terms *terms = clauses->terms;
  return (Implication){term_not(terms, term_any_of(terms, idle)), term_any_of(terms, demands)};
}

void clauses_retire(Clauses *clauses, uint32_t unknown) {
  clauses->unknowns.items[unknown].gone = true;
  FOR_EACH (position, clauses->unknowns.items[unknown].clauses)
    clauses->all.items[*position].spent = true;
}

IndexList clauses_linked(const Clauses *clauses, uint32_t unknown) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  IndexList members = {0};
  index_map_add(seen, unknown);
  LIST_PUSH(clauses->arena, members, unknown);
  for (size_t i = 0; i < members.count; i++) {
    IndexList own = clauses->unknowns.items[members.items[i]].clauses;
    FOR_EACH (position, own) {
      const Clause *clause = &clauses->all.items[*position];
      FOR_EACH (other, clause->unknowns)
        if (!clause->spent && index_map_add(seen, *other))
          LIST_PUSH(clauses->arena, members, *other);
    }
  }
  return members;
}
