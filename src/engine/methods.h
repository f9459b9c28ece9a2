// The ways of settling a problem's targets. engine/ladder.c says when each is tried.
#pragma once

#include "engine/problem.h"

// Induction on the lemmas and the targets' own negations.
MethodFunction prove_by_induction;
// The same, with the largest inductive set of generated candidates.
MethodFunction prove_by_generated_invariants;
// The same again, but with the candidates of each small, self-contained part of a large machine.
MethodFunction prove_by_parts;
// What that finds of one slice, over the terms of the whole.
TermList generated_lemmas(Arena *result, Solvers *solvers, Slice *slice);
// And for a large machine, with just the candidates that mention the targets.
MethodFunction prove_by_focused_invariants;
// And with just those that tie a time limit to the timer that keeps it.
MethodFunction prove_by_timers;
// Proofs from just the tables near a target, with all that lies further off left free.
MethodFunction prove_locally_briefly, prove_locally;
// Interval analysis, step by step: how soon each target could be reached at the earliest.
MethodFunction find_horizons;
// The same, with a solver for the last step, where intervals are often too coarse.
MethodFunction sharpen_horizons;
// In an event-driven machine, each input that a target cannot do without takes a step of its own.
// A solver would find that out only by trying every order of them.
MethodFunction count_needed_inputs;
// Finds `rates`, which sharpen the horizons.
MethodFunction find_rates;
// Concrete search with leaps. It gives up after about `work` operations.
void scout(Problem *problem, uint64_t work);
// It starts again with finer cells each time that it runs out of them.
MethodFunction scout_ever_finer;
// The same for shorter runs than those known.
MethodFunction tighten_by_scouting;
// Concrete search from one discovery to the next, for sampled machines with many inputs.
MethodFunction pioneer_once, pioneer_ever_again;
// Works back from each target to the inputs and earlier steps that it needs.
MethodFunction search_by_steering;
// A random run, which gives samples and reaches many shallow targets of WANT_PROOF cheaply.
MethodFunction wander;
// Bounded model checking, which finds the shortest run.
MethodFunction search_by_unrolling;
// Bounded model checking in which a step, or a pair of steps, may be repeated any number of times.
MethodFunction search_by_leaps;
// The same, for a run of under half the length of a known one.
MethodFunction tighten_by_leaps;
// Property-directed reachability.
MethodFunction decide_by_pdr;
// These take one target at a time, each with its share of the time.
MethodFunction decide_each_by_bdd, prove_each_by_bdd_backward, decide_each_by_spacer;
