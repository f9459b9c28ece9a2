// Cuts a sheet into pieces: rectangles of cells with no blank row inside.
#pragma once

#include "read/sheets/sheet.h"

typedef enum {
  PIECE_TABLE, // it begins with a header of the language
  PIECE_ROWS,  // more rows of the table above it, or some other table
  PIECE_LINE,  // a lone cell: a title, prose, or a row with one cell filled
} PieceKind;

typedef struct Piece Piece;
struct Piece {
  PieceKind kind;
  SheetRange range;
  LIST(const SheetCell *) cells; // by row, then by column
  Piece *above;                  // the nearest in its columns that is not a line, or NULL
  Piece *title;                  // a line just above it, or NULL
  bool is_title;                 // of a line: it heads a table
  bool is_covered;               // a later table has begun in its columns
  Piece *table;                  // the one that it is part of, which may be itself; NULL for prose
};

typedef LIST(Piece *) PieceList;

// In the order of their first cells. `table` is not yet set.
PieceList sheet_pieces(Reader *reader, Arena *arena, const Sheet *sheet);
