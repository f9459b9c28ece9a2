// The cells of one sheet, from a workbook or a CSV file, and how they become tables.
#pragma once

#include "read/reader.h"

typedef struct {
  Cell cell;            // its text is not blank
  uint32_t row, column; // from 1
  const char *fault;    // what the spreadsheet did to it, which is an error unless it is a note
  bool shows_decimals;  // a number that is stored whole, but shown like `100.0`
} SheetCell;

typedef struct {
  uint32_t top, left, bottom, right; // inclusive
} SheetRange;

typedef struct {
  LIST(SheetCell) cells; // by row, then by column
  LIST(SheetRange) merges;
} Sheet;

typedef LIST(Sheet) SheetList;

enum { SHEET_MOST_COLUMNS = 16384 };

// Adds the tables on all sheets of a file to its document.
void read_sheets(Reader *reader, SheetList sheets, Document *document);

// The fault of a cell that holds an error value such as `#NAME?`.
const char *sheet_error_fault(Arena *arena, const char *text);
extern const char SHEET_DATE_FAULT[];
