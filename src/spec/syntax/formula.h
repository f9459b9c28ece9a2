// Formulas as they are written: no name is looked up and nothing has a type yet.
#pragma once

#include "base/diagnostic.h"
#include "base/num.h"
#include "read/grid.h"

typedef enum {
  FORMULA_NUMBER, // in seconds if it had a unit
  FORMULA_TRUE,
  FORMULA_FALSE, // also `never`
  FORMULA_NAME,
  FORMULA_CALL, // name(operands), built in or not
  FORMULA_PRIME,
  FORMULA_RISE,   // @T
  FORMULA_FALL,   // @F
  FORMULA_CHANGE, // @C
  FORMULA_WHEN,
  FORMULA_NOT,
  FORMULA_AND, // any number of operands; also the links of `a < x < b`, which share x
  FORMULA_OR,
  FORMULA_IMPLIES,
  FORMULA_IFF,
  FORMULA_IF,
  FORMULA_EQUAL,
  FORMULA_DIFFER,
  FORMULA_LESS,
  FORMULA_AT_MOST,
  FORMULA_GREATER,
  FORMULA_AT_LEAST,
  FORMULA_IN,  // the first operand is one of the others
  FORMULA_SUM, // two or more operands; one that is subtracted is a FORMULA_NEGATE
  FORMULA_NEGATE,
  FORMULA_MULTIPLY,
  FORMULA_DIVIDE,
  FORMULA_DIV,
  FORMULA_MOD,
  // The rest occur only in the temporal dialects. `AG p` is FORMULA_ALL of FORMULA_ALWAYS.
  FORMULA_NEXT,
  FORMULA_ALWAYS,
  FORMULA_EVENTUALLY,
  FORMULA_UNTIL,
  FORMULA_WEAK_UNTIL,
  FORMULA_RELEASE,
  FORMULA_ALL,
  FORMULA_SOME,
} FormulaKind;

typedef struct Formula Formula;
struct Formula {
  FormulaKind kind;
  bool temporal;           // it or an operand is a temporal operator
  bool fractional;         // a number written with a decimal point
  bool in_milliseconds;    // a number written with that unit
  uint16_t depth;          // 1 for a leaf
  const Cell *cell;        // a partial cell's subject comes from the header's cell
  uint32_t offset, length; // in the cell's text
  uint32_t count;
  const Formula **operands;
  const char *name; // of a FORMULA_NAME or a FORMULA_CALL
  Num number;
};

typedef LIST(const Formula *) FormulaList;

// Part of a cell's text.
typedef struct {
  const Cell *cell;
  uint32_t offset, length;
} Span;

Span span_of_cell(const Cell *cell);
// Without the spaces around it.
Span span_part(const Cell *cell, size_t offset, size_t length);
Place span_place(Span span);
const char *span_text(Arena *arena, Span span);

static inline Span formula_span(const Formula *formula) {
  return (Span){formula->cell, formula->offset, formula->length};
}

static inline Place formula_place(const Formula *formula) {
  return span_place(formula_span(formula));
}

// Deeper formulas are refused, so code that walks one may recurse.
enum { FORMULA_DEEPEST = 500 };

// `G`, `F`, `X`, `U` and the like are operators only in the temporal dialects. There, the prefix
// ones bind like `not`, and `U`, `W` and `R` just tighter than `and`, grouping to the right.
typedef enum { DIALECT_PLAIN, DIALECT_LTL, DIALECT_CTL } Dialect;

// Each of these gives NULL after it has reported an error.
const Formula *formula_parse(Arena *arena, Span text, Dialect dialect, Diagnostics *diagnostics);
// A cell under a header such as `Condition: altitude`, as a whole formula about `subject`.
const Formula *formula_parse_partial(Arena *arena, Span text, const Formula *subject,
                                     bool is_boolean, Diagnostics *diagnostics);
