// One step of a problem in a solver, for finding which candidate invariants are inductive.
#pragma once

#include "engine/problem.h"

typedef struct {
  Term now, before; // over OP_NEW, and the same over OP_OLD
} Lemma;

typedef LIST(Lemma) LemmaList;

typedef struct {
  Arena *arena;
  Problem *problem;
  Solver *start, *step;
  Term rows;
  LemmaList lemmas; // the problem's; they are assumed, not asserted, to see which a proof needs
} Induction;

Induction *induction_new(Arena *arena, Problem *problem);
// Is there a step from a state with the lemmas for which `asked` holds?
Solved induction_ask(Induction *induction, Term asked);
// The largest subset that holds at the start and that each step keeps becomes lemmas of the
// problem. One that fails only at the start is kept for the later states. False if time ran out.
bool induction_learn(Induction *induction, TermList candidates);
// Proves each undecided target that the lemmas exclude, with just the lemmas that it needs unless
// there are very many targets.
void induction_conclude(Induction *induction, Method method);
