// A whole specification as Markdown.
#include "emit/tables/passages.h"
#include "emit/tables/tables.h"

static bool ends_with(const GString *out, const char *ending) {
  size_t size = strlen(ending);
  return out->len >= size && memcmp(out->str + out->len - size, ending, size) == 0;
}

static void begin_block(GString *out) {
  while (out->len && !ends_with(out, "\n\n") && !ends_with(out, "\n\r\n"))
    g_string_append_c(out, '\n');
}

static void append_passage(GString *out, const Passage *passage) {
  if (passage->kind == PASSAGE_HEADING || passage->kind == PASSAGE_PARAGRAPH) {
    g_string_append(out, passage->kind == PASSAGE_HEADING ? "## " : "");
    markdown_append_prose(out, passage->text);
    g_string_append_c(out, '\n');
  } else if (passage->text) {
    g_string_append(out, passage->text + (out->len ? 0 : strspn(passage->text, "\r\n")));
  } else {
    markdown_append_grid(out, passage->grid, "\n");
  }
}

bool export_markdown(Arena *arena, const Spec *spec, GString *out,
                     Diagnostics *diagnostics G_GNUC_UNUSED) {
  Passages passages = spec_passages(arena, spec);
  FOR_EACH (passage, passages) {
    if (!passage->follows_on)
      begin_block(out);
    append_passage(out, passage);
  }
  return true;
}
