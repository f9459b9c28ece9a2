#include "engine/scout/archive.h"

#include "engine/prove/samples.h"
#include "run/course.h"

enum { MOST_GUIDES = 8, MOST_STAGES = 1024, HEAD_START = 4, FADING = 2, PAIR_BITS = 1 << 20 };
// By novelty: states are admitted while the archive is smaller than this.
static const size_t MOST_BYTES[] = {200 << 20, 150 << 20, 8 << 20};

typedef struct {
  const Target *target;
  TermList parts; // its conjuncts
  bool reached;   // at the outset; if that changes, it guides no longer
} Guide;

typedef struct {
  int64_t *nearest; // by value: one more than the fewest steps to it, or 0
  GSequence *queue;
  int64_t turns;
} Stage;

struct Archive {
  Arena *arena;
  const Features *features;
  TermList watched;
  LIST(Guide) guides;
  uint32_t *values;     // of the features in the state last observed
  bool *seen;           // by value, in any stage
  uint64_t cell, stage; // the stage tells which conjuncts hold
  uint64_t counts;      // of the small counts
  uint32_t held;
  GHashTable *stage_of;
  LIST(Stage *) stages;
  Stage *latest; // that a node was taken from
  uint32_t most_held;
  uint64_t *pairs; // hashed
  GHashTable *cells;
  NodeList nodes;
  size_t bytes;
  bool exploring; // some target has no run yet, so reaching it matters more than how
};

Archive *archive_new(Arena *arena, const Problem *problem, const Features *features) {
  Archive *archive = ARENA_NEW(arena, Archive);
  *archive = (Archive){.arena = arena,
                       .features = features,
                       .exploring = problem_has(problem, target_is_undecided),
                       .values = ARENA_ARRAY(arena, uint32_t, features->list.count),
                       .seen = ARENA_ARRAY(arena, bool, features->value_count),
                       .cells = arena_table(arena, g_int64_hash, g_int64_equal)};
  FOR_EACH (feature, features->list)
    LIST_PUSH(arena, archive->watched, feature->term);
  archive->stage_of = arena_table(arena, g_int64_hash, g_int64_equal);
  FOR_EACH (target, problem->targets) {
    if (!target_wants_deep_run(target))
      continue;
    LIST_PUSH(arena, archive->watched, target->condition.at_start);
    LIST_PUSH(arena, archive->watched, target->condition.on_step);
  }
  return archive;
}

void archive_guide(Archive *archive, const Target *target) {
  TermList parts =
      term_conjuncts(archive->arena, archive->features->machine->terms, target->condition.on_step);
  if (parts.count > 1 && archive->guides.count < MOST_GUIDES)
    LIST_PUSH(archive->arena, archive->guides, {target, parts, target->reached});
}

TermList archive_watched(const Archive *archive) {
  return archive->watched;
}

static void observe_conjuncts(Archive *archive, const Evaluator *evaluator) {
  FOR_EACH (guide, archive->guides)
    FOR_EACH (part, guide->parts)
      if (guide->target->reached == guide->reached && evaluator_holds(evaluator, *part)) {
        archive->stage = hash_mix(archive->stage, *part);
        archive->held++;
      }
}

uint64_t archive_observe(Archive *archive, const Evaluator *evaluator, const Num *state) {
  features_read(archive->features, evaluator, archive->values);
  uint64_t cell = 0;
  for (size_t i = 0; i < archive->features->list.count; i++)
    cell = hash_mix(cell, archive->values[i]);
  archive->stage = archive->counts = archive->held = 0;
  if (!num_is_zero(state[VARIABLE_STARTED]))
    observe_conjuncts(archive, evaluator);
  FOR_EACH (position, archive->features->counts)
    archive->counts = hash_mix(archive->counts, archive->values[*position]);
  archive->stage += archive->counts;
  return archive->cell = cell;
}

