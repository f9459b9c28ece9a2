// The first rung: conditions that no step satisfies, whatever came before it.
#pragma once

#include "engine/solver.h"
#include "system/slice.h"

typedef struct {
  const Machine *machine;
  Solvers *solvers;
  Slicer *slicer;
  GHashTable *impossible[2]; // by phase: terms that are false even where the rows do not hold
  // For memoryless_excludes_next:
  Arena *series;
  Solver *solver;
  IndexMap *known; // the variables whose definitions it has
} Memoryless;

// It makes the slicer too, which drops the choices of the tables that this shows to be faultless.
Memoryless *memoryless_new(Arena *arena, const Machine *machine, Solvers *solvers);
// False also where that is hard to tell. It works on the whole machine's terms with a fresh
// solver, so its answer needs no confirming.
bool memoryless_excludes(Memoryless *memoryless, Condition condition, bool before_rows);
// The same, with the rows, for one of many conditions on the same tables. They share a solver.
bool memoryless_excludes_next(Memoryless *memoryless, Condition condition);
