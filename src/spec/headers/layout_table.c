// The headers of function tables and requirements tables.
#include "spec/headers/table_header.h"

static void refuse_column(const Header *header, size_t column, const char *expected) {
  const Heading *heading = &header->headings[column];
  HeaderWord meant = heading_nearest(heading);
  if (heading->word == WORD_NONE && meant >= WORD_ID)
    heading_report_miss(heading, header->diagnostics);
  else
    diagnose_error(header->diagnostics, "unknown-header", heading->cell->place,
                   "a column '%s' cannot stand here; expected %s, or a note such as Description",
                   heading->cell->text, expected);
}

static bool is_misspelt(const Header *header, size_t column) {
  const Heading *heading = &header->headings[column];
  Span name = heading_name(heading->cell);
  if (heading->word != WORD_NONE || spec_find(header->spec, heading->cell->text) ||
      (name.length && heading_is_primed(name)))
    return false;
  HeaderWord meant = heading_nearest(heading);
  // In a table that has no dictionaries yet, `vent` is a variable and not a second Event.
  return meant >= WORD_ID && (meant == WORD_NOTE || !header_has(header, meant));
}

static void claim(const Header *header, size_t column, ColumnRole role, Span subject) {
  layout_claim_column(header->layout, column, role, header->diagnostics);
  header->layout->columns[column].subject = subject;
}

// The columns that every kind of table can have.
static bool assign_common(const Header *header, size_t column, HeaderWord word) {
  if (word == WORD_ID)
    layout_claim_column(header->layout, column, COLUMN_ID, header->diagnostics);
  if (word == WORD_BLANK)
    layout_check_unheaded(header->layout, column, header->diagnostics);
  return word == WORD_ID || word == WORD_BLANK || word == WORD_NOTE;
}

static void assign_requirements(const Header *header) {
  header->layout->kind = GRID_REQUIREMENTS;
  for (size_t column = 0; column < header->grid->column_count; column++) {
    const Heading *heading = &header->headings[column];
    if (heading->word == WORD_PRECONDITION || heading->word == WORD_POSTCONDITION)
      header->layout->columns[column] =
          (Column){heading->word == WORD_PRECONDITION ? COLUMN_GUARD : COLUMN_POSTCONDITION,
                   heading->subject};
    else if (heading->word == WORD_DURATION && heading->subject.length)
      diagnose_error(header->diagnostics, "unknown-header", span_place(heading->subject),
                     "a Duration column has no subject or unit; write '250 ms' in its cells");
    else if (heading->word == WORD_DURATION)
      layout_claim_column(header->layout, column, COLUMN_DURATION, header->diagnostics);
    else if (!assign_common(header, column, heading->word))
      refuse_column(header, column,
                    "a requirements table's ID, Precondition, Duration or Postcondition");
  }
}

static void assign_mode_column(const Header *header, size_t column) {
  const Heading *heading = &header->headings[column];
  HeaderWord word = header->headings[column].word;
  Span whole = span_of_cell(heading->cell);
  if (word == WORD_MODE || word == WORD_MODE_CLASS || word == WORD_OLD_MODE)
    claim(header, column, COLUMN_MODE, heading->subject);
  else if (span_is_name(whole) && !is_misspelt(header, column) &&
           (word == WORD_NONE || spec_find(header->spec, heading->cell->text)) &&
           layout_column(header->layout, COLUMN_MODE) == NO_COLUMN)
    claim(header, column, COLUMN_MODE, whole);
  else
    refuse_column(header, column, "ID, Priority or one mode class before the guards");
}

// `mode | Condition | mode'`, with or without the prime, is the same as `Old mode | Condition | New
// mode`.
static bool repeats_mode_column(const Layout *layout, Span name) {
  size_t column = layout_column(layout, COLUMN_MODE);
  if (layout->events || column == NO_COLUMN)
    return false;
  Span mode_class = layout->columns[column].subject;
  return mode_class.length == name.length &&
         !memcmp(span_start(mode_class), span_start(name), name.length);
}

