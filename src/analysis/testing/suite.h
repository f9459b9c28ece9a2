// Finds a few short runs that reach many aims, and proves the rest out of reach.
#pragma once

#include "analysis/testing/faults.h"

typedef LIST(const Trace *) Suite;

// Fills in the aims. Those that are unknown at the solvers' deadline stay so.
Suite suite_cover(Arena *arena, Machine *machine, AimList aims, SuiteOptions options);
