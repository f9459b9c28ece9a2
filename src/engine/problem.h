// Goals that share a slice, and all that is known of them so far. Methods work on this alone.
#pragma once

#include "engine/engine.h"

// Up to this many steps, a trace should be the shortest.
enum { ALWAYS_SHORTEST = 20 };
// Plain unrolling looks this far for a run of half the length of a known one.
enum { DEEPEST_UNROLLED = 100 };

typedef struct {
  Goal *goal;
  Condition condition; // over the slice
  bool reached;
  const Trace *run; // the shortest found, of the slice; only its free variables need be right
  Term invariant;   // over the slice
  Method method;
  int64_t cleared;    // no run of fewer steps reaches it
  int64_t estimate;   // probably none of fewer than these
  unsigned tightened; // the methods that have done all they can to shorten a long run

  unsigned races;   // that it has entered with a run
  bool good_enough; // no more effort goes into a shorter run
  bool closed;      // the goal has its answer
} Target;

typedef struct {
  Num *state;
  bool deep; // the run to it is long
} Sample;

typedef struct Problem {
  Arena *arena;
  Solvers *solvers;
  Slice *slice;
  Machine *machine; // the slice's
  bool keeps_all;   // constraints of the whole
  LIST(Target) targets;
  TermList lemmas;      // over OP_NEW; inductive together
  LIST(Sample) samples; // reachable states
  Term rates;           // limits on how fast numbers change, which every step keeps; or NO_TERM
  unsigned exhausted;   // a bit for each racing rung that more time would not help
  bool pioneered;       // the first expedition has been made
  const char *trouble;  // what happened to a worker
  // Told of each change to a target.
  void (*changed)(struct Problem *problem, Target *target, void *context);
  void *context;
} Problem;

// With no targets, and the facts of the slice as its lemmas.
Problem *problem_new(Arena *arena, Solvers *solvers, Slice *slice);
void problem_add_target(Problem *problem, Goal *goal, Condition condition);
// Those conjuncts of an inductive invariant that it lacks.
void problem_add_lemmas(Problem *problem, Term invariant);

// Each stops at the solvers' deadline, or sooner if more time would not help.
typedef void MethodFunction(Problem *problem);

static inline bool target_is_undecided(const Target *target) {
  return !target->closed && !target->reached && !target->invariant;
}

// Whether a run of exactly `steps` would be news.
bool target_wants_run(const Target *target, int64_t steps);
// Whether its run is so long that one under half the length may exist.
bool target_wants_tightening(const Target *target);
// Undecided, or in want of tightening.
bool target_wants_deep_run(const Target *target);
bool target_is_unfinished(const Target *target);
// Unfinished, with a run that is too long to have to be the shortest.
bool target_has_long_run(const Target *target);
size_t problem_count(const Problem *problem, bool (*test)(const Target *target));
bool problem_has(const Problem *problem, bool (*test)(const Target *target));

static inline bool problem_out_of_time(const Problem *problem) {
  return deadline_passed(solvers_deadline(problem->solvers));
}

// `run` is copied, unless a shorter one is known. It may be NULL for WANT_PROOF.
void problem_reach(Problem *problem, Target *target, Method method, const Trace *run);
void problem_prove(Problem *problem, Target *target, Method method, Term invariant);
// The method can shorten none of the known runs, unless it has just run out of time.
void problem_tightened(Problem *problem, Method method);
void problem_clear(Problem *problem, Target *target, int64_t steps);

// The reason to give for a goal that is left unknown now.
const char *why_unanswered(Deadline deadline);

// The step term of a target, with the rows where it needs them.
Term target_step(const Problem *problem, const Target *target);
// For each variable, whether anything reads its old value.
bool *problem_remembered(Arena *arena, const Problem *problem);
// All definitions, constraints and open conditions of a step, operands first.
TermList problem_cone(Arena *arena, const Problem *problem);
// The comparisons of numbers that speak of one state, over OP_NEW, without their negations.
TermList problem_predicates(Arena *arena, const Problem *problem);
