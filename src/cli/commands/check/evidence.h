// The files that back the verdicts of `check`, one for each, named after its id.
#pragma once

#include "emit/report/review.h"

// Each is NULL if it is not wanted.
typedef struct {
  const char *traces, *certificates;
} EvidenceFolders;

// All of the files or, after printing an error, none.
bool write_evidence(EvidenceFolders folders, const Review *review);

// A file name for `text` that differs from all in `taken`, even where letter case is ignored.
const char *fresh_file_name(Arena *arena, GHashTable *taken, const char *text);
