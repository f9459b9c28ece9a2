#include "server/document/manuscript.h"

#include <string.h>

#include "read/read.h"
#include "server/document/prose.h"
#include "server/encoding.h"
#include "spec/headers/lone_header.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_line_end(char byte) {
  return byte == '\n' || byte == '\r';
}

static const char *newline_of(const char *text) {
  const char *first = strpbrk(text, "\r\n");
  if (!first || *first == '\n')
    return "\n";
  return first[1] == '\n' ? "\r\n" : "\r";
}

static void add_block(Arena *arena, Manuscript *manuscript, Block block) {
  const char *bytes = manuscript->source->bytes;
  size_t text = block.start;
  for (; text < block.end && g_ascii_isspace(bytes[text]); text++)
    if (is_line_end(bytes[text]))
      block.start = text + 1;
  if (text == block.end)
    return;
  for (size_t at = block.end; g_ascii_isspace(bytes[at - 1]); at--)
    if (is_line_end(bytes[at - 1]))
      block.end = at - 1;
  LIST_PUSH(arena, manuscript->blocks, block);
}

// For each byte of the source, whether a line with an error starts there.
static bool *faulty_lines(Arena *arena, const Source *source, const Diagnostics *diagnostics) {
  bool *faulty = ARENA_ARRAY(arena, bool, source->size + 1);
  FOR_EACH (diagnostic, diagnostics->list) {
    const char *line = diagnostic->place.excerpt;
    if (diagnostic->severity == SEVERITY_ERROR && line >= source->bytes &&
        line <= source->bytes + source->size)
      faulty[line - source->bytes] = true;
  }
  return faulty;
}

static void split_markdown(Arena *arena, Manuscript *manuscript, const Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_new();
  const Source *source = manuscript->source;
  const bool *faulty = faulty_lines(scratch, source, diagnostics);
  size_t done = g_str_has_prefix(source->bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  FOR_EACH (grid, manuscript->document->grids) {
    size_t start = MAX(grid->start, done);
    bool whole = !memchr(faulty + start, true, grid->end - start);
    add_block(arena, manuscript, (Block){done, start, NULL});
    add_block(arena, manuscript, (Block){start, grid->end, whole ? grid : NULL});
    done = grid->end;
  }
  add_block(arena, manuscript, (Block){done, source->size, NULL});
}

static const Document *choose(const Source *source, DocumentList documents, const char *name,
                              Diagnostics *diagnostics) {
  if (documents.count == 1 && !name)
    return documents.items;
  g_autoptr(GString) choices = g_string_new(NULL);
  FOR_EACH (document, documents) {
    if (name && g_strcmp0(document->name, name) == 0)
      return document;
    g_string_append_printf(choices, " `%s%s%s`", source->path, document->name ? "#" : "",
                           document->name ? document->name : "");
  }
  if (documents.count)
    diagnose_error(diagnostics, "which-table", (Place){.source = source}, "open one of%s",
                   choices->str);
  else if (!diagnostics->error_count)
    diagnose_error(diagnostics, "no-table", (Place){.source = source}, "this file holds no table");
  return NULL;
}

Manuscript *manuscript_read(Arena *arena, const Source *source, const char *name,
                            Diagnostics *diagnostics) {
  DocumentList documents = read_documents(arena, source, spec_test_header, diagnostics);
  const Document *document = choose(source, documents, name, diagnostics);
  if (!document)
    return NULL;
  Manuscript *manuscript = ARENA_NEW(arena, Manuscript);
  *manuscript = (Manuscript){source, document, .newline = newline_of(source->bytes)};
  if (manuscript_is_editable(manuscript))
    split_markdown(arena, manuscript, diagnostics);
  else
    FOR_EACH (grid, document->grids)
      LIST_PUSH(arena, manuscript->blocks, (Block){.grid = grid});
  return manuscript;
}

size_t shown_row(const Document *document, const Grid *grid, size_t row) {
  if (row == 0 || document->format != FORMAT_MARKDOWN)
    return row;
  return grid_cell(grid, row, 0)->place.line - grid->place.line - 1;
}

// With no cells, a blank row.
static json_t *encode_row(const Cell *cells, size_t count) {
  json_t *row = json_array();
  for (size_t column = 0; column < count; column++)
    json_array_append_new(row, json_string(cells ? cells[column].text : ""));
  return row;
}

static json_t *encode_table(const Document *document, const Grid *grid) {
  json_t *rows = json_array();
  for (size_t row = 0; row < grid->row_count; row++) {
    while (json_array_size(rows) < shown_row(document, grid, row))
      json_array_append_new(rows, encode_row(NULL, grid->column_count));
    json_array_append_new(rows, encode_row(grid_cell(grid, row, 0), grid->column_count));
  }
  return json_pack("{so}", "cells", rows);
}

static json_t *encode_stretch(const char *text, size_t size) {
  return json_pack("{ss% so}", "text", text, size, "prose", encode_prose(text, size));
}

json_t *encode_blocks(const Manuscript *manuscript) {
  json_t *blocks = json_array();
  FOR_EACH (block, manuscript->blocks)
    json_array_append_new(blocks, block->grid
                                      ? encode_table(manuscript->document, block->grid)
                                      : encode_stretch(manuscript->source->bytes + block->start,
                                                       block->end - block->start));
  return blocks;
}
