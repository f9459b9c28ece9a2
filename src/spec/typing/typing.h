// Formulas to expressions: names, types, definitions, and which state each name is read in.
#pragma once

#include "spec/builder.h"

// Where a formula stands.
typedef enum {
  SITE_CONSTANT,   // a constant, a bound, an Initial or a priority
  SITE_STATEMENT,  // an assumption, a fairness condition or a property
  SITE_EVENT,      // an event table
  SITE_TRANSITION, // a mode transition table with conditions
  SITE_CONDITION,
  SITE_REQUIREMENT,
  SITE_DEFINITION, // on its own, where all that some site allows is allowed
} SiteKind;

typedef struct {
  SiteKind kind;
  const Symbol *mode_class; // of the row, or NULL
  IndexList modes;
} Site;

// These never give NULL. After an error, as for a NULL formula, the result is invalid.
const Expression *type_formula(Builder *builder, const Site *site, const Formula *formula);
const Expression *type_condition(Builder *builder, const Site *site, const Formula *formula);
const Expression *type_number(Builder *builder, const Site *site, const Formula *formula);
// As a value of `variable`, whose range is not checked.
const Expression *type_value(Builder *builder, const Site *site, const Formula *formula,
                             const Symbol *variable);
// Whether a valid expression is a constant; if it is not, that is reported.
bool require_constant(Builder *builder, const Expression *expression);
// Reports the errors that a definition has wherever it is used.
void check_definition(Builder *builder, Symbol *definition);
// Whether the symbol is a definition that holds either, itself or through others.
bool hides_prime_or_division(Builder *builder, const Symbol *symbol);
// That the current mode is one of `modes`.
const Expression *in_modes(Arena *arena, const Formula *source, const Symbol *mode_class,
                           IndexList modes);
// `prev`, `abs` and the others, in any letter case.
bool is_builtin_function(const char *name);
// `t`, `isStartup` and the others, which count where they are not declared.
bool is_builtin_name(const char *name);
