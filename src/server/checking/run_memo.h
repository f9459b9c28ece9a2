// A run as text, with its variables by name, so that a later draft can take it up.
#pragma once

#include "run/trace.h"
#include "system/machine.h"

const char *run_memo_write(Arena *arena, const Machine *machine, const Trace *trace);
// A variable that the memo lacks gets any value of its type.
const Trace *run_memo_read(Arena *arena, const Machine *machine, const char *memo);
