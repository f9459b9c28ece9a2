// The line on a terminal that says how far a check has got.
#pragma once

#include "analysis/check/result.h"

typedef struct {
  bool visible;
  gint64 drawn_at;
  size_t calls;
} Progress;

// For CheckOptions.progress, with a zeroed Progress as the context.
void progress_draw(void *context, const Report *report, const Result *result);
void progress_erase(Progress *progress);
