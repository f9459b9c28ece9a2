// What an automaton tells: its live states, safety, liveness, and a word that it accepts.
#include <string.h>

#include "base/index_map.h"
#include "spec/logic/automaton.h"

enum { FAR = UINT32_MAX / 2, MOST_SPLITS = 200000 };

// Each promise that some edge puts off. With none, one that every edge keeps.
static uint64_t promises_of(const Automaton *automaton) {
  uint64_t promises = 0;
  FOR_EACH (edge, automaton->edges)
    promises |= edge->put_off;
  return promises ? promises : 1;
}

// For each state, the edge that leads soonest to keeping the promise within `live`; or NULL.
static const Edge **routes_to_keep(Arena *arena, const Automaton *automaton, const bool *live,
                                   uint64_t promise) {
  const Edge **routes = ARENA_ARRAY(arena, const Edge *, automaton->state_count);
  uint32_t *distances = ARENA_ARRAY(arena, uint32_t, automaton->state_count);
  for (size_t i = 0; i < automaton->state_count; i++)
    distances[i] = FAR;
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = automaton->edges.count; i-- > 0;) {
      const Edge *edge = &automaton->edges.items[i];
      uint32_t distance = edge->put_off & promise ? distances[edge->to] + 1 : 0;
      if (live[edge->from] && live[edge->to] && distance < distances[edge->from]) {
        distances[edge->from] = distance;
        routes[edge->from] = edge;
        changed = true;
      }
    }
  }
  return routes;
}

static bool *all_states(Arena *arena, const Automaton *automaton) {
  return memset(ARENA_ARRAY(arena, bool, automaton->state_count), true, automaton->state_count);
}

static bool *live_states(Arena *arena, const Automaton *automaton) {
  g_autoptr(Arena) scratch = arena_new();
  bool *live = all_states(arena, automaton);
  for (bool changed = true; changed;) {
    changed = false;
    for (uint64_t rest = promises_of(automaton); rest; rest &= rest - 1) {
      const Edge **routes = routes_to_keep(scratch, automaton, live, rest & -rest);
      for (size_t i = 0; i < automaton->state_count; i++) {
        changed |= live[i] && !routes[i];
        live[i] = routes[i];
      }
      arena_reset(scratch);
    }
  }
  return live;
}

void automaton_trim(Automaton *automaton) {
  g_autoptr(Arena) scratch = arena_new();
  const bool *live = live_states(scratch, automaton);
  uint32_t *numbers = ARENA_ARRAY(scratch, uint32_t, automaton->state_count);
  uint32_t count = 0;
  for (size_t i = 0; i < automaton->state_count; i++)
    if (live[i])
      numbers[i] = count++;
  size_t kept = 0;
  FOR_EACH (edge, automaton->edges)
    if (live[edge->from] && live[edge->to])
      automaton->edges.items[kept++] =
          (Edge){numbers[edge->from], numbers[edge->to], edge->high, edge->low, edge->put_off};
  automaton->state_count = count;
  automaton->edges.count = kept;
}

// The edges of state i are those from starts[i] up to starts[i + 1].
static const size_t *edge_starts(Arena *arena, const Automaton *automaton) {
  size_t *starts = ARENA_ARRAY(arena, size_t, automaton->state_count + 1);
  FOR_EACH (edge, automaton->edges)
    starts[edge->from + 1]++;
  for (size_t i = 0; i < automaton->state_count; i++)
    starts[i + 1] += starts[i];
  return starts;
}

typedef struct {
  Arena *arena;
  Automaton automaton;
  IndexList pairs;   // for each state, those of the factors as one number
  IndexMap *numbers; // a pair to its state, plus one
} Product;

static uint32_t product_state(Product *product, uint32_t pair) {
  uint32_t known = index_map_get(product->numbers, pair);
  if (known)
    return known - 1;
  LIST_PUSH(product->arena, product->pairs, pair);
  index_map_set(product->numbers, pair, (uint32_t)product->pairs.count);
  return (uint32_t)product->automaton.state_count++;
}

