// Recognises a grid by its header. Dictionaries come first, since a variable may be called
// `priority` or `action`, and only the declarations can tell its column from the header word.
#pragma once

#include "spec/headers/heading.h"
#include "spec/spec.h"

// Whether the grid is a dictionary, or was meant as one. If so, it fills in the layout.
bool layout_dictionary(Layout *layout, const Heading *headings, Diagnostics *diagnostics);
// Reports a dictionary that lacks its second column, unless it is plainly another kind of table.
// `formal` is that its cells speak of the specification.
bool layout_refuse_incomplete(const Grid *grid, const Heading *headings, bool formal,
                              Diagnostics *diagnostics);
// For all other grids, once the specification has its symbols.
void layout_table(Layout *layout, Heading *headings, Spec *spec);
// What a header says with no rows under it and nothing declared.
Layout layout_of_header(Arena *arena, const Grid *header, Diagnostics *diagnostics);

#define NO_COLUMN SIZE_MAX

// The first with the role, or NO_COLUMN.
size_t layout_column(const Layout *layout, ColumnRole role);
// NULL if there is no such column.
const Cell *layout_cell(const Layout *layout, size_t row, ColumnRole role);
// Gives a column a role that only one can have. False after an error.
bool layout_claim_column(Layout *layout, size_t column, ColumnRole role, Diagnostics *diagnostics);
// Whether a column with no heading is empty too; if not, that is an error.
bool layout_check_unheaded(const Layout *layout, size_t column, Diagnostics *diagnostics);

bool row_is_blank(const Layout *layout, size_t row);
NoteList notes_of_row(Arena *arena, const Layout *layout, size_t row);
// Blank, or a dash.
bool cell_says_nothing(const Cell *cell);
// The name at the start of the last row.
Span layout_matrix_variable(const Layout *layout);

static inline bool cell_is_blank(const Cell *cell) {
  return !cell || !*cell->text;
}

static inline bool layout_is_matrix(const Layout *layout) {
  return layout->kind == GRID_CONDITION_MATRIX || layout->kind == GRID_EVENT_MATRIX;
}

static inline bool layout_is_dictionary(const Layout *layout) {
  return layout->kind >= GRID_CONSTANTS && layout->kind <= GRID_INCLUDES;
}
