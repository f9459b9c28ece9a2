#include "emit/html/document.h"

#include <cmark-gfm.h>

#include "emit/tables/passages.h"
#include "emit/text/markup.h"

typedef struct {
  Place place;
  CellTag tag;
} PlacedTag;

typedef LIST(PlacedTag) PlacedTags;

CellTags cell_tags_new(Arena *arena) {
  return (CellTags){arena, arena_table(arena, NULL, NULL)};
}

static PlacedTags *tags_on_line(const CellTags *tags, Place place) {
  return g_hash_table_lookup(tags->lines, GUINT_TO_POINTER(place.line));
}

void cell_tags_add(CellTags *tags, Place place, CellTag tag) {
  PlacedTags *list = tags_on_line(tags, place);
  if (!list) {
    list = ARENA_NEW(tags->arena, PlacedTags);
    g_hash_table_insert(tags->lines, GUINT_TO_POINTER(place.line), list);
  }
  LIST_PUSH(tags->arena, *list, {place, tag});
}

// Whether this is the last cell of its row that begins at or before the place, on the same line.
static bool holds_place(const Grid *grid, size_t row, size_t column, Place place) {
  Place own = grid_cell(grid, row, column)->place;
  if (own.source != place.source || g_strcmp0(own.sheet, place.sheet) != 0)
    return false;
  if (own.sheet || column + 1 == grid->column_count)
    return own.sheet ? own.column == place.column : own.column <= place.column;
  Place next = grid_cell(grid, row, column + 1)->place;
  return own.column <= place.column && (next.line != own.line || next.column > place.column);
}

static void append_cell(GString *out, const Grid *grid, size_t row, size_t column,
                        const CellTags *tags) {
  const Cell *cell = grid_cell(grid, row, column);
  const PlacedTags *on_line = tags_on_line(tags, cell->place);
  g_autoptr(GString) links = g_string_new(NULL);
  bool at_fault = false;
  if (on_line)
    FOR_EACH (placed, *on_line)
      if (holds_place(grid, row, column, placed->place)) {
        at_fault |= placed->tag.at_fault;
        markup_append(links, "<a class=\"tag\" href=\"#%s\">%s</a> ", placed->tag.anchor,
                      placed->tag.label);
      }
  g_string_append(out, row ? "<td" : "<th");
  g_string_append(out, at_fault     ? " class=\"at-fault\">"
                       : links->len ? " class=\"in-doubt\">"
                                    : ">");
  markup_append_text(out, cell->text);
  g_string_append(out, links->str);
  g_string_append(out, row ? "</td>" : "</th>");
}

static void append_grid(GString *out, const Grid *grid, const CellTags *tags) {
  g_string_append(out, "<div class=\"scroll\"><table class=\"grid\">\n");
  for (size_t row = 0; row < grid->row_count; row++) {
    g_string_append(out, "<tr>");
    for (size_t column = 0; column < grid->column_count; column++)
      append_cell(out, grid, row, column, tags);
    g_string_append(out, "</tr>\n");
  }
  g_string_append(out, "</table></div>\n");
}

// By default cmark leaves out raw HTML, and links that could run a script.
static void append_markdown(GString *out, const char *text) {
  char *html = cmark_markdown_to_html(text, strlen(text), CMARK_OPT_VALIDATE_UTF8);
  g_string_append(out, html);
  free(html);
}

void html_document(GString *out, const Spec *spec, const CellTags *tags) {
  g_autoptr(Arena) arena = arena_new();
  Passages passages = spec_passages(arena, spec);
  g_string_append(out, "<div class=\"document\">\n");
  FOR_EACH (passage, passages) {
    if (passage->kind == PASSAGE_TABLE)
      append_grid(out, passage->grid, tags);
    else if (passage->kind == PASSAGE_MARKDOWN)
      append_markdown(out, passage->text);
    else
      markup_append(out, passage->kind == PASSAGE_HEADING ? "<h3>%s</h3>\n" : "<p>%s</p>\n",
                    passage->text);
  }
  g_string_append(out, "</div>\n");
}
