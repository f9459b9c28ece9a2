// The state of typing one formula, shared by the files that do it.
#pragma once

#include "spec/typing/typing.h"

// A definition being expanded. Its arguments are read where its parameters stand, so that
// `rose(x)`, defined as `x' > x`, means what it would if it were written out.
typedef struct Scope Scope;
struct Scope {
  const Symbol *definition;
  const Formula *call; // NULL while the definition is checked on its own
  const Scope *caller;
};

typedef struct {
  const Scope *scope;
  bool old;           // a bare name is the value before the step
  const char *inside; // "an event", "a duration" or "a prime", where a prime cannot stand; or NULL
  bool in_event;
  bool in_when; // all of it is read in the old state, and not only its bare names
} View;

typedef struct {
  Builder *builder;
  Arena *arena;
  const Site *site;
  const Formula *root;
  bool primed;     // the formula has a prime
  bool reads_site; // what was just typed depends on the row's modes
  size_t nodes;
} Typer;

const Expression *type_node(Typer *typer, View view, const Formula *formula);
const Expression *type_name(Typer *typer, View view, const Formula *name);
const Expression *type_call(Typer *typer, View view, const Formula *call);
// Primes, events and WHEN.
const Expression *type_step(Typer *typer, View view, const Formula *formula);
// NULL if the name or call is none of those that look at the clock or at an earlier state.
const Expression *type_time(Typer *typer, View view, const Formula *formula);
// Itself, or through a definition.
bool has_prime(Builder *builder, const Formula *formula);

const Expression *typer_invalid(Typer *typer, const Formula *source);
// Reports an error about `formula`, and gives an invalid expression.
const Expression *typer_refuse(Typer *typer, const char *code, const Formula *formula,
                               const char *format, ...) G_GNUC_PRINTF(4, 5);
bool check_arguments(Typer *typer, const Formula *call, size_t least, size_t most);
// The value before the step where the view says so.
const Expression *as_viewed(Typer *typer, View view, const Expression *current);

// conversion.c: each gives an invalid expression, with the operand in it, after reporting a misfit.
// `wanted` is TYPE_BOOL, TYPE_INT, or TYPE_REAL for any number.
const Expression *require_type(Typer *typer, const Formula *written, const Expression *expression,
                               TypeKind wanted);
const Expression *require_value(Typer *typer, const Formula *written, const Expression *expression,
                                const Symbol *variable);
// Every operand of `formula`, each of the type wanted.
const Expression **type_operands(Typer *typer, View view, const Formula *formula, TypeKind wanted);
// TYPE_REAL if any is.
TypeKind widest_number(const Expression *const *operands, size_t count);
const Expression *make_equality(Typer *typer, const Formula *source, const Expression *left,
                                const Expression *right);
const Expression *make_conditional(Typer *typer, const Formula *source, const Expression *condition,
                                   const Expression *then, const Expression *otherwise);

enum { VIEWS_A_DEFINITION = (SITE_DEFINITION + 1) * 16 };

// What is known of a constant, type or definition that others may be made from.
typedef struct {
  Stage state;
  bool searched;
  unsigned signs; // once it is searched: whether it holds a prime or a division
  bool faulty;
  const Expression **expansions; // of a definition with no parameters, for each way of viewing it
} Progress;

Progress *progress_of(Builder *builder, const Symbol *symbol);
