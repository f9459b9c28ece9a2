// The inside of a simulator.
#pragma once

#include "analysis/simulate/chooser.h"
#include "analysis/simulate/simulator.h"
#include "run/runner.h"
#include "run/stepper.h"

// What it takes to compute the start state, or a step.
typedef struct {
  Evaluator *evaluator;
  IndexList free;     // the variables to give values to, but for the clock and tables' choices
  IndexList computed; // those that a file could record, and that are checked
} Stage;

// A variable whose table may have a fault.
typedef struct {
  VariableId variable, choice;
  Condition fault; // as the evaluators know it; a later check may restate the machine's
} Faulty;

typedef struct SimulatorCore {
  Stage stages[2]; // by phase
  LIST(Faulty) faulty;
  Num *states[2]; // the latest state and the one being made, in turn
  Arena *numbers[2];
  unsigned making; // which of the two is being made
  IndexList open;  // the variables to choose on this step
  bool *told;      // by variable: its freedom, or the fault of its table, has been noticed
  Arena *told_arena;
  Stepper *repairer; // made when it is first needed
  Chooser *chooser;
  Inspector inspector;
  Runner *runner;
} SimulatorCore;

// The step being made.
typedef struct {
  Simulator *simulator;
  const Machine *machine;
  const Request *request;
  Arena *arena; // until the next step is made
  Phase phase;
  int64_t step;
  const Num *old; // NULL for the start state
  Num *new;
} StepAttempt;

// These put what went wrong, or is worth knowing, into words.
const Refusal *refuse_outside_type(const StepAttempt *attempt, VariableId id);
const Refusal *refuse_constraint(const StepAttempt *attempt, const Constraint *broken);
const Refusal *refuse_conflict(const StepAttempt *attempt, IndexList constraints);
const Refusal *refuse_value(const StepAttempt *attempt, VariableId id);
const Refusal *refuse_interrupted(const StepAttempt *attempt);
const Refusal *refuse_undecided(const StepAttempt *attempt);
enum { MOST_DIGITS = 1000000 };
const Refusal *refuse_size(const StepAttempt *attempt, VariableId id);
void notice_choices(const StepAttempt *attempt, IndexList variables);
void notice_fault(const StepAttempt *attempt, VariableId id);
void notice_conflict(const StepAttempt *attempt, IndexList constraints);
void notice_property(const StepAttempt *attempt, const Property *property);

// For the latest state, after leaps. It leaves a refusal valid.
void simulator_set_time(Simulator *simulator, Num time);
