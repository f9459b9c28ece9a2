#include "engine/scout/pioneer.h"

typedef struct {
  Scout *scout;
  Records *records;
  size_t surveyed; // of the archive's nodes
  GQueue discoveries;
  GHashTable *prolonged; // nodes at which every input has been tried
} Pioneer;

static int nearest_first(const void *left, const void *right, void *unused) {
  (void)unused;
  return ((const Node *)left)->steps > ((const Node *)right)->steps ? 1 : -1;
}

// Looks at the states that the latest move has added.
static void survey(Pioneer *pioneer) {
  NodeList nodes = archive_nodes(pioneer->scout->archive);
  const Node *latest = NULL;
  for (; pioneer->surveyed < nodes.count; pioneer->surveyed++) {
    const Node *node = nodes.items[pioneer->surveyed];
    // What a discovery leads to by itself, such as the end of a lockout, may allow the next one.
    if (node->discovers || (node->parent == latest && node->novelty == NEW_VALUE)) {
      g_queue_insert_sorted(&pioneer->discoveries, (gpointer)node, nearest_first, NULL);
      latest = node;
    }
    records_take(pioneer->records, node);
  }
}

static void try_each_value(Pioneer *pioneer, const Node *node, VariableId id) {
  NumList values = scout_alternatives(pioneer->scout, node, id);
  FOR_EACH (value, values)
    scout_try_value(pioneer->scout, node, id, *value);
  survey(pioneer);
}

static bool is_number(const Scout *scout, VariableId id) {
  return sort_is_number(machine_variable(scout->machine, id)->domain.sort);
}

static void go_on_from(Pioneer *pioneer, const Node *node) {
  Scout *scout = pioneer->scout;
  scout_wait(scout, node);
  while (scout_probe(scout, node))
    continue;
  survey(pioneer);
  // An input whose rate is limited needs more steps than a probe takes.
  IndexList free_variables = evaluator_free_variables(scout->stepper->evaluator);
  FOR_EACH (id, free_variables)
    if (is_number(scout, *id) && scout->remembered[*id] && scout_has_unseen(scout, *id))
      try_each_value(pioneer, node, *id);
}

// True if a change of one input breaks the record. Switches come first, since they have the fewest
// values.
static bool prolong(Pioneer *pioneer, const Node *node) {
  IndexList free_variables = evaluator_free_variables(pioneer->scout->stepper->evaluator);
  for (int numbers = false; numbers <= true; numbers++)
    FOR_EACH (id, free_variables)
      if (is_number(pioneer->scout, *id) == numbers) {
        try_each_value(pioneer, node, *id);
        if (records_challenge_is_met(pioneer->records))
          return true;
      }
  return false;
}

static void explore(Pioneer *pioneer, size_t patience) {
  Scout *scout = pioneer->scout;
  for (size_t idle = 0; scout->unreached && !stepper_is_spent(scout->stepper);) {
    arena_reset(scout->expansion);
    const Node *node;
    if ((node = g_queue_pop_head(&pioneer->discoveries))) {
      go_on_from(pioneer, node);
      idle = 0;
    } else if ((node = records_challenge(pioneer->records))) {
      if (g_hash_table_add(pioneer->prolonged, (gpointer)node) && prolong(pioneer, node))
        g_hash_table_remove(pioneer->prolonged, node);
    } else if (idle++ < patience && (node = archive_next(scout->archive))) {
      go_on_from(pioneer, node);
    } else {
      return;
    }
  }
}

Records *pioneer_explore(Scout *scout, size_t patience) {
  Pioneer pioneer = {scout, records_new(scout->arena, scout->machine, scout->counters), 0,
                     G_QUEUE_INIT, arena_table(scout->arena, NULL, NULL)};
  survey(&pioneer);
  explore(&pioneer, patience);
  g_queue_clear(&pioneer.discoveries);
  return pioneer.records;
}
