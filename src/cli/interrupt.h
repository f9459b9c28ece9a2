// How the user stops a subcommand that is at work.
#pragma once

#include <signal.h>
#include <stdbool.h>

// The flag that Ctrl-C and SIGTERM set from now on. A second such signal kills the program.
const volatile sig_atomic_t *catch_interrupt(void);
// Sets the flag, for a failure that makes further work useless.
void stop_working(void);
// Whether the flag is set. If so, it has said that nothing is written.
bool gave_up(void);
