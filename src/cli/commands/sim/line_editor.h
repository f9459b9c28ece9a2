// Lines typed at a terminal, with editing, history and completion.
#pragma once

#include "base/arena.h"

// The words that could follow `before`, which is the line up to the word being typed.
typedef NameList Completer(void *context, Arena *arena, const char *before, const char *begun);

typedef struct LineEditor LineEditor;

// NULL if the terminal cannot be set up.
LineEditor *line_editor_new(Arena *arena, Completer *completer, void *context);
// Valid until the next call. NULL at the end of the input; empty after Ctrl-C.
const char *line_editor_read(LineEditor *editor, const char *prompt);
