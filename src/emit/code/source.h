// What the two halves of PREFIX.c share: the static functions that compute the tables and the
// checks, and the public ones that call them.
#pragma once

#include "emit/code/writer.h"

typedef struct {
  const char *name; // NULL if it has nothing to do
  bool reads_old;
} Function;

typedef struct {
  CodeWriter *writer;
  const CodePlan *plan;
  Arena *arena;
  GString *out;
  Function *updates;  // by the plan's update
  Function *starts;   // by variable: what computes a first value that is no constant
  Function all;       // runs them all, where some trigger asks for that
  Function checks[2]; // by phase
} SourceWriter;

void write_static_functions(SourceWriter *source);
void write_public_functions(SourceWriter *source);

// "update_x(&old, now)".
const char *call_text(SourceWriter *source, Function function, const char *old);
// As a statement, if the function has anything to do.
void write_call(SourceWriter *source, Function function, const char *old);
// "now->x".
const char *member(SourceWriter *source, const char *parameter, VariableId id);
