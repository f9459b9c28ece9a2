#include "emit/tables/passages.h"

#include "read/reader.h"
#include "spec/tables/commas.h"

static bool holds_formula(ColumnRole role) {
  return role != COLUMN_NOTE && role != COLUMN_NAME && role != COLUMN_ID;
}

static const Cell *override_of(const Spec *spec, const Layout *layout, size_t row) {
  if (layout->kind == GRID_SETTINGS)
    return spec->sample_time_override;
  const Symbol *symbol = layout->kind == GRID_CONSTANTS
                             ? spec_find(spec, grid_cell(layout->grid, row, 0)->text)
                             : NULL;
  return symbol ? symbol->override : NULL;
}

// NULL if the cell stays as it is.
static const char *new_text(Arena *arena, const Spec *spec, const Layout *layout, size_t row,
                            size_t column) {
  ColumnRole role = layout->columns[column].role;
  const Cell *cell = grid_cell(layout->grid, row, column);
  const Cell *override = role == COLUMN_FORMULA ? override_of(spec, layout, row) : NULL;
  if (override)
    return override->text;
  const Cell *pointed =
      role == COLUMN_TYPE
          ? range_with_decimal_points(arena, layout, cell)
          : with_decimal_point(arena, layout, cell, column_is_partial(&layout->columns[column]));
  return holds_formula(role) && pointed != cell ? pointed->text : NULL;
}

static const Grid *rewrite(Arena *arena, const Spec *spec, const Layout *layout) {
  const Grid *grid = layout->grid;
  Grid *copy = NULL;
  for (size_t row = 1; row < grid->row_count; row++)
    for (size_t column = 0; column < grid->column_count; column++) {
      const char *text = new_text(arena, spec, layout, row, column);
      if (text && !copy) {
        copy = arena_copy(arena, grid, sizeof *grid);
        copy->cells =
            arena_copy(arena, grid->cells, grid->row_count * grid->column_count * sizeof(Cell));
      }
      if (text)
        *grid_cell(copy, row, column) = (Cell){.text = text};
    }
  return copy ? copy : grid;
}

static void add_source(Arena *arena, Passages *passages, const Source *source, size_t start,
                       size_t end) {
  const char *text = skip_byte_order_mark(arena_strndup(arena, source->bytes + start, end - start));
  if (*text)
    LIST_PUSH(arena, *passages, {PASSAGE_MARKDOWN, text, .follows_on = start > 0});
}

static void add_prose(Arena *arena, Passages *passages, NameList prose, const char *title) {
  enum { LONGEST_HEADING = 80 };
  FOR_EACH (text, prose)
    LIST_PUSH(arena, *passages, {PASSAGE_PARAGRAPH, .text = *text});
  if (!title)
    return;
  bool is_sentence = strlen(title) > LONGEST_HEADING || g_str_has_suffix(title, ".");
  LIST_PUSH(arena, *passages, {is_sentence ? PASSAGE_PARAGRAPH : PASSAGE_HEADING, .text = title});
}

// Returns the first layout of the next document.
static const Layout *add_document(Arena *arena, Passages *passages, const Spec *spec,
                                  const Layout *layout) {
  const Document *document = layout->document;
  const Source *source = document->source;
  bool is_markdown = document->format == FORMAT_MARKDOWN;
  size_t done = 0;
  for (; layout <= &LIST_LAST(spec->grids) && layout->document == document; layout++) {
    const Grid *original = layout->grid, *grid = rewrite(arena, spec, layout);
    const char *text = NULL;
    if (is_markdown)
      add_source(arena, passages, source, done, original->start);
    else
      add_prose(arena, passages, original->prose, original->title);
    if (is_markdown && grid == original)
      text = skip_byte_order_mark(
          arena_strndup(arena, source->bytes + grid->start, grid->end - grid->start));
    if (layout->kind != GRID_INCLUDES)
      LIST_PUSH(arena, *passages, {PASSAGE_TABLE, text, grid, grid->start > 0});
    done = original->end;
  }
  if (is_markdown)
    add_source(arena, passages, source, done, source->size);
  add_prose(arena, passages, document->closing_prose, NULL);
  return layout;
}

Passages spec_passages(Arena *arena, const Spec *spec) {
  Passages passages = {0};
  bool has_setting = false;
  FOR_EACH (layout, spec->grids)
    has_setting |= layout->kind == GRID_SETTINGS && layout->grid->row_count > 1;
  for (const Layout *layout = spec->grids.items;
       spec->grids.count && layout <= &LIST_LAST(spec->grids);)
    layout = add_document(arena, &passages, spec, layout);
  if (spec->sample_time_override && !has_setting) {
    GridBuilder settings =
        grid_begin(arena, (Place){0}, (const char *[]){"Setting", "Value", NULL});
    grid_add_row(arena, &settings, (Cell[]){{.text = "Sample time"}, *spec->sample_time_override});
    LIST_PUSH(arena, passages,
              {PASSAGE_TABLE, .grid = arena_copy(arena, &settings.grid, sizeof(Grid))});
  }
  return passages;
}