// The product drops the first factor's promises, so it accepts the violations with no bad
// beginning.
AutomatonAnswer automaton_is_safety(const Automaton *automaton, const Automaton *opposite) {
  if (!automaton->state_count || !opposite->state_count)
    return ANSWER_YES;
  g_autoptr(Arena) scratch = arena_new();
  const size_t *left = edge_starts(scratch, automaton), *right = edge_starts(scratch, opposite);
  Product product = {.arena = scratch, .numbers = index_map_new(scratch)};
  uint32_t width = (uint32_t)opposite->state_count;
  for (uint32_t from = product_state(&product, 0); from < product.pairs.count; from++) {
    uint32_t x = product.pairs.items[from] / width, y = product.pairs.items[from] % width;
    for (size_t i = left[x]; i < left[x + 1]; i++)
      for (size_t j = right[y]; j < right[y + 1]; j++) {
        Edge a = automaton->edges.items[i], b = opposite->edges.items[j];
        if ((a.high & b.low) || (a.low & b.high))
          continue;
        uint32_t to = product_state(&product, a.to * width + b.to);
        LIST_PUSH(scratch, product.automaton.edges, (Edge){from, to, .put_off = b.put_off});
        if (product.automaton.edges.count > AUTOMATON_MOST_EDGES)
          return ANSWER_TOO_LARGE;
      }
  }
  automaton_trim(&product.automaton);
  return product.automaton.state_count ? ANSWER_NO : ANSWER_YES;
}

// The sets of states that finite words lead to, each a string of '0' and '1'.
typedef struct {
  Arena *arena;
  const Automaton *automaton;
  NameList sets;
  GHashTable *known;
  size_t work;
} Subsets;

static void add_set(Subsets *subsets, const char *set) {
  if (g_hash_table_contains(subsets->known, set))
    return;
  LIST_PUSH(subsets->arena, subsets->sets, arena_strdup(subsets->arena, set));
  g_hash_table_add(subsets->known, (gpointer)LIST_LAST(subsets->sets));
}

// Adds the successors on all letters with the atoms `high` and without `low`.
static AutomatonAnswer reads_all(Subsets *subsets, const char *set, uint64_t high, uint64_t low) {
  const Automaton *automaton = subsets->automaton;
  subsets->work += 1 + automaton->edges.count / 100;
  if (subsets->work > MOST_SPLITS)
    return ANSWER_TOO_LARGE;
  g_autofree char *next = g_strnfill(automaton->state_count, '0');
  uint64_t open = 0;
  for (int pass = 0; pass < 2; pass++)
    FOR_EACH (edge, automaton->edges) {
      if (set[edge->from] == '0' || next[edge->to] == '1' || (edge->high & low) ||
          (edge->low & high))
        continue;
      uint64_t unsettled = (edge->high | edge->low) & ~(high | low);
      if (!unsettled)
        next[edge->to] = '1';
      open |= pass == 1 ? unsettled : 0;
    }
  if (!open) {
    add_set(subsets, next);
    return strchr(next, '1') ? ANSWER_YES : ANSWER_NO;
  }
  uint64_t atom = open & -open;
  AutomatonAnswer answer = reads_all(subsets, set, high | atom, low);
  return answer == ANSWER_YES ? reads_all(subsets, set, high, low | atom) : answer;
}

AutomatonAnswer automaton_is_liveness(const Automaton *automaton) {
  if (!automaton->state_count)
    return ANSWER_NO;
  g_autoptr(Arena) scratch = arena_new();
  Subsets subsets = {scratch, automaton, .known = arena_table(scratch, g_str_hash, g_str_equal)};
  g_autofree char *first = g_strnfill(automaton->state_count, '0');
  first[0] = '1';
  add_set(&subsets, first);
  AutomatonAnswer answer = ANSWER_YES;
  for (size_t i = 0; i < subsets.sets.count && answer == ANSWER_YES; i++)
    answer = reads_all(&subsets, subsets.sets.items[i], 0, 0);
  return answer;
}

// Keeps each promise in turn, round after round, until a round starts where an earlier one did.
Word automaton_word(Arena *arena, const Automaton *automaton, size_t atom_count) {
  if (!automaton->state_count)
    return (Word){0};
  g_autoptr(Arena) scratch = arena_new();
  const bool *live = all_states(scratch, automaton);
  size_t *round_starts = ARENA_ARRAY(scratch, size_t, automaton->state_count); // plus one
  LIST(const bool *) letters = {0};
  uint32_t state = 0;
  while (!round_starts[state]) {
    round_starts[state] = letters.count + 1;
    for (uint64_t rest = promises_of(automaton); rest; rest &= rest - 1) {
      const Edge **routes = routes_to_keep(scratch, automaton, live, rest & -rest);
      for (bool kept = false; !kept; state = routes[state]->to) {
        bool *letter = ARENA_ARRAY(arena, bool, atom_count);
        for (uint64_t high = routes[state]->high; high; high &= high - 1)
          letter[__builtin_ctzll(high)] = true;
        LIST_PUSH(arena, letters, letter);
        kept = !(routes[state]->put_off & rest & -rest);
      }
    }
  }
  g_assert(letters.items);
  Word word = {letters.items, letters.count, round_starts[state] - 1};
  while (word.loop > 0 &&
         memcmp(word.letters[word.loop - 1], word.letters[word.length - 1], atom_count) == 0) {
    word.loop--;
    word.length--;
  }
  return word;
}