static void assign_result(const Header *header, size_t column, HeaderWord word) {
  Span name = heading_name(header->headings[column].cell);
  if (word == WORD_NEW_MODE) {
    header->layout->kind = GRID_TRANSITIONS;
    header->layout->columns[column] = (Column){COLUMN_RESULT, header->headings[column].subject};
  } else if (name.length && !is_misspelt(header, column)) {
    header->layout->columns[column] = (Column){COLUMN_RESULT, name};
    if (repeats_mode_column(header->layout, name))
      header->layout->kind = GRID_TRANSITIONS;
  } else {
    refuse_column(header, column, "the name of the variable that the column defines");
  }
}

static void assign_cases(const Header *header, HeaderWord guard, size_t first_guard) {
  header->layout->kind = guard == WORD_EVENT ? GRID_EVENTS : GRID_CONDITIONS;
  for (size_t column = 0; column < header->grid->column_count; column++) {
    HeaderWord word = header->headings[column].word;
    if (word == guard)
      header->layout->columns[column] = (Column){COLUMN_GUARD, header->headings[column].subject};
    else if (word == WORD_PRIORITY)
      layout_claim_column(header->layout, column, COLUMN_PRIORITY, header->diagnostics);
    else if (assign_common(header, column, word))
      continue;
    else if (column < first_guard)
      assign_mode_column(header, column);
    else
      assign_result(header, column, word);
  }
}

static bool is_matrix(const Header *header, HeaderWord guard) {
  if (header->grid->column_count < 2 || header->headings[1].word != guard ||
      header->headings[1].subject.length || header->headings[0].word == WORD_ID ||
      header->headings[0].word == guard)
    return false;
  for (size_t column = 2; column < header->grid->column_count; column++) {
    HeaderWord word = header->headings[column].word;
    if (word != WORD_BLANK && word != WORD_NOTE && word != guard)
      return false;
  }
  return true;
}

static bool is_empty_column(const Grid *grid, size_t column) {
  for (size_t row = 1; row < grid->row_count; row++)
    if (!cell_is_blank(grid_cell(grid, row, column)))
      return false;
  return true;
}

static void assign_matrix(const Header *header, HeaderWord guard) {
  const Grid *grid = header->grid;
  header->layout->kind = guard == WORD_EVENT ? GRID_EVENT_MATRIX : GRID_CONDITION_MATRIX;
  if (header->headings[0].word != WORD_BLANK)
    assign_mode_column(header, 0);
  for (size_t row = 1; header->headings[0].word == WORD_BLANK && row + 1 < grid->row_count; row++)
    if (!cell_says_nothing(grid_cell(grid, row, 0)))
      diagnose_error(header->diagnostics, "missing-column", grid_cell(grid, row, 0)->place,
                     "this row lists modes, but the cell above them names no mode class");
  for (size_t column = 1; column < grid->column_count; column++)
    if (header->headings[column].word != WORD_NOTE &&
        (header->alone || !is_empty_column(grid, column)))
      header->layout->columns[column].role = COLUMN_GUARD;
  const Cell *last = grid_cell(grid, grid->row_count - 1, 0);
  if (!header->alone && (grid->row_count < 3 || !heading_name(last).length))
    diagnose_error(header->diagnostics, "missing-column", last->place,
                   "this table defines no variable: name it in a column after the guards, or at "
                   "the start of a last row that holds its values");
}

static void check_function_header(const Header *header, HeaderWord guard) {
  const Layout *layout = header->layout;
  for (size_t column = 0; column < header->grid->column_count; column++) {
    const Heading *heading = &header->headings[column];
    if (heading->word == WORD_EVENT && heading->subject.length)
      diagnose_error(header->diagnostics, "unknown-header", span_place(heading->subject),
                     "an Event column has no subject; write whole events in its cells");
  }
  size_t old_mode = header_find(header, WORD_OLD_MODE);
  if (old_mode != NO_COLUMN && guard == WORD_CONDITION && layout->kind != GRID_TRANSITIONS)
    diagnose_error(header->diagnostics, "missing-column", header->headings[old_mode].cell->place,
                   "a table with 'Old mode' and 'Condition' needs a column headed 'New mode'");
}

