// The interactive simulator, at a terminal or fed by a script.
#pragma once

#include "analysis/simulate/simulator.h"
#include "cli/command.h"

// Reads commands from standard input until it ends.
ExitStatus run_shell(Arena *arena, System *system, SimulatorOptions options);