Node *archive_node(Archive *archive, const Node *parent, const Trace *path) {
  Trace rows = {.width = path->width};
  for (const TraceRow *row = path->rows.items + (parent != NULL); row <= &LIST_LAST(path->rows);
       row++)
    trace_append(archive->arena, &rows, row->step, row->period, row->values);
  size_t feature_bytes = archive->features->list.count * sizeof(uint32_t);
  archive->bytes += rows.rows.count * path->width * sizeof(Num) + feature_bytes + 4 * sizeof(Node);
  Node *node = ARENA_NEW(archive->arena, Node);
  *node = (Node){.parent = parent,
                 .rows = rows.rows.items,
                 .row_count = rows.rows.count,
                 .steps = trace_steps(&rows),
                 .state = trace_state(archive->arena, &rows, trace_steps(&rows)),
                 .cell = archive->cell,
                 .features = arena_copy(archive->arena, archive->values, feature_bytes),
                 .held = archive->held};
  return node;
}

static Stage *observed_stage(Archive *archive) {
  Arena *arena = archive->arena;
  Stage *stage = g_hash_table_lookup(archive->stage_of, &archive->stage);
  if (stage || archive->stages.count == MOST_STAGES)
    return stage ? stage : archive->stages.items[archive->stage % MOST_STAGES];
  stage = ARENA_NEW(arena, Stage);
  *stage = (Stage){ARENA_ARRAY(arena, int64_t, archive->features->value_count),
                   arena_own(arena, g_sequence_new(NULL), (GDestroyNotify)g_sequence_free),
                   -(int64_t)archive->held * HEAD_START};
  g_hash_table_insert(archive->stage_of, arena_copy(arena, &archive->stage, sizeof archive->stage),
                      stage);
  LIST_PUSH(arena, archive->stages, stage);
  return stage;
}

static bool has_new_value(Archive *archive, int64_t *nearest, int64_t steps) {
  bool found = false;
  for (size_t i = 0; i < archive->features->lasting; i++) {
    int64_t *known = &nearest[archive->values[i]];
    if (!*known || steps + 1 < *known) {
      *known = steps + 1;
      found = archive->seen[archive->values[i]] = true;
    }
  }
  return found;
}

// Only pairs with a value that the parent lacks can be new.
static bool has_new_pair(Archive *archive, const Node *parent) {
  if (!archive->pairs)
    archive->pairs = ARENA_ARRAY(archive->arena, uint64_t, PAIR_BITS / 64);
  const uint32_t *features = archive->values;
  bool found = false;
  for (size_t i = 0; i < archive->features->lasting; i++)
    for (size_t j = 0; features[i] != parent->features[i] && j < archive->features->lasting; j++) {
      uint64_t pair = (uint64_t)MIN(features[i], features[j]) << 32 | MAX(features[i], features[j]);
      uint64_t bit = hash_mix(archive->counts, pair) % PAIR_BITS, mask = (uint64_t)1 << (bit % 64);
      found |= !(archive->pairs[bit / 64] & mask);
      archive->pairs[bit / 64] |= mask;
    }
  return found;
}

static int most_promising(const void *left, const void *right, void *unused) {
  (void)unused;
  const Node *a = left, *b = right;
  if (a->novelty != b->novelty)
    return a->novelty < b->novelty ? -1 : 1;
  if (a->novelty == NEW_PAIR && a->promise != b->promise)
    return a->promise > b->promise ? -1 : 1;
  return (a->steps > b->steps) - (a->steps < b->steps);
}