static void assign_function(const Header *header) {
  size_t condition = header_find(header, WORD_CONDITION), event = header_find(header, WORD_EVENT);
  if (condition != NO_COLUMN && event != NO_COLUMN) {
    diagnose_error(header->diagnostics, "unknown-header",
                   header->headings[MAX(condition, event)].cell->place,
                   "a table has either Event or Condition columns; to add a condition to an "
                   "event, write '@T(a) WHEN b'");
    return;
  }
  HeaderWord guard = event != NO_COLUMN ? WORD_EVENT : WORD_CONDITION;
  header->layout->events = guard == WORD_EVENT;
  if (is_matrix(header, guard))
    assign_matrix(header, guard);
  else
    assign_cases(header, guard, MIN(condition, event));
  check_function_header(header, guard);
}

static void need_column(const Header *header, ColumnRole role, const char *message) {
  if (layout_column(header->layout, role) == NO_COLUMN)
    diagnose_error(header->diagnostics, "missing-column", header->headings[0].cell->place, "%s",
                   message);
}

static void check_complete(const Header *header) {
  GridKind kind = header->layout->kind;
  if (kind == GRID_REQUIREMENTS)
    need_column(header, COLUMN_POSTCONDITION,
                "a requirements table needs a column headed 'Postcondition'");
  else if (!layout_is_matrix(header->layout))
    need_column(header, COLUMN_RESULT,
                "this table defines no variable: name it in a column after the guards");
}

static void recognise(const Header *header) {
  size_t errors = header->diagnostics->error_count;
  bool guarded = header_has(header, WORD_CONDITION) || header_has(header, WORD_EVENT);
  bool required = header_has(header, WORD_PRECONDITION) || header_has(header, WORD_POSTCONDITION);
  if ((!guarded && !required) || header_is_prose(header))
    header_pass_over(header);
  else if (required)
    assign_requirements(header);
  else
    assign_function(header);
  if (header->diagnostics->error_count == errors && header->layout->kind != GRID_OTHER)
    check_complete(header);
  if (header->diagnostics->error_count > errors)
    header->layout->kind = GRID_BROKEN;
}

// Where a mode class or a result can stand, a variable's exact name wins over a header word.
static void prefer_names(const Spec *spec, Heading *headings, size_t count) {
  bool past_guard = false;
  for (Heading *heading = headings; heading < headings + count; heading++) {
    const Symbol *symbol = spec_find(spec, heading->cell->text);
    if (symbol && symbol->kind >= (past_guard ? SYMBOL_CONTROLLED : SYMBOL_MODE_CLASS))
      heading->word = WORD_NONE;
    past_guard |= heading->word == WORD_CONDITION || heading->word == WORD_EVENT;
  }
}

void layout_table(Layout *layout, Heading *headings, Spec *spec) {
  prefer_names(spec, headings, layout->grid->column_count);
  recognise(&(Header){layout, layout->grid, headings, spec, &spec->diagnostics, false});
}

Layout layout_of_header(Arena *arena, const Grid *header, Diagnostics *diagnostics) {
  Layout layout = {.grid = header, .columns = ARENA_ARRAY(arena, Column, header->column_count)};
  const Heading *headings = headings_of_grid(arena, header);
  Spec empty = {.names = arena_table(arena, g_str_hash, g_str_equal)};
  if (!layout_dictionary(&layout, headings, diagnostics))
    recognise(&(Header){&layout, header, headings, &empty, diagnostics, true});
  return layout;
}

Span layout_matrix_variable(const Layout *layout) {
  return heading_name(grid_cell(layout->grid, layout->grid->row_count - 1, 0));
}
