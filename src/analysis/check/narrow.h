// Restates the faults of large tables, which a solver would take long over, as small equivalents.
#pragma once

#include "analysis/check/run.h"
#include "system/guards/partition.h"

// Changes the machine, so it comes before the engine is made.
void narrow_large_tables(CheckRun *run);
// The result's violation, or a smaller equivalent.
Condition narrowed_violation(const CheckRun *run, const Result *result);

// Pairs of the table's cases, in order, among which are all that can overlap. False if there are
// too many to list.
bool overlap_candidates(CheckRun *run, const Table *table, GuardPairs *pairs);
