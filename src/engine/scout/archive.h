// The states that the scout has found, and the order in which it goes on from them.
//
// States that agree on every feature share a cell, and a cell keeps
// only its nearest state. Those that show some lasting value for the first time are taken first,
// then those with a new pair of values, and among equals the nearest. Each set of the targets'
// conjuncts that hold, with the values of small counts, is a stage, in which values count as new
// again. Stages take turns, with a head start for the larger sets.
#pragma once

#include "engine/scout/features.h"

typedef enum { NEW_VALUE, NEW_PAIR, NEW_CELL } Novelty;

typedef struct Node {
  const struct Node *parent;
  const TraceRow *rows; // from the parent's state, which is not among them, to this one
  size_t row_count;
  int64_t steps;
  const Num *state;
  uint64_t cell;
  uint32_t *features;
  Novelty novelty;
  bool discovers;  // no state before it showed one of its lasting values
  int32_t promise; // it grows with each discovery on the way here, and fades with each other move
  int32_t best;    // the most promise on the way here
  uint32_t held;   // of the targets' conjuncts
} Node;

typedef LIST(const Node *) NodeList;

typedef struct Archive Archive;

Archive *archive_new(Arena *arena, const Problem *problem, const Features *features);
// Lets the target's conjuncts tell stages apart, if there is room for more.
void archive_guide(Archive *archive, const Target *target);
// What evaluators must watch for it.
TermList archive_watched(const Archive *archive);
// Looks at the state that the evaluator has just computed, and gives its cell.
uint64_t archive_observe(Archive *archive, const Evaluator *evaluator, const Num *state);
// A node for the state last observed, which `path` leads to from `parent`. NULL if its cell has one
// as near. With no parent, `path` is a run from the start.
const Node *archive_admit(Archive *archive, const Node *parent, const Trace *path);
// The same whatever the cell holds, but the node is not queued.
Node *archive_node(Archive *archive, const Node *parent, const Trace *path);
// All that were admitted, in order.
NodeList archive_nodes(const Archive *archive);
// Whether some state admitted has had this value of a lasting feature.
bool archive_has_seen(const Archive *archive, size_t value);
// The most conjuncts that have held together in any state admitted.
uint32_t archive_most_held(const Archive *archive);
// Queues the node that archive_next gave last once more.
void archive_put_back(Archive *archive, const Node *node);
// NULL when none is left.
const Node *archive_next(Archive *archive);
// Adds a spread of its states to the problem's samples.
void archive_share(const Archive *archive, Problem *problem);

// The rows from `from`'s state, or from the start if that is NULL, to `to`'s. They are not copied.
Trace *path_between(Arena *arena, size_t width, const Node *from, const Node *to);
