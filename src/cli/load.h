// Specifications named on the command line.
#pragma once

#include "cli/arguments.h"
#include "spec/spec.h"
#include "system/system.h"

typedef struct {
  const char *path;
  const char *name; // of one of the file's several specifications, or NULL
} SpecOperand;

// Takes "FILE#NAME" apart. Either part may have a `#` of its own, so the longest path wins that
// leads to a file.
SpecOperand split_operand(Arena *arena, const char *operand);

// All that the operand names, with `--set` applied and their diagnostics not yet printed. None,
// after saying so, if `-o` would overwrite one of their files.
SpecList load_specs(Arena *arena, const char *operand, const Arguments *arguments);

// The one specification, which may have errors. NULL after saying why there is not just one.
Spec *load_one_spec(Arena *arena, const char *operand, const Arguments *arguments);
void print_spec_diagnostics(Arena *arena, const Spec *spec);
// Both of these. NULL if it has an error, too.
Spec *load_spec(Arena *arena, const char *operand, const Arguments *arguments);
// Likewise.
System *load_system(Arena *arena, const char *operand, const Arguments *arguments);

// The operand, with "#NAME" where the file holds several specifications.
const char *spec_title(Arena *arena, const char *operand, const Spec *spec);
// Whether the specification was read from this file, or includes it.
bool spec_reads_file(const Spec *spec, const char *path);
