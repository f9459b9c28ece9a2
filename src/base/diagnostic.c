#include "base/diagnostic.h"

void diagnose(Diagnostics *diagnostics, Severity severity, const char *code, Place place,
              const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_own(diagnostics->arena, g_strdup_vprintf(format, arguments), g_free);
  va_end(arguments);
  LIST_PUSH(diagnostics->arena, diagnostics->list, {severity, code, message, place});
  diagnostics->error_count += severity == SEVERITY_ERROR;
}

const Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics) {
  FOR_EACH (diagnostic, diagnostics->list)
    if (diagnostic->severity == SEVERITY_ERROR)
      return diagnostic;
  return NULL;
}

const char *severity_name(Severity severity) {
  static const char *const names[] = {"error", "warning", "note"};
  return names[severity];
}
