#include "analysis/logic/cover.h"
#include "base/order.h"

#include <math.h>

enum {
  MOST_TILES = 16,
  MOST_PIECES = 32,
  MOST_LITERALS_TRIED = 200,
  MOST_VALUES_LISTED = 64,
  MOST_CONFLICTS = 10000,
};

typedef struct {
  Arena *arena;
  Terms *terms;
  Solver *solver;
  TraceStep *witness; // where values come from; if NULL, from the solver's model
} Coverer;

// Those with the least slack are dropped first, so that the widest bounds stay.
typedef struct {
  Term literal;
  double slack;
} Candidate;

typedef LIST(Candidate) CandidateList;

static bool is_connective(const Terms *terms, TermNode node) {
  if (node.op == OP_EQUAL)
    return term_sort(terms, node.operands[0]) == SORT_BOOL;
  return node.op == OP_NOT || node.op == OP_AND || node.op == OP_OR || node.op == OP_IF;
}

static TermList atoms_of(Arena *arena, const Terms *terms, Term formula) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  TermList waiting = {0}, atoms = {0};
  LIST_PUSH(arena, waiting, formula);
  while (waiting.count) {
    Term term = waiting.items[--waiting.count];
    TermNode node = term_node(terms, term);
    if (node.op == OP_CONSTANT || !g_hash_table_add(seen, GUINT_TO_POINTER(term)))
      continue;
    if (!is_connective(terms, node))
      LIST_PUSH(arena, atoms, term);
    else
      for (uint32_t i = node.count; i-- > 0;)
        LIST_PUSH(arena, waiting, node.operands[i]);
  }
  return atoms;
}

static Num value_of(Coverer *coverer, Term term) {
  return coverer->witness ? step_value(coverer->witness, term)
                          : solver_value(coverer->solver, coverer->arena, term);
}

// Ruling out the other values one by one lets the tile widen to any set of them.
static bool add_exclusions(Coverer *coverer, TermNode atom, CandidateList *candidates) {
  Terms *terms = coverer->terms;
  Sort sort = atom.op == OP_EQUAL ? term_sort(terms, atom.operands[0]) : SORT_BOOL;
  if (sort < SORT_FIRST_ENUMERATION || term_op(terms, atom.operands[1]) != OP_CONSTANT ||
      terms_enumeration(terms, sort)->values.count > MOST_VALUES_LISTED)
    return false;
  Num actual = value_of(coverer, atom.operands[0]);
  for (int64_t i = 0; i < (int64_t)terms_enumeration(terms, sort)->values.count; i++)
    if (i != actual.numerator)
      LIST_PUSH(
          coverer->arena, *candidates,
          {term_differ(terms, atom.operands[0], term_constant(terms, sort, num_int(i))), INFINITY});
  return true;
}

static gint compare_slack(gconstpointer a, gconstpointer b, gpointer unused) {
  (void)unused;
  double first = ((const Candidate *)a)->slack, second = ((const Candidate *)b)->slack;
  return ORDER(first, second);
}

static CandidateList candidates_at_point(Coverer *coverer, TermList atoms) {
  Terms *terms = coverer->terms;
  CandidateList all = {0}, unique = {0};
  FOR_EACH (atom, atoms) {
    TermNode node = term_node(terms, *atom);
    if (add_exclusions(coverer, node, &all))
      continue;
    Term literal = num_is_zero(value_of(coverer, *atom)) ? term_not(terms, *atom) : *atom;
    double slack = INFINITY;
    if (node.count == 2)
      slack = fabs(num_to_double(num_subtract(coverer->arena, value_of(coverer, node.operands[0]),
                                              value_of(coverer, node.operands[1]))));
    // Of `a < b` and `a <= b`, the first says more.
    LIST_PUSH(coverer->arena, all,
              {literal, term_op(terms, literal) == OP_LESS ? nextafter(slack, 0) : slack});
  }
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  FOR_EACH (candidate, all)
    if (g_hash_table_add(seen, GUINT_TO_POINTER(candidate->literal)))
      LIST_PUSH(coverer->arena, unique, *candidate);
  return unique;
}

// Whether the solver shows that `also` cannot hold with the tile. NO_TERM literals are passed over.
static bool excludes(Coverer *coverer, Tile tile, Term also) {
  g_autofree Term *assumed = g_new(Term, tile.count + 1);
  size_t count = 0;
  FOR_EACH (literal, tile)
    if (*literal)
      assumed[count++] = *literal;
  assumed[count++] = also;
  return solver_check(coverer->solver, assumed, count) == SOLVED_NO;
}

static Tile without_blanks(Tile tile) {
  size_t kept = 0;
  FOR_EACH (literal, tile)
    if (*literal)
      tile.items[kept++] = *literal;
  tile.count = kept;
  return tile;
}

