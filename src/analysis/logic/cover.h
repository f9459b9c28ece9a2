// A formula as a few conjunctions of its own comparisons.
#pragma once

#include "engine/solver.h"
#include "run/step.h"

// One part of a cover: literals that hold together.
typedef TermList Tile;
typedef LIST(Tile) TileList;

typedef struct {
  TileList tiles; // each implies the formula, with no literal to spare; shortest first
  bool whole;     // together they are the formula
} Cover;

// One of the tiles holds at `witness`, if the formula does.
Cover cover_formula(Arena *arena, Solvers *solvers, Term formula, TraceStep *witness);

// Tiles that hold where the given ones do, and no two at once. None if that takes too many.
TileList tiles_apart(Arena *arena, Solvers *solvers, Terms *terms, TileList tiles);
