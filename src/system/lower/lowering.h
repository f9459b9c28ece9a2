// The state of turning a specification into a system.
#pragma once

#include "spec/spec.h"
#include "system/system.h"

typedef struct {
  Term value;
  Term undefined; // that computing it divides by zero
} Lowered;

typedef struct {
  Arena *arena;   // the system's
  Arena *scratch; // ends with the lowering
  const Spec *spec;
  System *system;
  Machine *machine;
  Terms *terms;
  GHashTable *sorts;      // of value sets
  GHashTable *large;      // large expressions to what they came to
  GHashTable *histories;  // a variable to the one that holds its old value
  GHashTable *names;      // of the hidden variables
  GHashTable *durations;  // a condition to its timer's plan
  GHashTable *ages;       // a mode class to its timer's plan
  struct TimerPlan *time; // of `t`
  VariableId latest_advance;
  Term row_modes;     // of the row being lowered, whose `after` the clock has to stop for
  const char *row_id; // of the requirements row being lowered, to name its timer
  TermList deadlines;
} Lowering;

// A declared variable's place in the machine.
static inline VariableId variable_of(const Symbol *symbol) {
  return (VariableId)symbol->index + 1;
}

// expressions.c
// The expression on a step, `back` steps earlier. If it does not look back, the term for 0 reads
// only new values, and so describes a lone state too.
Lowered lower(Lowering *lowering, const Expression *expression, unsigned back);
// A guard that holds only in `modes`, but for its alternatives with Inmode.
Lowered lower_in_modes(Lowering *lowering, const Expression *guard, Term modes);
// Looking back past the start state sees the start state.
Term value_of_variable(Lowering *lowering, VariableId variable, unsigned back);
Domain domain_of_type(Lowering *lowering, const Type *type);
// The name is changed if another variable has it.
VariableId add_hidden(Lowering *lowering, const char *name, Role role, Domain domain);

// time.c
void begin_clock(Lowering *lowering);
// `t`, `dt`, a duration or an `after`.
Lowered lower_time(Lowering *lowering, const Expression *expression, unsigned back);
void finish_clock(Lowering *lowering);

// timer_plans.c
typedef struct TimerPlan {
  VariableId variable; // NO_VARIABLE until it is made
  bool exact;          // its value is used as a number
  Num horizon;         // else no comparison tells apart the times after this
} TimerPlan;

void plan_timers(Lowering *lowering);
// Of `t`, a duration or an `after`.
TimerPlan *timer_plan(const Lowering *lowering, const Expression *timer);

// table.c, rows.c, statements.c, checks.c
void lower_function(Lowering *lowering, const Function *function);
void lower_rows(Lowering *lowering);
void lower_statements(Lowering *lowering);
void list_checks(Lowering *lowering);

static inline Term lowered_holds(Terms *terms, Lowered condition) {
  return term_and(terms, term_not(terms, condition.undefined), condition.value);
}
