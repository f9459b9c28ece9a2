#include "read/sheets/sheet_pieces.h"

enum {
  MOST_ROWS_ABOVE_HEADER = 10, // of a block such as "Author", "Revision" that touches a table
  TALLEST_COMPARED = 1000,
};

// Cells of one row. A blank column may be inside only after runs have been joined.
typedef struct {
  const SheetCell *first, *last;
} Run;

typedef struct {
  Reader *reader;
  Arena *arena, *scratch;
  const SheetCell *end;
  const SheetCell *next_row; // the first cell after the row that is being read
  Piece **owners;            // for each column, the latest piece in it that is not a line
  Piece **lines;             // for each column, the line that nothing has followed yet
  PieceList pieces;
} Cutter;

static Run run_from(const SheetCell *first, const SheetCell *end) {
  const SheetCell *last = first;
  while (last + 1 < end && last[1].row == last->row && last[1].column == last->column + 1)
    last++;
  return (Run){first, last};
}

// The first cell at or after a position.
static const SheetCell *seek(const Cutter *cutter, const SheetCell *from, uint32_t row,
                             uint32_t column) {
  for (size_t count = (size_t)(cutter->end - from); count;) {
    const SheetCell *middle = from + count / 2;
    bool is_before = middle->row < row || (middle->row == row && middle->column < column);
    from = is_before ? middle + 1 : from;
    count = is_before ? count - count / 2 - 1 : count / 2;
  }
  return from;
}

// NULL if the row has no cell in the run's columns.
static const SheetCell *cell_under(const Cutter *cutter, Run run, uint32_t row) {
  const SheetCell *cell = seek(cutter, run.last, row, run.first->column);
  return cell < cutter->end && cell->row == row && cell->column <= run.last->column ? cell : NULL;
}

static uint32_t height_of(const Cutter *cutter, Run run) {
  uint32_t height = 1;
  while (height < TALLEST_COMPARED && cell_under(cutter, run, run.first->row + height))
    height++;
  return height;
}

static HeaderKind test_cells(const Cutter *cutter, Run run, size_t leading_blanks) {
  arena_reset(cutter->scratch);
  size_t count = leading_blanks + (size_t)(run.last - run.first) + 1;
  Grid header = {.row_count = 1, .column_count = count};
  header.cells = ARENA_ARRAY(cutter->scratch, Cell, count);
  for (size_t i = 0; i < count; i++)
    header.cells[i] = i < leading_blanks ? (Cell){.text = ""} : run.first[i - leading_blanks].cell;
  return cutter->reader->test_header(cutter->scratch, &header,
                                     ARENA_ARRAY(cutter->scratch, bool, count));
}

static bool stands_over_header(const Cutter *cutter, Run run) {
  if (run.first != run.last || cutter->next_row == cutter->end)
    return false;
  const SheetCell *first = cell_under(cutter, run, cutter->next_row->row);
  if (!first)
    return false;
  while (first > cutter->next_row && first[-1].column + 1 == first->column)
    first--;
  return test_cells(cutter, run_from(first, cutter->end), 0) == HEADER_KNOWN;
}

static HeaderKind test_run(const Cutter *cutter, Run run) {
  HeaderKind kind = test_cells(cutter, run, 0);
  if (run.first != run.last)
    return kind;
  // A matrix with no mode class has one word for a header, after a blank cell.
  if (kind != HEADER_KNOWN && run.first->column > 1 &&
      cell_under(cutter, run, run.first->row + 1) && test_cells(cutter, run, 1) == HEADER_KNOWN)
    kind = HEADER_KNOWN;
  return kind == HEADER_KNOWN && stands_over_header(cutter, run) ? HEADER_OTHER : kind;
}

static Piece *owner_of(const Cutter *cutter, Run run) {
  for (const SheetCell *cell = run.first; cell <= run.last; cell++) {
    Piece *owner = cutter->owners[cell->column];
    if (owner && !owner->is_covered)
      return owner;
  }
  return NULL;
}

// Whether cells across a blank column from a whole header are more columns of the same table.
static bool extends_header(const Cutter *cutter, Run header, Run other, HeaderKind kind) {
  const Piece *owner = owner_of(cutter, other);
  bool goes_on_from_above =
      owner && owner != owner_of(cutter, header) &&
      !(owner->range.left <= header.last->column && owner->range.right >= header.first->column) &&
      height_of(cutter, header) != height_of(cutter, other);
  if (kind == HEADER_KNOWN || goes_on_from_above)
    return false;
  if (other.first == other.last)
    return !stands_over_header(cutter, other);
  return kind == HEADER_BROKEN || height_of(cutter, header) == height_of(cutter, other);
}

static bool belong_together(const Cutter *cutter, Run left, HeaderKind left_kind, Run right) {
  HeaderKind right_kind = test_run(cutter, right);
  if (left_kind == HEADER_KNOWN)
    return extends_header(cutter, left, right, right_kind);
  if (right_kind == HEADER_KNOWN)
    return extends_header(cutter, right, left, left_kind);
  if (stands_over_header(cutter, left) || stands_over_header(cutter, right))
    return false;
  const Piece *left_owner = owner_of(cutter, left), *right_owner = owner_of(cutter, right);
  return !left_owner || !right_owner || left_owner == right_owner ||
         test_cells(cutter, (Run){left.first, right.last}, 0) == HEADER_KNOWN;
}

