#include "spec/headers/lone_header.h"

#include "spec/headers/layout.h"

HeaderKind spec_test_header(Arena *scratch, const Grid *header, bool *is_note) {
  Diagnostics ignored = {.arena = scratch};
  Layout layout = layout_of_header(scratch, header, &ignored);
  bool is_known = layout.kind != GRID_OTHER && layout.kind != GRID_BROKEN;
  for (size_t column = 0; column < header->column_count; column++)
    is_note[column] = !is_known || layout.columns[column].role == COLUMN_NOTE;
  if (layout.kind == GRID_OTHER)
    return HEADER_OTHER;
  return is_known && !ignored.error_count ? HEADER_KNOWN : HEADER_BROKEN;
}
