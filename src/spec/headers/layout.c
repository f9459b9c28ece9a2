// The headers of dictionaries, and what all layouts share.
#include "spec/headers/layout.h"

size_t layout_column(const Layout *layout, ColumnRole role) {
  for (size_t column = 0; column < layout->grid->column_count; column++)
    if (layout->columns[column].role == role)
      return column;
  return NO_COLUMN;
}

const Cell *layout_cell(const Layout *layout, size_t row, ColumnRole role) {
  size_t column = layout_column(layout, role);
  return column == NO_COLUMN ? NULL : grid_cell(layout->grid, row, column);
}

bool cell_says_nothing(const Cell *cell) {
  return cell_is_blank(cell) || !strcmp(cell->text, "-") || !strcmp(cell->text, "–") ||
         !strcmp(cell->text, "—") || !strcmp(cell->text, "−");
}

bool row_is_blank(const Layout *layout, size_t row) {
  for (size_t column = 0; column < layout->grid->column_count; column++)
    if (!cell_is_blank(grid_cell(layout->grid, row, column)))
      return false;
  return true;
}

NoteList notes_of_row(Arena *arena, const Layout *layout, size_t row) {
  NoteList notes = {0};
  for (size_t column = 0; column < layout->grid->column_count; column++) {
    const Cell *cell = grid_cell(layout->grid, row, column);
    if (layout->columns[column].role == COLUMN_NOTE && !cell_is_blank(cell))
      LIST_PUSH(arena, notes, {grid_cell(layout->grid, 0, column)->text, cell});
  }
  return notes;
}

bool layout_claim_column(Layout *layout, size_t column, ColumnRole role, Diagnostics *diagnostics) {
  const Cell *earlier = layout_cell(layout, 0, role), *cell = grid_cell(layout->grid, 0, column);
  if (earlier)
    diagnose_error(diagnostics, "duplicate-column", cell->place,
                   "the column '%s' does the job of '%s', and a table has only one of them",
                   cell->text, earlier->text);
  else
    layout->columns[column].role = role;
  return !earlier;
}

bool layout_check_unheaded(const Layout *layout, size_t column, Diagnostics *diagnostics) {
  for (size_t row = 1; row < layout->grid->row_count; row++) {
    const Cell *cell = grid_cell(layout->grid, row, column);
    if (!cell_is_blank(cell)) {
      diagnose_error(diagnostics, "unknown-header", cell->place,
                     "'%s' stands in a column with no heading; head it 'Notes' if it is a note",
                     cell->text);
      return false;
    }
  }
  return true;
}

static bool names_dictionary(HeaderWord word) {
  return word >= WORD_CONSTANT && word <= WORD_INCLUDE;
}

static bool declares_variables(HeaderWord dictionary) {
  return dictionary >= WORD_MONITORED && dictionary <= WORD_MODE_CLASS;
}

// The column that the dictionary cannot do without, or WORD_NONE.
static HeaderWord needed_word(HeaderWord dictionary) {
  if (dictionary == WORD_MODE_CLASS)
    return WORD_MODE;
  if (declares_variables(dictionary))
    return WORD_TYPE;
  if (dictionary >= WORD_DEFINITION && dictionary <= WORD_PROPERTY)
    return WORD_FORMULA;
  return dictionary == WORD_INCLUDE ? WORD_NONE : WORD_VALUE;
}

static ColumnRole needed_role(HeaderWord dictionary) {
  return dictionary == WORD_TYPE || declares_variables(dictionary) ? COLUMN_TYPE : COLUMN_FORMULA;
}

static ColumnRole role_of_word(HeaderWord dictionary, HeaderWord word) {
  if (word != WORD_NONE && word == needed_word(dictionary))
    return needed_role(dictionary);
  return word == WORD_INITIAL && declares_variables(dictionary) ? COLUMN_INITIAL : COLUMN_NOTE;
}