const Node *archive_admit(Archive *archive, const Node *parent, const Trace *path) {
  int64_t steps = trace_steps(path);
  const Node *rival = g_hash_table_lookup(archive->cells, &archive->cell);
  if (rival && rival->steps <= steps)
    return NULL;
  bool discovers = false;
  for (size_t i = 0; archive->exploring && i < archive->features->lasting; i++)
    discovers |= !archive->seen[archive->values[i]];
  Stage *stage = observed_stage(archive);
  Novelty novelty = has_new_value(archive, stage->nearest, steps) || !parent ? NEW_VALUE
                    : has_new_pair(archive, parent)                          ? NEW_PAIR
                                                                             : NEW_CELL;
  if (archive->bytes > MOST_BYTES[novelty])
    return NULL;
  Node *node = archive_node(archive, parent, path);
  node->novelty = rival ? MIN(novelty, rival->novelty) : novelty;
  node->discovers = discovers;
  node->promise = !parent || !archive->exploring ? 0
                  : discovers                    ? MAX(parent->promise, parent->best) + 1
                                                 : parent->promise - FADING;
  node->promise = rival ? MAX(node->promise, rival->promise) : node->promise;
  node->best = MAX(node->promise, parent ? parent->best : 0);
  g_hash_table_replace(archive->cells, &node->cell, node);
  g_sequence_insert_sorted(stage->queue, node, most_promising, NULL);
  LIST_PUSH(archive->arena, archive->nodes, node);
  archive->most_held = MAX(archive->most_held, node->held);
  return node;
}

NodeList archive_nodes(const Archive *archive) {
  return archive->nodes;
}

bool archive_has_seen(const Archive *archive, size_t value) {
  return archive->seen[value];
}

uint32_t archive_most_held(const Archive *archive) {
  return archive->most_held;
}

void archive_put_back(Archive *archive, const Node *node) {
  g_sequence_insert_sorted(archive->latest->queue, (gpointer)node, most_promising, NULL);
}

// NULL if the stage is empty. Nodes that have lost their cell are dropped on the way.
static const Node *first_of(const Archive *archive, Stage *stage) {
  while (!g_sequence_is_empty(stage->queue)) {
    GSequenceIter *first = g_sequence_get_begin_iter(stage->queue);
    const Node *node = g_sequence_get(first);
    if (g_hash_table_lookup(archive->cells, &node->cell) == node)
      return node;
    g_sequence_remove(first);
  }
  return NULL;
}

const Node *archive_next(Archive *archive) {
  Stage *chosen = NULL;
  const Node *best = NULL;
  FOR_EACH (stage, archive->stages) {
    if (best && best->novelty == NEW_VALUE && (*stage)->turns >= chosen->turns)
      continue;
    const Node *node = first_of(archive, *stage);
    if (node && (!best || node->novelty < best->novelty ||
                 (node->novelty == best->novelty && (*stage)->turns < chosen->turns))) {
      chosen = *stage;
      best = node;
    }
  }
  if (chosen) {
    archive->latest = chosen;
    chosen->turns++;
    g_sequence_remove(g_sequence_get_begin_iter(chosen->queue));
  }
  return best;
}

void archive_share(const Archive *archive, Problem *problem) {
  size_t stride = 1 + 2 * archive->nodes.count / MOST_SAMPLES;
  for (size_t i = 0; i < archive->nodes.count; i++) {
    const Node *node = archive->nodes.items[i];
    if (i % stride && node->novelty != NEW_VALUE)
      continue;
    // The rows on the way hold the extremes of the numbers.
    for (size_t row = node->row_count - MIN(node->row_count, 2); row < node->row_count; row++)
      add_sample(problem, node->rows[row].values, node->rows[row].step > ALWAYS_SHORTEST);
  }
}

Trace *path_between(Arena *arena, size_t width, const Node *from, const Node *to) {
  Trace *path = trace_new(arena, width);
  size_t count = from != NULL;
  for (const Node *node = to; node != from; node = node->parent)
    count += node->row_count;
  path->rows.items = ARENA_ARRAY(arena, TraceRow, count);
  path->rows.count = path->rows.capacity = count;
  for (const Node *node = to; node != from; node = node->parent) {
    count -= node->row_count;
    memcpy(path->rows.items + count, node->rows, node->row_count * sizeof(TraceRow));
  }
  if (from)
    path->rows.items[0] = (TraceRow){from->steps, 0, from->state};
  return path;
}
