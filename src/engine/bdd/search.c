#include "engine/bdd/search.h"

// Breadth-first search gives shortest runs, but the states at a given distance have far larger
// diagrams than all reachable ones. Past these limits each move is repeated until it adds nothing.
enum { MOST_EVEN_LAYERS = 64, MOST_EVEN_NODES = 2000 };

typedef struct {
  Symbolic *symbolic;
  Search *search;
  BDD seen, fresh; // held
  bool ended;
} Sweep;

static void add_states(Sweep *sweep, BDD found) {
  Search *search = sweep->search;
  Diagrams *diagrams = sweep->symbolic->diagrams;
  hold(&sweep->fresh, bdd_apply(found, sweep->seen, bddop_diff));
  hold(&sweep->fresh, bdd_and(sweep->fresh, search->within));
  hold(&sweep->seen, bdd_or(sweep->seen, sweep->fresh));
  if (search->target != bddfalse && sweep->fresh != bddfalse)
    LIST_PUSH(sweep->symbolic->arena, search->layers, keep(diagrams, sweep->seen));
  sweep->ended = diagrams_meet(sweep->fresh, search->target) || diagrams_failed(diagrams);
}

// With no move, by all of them.
static void advance(Sweep *sweep, const Move *move, BDD from) {
  Symbolic *symbolic = sweep->symbolic;
  const Search *search = sweep->search;
  size_t mark = symbolic->diagrams->kept.count;
  BDD found = bddfalse;
  if (move)
    hold(&found,
         (search->backward ? move_preimage : move_image)(symbolic, move, search->steps, from));
  else
    hold(&found,
         (search->backward ? symbolic_preimage : symbolic_image)(symbolic, search->steps, from));
  diagrams_release(symbolic->diagrams, mark);
  add_states(sweep, found);
  hold(&found, bddfalse);
}

static void spread_evenly(Sweep *sweep) {
  Search *search = sweep->search;
  while (!sweep->ended && sweep->fresh != bddfalse && search->layers.count < MOST_EVEN_LAYERS &&
         bdd_nodecount(sweep->seen) < MOST_EVEN_NODES)
    advance(sweep, NULL, sweep->fresh);
  search->even_layers = search->layers.count;
  sweep->ended |= sweep->fresh == bddfalse;
}

// Repeats a move until it adds nothing. False if it added nothing at all.
static bool exhaust(Sweep *sweep, const Move *move) {
  advance(sweep, move, sweep->seen);
  bool added = sweep->fresh != bddfalse;
  while (sweep->fresh != bddfalse && !sweep->ended)
    advance(sweep, move, sweep->fresh);
  return added;
}

// Goes up and down the moves, beginning with those whose inputs come last in the order.
static void saturate(Sweep *sweep) {
  size_t count = sweep->symbolic->moves.count, version = 1;
  g_autofree size_t *exhausted_at = g_new0(size_t, count);
  for (size_t round = 0, before = 0; before != version; round++) {
    before = version;
    for (size_t i = 0; i < count && !sweep->ended; i++) {
      size_t at = round % 2 ? i : count - 1 - i;
      const Move *move = &sweep->symbolic->moves.items[at];
      if (exhausted_at[at] != version && move != sweep->search->omitted)
        version += exhaust(sweep, move);
      exhausted_at[at] = version;
    }
  }
}

BDD search_run(Symbolic *symbolic, Search *search) {
  Sweep sweep = {symbolic, search, bddfalse, bddfalse, false};
  BDD within = search->within;
  search->within = bddtrue;
  add_states(&sweep, search->from);
  search->within = within;
  if (search->target != bddfalse)
    spread_evenly(&sweep);
  saturate(&sweep);
  if (symbolic->moves.count == 1)
    search->even_layers = search->layers.count;
  BDD seen = keep(symbolic->diagrams, sweep.seen);
  hold(&sweep.seen, bddfalse);
  hold(&sweep.fresh, bddfalse);
  return seen;
}

BDD symbolic_starts(Symbolic *symbolic) {
  return move_image(symbolic, &symbolic->start, ALL_STEPS, bddtrue);
}

BDD symbolic_reachable(Symbolic *symbolic) {
  return search_run(
      symbolic,
      &(Search){.from = symbolic_starts(symbolic), .within = bddtrue, .steps = ALL_STEPS});
}

BDD symbolic_reaching(Symbolic *symbolic, Steps steps, BDD within, BDD to) {
  return search_run(symbolic,
                    &(Search){.from = to, .within = within, .steps = steps, .backward = true});
}
