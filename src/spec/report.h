// The errors that several stages of building a specification report.
#pragma once

#include "spec/builder.h"

// Reports an error, unless the same was reported at the same place.
void report(Builder *builder, const char *code, Span at, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// `what` is "name", "type" and so on. It suggests a name that is declared.
void report_unknown(Builder *builder, const char *what, const char *name, Span at);
// "; did you mean 'On'?", or nothing.
const char *suggest_value(Builder *builder, const ValueSet *set, const char *name);
// Reports a second use of an ID, and otherwise adds it to `seen`.
void check_id(Builder *builder, GHashTable *seen, const char *id, const Cell *cell);
// Whether a dictionary's row has a name. Only a blank row may lack one.
bool check_named(Builder *builder, const Layout *layout, size_t row);
