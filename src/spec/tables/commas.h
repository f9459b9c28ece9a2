// A comma between digits may part decimals, thousands or the items of a list.
#pragma once

#include "spec/spec.h"

// Where the file has decimal commas and the cell is one number, such as `2,5`, `-2,5 s` or `< 2,5`,
// a copy with a point; otherwise the cell itself. Under a subject a bare `2,5` may be a list.
const Cell *with_decimal_point(Arena *arena, const Layout *layout, const Cell *cell,
                               bool has_subject);
// Likewise for a Type cell such as `0,0..2,5`. What may be thousands is left, and so refused later.
const Cell *range_with_decimal_points(Arena *arena, const Layout *layout, const Cell *cell);
// Digits and commas that could be one value of the cell's subject as well as several. Of no length
// if there are none.
Span ambiguous_number(Arena *arena, const Layout *layout, const Cell *cell, const Type *subject);
