// A run as a timing diagram, made of an HTML table: a lane for each variable, a column for each
// step.
#pragma once

#include "emit/trace/table.h"

void html_timeline(GString *out, const TraceView *view);
