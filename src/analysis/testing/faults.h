// A faulty table has no expected value, so tests keep clear of faults.
#pragma once

#include "analysis/testing/rounds.h"
#include "system/system.h"

// Warns of each fault that a run may reach, and forbids it in the system's machine.
void forbid_faults(Arena *arena, System *system, SuiteOptions options, Diagnostics *diagnostics);
