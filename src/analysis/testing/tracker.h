// Makes a run into a test: follows it step by step, and notes the aims that it reaches.
#pragma once

#include "analysis/testing/aim.h"
#include "analysis/testing/plan.h"

// A test of up to so many steps has a row for each.
enum { LONGEST_SPELT_OUT = 1000 };

typedef struct {
  size_t aim;
  int64_t step;
} Hit;

typedef struct {
  Arena *arena; // of the run alone, which can be large
  Trace *run;
  LIST(Hit) hits; // each aim that it reaches, once, in the order of the steps
} TestDraft;

typedef struct Tracker Tracker;

// Drafts go in `arena`. An aim that one reaches gets OUTCOME_REACHED.
Tracker *tracker_new(Arena *arena, const Machine *machine, AimList aims, Deadline deadline);
// Some start state, as a run; NULL if none is found without a solver.
const Trace *tracker_start(Tracker *tracker);
// `script` is a legal run, which may lack observers. The draft is shorter than it only if the
// deadline passes, or if it is too long to be kept.
TestDraft tracker_follow(Tracker *tracker, const Trace *script);
// Adds the steps of a plan to the latest draft, as far as they are legal. True if they reach an aim
// that was unknown.
bool tracker_extend(Tracker *tracker, TestDraft *draft, const Plan *plan);