// Drops each literal that the tile can do without and still exclude `outside`.
static Tile widen(Coverer *coverer, CandidateList candidates, Term outside) {
  Tile tile = {0};
  GHashTable *positions = arena_table(coverer->arena, NULL, NULL);
  FOR_EACH (candidate, candidates) {
    g_hash_table_insert(positions, GUINT_TO_POINTER(candidate->literal),
                        GSIZE_TO_POINTER(tile.count));
    LIST_PUSH(coverer->arena, tile, candidate->literal);
  }
  if (tile.count > MOST_LITERALS_TRIED && excludes(coverer, tile, outside))
    FOR_EACH (literal, tile)
      *literal = solver_needed(coverer->solver, *literal) ? *literal : NO_TERM;
  g_qsort_with_data(candidates.items, (gint)candidates.count, sizeof(Candidate), compare_slack,
                    NULL);
  FOR_EACH (candidate, candidates) {
    gpointer position = g_hash_table_lookup(positions, GUINT_TO_POINTER(candidate->literal));
    Term *literal = &tile.items[GPOINTER_TO_SIZE(position)];
    if (!*literal)
      continue;
    *literal = NO_TERM;
    if (!excludes(coverer, tile, outside))
      *literal = candidate->literal;
  }
  return without_blanks(tile);
}

static Term none_of(Terms *terms, TileList tiles, size_t except) {
  Term none = TERM_TRUE;
  for (size_t i = 0; i < tiles.count; i++)
    if (i != except)
      none = term_and(terms, none, term_not(terms, term_all_of(terms, tiles.items[i])));
  return none;
}

static gint compare_sizes(gconstpointer a, gconstpointer b, gpointer unused) {
  (void)unused;
  return (int)((const Tile *)a)->count - (int)((const Tile *)b)->count;
}

static void drop_redundant(Coverer *coverer, TileList *tiles) {
  g_qsort_with_data(tiles->items, (gint)tiles->count, sizeof(Tile), compare_sizes, NULL);
  for (size_t i = tiles->count; i-- > 0 && tiles->count > 1;)
    if (excludes(coverer, tiles->items[i], none_of(coverer->terms, *tiles, i)))
      memmove(&tiles->items[i], &tiles->items[i + 1], (--tiles->count - i) * sizeof(Tile));
}

static Coverer coverer_new(Arena *arena, Arena *scratch, Solvers *solvers, Terms *terms) {
  Coverer coverer = {arena, terms, solver_new(scratch, solvers, terms), NULL};
  solver_limit(coverer.solver, MOST_CONFLICTS);
  return coverer;
}

Cover cover_formula(Arena *arena, Solvers *solvers, Term formula, TraceStep *witness) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = witness->machine->terms;
  Coverer coverer = coverer_new(arena, scratch, solvers, terms);
  TermList atoms = atoms_of(scratch, terms, formula);
  Cover cover = {0};
  coverer.witness = num_is_zero(step_value(witness, formula)) ? NULL : witness;
  for (;; coverer.witness = NULL) {
    Term rest[] = {formula, none_of(terms, cover.tiles, SIZE_MAX)};
    Solved solved = coverer.witness ? SOLVED_YES : solver_check(coverer.solver, rest, 2);
    cover.whole = solved == SOLVED_NO;
    if (solved != SOLVED_YES || cover.tiles.count == MOST_TILES)
      break;
    Tile tile = widen(&coverer, candidates_at_point(&coverer, atoms), term_not(terms, formula));
    LIST_PUSH(arena, cover.tiles, tile);
  }
  drop_redundant(&coverer, &cover.tiles);
  return cover;
}

static Tile with_literal(Arena *arena, Tile tile, Term literal) {
  tile.capacity = tile.count; // so that the push copies it
  LIST_PUSH(arena, tile, literal);
  return tile;
}

static Tile without_implied(Coverer *coverer, Tile tile) {
  tile.items = arena_copy(coverer->arena, tile.items, tile.count * sizeof(Term));
  FOR_EACH (literal, tile) {
    Term tried = *literal;
    *literal = NO_TERM;
    if (!excludes(coverer, tile, term_not(coverer->terms, tried)))
      *literal = tried;
  }
  return without_blanks(tile);
}

// Adds the parts of `piece` that lie outside `hole`.
static void carve(Coverer *coverer, Tile piece, Tile hole, TileList *parts) {
  if (excludes(coverer, piece, term_all_of(coverer->terms, hole))) {
    LIST_PUSH(coverer->arena, *parts, piece);
    return;
  }
  FOR_EACH (literal, hole) {
    Term opposite = term_not(coverer->terms, *literal);
    if (excludes(coverer, piece, opposite))
      continue;
    LIST_PUSH(coverer->arena, *parts,
              without_implied(coverer, with_literal(coverer->arena, piece, opposite)));
    piece = with_literal(coverer->arena, piece, *literal);
  }
}

TileList tiles_apart(Arena *arena, Solvers *solvers, Terms *terms, TileList tiles) {
  g_autoptr(Arena) scratch = arena_new();
  Coverer coverer = coverer_new(arena, scratch, solvers, terms);
  TileList apart = {0};
  for (size_t i = 0; i < tiles.count; i++) {
    TileList pieces = {&tiles.items[i], 1, 1};
    for (size_t earlier = 0; earlier < i; earlier++) {
      TileList parts = {0};
      FOR_EACH (piece, pieces)
        carve(&coverer, *piece, tiles.items[earlier], &parts);
      if (apart.count + parts.count > MOST_PIECES)
        return (TileList){0};
      pieces = parts;
    }
    FOR_EACH (piece, pieces)
      LIST_PUSH(arena, apart, *piece);
  }
  return apart;
}
