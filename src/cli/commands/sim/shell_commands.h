// What can be typed in the interactive simulator. resources/sim/help.txt tells the user.
#pragma once

#include "analysis/simulate/session.h"
#include "emit/text/page.h"

typedef struct {
  Session *session;
  const Simulator *simulator;
  Arena *arena; // for one command
  Page page;
  bool has_quit;
} Shell;

typedef enum { TAKES_OTHER, TAKES_ASSIGNMENTS, TAKES_VARIABLE, TAKES_FILE } Takes;

// Carries out a line that is not blank. Returns NULL, or why it was not done.
const char *shell_obey(Shell *shell, const char *line);

NameList shell_command_names(Arena *arena);
// What the command that begins the line takes after its name.
Takes shell_command_takes(const char *line);
