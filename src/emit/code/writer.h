// What the writers of a specification's C files share: names, types and expressions.
#pragma once

#include "analysis/code/plan.h"
#include "base/diagnostic.h"
#include "emit/text/printer.h"

typedef struct {
  const char *type; // NULL if no variable of the state has this sort
  const char **values;
} EnumerationNames;

typedef struct ReservedNames ReservedNames;

typedef struct {
  Arena *arena;
  const CodePlan *plan;
  const Machine *machine;
  Diagnostics *diagnostics;
  const char *prefix, *title;
  const ReservedNames *reserved;
  Identifiers *globals;
  GHashTable *own_names;
  const char **fields;            // by variable
  const char **setters;           // by variable, for an event-driven specification's inputs
  const char **events;            // likewise
  const char **checks;            // by the plan's check
  EnumerationNames *enumerations; // by sort
  Printer *printer;
  bool overflows; // some integer arithmetic may not fit 64 bits
  bool rounds;    // some arithmetic is on reals
} CodeWriter;

CodeWriter *code_writer_new(Arena *arena, const CodePlan *plan, const char *name,
                            Diagnostics *diagnostics);
// The prefix with one of the generator's own words, such as "state" or "init".
const char *c_own(const CodeWriter *writer, const char *word);
// A new global name that is like `wanted`.
const char *c_claim(CodeWriter *writer, const char *wanted);

// "assumption", "row" or "property".
const char *tested_name(Tested subject);

static inline bool fits_int(Bounds bounds) {
  return bounds.low >= -INT32_MAX && bounds.high <= INT32_MAX;
}

// The narrowest that holds them.
const char *c_integer_type(Bounds bounds);
const char *c_type(const CodeWriter *writer, VariableId variable);
// The least and the greatest value of an integer variable, as its type and 64 bits allow.
Bounds c_range(const CodeWriter *writer, VariableId variable);
// Whether an expression reads it as 64 bits: unsigned arithmetic would wrap, and the least int32_t
// cannot be negated.
bool c_is_widened(const CodeWriter *writer, VariableId variable);
// A variable's Initial, or the value that `init` gives it for want of one.
Num first_value(const CodeWriter *writer, VariableId id);
// That `value` is outside the variable's type; NULL if its C type has no such value.
const char *c_outside(CodeWriter *writer, VariableId variable, const char *value);
// `term`, converted to the variable's type.
const char *c_value(CodeWriter *writer, VariableId variable, Term term);

// Begins a function that computes these terms: chooses its arithmetic, and declares their common
// parts.
void c_begin(CodeWriter *writer, GString *out, TermList roots);
const char *c_expression(CodeWriter *writer, Term term);
const char *c_constant(CodeWriter *writer, Sort sort, Num value);

// Appends a statement or a heading, broken at spaces where it is long.
void c_line(GString *out, int depth, const char *format, ...) G_GNUC_PRINTF(3, 4);
// `text` may be the user's.
void c_comment(const CodeWriter *writer, GString *out, int depth, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// A string literal, with its quotes.
const char *c_string(Arena *arena, const char *text);

// The parameters after the state, each with its comma, of the step function or of a setter.
const char *c_step_parameters(const CodeWriter *writer);
const char *c_setter_parameters(const CodeWriter *writer, VariableId input);
// Whether the input is an event-driven clock with a sample time, whose event carries no value.
bool is_tick(const CodeWriter *writer, VariableId input);

// The source comes first: the other two depend on what it needs.
void write_source(CodeWriter *writer, GString *out);
void write_header(CodeWriter *writer, GString *out);
void write_binding(CodeWriter *writer, GString *out);
