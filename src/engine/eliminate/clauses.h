// A conjunction as clauses, each filed under the quantified leaves that it reads.
#pragma once

#include "system/term.h"

typedef struct {
  Term term;
  IndexList unknowns; // those that it reads
  bool spent;
} Clause;

// A quantified leaf.
typedef struct {
  Term leaf;
  IndexList clauses; // those that read it, spent ones included
  bool gone;
} Unknown;

typedef struct {
  Arena *arena;
  Terms *terms;
  LIST(Unknown) unknowns;
  LIST(Clause) all;
  TermList settled;  // the clauses that read no unknown
  GHashTable *reads; // terms to the IndexList of the unknowns under them, or to NULL for none
} Clauses;

// An unknown's number is its leaf's position.
Clauses clauses_new(Arena *arena, Terms *terms, TermList leaves);
// `p => a and b` becomes two clauses, so that the outputs of one row need not be taken together.
void clauses_add(Clauses *clauses, Term formula);
bool clauses_reads(Clauses *clauses, Term term, uint32_t unknown);
bool clauses_reads_any(Clauses *clauses, Term term);
// Marks the unknown as gone, and its clauses as spent.
void clauses_retire(Clauses *clauses, uint32_t unknown);
// The unknown, with all that share a clause with it or with one another.
IndexList clauses_linked(const Clauses *clauses, uint32_t unknown);

// A clause as `guard => demand`, of which only the demand reads the unknown.
typedef struct {
  Term guard, demand;
} Implication;

Implication clauses_split(Clauses *clauses, Term clause, uint32_t unknown);
