#include "analysis/diff/onward.h"

#include "run/replay.h"
#include "run/step.h"

// The machine with `state` for its start. The engine counts on a start state that has not started,
// so that variable is left as it is, and `later` takes it out of every step.
static Machine *resumed_in(Arena *arena, const Machine *original, const Num *state,
                           Substitution *later) {
  Machine *machine = machine_copy(arena, original);
  for (VariableId id = VARIABLE_STARTED + 1; id < machine->variables.count; id++) {
    Variable *variable = machine_variable(machine, id);
    if (variable->role != ROLE_CHOICE)
      variable->start = value_term(machine->terms, variable->domain.sort, state[id]);
    variable->next = substitute(later, variable->next);
    if (variable->choice == NO_VARIABLE)
      continue;
    variable->fault = (Condition){TERM_FALSE, substitute(later, variable->fault.on_step)};
    variable->plain_start = variable->start;
    variable->plain_next = substitute(later, variable->plain_next);
  }
  FOR_EACH (constraint, machine->constraints) {
    constraint->at_start = TERM_TRUE;
    constraint->on_step = substitute(later, constraint->on_step);
  }
  return machine;
}

static const Trace *joined_runs(Arena *arena, const Trace *first, const Trace *second) {
  Trace *whole = trace_copy(arena, first);
  FOR_EACH (row, second->rows)
    if (row->step)
      trace_append(arena, whole, trace_steps(first) + row->step, row->period, row->values);
  return whole;
}

static bool accept_run(Arena *arena, const Machine *machine, Goal *goal, const Trace *trace) {
  if (!trace_meets(machine, trace, trace_steps(trace), goal->condition) ||
      replay(arena, machine, trace, (ReplayClaim){.reached = goal->condition}))
    return false;
  goal->outcome = OUTCOME_REACHED;
  goal->trace = trace;
  return true;
}

void reach_onward(Arena *arena, Solvers *solvers, const Machine *machine, const Trace *run,
                  unsigned jobs, Goal *goals, size_t count) {
  g_autoptr(Arena) scratch = arena_new();
  Substitution *later = substitution_new(scratch, machine->terms, machine->terms);
  substitution_set(later, machine_variable(machine, VARIABLE_STARTED)->old, TERM_TRUE);
  LIST(Goal) legs = {0};
  for (Goal *goal = goals; goal < goals + count; goal++)
    if (goal->outcome == OUTCOME_UNKNOWN && !accept_run(scratch, machine, goal, run))
      LIST_PUSH(scratch, legs,
                {{TERM_FALSE, substitute(later, goal->condition.on_step)},
                 .want = WANT_TRACE,
                 .owner = goal});
  Machine *resumed = resumed_in(scratch, machine, LIST_LAST(run->rows).values, later);
  engine_decide(engine_new(scratch, resumed, solvers, (EngineOptions){.jobs = jobs}), legs.items,
                legs.count);
  FOR_EACH (leg, legs)
    if (leg->outcome == OUTCOME_REACHED)
      accept_run(scratch, machine, leg->owner, joined_runs(arena, run, leg->trace));
}
