#include "engine/ladder.h"

#include "engine/bdd/bound.h"
#include "engine/methods.h"
#include "engine/scout/landmarks.h"
#include "engine/scout/ramble.h"
#include "engine/search/enumerate.h"

// Operations of the evaluator; a million take a few milliseconds.
#define MILLION ((uint64_t)1000000)

static bool is_undecided_claim(const Target *target) {
  return target_is_undecided(target) && target->goal->want == WANT_SHORTEST;
}

static bool is_undecided_aside(const Target *target) {
  return target_is_undecided(target) && target->goal->want == WANT_PROOF;
}

// Most of these can be reached, and most claims cannot.
static bool is_undecided_errand(const Target *target) {
  return target_is_undecided(target) && target->goal->want != WANT_SHORTEST;
}

static bool wants_any_run(const Target *target) {
  return target_wants_run(target, target->cleared);
}

static bool wants_shortest_run(const Target *target) {
  return target->reached && wants_any_run(target);
}

static bool wants_short_run(const Target *target) {
  return target->goal->want == WANT_SHORTEST && target->cleared <= ALWAYS_SHORTEST &&
         wants_any_run(target);
}

static bool wants_scout_to_tighten(const Target *target) {
  return target_wants_tightening(target) && !(target->tightened & METHOD_SCOUT);
}

static bool wants_leaps_to_tighten(const Target *target) {
  return target_wants_tightening(target) && !(target->tightened & METHOD_LEAPS);
}

// Diagrams take a run step by step.
static bool wants_diagrams_to_tighten(const Target *target) {
  enum { DEEPEST = 2000 };
  return target_wants_tightening(target) && MAX(target->estimate, target->cleared) < DEEPEST;
}

static void scout_briefly(Problem *problem) {
  scout(problem, MILLION);
}

static void scout_further(Problem *problem) {
  scout(problem, 10 * MILLION);
}

static const Rung quick[] = {
    {METHOD_SCOUT, decide_by_enumeration, target_is_undecided, 1},
    {METHOD_SCOUT, wander, is_undecided_aside, 0.3},
    {METHOD_INDUCTION, prove_by_induction, is_undecided_claim, 1},
    {METHOD_SCOUT, scout_briefly, target_is_undecided, 1},
    {0, find_horizons, target_is_unfinished, 1},
    {0, sharpen_horizons, target_has_long_run, 0.1},
    {METHOD_UNROLL, search_by_unrolling, wants_shortest_run, 0.003},
};

static const Rung thorough[] = {
    {METHOD_SCOUT, search_by_steering, target_is_undecided, 0.1},
    {METHOD_SCOUT, pioneer_once, target_is_undecided, 1},
    {METHOD_SCOUT, search_by_steering, is_undecided_aside, 0.5},
    {METHOD_INDUCTION, prove_by_induction, is_undecided_errand, 0.2},
    {METHOD_INDUCTION, prove_by_parts, target_is_undecided, 5},
    {METHOD_SCOUT, wander, target_is_undecided, 0.05},
    {METHOD_INDUCTION, prove_locally_briefly, is_undecided_claim, 1.5},
    {METHOD_INDUCTION, prove_by_focused_invariants, target_is_undecided, 0.1},
    {METHOD_INDUCTION, prove_by_generated_invariants, target_is_undecided, 0.03},
    {METHOD_INDUCTION, prove_by_timers, is_undecided_claim, 0.2},
    {METHOD_SCOUT, search_by_landmarks, target_is_undecided, 0.05},
    {METHOD_SCOUT, scout_further, target_is_undecided, 0.05},
    {METHOD_SCOUT, ramble, is_undecided_claim, 0.5},
    {0, find_rates, target_is_unfinished, 0.1},
    {0, find_horizons, target_is_unfinished, 1},
    {0, count_needed_inputs, wants_short_run, 1},
    {METHOD_UNROLL, search_by_unrolling, wants_any_run, 0.03},
    {METHOD_PDR, decide_by_pdr, target_is_undecided, 0.1},
    {METHOD_SCOUT, ramble, is_undecided_errand, 0.5},
};

static const Rung tightening[] = {
    {0, find_horizons, target_wants_tightening, 1},
    {0, sharpen_horizons, target_wants_tightening, 0.1},
    {METHOD_BDD, bound_by_diagrams, target_is_unfinished, 0.1},
    {METHOD_SCOUT, search_by_landmarks, target_wants_tightening, 0.05},
    {METHOD_SCOUT, tighten_by_scouting, wants_scout_to_tighten, 0.05},
    {METHOD_BDD, decide_each_by_bdd, wants_diagrams_to_tighten, 0.03},
    {METHOD_LEAPS, tighten_by_leaps, wants_leaps_to_tighten, 0.25},
};

static const Rung racing[] = {
    {METHOD_PDR, decide_by_pdr, target_is_undecided, 2},
    {METHOD_SCOUT, pioneer_ever_again, target_is_undecided, 1},
    {METHOD_INDUCTION, prove_by_focused_invariants, target_is_undecided, 1},
    {METHOD_INDUCTION, prove_by_timers, target_is_undecided, 1},
    {METHOD_SCOUT, search_by_landmarks, target_is_undecided, 0.5},
    {METHOD_SCOUT, scout_ever_finer, target_is_undecided, 1},
    {METHOD_BDD, prove_each_by_bdd_backward, target_is_undecided, 1},
    {METHOD_BDD, decide_each_by_bdd, target_wants_deep_run, 1},
    {METHOD_INDUCTION, prove_locally, target_is_undecided, 1.5},
    {METHOD_SCOUT, ramble, target_is_undecided, 0.5},
    {METHOD_UNROLL, search_by_unrolling, wants_any_run, 0.7},
    {METHOD_INDUCTION, prove_by_generated_invariants, target_is_undecided, 0.7},
    {METHOD_LEAPS, search_by_leaps, target_is_undecided, 0.5},
    {METHOD_LEAPS, tighten_by_leaps, wants_leaps_to_tighten, 1},
    {METHOD_SCOUT, tighten_by_scouting, wants_scout_to_tighten, 0.5},
    {METHOD_SPACER, decide_each_by_spacer, target_is_undecided, 0.4},
};

const Ladder quick_ladder = {quick, G_N_ELEMENTS(quick)};
const Ladder thorough_ladder = {thorough, G_N_ELEMENTS(thorough)};
const Ladder tightening_ladder = {tightening, G_N_ELEMENTS(tightening)};
const Ladder racing_ladder = {racing, G_N_ELEMENTS(racing)};

double rung_seconds(const Rung *rung, const Problem *problem) {
  const double usual_variables = 100, usual_targets = 250, most = 4;
  double size = (double)problem->machine->variables.count / usual_variables;
  size = MAX(size, (double)problem_count(problem, target_is_undecided) / usual_targets);
  return rung->seconds * CLAMP(size, 1, most);
}

bool rung_applies(const Rung *rung, const Problem *problem, unsigned methods) {
  return (!rung->method || (rung->method & methods)) && problem_has(problem, rung->applies);
}

static const char *const method_names[] = {"induction", "scout", "unroll", "leaps",
                                           "pdr",       "bdd",   "spacer"};

const char *method_name(Method method) {
  return method_names[g_bit_nth_lsf(method, -1)];
}
