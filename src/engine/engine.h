// Answers the one question that all analyses ask: can a run of this machine reach this condition?
// Each trace has been replayed, and each invariant confirmed, before it is given.
#pragma once

#include "engine/solver.h"
#include "run/trace.h"
#include "system/slice.h"

typedef enum {
  WANT_SHORTEST, // the shortest trace if one of up to 20 steps exists, else one near the shortest
  WANT_TRACE,    // any trace that is not wastefully long
  WANT_PROOF,    // only being unreachable matters: a run of a slice ends the search, with no trace
} Want;

typedef enum { OUTCOME_UNKNOWN, OUTCOME_REACHED, OUTCOME_UNREACHABLE } Outcome;

typedef struct {
  Condition condition;
  bool before_rows; // the last step need not satisfy the requirements rows
  bool any_state;   // one step from any state counts, reachable or not
  Want want;
  void *owner;    // for the caller
  bool any_start; // with `any_state`: `at_start` is asked of any state too, whatever the Initials

  Outcome outcome;
  const Trace *trace; // if reached; of all variables but the observers that the goal does not read
  bool shortest;
  // If unreachable. It is over OP_NEW, holds at the start, is kept by every step, and allows no
  // step into the condition.
  Term invariant;
  const char *method; // what settled it, in a word or two
  const char *reason; // why it is unknown
  int64_t cleared;    // no run of fewer steps reaches it
} Goal;

typedef enum {
  METHOD_INDUCTION = 1 << 0, // with generated invariants
  METHOD_SCOUT = 1 << 1,     // concrete search with leaps
  METHOD_UNROLL = 1 << 2,    // bounded model checking
  METHOD_LEAPS = 1 << 3,     // symbolic search with leaps
  METHOD_PDR = 1 << 4,
  METHOD_BDD = 1 << 5,
  METHOD_SPACER = 1 << 6,
} Method;

enum { METHOD_COUNT = 7, METHOD_ALL = (1 << METHOD_COUNT) - 1 };

typedef struct {
  unsigned jobs;    // workers at a time; 0 for all cores
  unsigned methods; // 0 for all
  // Called when a goal gets its final answer, and when an answer's trace gets shorter.
  void (*settled)(void *context, Goal *goal);
  void *context;
} EngineOptions;

typedef struct Engine Engine;

// Observers may be added to the machine between calls. Nothing else in it may change.
Engine *engine_new(Arena *arena, Machine *machine, Solvers *solvers, EngineOptions options);
// Fills in the goals, until all are settled or the solvers' deadline passes. Goals that are given
// together share their work, and later calls reuse the lemmas of earlier ones.
void engine_decide(Engine *engine, Goal *goals, size_t count);

// The part of the machine that these conditions depend on. `whole` keeps every constraint.
Slice *engine_slice(Engine *engine, Arena *arena, const Condition *conditions, size_t count,
                    bool whole);

// Generated invariants of the part that these variables depend on, over OP_NEW, unconfirmed.
// `covered` gets the variables of that part.
TermList engine_lemmas(Engine *engine, Arena *arena, IndexList variables, IndexList *covered);

// As on the command line.
const char *method_name(Method method);
