#include "server/document/draft_spec.h"

#include <string.h>

#include "server/encoding.h"

typedef struct {
  const Grid *grid;
  size_t row, column;
} GridCell;

static void index_grid(DraftSpec *loaded, const Grid *grid) {
  const char *previous = NULL;
  for (size_t row = 0; row < grid->row_count; row++)
    for (size_t column = 0; column < grid->column_count; column++) {
      const char *excerpt = grid_cell(grid, row, column)->place.excerpt;
      if (excerpt && (excerpt != previous || column == 0)) {
        GridCell first = {grid, row, column};
        g_hash_table_insert(loaded->rows, (void *)excerpt,
                            arena_copy(loaded->arena, &first, sizeof first));
      }
      previous = excerpt;
    }
}

DraftSpec draft_spec_load(Arena *arena, const Draft *draft, const SpecOptions *options) {
  SpecList specs = spec_load_source(arena, &draft->source, options);
  DraftSpec loaded = {arena, draft, specs.items[0], arena_table(arena, NULL, NULL)};
  FOR_EACH (spec, specs)
    if (draft->name && g_strcmp0((*spec)->document->name, draft->name) == 0)
      loaded.spec = *spec;
  if (loaded.spec->document)
    FOR_EACH (grid, loaded.spec->document->grids)
      index_grid(&loaded, grid);
  return loaded;
}

// Its grid is NULL if the place is in no cell.
static GridCell cell_at(const DraftSpec *loaded, Place place) {
  const GridCell *first = g_hash_table_lookup(loaded->rows, place.excerpt);
  if (!first)
    return (GridCell){0};
  GridCell found = *first;
  for (size_t column = found.column + 1; column < found.grid->column_count; column++) {
    Place next = grid_cell(found.grid, found.row, column)->place;
    if (next.excerpt == place.excerpt && next.offset <= place.offset)
      found.column = column;
  }
  return found;
}

const Grid *grid_holding(const DraftSpec *loaded, const Cell *cell) {
  return cell ? cell_at(loaded, cell->place).grid : NULL;
}

static size_t block_at(const Draft *draft, const char *line) {
  size_t offset = (size_t)(line - draft->source.bytes), low = 0, high = draft->starts.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(draft->starts.items[middle] <= offset ? &low : &high) = middle;
  }
  return low;
}

static json_t *encode_spot(size_t block, size_t row, size_t column) {
  return json_pack("{sI sI sI}", "block", (json_int_t)block, "row", (json_int_t)row, "column",
                   (json_int_t)column);
}

static json_t *locate(const DraftSpec *loaded, Place place) {
  const Draft *draft = loaded->draft;
  const Document *document = loaded->spec->document;
  if (place.source != &draft->source || !place.excerpt)
    return NULL;
  GridCell cell = cell_at(loaded, place);
  size_t row = cell.grid ? shown_row(document, cell.grid, cell.row) : 0;
  if (draft->starts.count)
    return encode_spot(block_at(draft, place.excerpt), row, cell.column);
  return cell.grid ? encode_spot((size_t)(cell.grid - document->grids.items), row, cell.column)
                   : NULL;
}

// A format with no headers of its own is given some, whose places do not tell the grids apart.
json_t *locate_grid(const DraftSpec *loaded, const Layout *layout) {
  const Document *document = loaded->spec->document;
  if (layout->document != document)
    return NULL;
  return loaded->draft->starts.count
             ? locate(loaded, layout->grid->cells->place)
             : encode_spot((size_t)(layout->grid - document->grids.items), 0, 0);
}

json_t *locate_cell(const DraftSpec *loaded, const Cell *cell) {
  return cell ? locate(loaded, cell->place) : NULL;
}

static json_int_t utf16_length(const char *text, size_t size) {
  json_int_t units = 0;
  for (const char *at = text; at < text + size; at = g_utf8_next_char(at))
    units += g_utf8_get_char(at) > UINT16_MAX ? 2 : 1;
  return units;
}

json_t *locate_span(const DraftSpec *loaded, Span span) {
  json_t *spot = locate_cell(loaded, span.cell);
  if (spot) {
    const char *text = span.cell->text;
    json_object_set_new(spot, "offset", json_integer(utf16_length(text, span.offset)));
    json_object_set_new(spot, "length",
                        json_integer(utf16_length(text + span.offset, span.length)));
  }
  return spot;
}

// The reverse of cell_place: how much of the cell's text stands before a byte of its excerpt.
static uint32_t text_before(const Cell *cell, uint32_t offset) {
  uint32_t low = 0, high = (uint32_t)strlen(cell->text);
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (cell_place(cell, middle, 0).offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static json_t *locate_place(const DraftSpec *loaded, Place place) {
  GridCell found = cell_at(loaded, place);
  if (!found.grid)
    return locate(loaded, place);
  const Cell *cell = grid_cell(found.grid, found.row, found.column);
  uint32_t start = text_before(cell, place.offset);
  uint32_t end = text_before(cell, place.offset + place.length);
  return locate_span(loaded, (Span){cell, start, end - start});
}

json_t *encode_diagnostics(const DraftSpec *loaded, const Diagnostics *diagnostics) {
  json_t *array = json_array();
  FOR_EACH (item, diagnostics->list)
    json_array_append_new(array,
                          json_pack("{ss so so so*}", "severity", severity_name(item->severity),
                                    "message", json_text(item->message), "place",
                                    json_text(place_text(loaded->arena, item->place)), "at",
                                    locate_place(loaded, item->place)));
  return array;
}
