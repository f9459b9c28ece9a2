// Errors, warnings and notes, as records: library code collects them and never prints.
#pragma once

#include "base/place.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
  Severity severity;
  const char *code; // stable, such as "unknown-name"
  const char *message;
  Place place;
} Diagnostic;

typedef struct {
  Arena *arena;
  LIST(Diagnostic) list;
  size_t error_count;
} Diagnostics;

void diagnose(Diagnostics *diagnostics, Severity severity, const char *code, Place place,
              const char *format, ...) G_GNUC_PRINTF(5, 6);

#define diagnose_error(diagnostics, ...) diagnose(diagnostics, SEVERITY_ERROR, __VA_ARGS__)
#define diagnose_warning(diagnostics, ...) diagnose(diagnostics, SEVERITY_WARNING, __VA_ARGS__)
#define diagnose_note(diagnostics, ...) diagnose(diagnostics, SEVERITY_NOTE, __VA_ARGS__)

// NULL if there is none.
const Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics);
const char *severity_name(Severity severity);
