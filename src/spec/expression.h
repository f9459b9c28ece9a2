// Formulas with their names looked up, their types known and their definitions expanded.
//
// Time is written one way: a variable is its current value, and EXPRESSION_PREV looks one step
// back. So in an event table `x` becomes prev(x), `x'` becomes x, and @T(c) is `not prev(c) and c`.
#pragma once

#include "spec/syntax/formula.h"
#include "spec/types.h"

typedef struct Symbol Symbol;

typedef enum {
  EXPRESSION_INVALID,    // only after an error
  EXPRESSION_UNDECLARED, // a name, and invalid too
  EXPRESSION_CONSTANT,
  EXPRESSION_VARIABLE,
  EXPRESSION_PREV,
  EXPRESSION_STARTUP,
  EXPRESSION_CLOCK,   // t
  EXPRESSION_ADVANCE, // dt, where there is no sample time
  EXPRESSION_DURATION,
  EXPRESSION_AFTER, // `symbol` is the mode class
  EXPRESSION_NOT,
  EXPRESSION_AND, // any number of operands, each shielded by those before it
  EXPRESSION_OR,
  EXPRESSION_IMPLIES,
  EXPRESSION_IF,
  EXPRESSION_EQUAL,
  EXPRESSION_LESS,
  EXPRESSION_AT_MOST,
  EXPRESSION_SUM,
  EXPRESSION_NEGATE,
  EXPRESSION_MULTIPLY,
  EXPRESSION_DIVIDE,
  EXPRESSION_DIV,
  EXPRESSION_MOD,
  EXPRESSION_ABS,
  EXPRESSION_MIN,
  EXPRESSION_MAX,
  EXPRESSION_COUNT,
  EXPRESSION_WIDEN, // to the value of the same name in a larger enumeration
} ExpressionKind;

// What an expression or any of its operands does.
enum {
  TRAIT_VARIES = 1,     // it is not a constant
  TRAIT_LOOKS_BACK = 2, // it is about a step: prev, an event or a prime
  TRAIT_TIMED = 4,      // it reads the clock
  TRAIT_DIVIDES = 8,
  TRAIT_EVENT = 16, // it holds an event or a prime
  TRAIT_INMODE = 32,
  TRAIT_INVALID = 64,
};

typedef struct Expression Expression;
struct Expression {
  ExpressionKind kind;
  TypeKind type;
  const ValueSet *values; // of a TYPE_ENUMERATION
  uint8_t traits;
  bool reused; // it stands for the same cell in many rows
  uint16_t depth;
  uint32_t size; // as a tree, though operands may be shared; it stops at UINT32_MAX
  uint32_t count;
  const Expression **operands;
  const Formula *source; // what was written; may be NULL
  union {
    const Symbol *symbol;
    Num value;
  };
};

typedef LIST(const Expression *) ExpressionList;

// Deeper ones are refused, so code that walks one may recurse. A walk has to remember those of
// EXPRESSION_LARGE or more nodes, since sharing can make a tree far larger than its memory.
enum { EXPRESSION_DEEPEST = 1000, EXPRESSION_LARGE = 64 };

static inline bool expression_is_worth_remembering(const Expression *expression) {
  return expression->reused || expression->size >= EXPRESSION_LARGE;
}

// Each of these computes the result where the operands are constants.
Expression *expression_make(Arena *arena, ExpressionKind kind, TypeKind type, const Formula *source,
                            const Expression *const *operands, size_t count);
Expression *expression_unary(Arena *arena, ExpressionKind kind, TypeKind type,
                             const Formula *source, const Expression *operand);
Expression *expression_binary(Arena *arena, ExpressionKind kind, TypeKind type,
                              const Formula *source, const Expression *left,
                              const Expression *right);
// EXPRESSION_AND or EXPRESSION_OR of any number of operands; a lone one stands for itself.
const Expression *expression_join(Arena *arena, ExpressionKind kind, ExpressionList operands);
const Expression *expression_prev(Arena *arena, const Formula *source, const Expression *operand);
Expression *expression_constant(Arena *arena, TypeKind type, const Formula *source, Num value);
Expression *expression_variable(Arena *arena, const Formula *source, const Symbol *variable);
// A copy with more traits.
Expression *expression_marked(Arena *arena, const Expression *expression, unsigned traits);

static inline bool expression_is_invalid(const Expression *expression) {
  return expression->traits & TRAIT_INVALID;
}

// By structure, for a GHashTable. Two huge expressions are equal only if they are one object.
gboolean expression_equal(gconstpointer left, gconstpointer right);
guint expression_hash(gconstpointer expression);

// Calls `visit` on an expression and, where that returns true, on its operands. `old` says that
// the value before the step is read; what stands in a duration is read both ways.
typedef bool ExpressionVisit(void *context, const Expression *expression, bool old);
void expression_walk(const Expression *root, ExpressionVisit *visit, void *context);
// Likewise, but what the roots share may be visited only once.
void expression_walk_all(ExpressionList roots, ExpressionVisit *visit, void *context);
