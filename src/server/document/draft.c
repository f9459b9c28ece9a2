#include "server/document/draft.h"

#include <string.h>

#include "emit/tables/tables.h"
#include "read/limits.h"
#include "server/encoding.h"

typedef struct {
  Arena *arena, *scratch;
  const Manuscript *manuscript;
  Draft *draft;
  GString *out;
  const Block *previous; // what the latest block was made from, or NULL
} Composer;

static void copy_bytes(Composer *composer, size_t start, size_t end) {
  g_string_append_len(composer->out, composer->manuscript->source->bytes + start,
                      (gssize)(end - start));
}

// Blocks that were neighbours keep what stood between them. Others get a blank line.
static void begin_block(Composer *composer, const Block *origin) {
  const char *newline = composer->manuscript->newline;
  if (composer->previous && composer->previous + 1 == origin)
    copy_bytes(composer, composer->previous->end, origin->start);
  else if (composer->draft->starts.count)
    g_string_append_printf(composer->out, "%s%s", newline, newline);
  LIST_PUSH(composer->arena, composer->draft->starts, composer->out->len);
  composer->previous = origin;
}

// Finds the cell of `before` that had a text: the one in the same position, or else any.
static GHashTable *cells_by_text(Arena *arena, const Grid *before) {
  GHashTable *cells = arena_table(arena, g_str_hash, g_str_equal);
  for (size_t i = 0; before && i < before->row_count * before->column_count; i++)
    if (*before->cells[i].text)
      g_hash_table_insert(cells, (void *)before->cells[i].text, &before->cells[i]);
  return cells;
}

// A cell whose text is unchanged keeps its markup, such as a link or backticks.
static Cell cell_with(const char *text, const Grid *before, GHashTable *others, size_t row,
                      size_t column) {
  bool had_cell = before && row < before->row_count && column < before->column_count;
  if (had_cell && g_str_equal(grid_cell(before, row, column)->text, text))
    return *grid_cell(before, row, column);
  const Cell *moved = g_hash_table_lookup(others, text);
  return moved ? *moved : (Cell){.text = text};
}

static bool write_table(Composer *composer, const json_t *rows, const Grid *before) {
  Grid grid = {.row_count = json_array_size(rows),
               .column_count = json_array_size(json_array_get(rows, 0)),
               .margin = before ? before->margin : NULL};
  GHashTable *others = cells_by_text(composer->scratch, before);
  CellList cells = {0};
  for (size_t row = 0; row < grid.row_count; row++) {
    const json_t *texts = json_array_get(rows, row);
    if (json_array_size(texts) != grid.column_count)
      return false;
    for (size_t column = 0; column < grid.column_count; column++) {
      const char *text = json_string_value(json_array_get(texts, column));
      if (!text)
        return false;
      LIST_PUSH(composer->scratch, cells, cell_with(text, before, others, row, column));
    }
  }
  if (!cells.count)
    return false;
  grid.cells = cells.items;
  const char *newline = composer->manuscript->newline;
  markdown_append_edited_grid(composer->out, &grid, newline);
  g_string_truncate(composer->out, composer->out->len - strlen(newline));
  return true;
}

static void write_prose(Composer *composer, const char *text) {
  for (const char *at = text; *at; at++) {
    if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
      g_string_append(composer->out, composer->manuscript->newline);
    else if (*at != '\r')
      g_string_append_c(composer->out, *at);
  }
}

static bool write_piece(Composer *composer, const json_t *piece) {
  const Manuscript *manuscript = composer->manuscript;
  int64_t count = (int64_t)manuscript->blocks.count;
  int64_t first = integer_member(piece, "origin", -1), keep = integer_member(piece, "keep", 0);
  const Block *origin = first >= 0 && first < count ? &manuscript->blocks.items[first] : NULL;
  if (keep) {
    if (!origin || keep < 0 || keep > count - first)
      return false;
    for (const Block *block = origin; block < origin + keep; block++) {
      begin_block(composer, block);
      copy_bytes(composer, block->start, block->end);
    }
    return true;
  }
  begin_block(composer, origin);
  if (json_object_get(piece, "cells"))
    return write_table(composer, json_object_get(piece, "cells"), origin ? origin->grid : NULL);
  write_prose(composer, text_member(piece, "text"));
  return json_is_string(json_object_get(piece, "text"));
}

Draft *draft_compose(Arena *arena, const Manuscript *manuscript, const json_t *pieces) {
  Draft *draft = ARENA_NEW(arena, Draft);
  *draft = (Draft){*manuscript->source, .name = manuscript->document->name};
  if (!manuscript_is_editable(manuscript))
    return draft;
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GString) out = g_string_new(NULL);
  Composer composer = {arena, scratch, manuscript, draft, out, NULL};
  size_t size = manuscript->source->size, count = manuscript->blocks.count;
  copy_bytes(&composer, 0, count ? manuscript->blocks.items[0].start : size);
  for (size_t i = 0; i < json_array_size(pieces); i++)
    if (!write_piece(&composer, json_array_get(pieces, i)) || out->len > LIMIT_FILE_BYTES)
      return NULL;
  if (count)
    copy_bytes(&composer, LIST_LAST(manuscript->blocks).end, size);
  else if (draft->starts.count)
    g_string_append(out, manuscript->newline);
  draft->source.bytes = arena_strndup(arena, out->str, out->len);
  draft->source.size = out->len;
  return json_is_array(pieces) ? draft : NULL;
}

json_t *unedited_pieces(const Manuscript *manuscript) {
  json_int_t count = (json_int_t)manuscript->blocks.count;
  return count ? json_pack("[{si sI}]", "origin", 0, "keep", count) : json_array();
}
