// The folder of a test suite, in which a new suite replaces the last and nothing else.
#pragma once

#include "run/trace.h"
#include "system/system.h"

#define MATRIX_FILE "matrix.csv"
#define MUTANTS_FILE "mutants.csv"

typedef struct {
  const char *name;
  const char *text; // or else
  const Trace *run;
} SuiteFile;

typedef LIST(SuiteFile) SuiteFiles;

// All of the files or, after printing an error, none.
bool write_suite(const System *system, const char *folder, SuiteFiles files);
