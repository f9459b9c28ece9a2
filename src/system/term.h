// Formulas and values as shared integers. Constructors simplify, equal terms get equal numbers, and
// a term's operands have lower numbers than it has.
#pragma once

#include "base/num.h"

typedef uint32_t Term;
enum { NO_TERM, TERM_FALSE, TERM_TRUE };
typedef LIST(Term) TermList;

// Sorts from SORT_FIRST_ENUMERATION on are enumerations. Their values are 0, 1, 2 and so on, and
// only OP_EQUAL and OP_IF take them.
typedef uint32_t Sort;
enum { SORT_BOOL, SORT_INT, SORT_REAL, SORT_FIRST_ENUMERATION };

typedef uint32_t VariableId;
#define NO_VARIABLE UINT32_MAX

typedef enum {
  OP_CONSTANT,
  OP_OLD,   // a variable before the step
  OP_NEW,   // a variable after the step, or in a lone state
  OP_FRESH, // an unknown that is no variable of a machine
  OP_NOT,
  OP_AND, // two or more operands, in the order given
  OP_OR,
  OP_IF,    // of any sort
  OP_EQUAL, // of any sort
  OP_LESS,
  OP_AT_MOST,
  OP_ADD, // an integer and a real may be mixed, here and in comparisons and OP_IF
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE, // real; like the next two, 0 for a zero divisor
  OP_DIV,    // of integers, rounding toward minus infinity
  OP_MOD,
} Op;

// The values that a leaf can have. Constructors rely on it, so whatever gives a leaf a value
// (a solver, a substitution, an exporter) must keep to it.
typedef struct {
  Sort sort;
  bool has_low, has_high; // always, for Booleans and enumerations
  Num low, high;
} Domain;

// Integers between which a term's value lies. INT64_MIN and INT64_MAX stand for no bound.
typedef struct {
  int64_t low, high;
} Bounds;

enum {
  READS_OLD = 1,
  READS_NEW = 2,
  READS_FRESH = 4,
  NONLINEAR = 8,
  INFINITE = 16,
  WIDE_SUM = 32,
  READS_REAL = 64
};

typedef struct {
  uint8_t op;
  uint8_t traits; // of it or any operand; INFINITE marks reals and integers without Bounds, and
                  // WIDE_SUM arithmetic on many bits
  Sort sort;
  uint32_t count;
  uint32_t index; // of an OP_OLD's or OP_NEW's variable, or of an OP_FRESH
  union {
    const Term *operands;
    const Num *value;
    const Domain *domain;
  };
  Bounds bounds;
} TermNode;

typedef struct {
  const char *name; // may be NULL
  NameList values;
} Enumeration;

typedef struct {
  Arena *arena;
  TermNode *nodes; // moves when a term is made
  uint32_t count, capacity;
  LIST(Enumeration) enumerations;
  struct TermIndex *index;
  bool for_solvers; // its terms take the forms of term/fractions.h
} Terms;

Terms *terms_new(Arena *arena);
Sort terms_add_enumeration(Terms *terms, const char *name, NameList values);
const Enumeration *terms_enumeration(const Terms *terms, Sort sort);
// All values of a sort.
Domain terms_domain(const Terms *terms, Sort sort);
bool domain_contains(const Domain *domain, Num value);
bool domains_equal(const Domain *a, const Domain *b);
// The value nearest to zero.
Num domain_default(const Domain *domain);

static inline TermNode term_node(const Terms *terms, Term term) {
  return terms->nodes[term];
}

static inline Op term_op(const Terms *terms, Term term) {
  return (Op)terms->nodes[term].op;
}

static inline Sort term_sort(const Terms *terms, Term term) {
  return terms->nodes[term].sort;
}

static inline Term term_operand(const Terms *terms, Term term, size_t position) {
  return terms->nodes[term].operands[position];
}

static inline bool term_has(const Terms *terms, Term term, unsigned traits) {
  return terms->nodes[term].traits & traits;
}

static inline bool op_is_leaf(Op op) {
  return op == OP_OLD || op == OP_NEW || op == OP_FRESH;
}

static inline bool sort_is_number(Sort sort) {
  return sort == SORT_INT || sort == SORT_REAL;
}

static inline Term term_bool(bool value) {
  return value ? TERM_TRUE : TERM_FALSE;
}

Term term_constant(Terms *terms, Sort sort, Num value);
// SORT_INT if the value is whole, else SORT_REAL.
Term term_number(Terms *terms, Num value);
Term term_int(Terms *terms, int64_t value);
// A constant for a variable of this sort.
Term value_term(Terms *terms, Sort sort, Num value);
// `op` is OP_OLD or OP_NEW. Machines call this; others use the Variable's `old` and `new`.
Term term_variable(Terms *terms, Op op, VariableId variable, Domain domain);
Term term_fresh(Terms *terms, Domain domain);

Term term_not(Terms *terms, Term a);
Term term_and(Terms *terms, Term a, Term b);
Term term_or(Terms *terms, Term a, Term b);
Term term_all(Terms *terms, const Term *operands, size_t count);
Term term_any(Terms *terms, const Term *operands, size_t count);
Term term_implies(Terms *terms, Term a, Term b);
Term term_if(Terms *terms, Term condition, Term then, Term otherwise);
Term term_equal(Terms *terms, Term a, Term b);
Term term_differ(Terms *terms, Term a, Term b);
// Both turn `0.1 * ticks < 3` into `ticks < 30`, and `abs(x) <= 3` into two comparisons.
Term term_less(Terms *terms, Term a, Term b);
Term term_at_most(Terms *terms, Term a, Term b);
Term term_add(Terms *terms, Term a, Term b);
Term term_subtract(Terms *terms, Term a, Term b);
Term term_multiply(Terms *terms, Term a, Term b);
Term term_divide(Terms *terms, Term a, Term b);
Term term_div(Terms *terms, Term a, Term b);
Term term_mod(Terms *terms, Term a, Term b);
// These are made of the operations above.
Term term_negate(Terms *terms, Term a);
Term term_abs(Terms *terms, Term a);
// The x of `abs(x)`; NO_TERM for any other term.
Term term_under_abs(const Terms *terms, Term term);
Term term_min(Terms *terms, Term a, Term b);
Term term_max(Terms *terms, Term a, Term b);
Term term_at_most_one(Terms *terms, const Term *operands, size_t count);
// That `a` lies between the domain's bounds.
Term term_within(Terms *terms, Term a, const Domain *domain);
// The constructor for `op`, which is no constant or leaf.
Term term_apply(Terms *terms, Op op, const Term *operands, size_t count);
// What `op` gives for these values.
Num op_value(Arena *arena, Op op, const Num *operands, size_t count);

static inline Term term_all_of(Terms *terms, TermList list) {
  return term_all(terms, list.items, list.count);
}

static inline Term term_any_of(Terms *terms, TermList list) {
  return term_any(terms, list.items, list.count);
}
