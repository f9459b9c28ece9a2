#include "read/sheets/sheet.h"

#include "base/order.h"
#include "base/words.h"
#include "read/sheets/sheet_join.h"

const char SHEET_DATE_FAULT[] =
    "the spreadsheet has turned this cell into a date or a time, as it does with `1-2` or `1/2`; "
    "format the cell as Text and type it again";

const char *sheet_error_fault(Arena *arena, const char *text) {
  return arena_printf(arena,
                      "this cell holds the error %s, because the spreadsheet took it for a formula "
                      "of its own, as it does with text that begins with `=`, `+`, `-` or `@`; "
                      "format the cell as Text and type it again",
                      text);
}

// A table on its way to being a grid, which has only the rows and columns that hold something.
typedef struct {
  const Piece *piece;
  IndexList rows, columns;
  const SheetCell **cells; // NULL where blank
} Frame;

static int compare_merges(const void *a, const void *b) {
  return ORDER(((const SheetRange *)a)->top, ((const SheetRange *)b)->top);
}

// The position of the first item that is not less than `number`.
static size_t position_in(IndexList sorted, uint32_t number) {
  size_t low = 0;
  for (size_t high = sorted.count; low < high;) {
    size_t middle = (low + high) / 2;
    if (sorted.items[middle] < number)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void include_number(Arena *arena, IndexList *sorted, uint32_t number) {
  size_t at = position_in(*sorted, number);
  if (at < sorted->count && sorted->items[at] == number)
    return;
  LIST_PUSH(arena, *sorted, number);
  memmove(sorted->items + at + 1, sorted->items + at, (sorted->count - 1 - at) * sizeof number);
  sorted->items[at] = number;
}

static const SheetCell **slot(const Frame *frame, size_t row, size_t column) {
  return &frame->cells[row * frame->columns.count + column];
}

// A merged cell's value fills its range, except in the header.
static void fill_merge(Reader *reader, const Frame *frame, SheetRange merge) {
  size_t top = position_in(frame->rows, merge.top), left = position_in(frame->columns, merge.left);
  if (top == 0 || top == frame->rows.count || left == frame->columns.count)
    return;
  const SheetCell *origin = *slot(frame, top, left);
  if (!origin || origin->row != merge.top || origin->column != merge.left)
    return;
  size_t bottom = position_in(frame->rows, merge.bottom + 1);
  size_t right = position_in(frame->columns, merge.right + 1);
  if (!reader_count_cells(reader, (bottom - top) * (right - left), origin->cell.place))
    return;
  for (size_t row = top; row < bottom; row++)
    for (size_t column = left; column < right; column++)
      *slot(frame, row, column) = origin;
}

static void fill_merges(Reader *reader, const Frame *frame, const Sheet *sheet, IndexList tops) {
  uint32_t bottom = frame->rows.count ? LIST_LAST(frame->rows) : 0;
  for (size_t i = position_in(tops, frame->piece->range.top);
       i < tops.count && tops.items[i] <= bottom; i++)
    fill_merge(reader, frame, sheet->merges.items[i]);
}

// In a text file, a blank cell is placed at the end of the cell before it.
static Place blank_place(const Frame *frame, size_t row, size_t column, Place before) {
  CellAddress address = {frame->rows.items[row], frame->columns.items[column]};
  if (before.sheet)
    return (Place){before.source, before.sheet, .line = address.row, .column = address.column};
  const char *end = before.excerpt + before.offset + before.length;
  before.csv_cell = address;
  return place_move(before, end, end);
}

static Grid make_grid(Arena *arena, const Frame *frame) {
  const Piece *title = frame->piece->title;
  Grid grid = {title && !title->table ? title->cells.items[0]->cell.text : NULL,
               frame->piece->cells.items[0]->cell.place, frame->rows.count, frame->columns.count,
               .cells = ARENA_ARRAY(arena, Cell, frame->rows.count * frame->columns.count)};
  for (size_t row = 0; row < grid.row_count; row++) {
    size_t first = 0;
    while (!*slot(frame, row, first))
      first++;
    Place place = (*slot(frame, row, first))->cell.place;
    place.length = 0;
    for (size_t column = 0; column < grid.column_count; column++) {
      const SheetCell *cell = *slot(frame, row, column);
      *grid_cell(&grid, row, column) =
          cell ? cell->cell : (Cell){"", blank_place(frame, row, column, place)};
      place = grid_cell(&grid, row, column)->place;
    }
  }
  return grid;
}

// The point in a constant's value makes a range real. Elsewhere it would only spoil an ID.
static void restore_points(Arena *arena, const Frame *frame, Grid *grid) {
  for (size_t column = 0; column < grid->column_count; column++) {
    if (!is_one_of(grid_cell(grid, 0, column)->text, (const char *[]){"Value", "Values", NULL}))
      continue;
    for (size_t row = 1; row < grid->row_count; row++) {
      const SheetCell *stored = *slot(frame, row, column);
      if (stored && stored->shows_decimals)
        grid_cell(grid, row, column)->text = arena_printf(arena, "%s.0", stored->cell.text);
    }
  }
}

static const char *fault_of(const Grid *grid, const SheetCell *cell, size_t column, bool is_note) {
  const char *heading = grid_cell(grid, 0, column)->text;
  // A log headed `Date | Event` has the header of an event table.
  if (!is_note)
    return g_ascii_strcasecmp(heading, "Date") == 0 ? NULL : cell->fault;
  if (*heading || column == 0 || cell->cell.place.sheet)
    return NULL;
  return "this cell has no header above it; if it is the rest of the cell before it, put all of "
         "that between quotation marks";
}

// A row with a faulty cell is left out, so that it causes no more errors.
static void refuse_faults(Reader *reader, Arena *scratch, const Frame *frame, Grid *grid) {
  Grid header = *grid;
  header.row_count = 1;
  bool *is_note = ARENA_ARRAY(scratch, bool, grid->column_count);
  if (reader->test_header(scratch, &header, is_note) != HEADER_KNOWN)
    return;
  size_t kept = 1;
  for (size_t row = 1; row < grid->row_count; row++) {
    size_t errors = reader->diagnostics->error_count;
    for (size_t column = 0; column < grid->column_count; column++) {
      const SheetCell *cell = *slot(frame, row, column);
      const char *fault = cell ? fault_of(grid, cell, column, is_note[column]) : NULL;
      if (fault)
        diagnose_error(reader->diagnostics, is_note[column] ? "surplus-cells" : "mangled-cell",
                       cell->cell.place, "%s", fault);
    }
    if (errors == reader->diagnostics->error_count)
      memmove(grid_cell(grid, kept++, 0), grid_cell(grid, row, 0),
              grid->column_count * sizeof(Cell));
  }
  grid->row_count = kept;
}

static void add_table(Reader *reader, const Sheet *sheet, IndexList merge_tops, const Piece *piece,
                      Document *document) {
  g_autoptr(Arena) scratch = arena_new();
  Frame frame = {.piece = piece};
  FOR_EACH (cell, piece->cells) {
    include_number(scratch, &frame.rows, (*cell)->row);
    include_number(scratch, &frame.columns, (*cell)->column);
  }
  size_t area = frame.rows.count * frame.columns.count;
  if (!reader_count_cells(reader, area - piece->cells.count, piece->cells.items[0]->cell.place))
    return;
  frame.cells = ARENA_ARRAY(scratch, const SheetCell *, area);
  FOR_EACH (cell, piece->cells)
    *slot(&frame, position_in(frame.rows, (*cell)->row),
          position_in(frame.columns, (*cell)->column)) = *cell;
  fill_merges(reader, &frame, sheet, merge_tops);
  Grid grid = make_grid(reader->arena, &frame);
  restore_points(reader->arena, &frame, &grid);
  refuse_faults(reader, scratch, &frame, &grid);
  grid.prose = document->closing_prose;
  document->closing_prose = (NameList){0};
  LIST_PUSH(reader->arena, document->grids, grid);
}

static void add_pieces(Reader *reader, const Sheet *sheet, IndexList merge_tops, PieceList pieces,
                       Document *document) {
  FOR_EACH (piece, pieces)
    if ((*piece)->title)
      (*piece)->title->is_title = (*piece)->table == *piece;
  FOR_EACH (item, pieces) {
    const Piece *piece = *item;
    if (piece->table == piece)
      add_table(reader, sheet, merge_tops, piece, document);
    else if (!piece->table && !piece->is_title)
      LIST_PUSH(reader->arena, document->closing_prose, piece->cells.items[0]->cell.text);
  }
}

void read_sheets(Reader *reader, SheetList sheets, Document *document) {
  g_autoptr(Arena) scratch = arena_new();
  PieceList *pieces = ARENA_ARRAY(scratch, PieceList, sheets.count), all = {0};
  for (size_t i = 0; i < sheets.count; i++) {
    pieces[i] = sheet_pieces(reader, scratch, &sheets.items[i]);
    FOR_EACH (piece, pieces[i])
      LIST_PUSH(scratch, all, *piece);
  }
  sheet_join_pieces(scratch, all);
  for (size_t i = 0; i < sheets.count; i++) {
    const Sheet *sheet = &sheets.items[i];
    LIST_SORT(sheet->merges, compare_merges);
    IndexList merge_tops = {0};
    FOR_EACH (merge, sheet->merges)
      LIST_PUSH(scratch, merge_tops, merge->top);
    add_pieces(reader, sheet, merge_tops, pieces[i], document);
  }
}
