// The rows of a Simulink Requirements Table, which a chart holds as JSON.
#pragma once

#include "read/reader.h"

// A cell under Precondition or Postcondition, with the header of its column.
typedef struct {
  Cell cell, subject;
} SlxCondition;

typedef LIST(SlxCondition) SlxConditions;

typedef struct {
  uint32_t number;
  Cell id, summary, duration;
  SlxConditions preconditions, postconditions; // those that are not blank
} SlxRow;

typedef LIST(SlxRow) SlxRows;

typedef struct {
  SlxRows requirements, assumptions; // in the order of their numbers, without blank rows
} SlxTables;

// Anything in `json` that is not understood is an error at `chart`.
SlxTables slx_rows(Reader *reader, const char *json, Place chart);
