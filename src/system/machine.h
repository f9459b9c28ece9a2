// A transition system. Engines and the evaluator see no more of a specification than this.
//
// A state gives each variable a value in its domain. The start state is described over OP_NEW
// terms alone, and a step over OP_OLD and OP_NEW terms. A variable with no `start` (or `next`) is
// free there, within the constraints.
#pragma once

#include "system/term.h"

// Something that a run can reach: in its start state, or on a step.
typedef struct {
  Term at_start; // over OP_NEW; TERM_FALSE if it says nothing of the start state
  Term on_step;
} Condition;

// On any step where the term holds and, if `in_start`, in a start state where it does.
static inline Condition condition_of(Term term, bool in_start) {
  return (Condition){in_start ? term : TERM_FALSE, term};
}

// As far as its form shows.
static inline bool condition_is_never(Condition condition) {
  return condition.at_start == TERM_FALSE && condition.on_step == TERM_FALSE;
}

typedef enum {
  ROLE_INPUT,   // the environment sets it
  ROLE_CLOCK,   // how far the clock advances on this step, which the environment sets as well
  ROLE_OUTPUT,  // requirements rows constrain it
  ROLE_CHOICE,  // free, and read only as OP_NEW: what a faulty table gives, or a monitor's guess
  ROLE_DEFINED, // it has a `next`
} Role;

static inline bool role_is_environment(Role role) {
  return role == ROLE_INPUT || role == ROLE_CLOCK;
}

typedef struct {
  const char *name; // unique; the user's own, or a description such as "duration(hot)"
  Role role;
  Domain domain;
  bool hidden;   // not declared by the user
  bool observer; // added to watch a run, and so left out unless something asked about reads it
  Term old, new;
  // These always lie in the domain, and there is no circle among the OP_NEW terms that they read.
  Term start, next;
  // Event-driven inputs and clocks: that this is the one that moves on the step.
  Term moves;
  // Where a table can have a fault, `start` and `next` read the variable `choice`, and equal it
  // whenever the table allows that value. While `fault` is false they equal the plain terms, which
  // read no choice but may leave the domain otherwise. All unset if `choice` is NO_VARIABLE.
  VariableId choice;
  Condition fault;
  Term plain_start, plain_next;
} Variable;

typedef enum {
  CONSTRAINT_ASSUMPTION, // the user's, and the rules of the clock
  CONSTRAINT_ONE_MOVE,   // exactly one `moves` holds or, in a slice, at most one
  CONSTRAINT_ROW,        // a requirements row: active implies postcondition
} ConstraintKind;

typedef struct {
  ConstraintKind kind;
  const char *name;
  Term at_start, on_step; // TERM_TRUE where it does not apply
  IndexList outputs;      // of a row: those whose current value its postcondition names
} Constraint;

// Every machine's first variable: false in the start state and true after it.
enum { VARIABLE_STARTED = 0 };

typedef struct {
  Arena *arena;
  Terms *terms;
  bool event_driven;
  LIST(Variable) variables;
  LIST(Constraint) constraints;
} Machine;

Machine *machine_new(Arena *arena);
// One whose variables and constraints can be changed on their own. It shares the store of terms.
Machine *machine_copy(Arena *arena, const Machine *machine);
// The variable is free until its `start` and `next` are set. Pointers to variables go stale.
VariableId machine_add_variable(Machine *machine, const char *name, Role role, Domain domain);

static inline Variable *machine_variable(const Machine *machine, VariableId id) {
  return &machine->variables.items[id];
}

// A term over OP_NEW alone, said of the old state; and the reverse.
Term machine_before(const Machine *machine, Term term);
Term machine_after(const Machine *machine, Term term);
bool machine_reads_observer(const Machine *machine, Condition condition);
// That exactly one (or at most one) variable's `moves` holds.
Term machine_one_move(const Machine *machine, bool exactly);

typedef enum { PHASE_START, PHASE_STEP } Phase;

static inline Term variable_definition(const Variable *variable, Phase phase) {
  return phase == PHASE_START ? variable->start : variable->next;
}

// A defined variable's first or next value where its table has no fault; NO_TERM if it is free.
static inline Term plain_definition(const Variable *variable, Phase phase) {
  if (variable->choice == NO_VARIABLE)
    return variable_definition(variable, phase);
  return phase == PHASE_START ? variable->plain_start : variable->plain_next;
}

static inline Term constraint_term(const Constraint *constraint, Phase phase) {
  return phase == PHASE_START ? constraint->at_start : constraint->on_step;
}

static inline Term condition_term(Condition condition, Phase phase) {
  return phase == PHASE_START ? condition.at_start : condition.on_step;
}

// Like terms_cone, but it goes on from each OP_NEW term into its definition, which comes before it.
TermList machine_cone(Arena *arena, const Machine *machine, Phase phase, const Term *roots,
                      size_t count);
// All variables, each after those whose new values its definition reads.
IndexList machine_order(Arena *arena, const Machine *machine, Phase phase);
// Likewise, but only those whose new values the roots need.
IndexList machine_order_for(Arena *arena, const Machine *machine, Phase phase, TermList roots);
// All constraints of a phase as one term, with or without the requirements rows.
Term machine_constraints(const Machine *machine, Phase phase, bool with_rows);
