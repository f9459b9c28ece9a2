// Guards as boxes: intervals on the subjects that they compare with constants.
#pragma once

#include "system/cuts.h"

// Its cuts, in order, part it into cells numbered from 0 to `cuts.count`.
typedef struct {
  Term subject;
  CutList cuts;
} Axis;

// The cells from `low` up to, but without, `high`.
typedef struct {
  uint32_t axis, low, high;
} Side;

typedef struct {
  uint32_t guard;
  bool exact;       // the guard holds all over it; otherwise it only may hold there
  LIST(Side) sides; // an axis without one is unbounded
} Box;

typedef LIST(Box) BoxList;

typedef struct {
  Terms *terms;
  LIST(Axis) axes;
  BoxList boxes; // in the order of the guards, each of which is false outside its boxes
} Boxes;

Boxes boxes_of(Arena *arena, Terms *terms, TermList guards);
// That the subject lies in the side's cells.
Term side_term(const Boxes *boxes, Side side);
