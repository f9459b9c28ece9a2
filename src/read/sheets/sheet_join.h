// Decides which pieces of a sheet are one table.
#pragma once

#include "read/sheets/sheet_pieces.h"

// Sets each piece's `table`. The pieces are those of all sheets of a file.
void sheet_join_pieces(Arena *arena, PieceList pieces);
