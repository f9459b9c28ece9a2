// A machine laid out for writing in another tool's language, with the claims to be checked there.
#pragma once

#include "spec/logic/temporal.h"
#include "system/system.h"
#include "system/term_walk.h"

typedef struct {
  Term when, value;
  const Case *source;
} Branch;

// A variable's value: that of a branch that holds, or else `otherwise`. Where two branches hold in
// a reachable state they agree, so a language may take the first or any.
typedef struct {
  LIST(Branch) branches;
  Term otherwise;     // NO_TERM if the variable is free
  const Case *source; // of `otherwise`, or NULL
} Cascade;

typedef struct {
  const char *id;
  const char *text; // may be NULL
  Place place;
  Condition violation; // NO_TERM in both parts where `formula` stands for it
  Term invariant;      // as in Goal, or NO_TERM
  const Temporal *formula;
  bool branching; // the formula is of CTL
  TermList atoms; // of the formula, over OP_NEW
} Assertion;

// A term of the model, and what to call it in a message.
typedef struct {
  Term term;
  const char *owner;
  Place place;
} ModelTerm;

typedef struct {
  Arena *arena;
  const Machine *machine;
  const Spec *spec;     // for places in messages; may be NULL
  NameList remarks;     // sentences for the head of the file
  Cascade *cascades[2]; // by phase and variable
  LIST(Assertion) assertions;
  TermList fairness; // over OP_NEW
  bool runs_may_end; // `consistent` or `assumptions` was asked, and not proved

  // Set by model_finish.
  IndexList variables; // those that it keeps
  bool *kept;
  bool *in_state; // it matters beyond the step that sets it
  LIST(ModelTerm) terms;
} Model;

// Each cascade is the variable's definition, with no branches.
Model *model_new(Arena *arena, const Machine *machine);
// Keeps the variables that the constraints and claims depend on and, if asked, all of the user's.
void model_finish(Model *model, bool keep_declared);

// How the terms of another machine become the model's.
typedef struct {
  Terms *terms;
  uint32_t *images;   // each of its variables in the model, or NO_VARIABLE
  Substitution *down; // NULL if the machines are one
} Translation;

static inline Term translated(const Translation *translation, Term term) {
  return translation->down ? substitute(translation->down, term) : term;
}

// Gives a variable a cascade over the other machine, unless that reads a variable that the model
// lacks, or a new value that is not `ready`. That happens where the variable was simplified out of
// the definition, or abstracted away.
bool model_adopt_cascade(Model *model, VariableId variable, Phase phase, Cascade cascade,
                         const Translation *translation, const bool *ready);

// The kept variables, each after those whose new values its cascade reads.
IndexList model_order(const Model *model, Phase phase);
void cascade_push_terms(Arena *arena, const Cascade *cascade, TermList *terms);
// The terms of all kept cascades and all constraints.
TermList model_phase_terms(const Model *model, Phase phase);
// The kept variables, then all other terms that it holds, each once.
TermList model_cone(const Model *model);
// The constraint's term, but with the rule of one move as a count, which reads better.
Term model_constraint(const Model *model, const Constraint *constraint, Phase phase);
// The variables that can be the one that moves on a step, and whether one of them has to.
IndexList model_movers(const Model *model);
bool model_must_move(const Model *model);
Term model_some_move(const Model *model);
// Whether the constraint says no more than that exactly one of them moves, or at most one.
bool model_counts_moves(const Model *model, const Constraint *constraint);
// Where the user declared it, if anywhere.
Place model_place(const Model *model, VariableId variable);

// Whether it speaks of one state at a time, the start state included.
static inline bool assertion_is_on_states(const Assertion *assertion) {
  return !assertion->formula && assertion->violation.at_start == assertion->violation.on_step;
}
