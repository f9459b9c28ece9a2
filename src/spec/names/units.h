// A `Unit` column is only a note, so the `500` beside `ms` is not half a second.
#pragma once

#include "spec/builder.h"

// Warns if a cell that is read as seconds is a bare number whose notes give it another unit.
void review_unit(Builder *builder, const Cell *value, NoteList notes);
// Likewise for the constant, if any, that an expression names where seconds are wanted.
void review_seconds(Builder *builder, const Expression *amount);
// Whether it is a number of milliseconds, or names one, with either sign. `formula` may be NULL.
bool is_in_milliseconds(const Builder *builder, const Formula *formula);
