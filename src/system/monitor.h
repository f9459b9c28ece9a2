// Temporal properties as observer variables of the machine, which turn them into conditions.
// A property reads a run from its start state or, in a sampled specification, from step 1.
#pragma once

#include "spec/claim/claim.h"
#include "system/system.h"

// The endless runs on which, from some step on, `stay` holds on every step and each of `recur`
// holds again and again. Fairness and the clock are left to the caller.
typedef struct {
  Term stay; // TERM_FALSE if finite runs show all violations
  TermList recur;
} Starvation;

// Something on the way to a violation that a reader of the trace wants pointed out.
typedef struct {
  Condition when;
  const char *label;
  bool is_fault; // this is where the pattern is broken
} Milestone;

// Something that a run should reach, or else the property holds without being put to the test.
typedef struct {
  Condition reached;
  const char *idle; // "its scope never opens: {door} never holds"
} Premise;

typedef struct {
  // Holds where the run so far first breaks the property. What it does after that means nothing.
  Condition failure;
  Starvation starvation;
  // `failure` reads a ROLE_CHOICE variable, so it shows a violation only for the right guesses.
  // That is so only for very large LTL formulas.
  bool guesses;
  // In the order in which they come about. Each is at its last occurrence up to the next.
  LIST(Milestone) milestones;
  Condition owing;        // the run so far leaves something owed; false in both parts for raw LTL
  LIST(Premise) premises; // the broadest first
} Monitor;

// For a pattern, an LTL formula, or a CTL formula that equals one; else NULL. Each call adds new
// observers.
const Monitor *monitor_add(System *system, const Property *property);
// The same for a variant of the property's pattern, over the same atoms.
const Monitor *monitor_add_pattern(System *system, const Property *property,
                                   const Pattern *pattern);

// For a formula of LTL or CTL: a monitor with nothing but premises, and no observers.
const Monitor *monitor_of_premises(System *system, const Property *property);
// On a step: that the run has met the condition by now.
Term monitor_has_met(Machine *machine, Condition condition);
// A hidden observer, whose name is made unique.
VariableId observer_add(Machine *machine, const char *name, Role role, Domain domain);

// On a step: that `stay` has held for far longer than the specification's timers run. Where no run
// gets there, none on which the clock advances can stay for ever. NO_TERM if there are no timers.
Term monitor_outlasts_timers(System *system, Term stay);

// What holds again and again on every run that counts: the Fairness rows, and that the clock
// advances beyond any bound. Each is on a step. It may add an observer.
TermList system_fair_steps(Arena *arena, const System *system);
