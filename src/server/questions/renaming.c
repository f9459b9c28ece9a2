#include "server/questions/renaming.h"

#include "server/encoding.h"
#include "spec/syntax/token.h"

static bool is_written(const Spec *spec, const char *name) {
  FOR_EACH (use, spec->uses)
    if (g_str_equal(use->name, name))
      return true;
  return false;
}

// A definition's parameter, or a word of the language such as `t`, would capture the new name or be
// captured by it. Neither is among the uses, so the cells themselves are searched.
static bool is_word_in_formula(const Spec *spec, const char *name) {
  FOR_EACH (layout, spec->grids) {
    const Grid *grid = layout->grid;
    for (size_t i = grid->column_count; i < grid->row_count * grid->column_count; i++) {
      ColumnRole role = layout->columns[i % grid->column_count].role;
      if (role == COLUMN_NOTE || role == COLUMN_ID)
        continue;
      Span text = span_of_cell(&grid->cells[i]);
      for (Token token = token_first(text); token.kind != TOKEN_END;
           token = token_after(text, token))
        if (token.span.length == strlen(name) && g_str_has_prefix(span_start(token.span), name))
          return true;
    }
  }
  return false;
}

json_t *answer_rename(Inquiry *inquiry, Arena *scratch, const json_t *question) {
  const Spec *spec = inquiry->loaded.spec;
  const char *name = text_member(question, "name");
  const Cell to = {.text = text_member(question, "to")};
  if (!span_is_name(span_of_cell(&to)))
    return encode_refusal("`%s` cannot be a name.", to.text);
  if (is_written(spec, to.text) || is_word_in_formula(spec, to.text))
    return encode_refusal("`%s` is in use already.", to.text);
  g_autoptr(json_t) uses = json_array();
  GHashTable *listed = arena_table(scratch, NULL, NULL);
  FOR_EACH (use, spec->uses)
    if (g_str_equal(use->name, name) && g_hash_table_add(listed, (void *)span_start(use->span)) &&
        json_array_append_new(uses, locate_span(&inquiry->loaded, use->span)) != 0)
      return encode_refusal("`%s` is also written in `%s`, which is not being edited.", name,
                            use->span.cell->place.source->path);
  return json_pack("{sO}", "uses", uses);
}
