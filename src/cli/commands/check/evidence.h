// The files that back the verdicts of `check`, one for each, named after its id.
#pragma once

#include "analysis/check/result.h"

// These return false after printing an error.
bool write_traces(const char *folder, const Report *report);
bool write_certificates(const char *folder, const char *title, const Report *report);

// A file name for `text` that differs from all in `taken`, even where letter case is ignored.
const char *fresh_file_name(Arena *arena, GHashTable *taken, const char *text);