static void add_cells(Cutter *cutter, Piece *piece, Run run) {
  for (const SheetCell *cell = run.first; cell <= run.last; cell++)
    LIST_PUSH(cutter->arena, piece->cells, cell);
  piece->range.bottom = run.first->row;
  for (; piece->range.left > run.first->column; piece->range.left--)
    cutter->owners[piece->range.left - 1] = piece;
  for (; piece->range.right < run.last->column; piece->range.right++)
    cutter->owners[piece->range.right + 1] = piece;
}

static void take_columns(Cutter *cutter, Piece *piece) {
  for (uint32_t column = piece->range.left; column <= piece->range.right; column++) {
    Piece *owner = cutter->owners[column], *line = cutter->lines[column];
    if (owner && piece->kind == PIECE_TABLE)
      owner->is_covered = true;
    if (line && (!piece->title || line->range.top > piece->title->range.top))
      piece->title = line;

    cutter->owners[column] = piece;
    cutter->lines[column] = NULL;
  }
  if (piece->title && piece->kind == PIECE_TABLE && piece->title->range.top + 1 == piece->range.top)
    piece->title->is_title = true;
}

static void begin_piece(Cutter *cutter, Run run, HeaderKind kind) {
  Piece *piece = ARENA_NEW(cutter->arena, Piece);
  piece->range = (SheetRange){run.first->row, run.first->column, run.first->row, run.last->column};
  piece->kind = kind == HEADER_KNOWN    ? PIECE_TABLE
                : run.first == run.last ? PIECE_LINE
                                        : PIECE_ROWS;
  piece->above = piece->kind == PIECE_TABLE ? NULL : owner_of(cutter, run);
  if (piece->kind == PIECE_ROWS && piece->above) {
    piece->range.left = MIN(piece->range.left, piece->above->range.left);
    piece->range.right = MAX(piece->range.right, piece->above->range.right);
  }
  if (piece->kind == PIECE_LINE)
    cutter->lines[run.first->column] = piece;
  else if (reader_count_cells(cutter->reader, piece->range.right - piece->range.left,
                              run.first->cell.place))
    take_columns(cutter, piece);
  add_cells(cutter, piece, run);
  LIST_PUSH(cutter->arena, cutter->pieces, piece);
}

// The piece that touches the run and has had no blank row yet, or NULL.
static Piece *open_piece(const Cutter *cutter, Run run) {
  for (uint32_t column = run.first->column - 1; column <= run.last->column + 1; column++) {
    Piece *owner = cutter->owners[column];
    if (!owner || owner->is_covered || owner->range.bottom + 1 < run.first->row)
      continue;
    bool may_end = owner->kind == PIECE_ROWS && owner->range.bottom < run.first->row &&
                   run.first->row - owner->range.top <= MOST_ROWS_ABOVE_HEADER;
    return may_end && (test_run(cutter, run) == HEADER_KNOWN || stands_over_header(cutter, run))
               ? NULL
               : owner;
  }
  return NULL;
}

// Returns the first cell after those that it has placed.
static const SheetCell *place_run(Cutter *cutter, const SheetCell *first) {
  enum { MOST_JOINED = 64 };
  Run run = run_from(first, cutter->end);
  Piece *open = open_piece(cutter, run);
  if (open) {
    add_cells(cutter, open, run);
    return run.last + 1;
  }
  HeaderKind kind = test_run(cutter, run);
  for (size_t joined = 0; run.last + 1 < cutter->next_row; joined++) {
    Run next = run_from(run.last + 1, cutter->end);
    if (open_piece(cutter, next) ||
        (joined < MOST_JOINED && !belong_together(cutter, run, kind, next)))
      break;
    run.last = next.last;
    if (kind != HEADER_KNOWN && joined < MOST_JOINED)
      kind = test_run(cutter, next) == HEADER_KNOWN ? HEADER_KNOWN : test_run(cutter, run);
  }
  begin_piece(cutter, run, kind);
  return run.last + 1;
}

PieceList sheet_pieces(Reader *reader, Arena *arena, const Sheet *sheet) {
  if (!sheet->cells.count)
    return (PieceList){0};
  uint32_t width = 0;
  FOR_EACH (cell, sheet->cells)
    width = MAX(width, cell->column);
  if (!reader_count_cells(reader, width, sheet->cells.items->cell.place))
    return (PieceList){0};
  g_autoptr(Arena) scratch = arena_new();
  Cutter cutter = {reader,
                   arena,
                   scratch,
                   sheet->cells.items + sheet->cells.count,
                   .owners = ARENA_ARRAY(arena, Piece *, width + 2),
                   .lines = ARENA_ARRAY(arena, Piece *, width + 2)};
  for (const SheetCell *cell = sheet->cells.items; cell < cutter.end;) {
    cutter.next_row = seek(&cutter, cell, cell->row + 1, 0);
    while (cell < cutter.next_row)
      cell = place_run(&cutter, cell);
  }
  return cutter.pieces;
}
