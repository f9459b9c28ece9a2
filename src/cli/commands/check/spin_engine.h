// `check --engine spin`.
#pragma once

#include "analysis/check/run.h"

// Fills in the goals as engine_decide does, but with one search by Spin for each. A trace has been
// replayed; a proof is Spin's exhaustive search, and has no invariant.
void decide_by_spin(CheckRun *run, Goal *goals, size_t count);
// False after printing which program is missing.
bool spin_is_installed(void);
