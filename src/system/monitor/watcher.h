// What monitors are written with. A monitor is one function that reads a state, given what it
// remembers. It is called for the start state and for a step, and must ask for the same memories
// in the same order both times.
#pragma once

#include "system/monitor.h"

typedef struct {
  VariableId variable;
  Term was; // before this state
} Memory;

typedef struct {
  Arena *arena;
  Terms *terms;
  System *system;
  const Property *property;
  Monitor *monitor;
  Phase phase;
  Term first; // that this is the first state that the property reads
  IndexList variables;
  size_t next_variable, next_milestone, next_premise;
} Watcher;

typedef void WatcherFunction(Watcher *watcher, const void *context);

const Monitor *watcher_run(System *system, const Property *property, WatcherFunction *read,
                           const void *context);

// TERM_FALSE for NO_ATOM.
Term watcher_atom(const Watcher *watcher, uint32_t atom);
Memory watcher_flag(Watcher *watcher, const char *name, bool initially);
// From 0, where it starts, to `most`.
Memory watcher_counter(Watcher *watcher, const char *name, Sort sort, Num most);
Term watcher_guess(Watcher *watcher);
// Returns `value`.
Term watcher_keep(Watcher *watcher, Memory memory, Term value);

void watcher_set(const Watcher *watcher, Condition *condition, Term term);
void watcher_starves(Watcher *watcher, Term stay);
void watcher_recurs(Watcher *watcher, Term term);
void watcher_milestone(Watcher *watcher, Term when, const char *label);
void watcher_fault(Watcher *watcher, Term when, const char *label);
void watcher_premise(Watcher *watcher, Term reached, const char *idle);

// How a limit is counted: in steps, in ticks of a fixed clock, or in seconds.
typedef struct {
  Sort sort;
  Num limit;
  Term advance; // on a step
} Pace;

Pace clock_pace(const System *system, Num seconds);