// Whether a further column is, or nearly is, headed `word`, ahead of any column of guards.
static bool has_word(const Grid *grid, const Heading *headings, HeaderWord word) {
  for (size_t column = 1; column < grid->column_count; column++) {
    HeaderWord found = headings[column].word;
    if (found == WORD_CONDITION || found == WORD_EVENT)
      break;
    if (heading_nearest(&headings[column]) == word)
      return true;
  }
  return false;
}

static bool has_table_word(const Grid *grid, const Heading *headings) {
  for (size_t column = 0; column < grid->column_count; column++)
    if (headings[column].word >= WORD_CONDITION)
      return true;
  return false;
}

static void assign_columns(Layout *layout, const Heading *headings, HeaderWord dictionary,
                           Diagnostics *diagnostics) {
  layout->columns[0].role = COLUMN_NAME;
  for (size_t column = 1; column < layout->grid->column_count; column++) {
    ColumnRole role = role_of_word(dictionary, headings[column].word);
    if (role != COLUMN_NOTE)
      layout_claim_column(layout, column, role, diagnostics);
    else if (headings[column].word == WORD_BLANK)
      layout_check_unheaded(layout, column, diagnostics);
  }
  // A misspelt column is read as it was meant, so that its error is the only one.
  for (size_t column = 1; column < layout->grid->column_count; column++) {
    HeaderWord meant =
        headings[column].word == WORD_NONE ? heading_nearest(&headings[column]) : WORD_NONE;
    ColumnRole role = role_of_word(dictionary, meant);
    if (role != COLUMN_NOTE && layout_column(layout, role) == NO_COLUMN) {
      heading_report_miss(&headings[column], diagnostics);
      layout->columns[column].role = role;
    }
  }
}

static void report_incomplete(const Heading *first, HeaderWord dictionary,
                              Diagnostics *diagnostics) {
  HeaderWord needed = needed_word(dictionary);
  diagnose_error(diagnostics, "missing-column", first->cell->place,
                 "a table headed '%s' needs a column headed '%s%s'", first->cell->text,
                 word_text(needed), needed == WORD_MODE || dictionary == WORD_TYPE ? "s" : "");
}

bool layout_dictionary(Layout *layout, const Heading *headings, Diagnostics *diagnostics) {
  const Grid *grid = layout->grid;
  bool marked_as_table = has_table_word(grid, headings);
  if (marked_as_table && !names_dictionary(headings[0].word))
    return false;
  HeaderWord dictionary = heading_nearest(&headings[0]), needed = needed_word(dictionary);
  if (!names_dictionary(dictionary) || (marked_as_table && headings[0].subject.length))
    return false;
  bool exact = headings[0].word == dictionary;
  bool complete = needed == WORD_NONE ? !marked_as_table : has_word(grid, headings, needed);
  // Glossaries and title blocks begin with these words too, so what their rows say decides.
  bool everyday = dictionary == WORD_TERM || dictionary == WORD_TYPE || needed == WORD_FORMULA;
  if (!complete && (!exact || marked_as_table || everyday))
    return false;
  if (!exact)
    heading_report_miss(&headings[0], diagnostics);
  layout->kind = (GridKind)(GRID_CONSTANTS + (dictionary - WORD_CONSTANT));
  assign_columns(layout, headings, dictionary, diagnostics);
  if (needed != WORD_NONE && layout_column(layout, needed_role(dictionary)) == NO_COLUMN)
    report_incomplete(&headings[0], dictionary, diagnostics);
  return true;
}

bool layout_refuse_incomplete(const Grid *grid, const Heading *headings, bool formal,
                              Diagnostics *diagnostics) {
  HeaderWord dictionary = headings[0].word;
  if (!names_dictionary(dictionary) ||
      !(needed_word(dictionary) == WORD_FORMULA ? formal : has_word(grid, headings, WORD_INITIAL)))
    return false;
  report_incomplete(&headings[0], dictionary, diagnostics);
  return true;
}
