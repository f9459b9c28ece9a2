// Formulas of LTL and CTL over numbered atoms. Equal formulas of one store are one object.
#pragma once

#include "base/arena.h"

typedef enum {
  TEMPORAL_FALSE,
  TEMPORAL_TRUE,
  TEMPORAL_ATOM,
  TEMPORAL_NOT,
  TEMPORAL_AND,
  TEMPORAL_OR,
  TEMPORAL_IMPLIES,
  TEMPORAL_IFF,
  TEMPORAL_NEXT,
  TEMPORAL_EVENTUALLY,
  TEMPORAL_ALWAYS,
  TEMPORAL_UNTIL,
  TEMPORAL_WEAK_UNTIL,
  TEMPORAL_RELEASE,
  // CTL's A and E. The operand is one of the six operators above, and in CTL those stand only here.
  TEMPORAL_ALL_PATHS,
  TEMPORAL_SOME_PATH,
} TemporalOp;

typedef struct Temporal Temporal;
struct Temporal {
  TemporalOp op;
  uint32_t atom;
  const Temporal *left, *right; // a lone operand is `left`
  uint32_t number;              // from 0 in its store, and above those of its operands
  bool timeless;                // made of atoms and Boolean operators alone
};

typedef LIST(const Temporal *) TemporalList;

typedef struct {
  Arena *arena;
  GHashTable *known;
  TemporalList all; // by number
} Temporals;

Temporals *temporals_new(Arena *arena);

// Constructors fold constants and double negations, and turn `a W false` into `G a`.
const Temporal *temporal_bool(Temporals *store, bool value);
const Temporal *temporal_atom(Temporals *store, uint32_t atom);
const Temporal *temporal_unary(Temporals *store, TemporalOp op, const Temporal *operand);
const Temporal *temporal_binary(Temporals *store, TemporalOp op, const Temporal *left,
                                const Temporal *right);

// The formula and all below it, each once, operands first.
TemporalList temporal_parts(Arena *arena, const Temporals *store, const Temporal *formula);
// An LTL formula, or its negation, without IMPLIES, IFF and RELEASE, and with NOT only on atoms.
const Temporal *temporal_normal_form(Temporals *store, const Temporal *formula, bool negated);
bool temporal_uses(const Temporals *store, const Temporal *formula, TemporalOp op);

// The atoms' values along an endless run: after the last letter, those from `loop` on repeat.
typedef struct {
  const bool *const *letters;
  size_t length, loop;
} Word;

// By the definition of each LTL operator, with no automaton.
bool temporal_holds(const Temporals *store, const Temporal *formula, Word word);

typedef enum { SYNTAX_SCRUPLE, SYNTAX_SPOT, SYNTAX_SPIN, SYNTAX_NUSMV } TemporalSyntax;

// `atoms` holds each atom's text, which is written as it is. Operators that the syntax lacks are
// spelled with others. NULL if the text would pass TEMPORAL_LONGEST_TEXT bytes.
enum { TEMPORAL_LONGEST_TEXT = 1 << 20 };
const char *temporal_text(Arena *arena, const Temporal *formula, TemporalSyntax syntax,
                          const char *const *atoms);
