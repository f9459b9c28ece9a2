// The smaller machines that stand for the whole one in diagrams, and the way back for their runs.
#pragma once

#include "engine/fair/task.h"
#include "system/abstraction.h"

typedef struct {
  Slice *slice;
  const Abstraction *abstraction; // of the slice, or NULL
  const Machine *machine;
  const Condition *conditions; // in its terms
} View;

View view_of_slice(Arena *arena, Slice *slice, const Condition *conditions, size_t count);
// The same slice as abstract_to_finite makes it. It has no machine if that changes nothing.
View view_abstracted(Arena *arena, View concrete, size_t count);

// These give a run of the whole machine that has been replayed, or NULL if there is none like it.
const Trace *view_whole_run(FairEngine *engine, View view, const Trace *run);
// `complete` has at least the variables of the view's slice.
const Trace *view_whole_lasso(FairEngine *engine, View view, const Slice *complete, LoopRule rule,
                              const Trace *lasso);
