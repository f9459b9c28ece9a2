// The MATLAB expressions of a Simulink Requirements Table, as formulas of our language. The two
// look alike, but differ in precedence, in integer arithmetic and in what counts as true.
#pragma once

#include "base/diagnostic.h"
#include "read/grid.h"

typedef struct {
  const char *name, *low, *high;
} MatlabInteger;

// NULL unless it is the name of an integer type.
const MatlabInteger *matlab_integer(const char *name);

typedef struct {
  bool is_bool;
  const MatlabInteger *integer; // NULL for a Boolean or a real
  // Set by translating.
  bool is_used, is_used_as_bool, is_used_as_number;
} MatlabSymbol;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  GHashTable *symbols; // names to MatlabSymbol
  // Set by translating.
  bool saturates, rounds;
} Matlab;

// The definition that formulas call where `rounds` is set.
extern const char MATLAB_ROUNDING_NAME[], MATLAB_ROUNDING_FORMULA[];

// These give NULL after an error. `subject` is the header of the cell's column, and may be blank.
const char *matlab_condition(Matlab *matlab, const Cell *cell, const Cell *subject);
const char *matlab_number(Matlab *matlab, const Cell *cell);
