// A solver gives every sampled input some value on every step. A reader wonders why each moved, and
// a search that goes on from there meets alarms that nobody asked for.
#pragma once

#include "run/stepper.h"
#include "run/trace.h"

// Steps that have to end in a certain way. Only their free variables need be right, and all of the
// first row.
typedef struct {
  Stepper *stepper; // it watches `last`
  const Trace *trace;
  Term last;
  bool before_rows;
} Episode;

// Takes on `states`, one for each step, if they are legal and end in the same way.
bool episode_try(Arena *arena, Episode *episode, Trace *states);
// A copy with a row for each step, for changing.
Trace *episode_states(Arena *arena, const Episode *episode);
// Leaves as few changes of inputs as a quick search finds.
void calm_episode(Arena *arena, Episode *episode);

// The same for a run from the start. A long run, or an event-driven one, is returned as it is.
const Trace *calm_run(Arena *arena, const Machine *machine, const Trace *trace, Term last,
                      bool before_rows);
