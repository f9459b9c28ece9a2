// The interactive simulator.
#pragma once

#include "analysis/simulate/simulator.h"
#include "cli/command.h"

// Reads commands from standard input until it ends. `spec_path` is never saved over.
ExitStatus run_shell(Arena *arena, System *system, SimulatorOptions options, const char *spec_path);
