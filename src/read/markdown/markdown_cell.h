// The text of a Markdown table's cell, without its markup.
#pragma once

#include "base/arena.h"

// Undoes code spans, backslashes, entities, `<br>`, comments and emphasis of the whole cell. Other
// emphasis is left alone, because `3*y*z` is a product.
const char *markdown_cell_text(Arena *arena, const char *start, const char *end);
