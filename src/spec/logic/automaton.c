// A state is the set of formulas that the rest of the run owes. Each formula unfolds into ways to
// meet it: what the present letter must be, and what is then owed from the next one on.
#include "spec/logic/automaton.h"

enum { MOST_MEMBERS = 64, MOST_WORK = 20000000 };

typedef struct {
  uint64_t high, low, owed, put_off;
} Way;

typedef LIST(Way) Ways;

typedef struct {
  Arena *arena;
  Ways *ways;           // by formula number
  TemporalList members; // what may be owed, by bit
  uint64_t implied[MOST_MEMBERS];
  size_t work;
  bool too_large;
} Unfolder;

static uint64_t member_bit(Unfolder *unfolder, const Temporal *formula) {
  for (size_t i = 0; i < unfolder->members.count; i++)
    if (unfolder->members.items[i] == formula)
      return 1ULL << i;
  if (unfolder->members.count == MOST_MEMBERS) {
    unfolder->too_large = true;
    return 0;
  }
  LIST_PUSH(unfolder->arena, unfolder->members, formula);
  return 1ULL << (unfolder->members.count - 1);
}

static bool asks_no_more(Way a, Way b) {
  return !((a.high & ~b.high) | (a.low & ~b.low) | (a.owed & ~b.owed) | (a.put_off & ~b.put_off));
}

static void add_way(Unfolder *unfolder, Ways *ways, Way way) {
  unfolder->work += 1 + ways->count;
  unfolder->too_large |= unfolder->work > MOST_WORK;
  if (way.high & way.low)
    return;
  FOR_EACH (other, *ways)
    if (asks_no_more(*other, way))
      return;
  size_t kept = 0;
  FOR_EACH (other, *ways)
    if (!asks_no_more(way, *other))
      ways->items[kept++] = *other;
  ways->count = kept;
  LIST_PUSH(unfolder->arena, *ways, way);
}

static Ways lone_way(Unfolder *unfolder, Way way) {
  Ways ways = {0};
  add_way(unfolder, &ways, way);
  return ways;
}

static Ways both_ways(Unfolder *unfolder, Ways first, Ways second) {
  Ways ways = {0};
  FOR_EACH (a, first)
    FOR_EACH (b, second) {
      if (unfolder->too_large)
        return ways;
      add_way(
          unfolder, &ways,
          (Way){a->high | b->high, a->low | b->low, a->owed | b->owed, a->put_off | b->put_off});
    }
  return ways;
}

static Ways either_way(Unfolder *unfolder, Ways first, Ways second) {
  Ways ways = {0};
  FOR_EACH (way, first)
    add_way(unfolder, &ways, *way);
  FOR_EACH (way, second)
    add_way(unfolder, &ways, *way);
  return ways;
}

static Ways owed_again(Unfolder *unfolder, const Temporal *formula) {
  uint64_t bit = member_bit(unfolder, formula);
  bool promise = formula->op == TEMPORAL_EVENTUALLY || formula->op == TEMPORAL_UNTIL;
  return lone_way(unfolder, (Way){.owed = bit, .put_off = promise ? bit : 0});
}

static Ways unfold(Unfolder *unfolder, const Temporal *formula) {
  Ways a = formula->left ? unfolder->ways[formula->left->number] : (Ways){0};
  Ways b = formula->right ? unfolder->ways[formula->right->number] : (Ways){0};
  switch (formula->op) {
  case TEMPORAL_TRUE:
    return lone_way(unfolder, (Way){0});
  case TEMPORAL_ATOM:
    unfolder->too_large |= formula->atom >= MOST_MEMBERS;
    return lone_way(unfolder, (Way){.high = 1ULL << formula->atom % MOST_MEMBERS});
  case TEMPORAL_NOT:
    return lone_way(unfolder, (Way){.low = a.count ? a.items[0].high : 0});
  case TEMPORAL_AND:
    return both_ways(unfolder, a, b);
  case TEMPORAL_OR:
    return either_way(unfolder, a, b);
  case TEMPORAL_NEXT:
    return lone_way(unfolder, (Way){.owed = member_bit(unfolder, formula->left)});
  case TEMPORAL_EVENTUALLY:
    return either_way(unfolder, a, owed_again(unfolder, formula));
  case TEMPORAL_ALWAYS:
    return both_ways(unfolder, a, owed_again(unfolder, formula));
  case TEMPORAL_UNTIL:
  case TEMPORAL_WEAK_UNTIL:
    return either_way(unfolder, b, both_ways(unfolder, a, owed_again(unfolder, formula)));
  default:
    return (Ways){0};
  }
}

// `G a` unfolds a anyway, so owing both is one state with owing the first.
static void find_implied(Unfolder *unfolder) {
  TemporalList members = unfolder->members;
  for (size_t i = 0; i < members.count; i++)
    for (size_t j = 0; j < members.count; j++)
      if (members.items[i]->op == TEMPORAL_ALWAYS && members.items[i]->left == members.items[j])
        unfolder->implied[i] |= 1ULL << j;
}

static uint64_t without_implied(const Unfolder *unfolder, uint64_t owed) {
  uint64_t kept = owed;
  for (uint64_t rest = owed; rest; rest &= rest - 1)
    kept &= ~unfolder->implied[__builtin_ctzll(rest)];
  return kept;
}

static Ways state_ways(Unfolder *unfolder, uint64_t owed) {
  Ways ways = lone_way(unfolder, (Way){0});
  for (; owed; owed &= owed - 1) {
    const Temporal *member = unfolder->members.items[__builtin_ctzll(owed)];
    ways = both_ways(unfolder, ways, unfolder->ways[member->number]);
  }
  return ways;
}

static void explore(Unfolder *unfolder, Arena *arena, Automaton *automaton, uint64_t first) {
  LIST(uint64_t) states = {0};
  LIST_PUSH(unfolder->arena, states, first);
  for (uint32_t from = 0; from < states.count && !unfolder->too_large; from++) {
    Ways ways = state_ways(unfolder, states.items[from]);
    FOR_EACH (way, ways) {
      uint64_t owed = without_implied(unfolder, way->owed);
      uint32_t to = 0;
      while (to < states.count && states.items[to] != owed)
        to++;
      if (to == states.count)
        LIST_PUSH(unfolder->arena, states, owed);
      LIST_PUSH(arena, automaton->edges, (Edge){from, to, way->high, way->low, way->put_off});
    }
    unfolder->too_large |=
        states.count > AUTOMATON_MOST_STATES || automaton->edges.count > AUTOMATON_MOST_EDGES;
  }
  automaton->state_count = states.count;
}

const Automaton *automaton_new(Arena *arena, Temporals *store, const Temporal *formula,
                               bool negated) {
  g_autoptr(Arena) scratch = arena_new();
  const Temporal *root = temporal_normal_form(store, formula, negated);
  Unfolder unfolder = {.arena = scratch, .ways = ARENA_ARRAY(scratch, Ways, root->number + 1)};
  uint64_t first = member_bit(&unfolder, root);
  TemporalList parts = temporal_parts(scratch, store, root);
  FOR_EACH (part, parts) {
    unfolder.ways[(*part)->number] = unfold(&unfolder, *part);
    if (unfolder.too_large)
      return NULL;
  }
  find_implied(&unfolder);
  Automaton *automaton = ARENA_NEW(arena, Automaton);
  explore(&unfolder, arena, automaton, first);
  if (unfolder.too_large)
    return NULL;
  automaton_trim(automaton);
  return automaton;
}
