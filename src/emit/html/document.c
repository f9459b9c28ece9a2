#include "emit/html/document.h"

#include <cmark-gfm.h>

#include "emit/tables/passages.h"
#include "emit/text/markup.h"

typedef struct {
  uint32_t column;
  CellTag tag;
} PlacedTag;

typedef LIST(PlacedTag) PlacedTags;

static const char *line_key(Arena *arena, Place place) {
  place.column = 1;
  return place_text(arena, place);
}

CellTags cell_tags_new(Arena *arena) {
  return (CellTags){arena, arena_table(arena, g_str_hash, g_str_equal)};
}

void cell_tags_add(CellTags *tags, Place place, CellTag tag) {
  const char *key = line_key(tags->arena, place);
  PlacedTags *list = g_hash_table_lookup(tags->tags, key);
  if (!list) {
    list = ARENA_NEW(tags->arena, PlacedTags);
    g_hash_table_insert(tags->tags, (gpointer)key, list);
  }
  LIST_PUSH(tags->arena, *list, {place.column, tag});
}

// Whether this is the last cell of its row that begins at or before the tag.
static bool holds_tag(const Grid *grid, size_t row, size_t column, const PlacedTag *tag) {
  Place own = grid_cell(grid, row, column)->place;
  if (own.sheet || column + 1 == grid->column_count)
    return own.sheet ? own.column == tag->column : own.column <= tag->column;
  Place next = grid_cell(grid, row, column + 1)->place;
  return own.column <= tag->column && (next.line != own.line || next.column > tag->column);
}

static void append_cell(GString *out, const Grid *grid, size_t row, size_t column,
                        const PlacedTags *on_line) {
  g_autoptr(GString) links = g_string_new(NULL);
  bool at_fault = false;
  if (on_line)
    FOR_EACH (placed, *on_line)
      if (holds_tag(grid, row, column, placed)) {
        at_fault |= placed->tag.at_fault;
        markup_append(links, "<a class=\"tag\" href=\"#%s\">%s</a> ", placed->tag.anchor,
                      placed->tag.label);
      }
  const char *element = row ? "td" : "th";
  g_string_append_printf(out, "<%s%s>", element,
                         at_fault     ? " class=\"at-fault\""
                         : links->len ? " class=\"in-doubt\""
                                      : "");
  markup_append(out, "%s", grid_cell(grid, row, column)->text);
  g_string_append_printf(out, "%s</%s>", links->str, element);
}

static void append_grid(GString *out, const Grid *grid, const CellTags *tags) {
  g_autoptr(Arena) scratch = arena_new();
  g_string_append(out, "<div class=\"scroll\"><table class=\"grid\">\n");
  for (size_t row = 0; row < grid->row_count; row++) {
    g_string_append(out, "<tr>");
    for (size_t column = 0; column < grid->column_count; column++) {
      const char *key = line_key(scratch, grid_cell(grid, row, column)->place);
      append_cell(out, grid, row, column, g_hash_table_lookup(tags->tags, key));
    }
    g_string_append(out, "</tr>\n");
    arena_reset(scratch);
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
