// The words that Tab offers in the interactive simulator.
#pragma once

#include "cli/commands/sim/line_editor.h"

// Its context is the System.
Completer complete_command;
