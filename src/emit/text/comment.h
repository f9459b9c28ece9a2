// The user's text, made safe to write into a comment.
#pragma once

#include "base/arena.h"

// Enough for a sentence; a row of a generated table can run to megabytes.
enum { COMMENT_LINE = 200 };

// `text` on one line, with nothing that could open, end or continue a comment in C or in any of the
// languages that are exported to. After `longest` characters, "..." stands for the rest.
const char *comment_text(Arena *arena, const char *text, size_t longest);
