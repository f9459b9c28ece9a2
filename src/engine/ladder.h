// Which method is tried when, and for how long.
#pragma once

#include "engine/problem.h"

typedef struct {
  Method method; // 0 for a rung that is always climbed
  MethodFunction *run;
  bool (*applies)(const Target *target);
  double seconds; // at most; in a race, for each second that the race gives
} Rung;

typedef struct {
  const Rung *rungs;
  size_t count;
} Ladder;

// All problems climb the first ladder before any climbs the second. Both run in this process, and
// settle nearly everything. The rungs of the third race in workers, for longer and longer.
extern const Ladder quick_ladder, thorough_ladder, racing_ladder;
// For the long runs that the others found.
extern const Ladder tightening_ladder;

// A large slice, or one with many targets, gets longer, since a try that is cut short is wasted.
double rung_seconds(const Rung *rung, const Problem *problem);
bool rung_applies(const Rung *rung, const Problem *problem, unsigned methods);
