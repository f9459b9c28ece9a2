#include "read/grid.h"

// The position just after the first `count` bytes of `text` have appeared in `source`, in order.
static const char *skip_matching(const char *source, const char *end, const char *text,
                                 size_t count) {
  for (size_t i = 0; i < count && source; i++) {
    source = memchr(source, text[i], (size_t)(end - source));
    source = source ? source + 1 : NULL;
  }
  return source;
}

Place cell_place(const Cell *cell, size_t offset, size_t length) {
  Place place = cell->place;
  size_t size = strlen(cell->text);
  if (!place.excerpt || !size)
    return place;
  offset = MIN(offset, size);
  length = MIN(length, size - offset);

  // Undoing an escape mostly drops bytes. Where it did more, the whole cell is the place.
  const char *start = place.excerpt + place.offset, *end = start + place.length;
  if (!skip_matching(start, end, cell->text, size))
    return place;
  const char *first = offset < size ? skip_matching(start, end, cell->text, offset + 1) - 1 : end;
  const char *last = skip_matching(first, end, cell->text + offset, length);
  if (!place.sheet)
    place.column += (uint32_t)g_utf8_strlen(start, first - start);
  place.offset = (uint32_t)(first - place.excerpt);
  place.length = (uint32_t)(last - first);
  return place;
}

// Soft hyphens, zero-width spaces, marks of direction and the like.
static bool is_invisible(gunichar character) {
  enum { NON_JOINER = 0x200C, JOINER = 0x200D }; // part of the spelling in some scripts
  return g_unichar_type(character) == G_UNICODE_FORMAT && character != NON_JOINER &&
         character != JOINER;
}

const char *cell_text(Arena *arena, const char *text, size_t size) {
  if (!size)
    return "";
  char *copy = arena_alloc(arena, size + 1), *out = copy;
  for (const char *at = text, *end = text + size, *next; at < end; at = next) {
    next = g_utf8_next_char(at);
    if (*at == '\r') {
      if (next == end || *next != '\n')
        *out++ = '\n';
    } else if (next == at + 1) {
      *out++ = (char)(*at == '\t' ? ' ' : *at);
    } else if (g_unichar_isspace(g_utf8_get_char(at))) {
      *out++ = ' ';
    } else if (!is_invisible(g_utf8_get_char(at))) {
      out = mempcpy(out, at, (size_t)(next - at));
    }
  }
  return g_strstrip(copy);
}

GridBuilder grid_begin(Arena *arena, Place place, const char *const *header) {
  GridBuilder builder = {.grid = {.place = place, .row_count = 1}};
  for (; *header; header++)
    LIST_PUSH(arena, builder.cells, {*header, place});
  builder.grid.column_count = builder.cells.count;
  builder.grid.cells = builder.cells.items;
  return builder;
}

void grid_add_row(Arena *arena, GridBuilder *builder, const Cell *row) {
  for (size_t column = 0; column < builder->grid.column_count; column++)
    LIST_PUSH(arena, builder->cells, row[column]);
  builder->grid.row_count++;
  builder->grid.cells = builder->cells.items;
}
