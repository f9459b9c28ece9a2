// CSV as people save it, one record at a time: specifications, traces and logs all come through
// here. The separator is found from the first lines, and a byte order mark and any line ending
// pass.
#pragma once

#include <stdio.h>

#include "base/diagnostic.h"

typedef struct {
  const char *text; // unquoted, trimmed, valid UTF-8, with a NUL after it
  size_t size;
  size_t start, end; // where it stands in the file, in bytes, with its quotes and spaces
} CsvField;

typedef struct {
  const CsvField *fields; // valid until the next record is read
  size_t count;
  bool is_blank; // every field is empty
  uint32_t line; // where the record begins, from 1
} CsvRecord;

typedef struct CsvRecords CsvRecords;

// `source` only names the file in messages. The caller closes `file`; the arena frees the rest.
CsvRecords *csv_records_open(Arena *arena, FILE *file, const Source *source,
                             Diagnostics *diagnostics);
// False at the end, and after an error (not UTF-8, a quote left open, too long, unreadable).
bool csv_records_next(CsvRecords *records, CsvRecord *record);
// True if fields are parted by semicolons, so that `2,5` is a number.
bool csv_records_decimal_comma(const CsvRecords *records);
