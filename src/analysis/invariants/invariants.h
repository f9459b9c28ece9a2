// Invariants generated from the tables: what each value of a variable tells of the others.
#pragma once

#include "engine/engine.h"
#include "system/system.h"

typedef enum {
  FORM_LITERALS = 1 << 0, // a value implies a value of another variable, or a comparison in a table
  FORM_CASES = 1 << 1,    // a result of a condition table implies that one of its rows holds
  FORM_BOUNDS = 1 << 2,   // numbers stay between limits, overall or for one value
  FORM_EQUATIONS = 1 << 3, // between numbers
  FORM_ALL = (1 << 4) - 1,
} InvariantForm;

// The premise implies each conclusion, in every real state of every run. All are over OP_NEW, and
// read only the user's variables.
typedef struct {
  VariableId subject;
  Term premise; // that the subject has one value, or TERM_TRUE
  TermList conclusions;
} Invariant;

typedef struct {
  LIST(Invariant) list;
  size_t undecided; // guesses that were neither proved nor refuted
  bool cut_short;   // the time for guessing ran out
} Invariants;

// Those of the subjects, in their order, without any conclusion that the types, the assumptions or
// the rest imply. Each is proved.
Invariants generate_invariants(Arena *arena, const System *system, Engine *engine, Solvers *solvers,
                               IndexList subjects, unsigned forms);
// The variables of the tables in dependency order, then the outputs of requirements rows.
IndexList invariant_subjects(Arena *arena, const System *system);

Term invariant_term(Terms *terms, const Invariant *invariant);
// As a property's formula.
const char *invariant_text(Arena *arena, const System *system, const Invariant *invariant);
// Whether a property could say it.
bool reads_only_declared(const Machine *machine, Term term);
