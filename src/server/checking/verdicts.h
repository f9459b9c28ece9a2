// The results of checks, as the page shows them.
#pragma once

#include "analysis/check/result.h"
#include "server/document/draft_spec.h"

// The name and place of each.
json_t *encode_checks(const DraftSpec *loaded, const Report *report);
// With its findings, their traces as CSV, and the rows that would fill a gap.
json_t *encode_verdict(const DraftSpec *loaded, const System *system, const Result *result);
