// THEANO's two questions about a requirements table, in the terms of a Z3Py script.
#pragma once

#include "emit/export/z3py.h"
#include "system/system.h"

// Sets the script's machine, assumption, fault and unknowns, for CHECK_COMPLETE or
// CHECK_CONSISTENT. The table's own `Ts`, or its lack, decides what it means. `adds_seconds`
// chooses only whether time is counted in samples, or in seconds that each step adds.
void z3py_ask(Arena *arena, Z3pyScript *script, Spec *spec, CheckKind question, bool adds_seconds);
