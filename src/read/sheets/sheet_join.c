// A blank row may part two tables or only two groups of rows. What follows one goes on from the
// table above if it reads like rows of a specification: it has numbers, operators, or names that
// the file uses elsewhere. The header of a revision history has none of these.
#include "read/sheets/sheet_join.h"

typedef struct {
  Arena *arena;
  PieceList pieces;
  GHashTable *words; // to the one cell that has the word, or to NULL if several do
} Joiner;

// Moves `*at` past the next word and returns a copy of it, or NULL at the end of the text.
static char *next_word(const char **at) {
  while (**at && !g_unichar_isalnum(g_utf8_get_char(*at)))
    *at = g_utf8_next_char(*at);
  const char *start = *at;
  while (g_unichar_isalnum(g_utf8_get_char(*at)) || **at == '_')
    *at = g_utf8_next_char(*at);
  return *at > start ? g_strndup(start, (size_t)(*at - start)) : NULL;
}

static bool may_be_header(const Piece *piece, const SheetCell *cell) {
  return cell->row == piece->range.top && piece->range.bottom > piece->range.top;
}

// Headers are left out, as "Description" may head a column of any table.
static void collect_words(Joiner *joiner) {
  joiner->words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  arena_own(joiner->arena, joiner->words, (GDestroyNotify)g_hash_table_unref);
  FOR_EACH (item, joiner->pieces) {
    const Piece *piece = *item;
    FOR_EACH (cell, piece->cells) {
      if (piece->kind == PIECE_LINE || may_be_header(piece, *cell))
        continue;
      const char *at = (*cell)->cell.text;
      for (char *word; (word = next_word(&at));)
        g_hash_table_insert(joiner->words, word,
                            g_hash_table_contains(joiner->words, word) ? NULL : (void *)*cell);
    }
  }
}

static bool is_formal_word(const Joiner *joiner, const char *word, const SheetCell *cell) {
  static const char *const built_in[] = {"bool", "int", "real", "true", "false", "never",
                                         "else", "not", "and",  "or",   NULL};
  g_autofree char *lower = g_ascii_strdown(word, -1);
  void *user = NULL;
  return strpbrk(word, "0123456789_") || g_strv_contains(built_in, lower) ||
         (g_hash_table_lookup_extended(joiner->words, word, NULL, &user) && user != cell);
}

static bool has_operator(const char *text) {
  static const char *const signs[] = {"=", "<", ">", "@T", "@F", "@C", "{",  "≤",    "≥",
                                      "≠", "⇒", "∧", "∨",  "¬",  "&&", "||", "LTL:", "CTL:"};
  for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
    if (strstr(text, signs[i]))
      return true;
  return false;
}

static bool has_only_formal_words(Joiner *joiner, const SheetCell *cell) {
  if (!joiner->words)
    collect_words(joiner);
  const char *at = cell->cell.text;
  for (size_t count = 0;; count++) {
    g_autofree char *word = next_word(&at);
    if (!word)
      return count > 0;
    if (!is_formal_word(joiner, word, cell))
      return false;
  }
}

static bool reads_like_data(Joiner *joiner, const SheetCell *cell) {
  return has_operator(cell->cell.text) || has_only_formal_words(joiner, cell);
}

static bool is_formula(Joiner *joiner, const SheetCell *cell) {
  const char *text = cell->cell.text;
  bool has_name = false;
  for (const char *at = text; *at; at = g_utf8_next_char(at))
    has_name |= g_unichar_isalpha(g_utf8_get_char(at));
  return has_name && has_operator(text) && has_only_formal_words(joiner, cell);
}

// The first row may be a mere label, such as "Date:" or that of a group of rows. Under such a row,
// only a whole formula counts, since any table may hold numbers.
static bool rows_go_on(Joiner *joiner, const Piece *piece) {
  bool is_labelled = g_str_has_suffix(piece->cells.items[0]->cell.text, ":");
  FOR_EACH (item, piece->cells) {
    const SheetCell *cell = *item;
    if (cell->row == piece->range.top && !is_labelled ? reads_like_data(joiner, cell)
                                                      : is_formula(joiner, cell))
      return true;
  }
  return false;
}

// A row with nothing but its first cell says nothing, unless the table has no other column.
static bool line_goes_on(Joiner *joiner, const Piece *line, const Piece *table) {
  const SheetCell *cell = line->cells.items[0];
  if (line->is_title || table->kind != PIECE_TABLE)
    return false;
  if (table->range.left < table->range.right)
    return cell->column != table->range.left && reads_like_data(joiner, cell);
  const char *dot = strrchr(cell->cell.text, '.');
  return (dot && g_ascii_isalpha(dot[1])) || reads_like_data(joiner, cell);
}

void sheet_join_pieces(Arena *arena, PieceList pieces) {
  Joiner joiner = {arena, pieces, NULL};
  FOR_EACH (item, pieces) {
    Piece *piece = *item, *table = piece->above ? piece->above->table : NULL;
    // A remark between two groups of rows must not take the second for its own.
    if (table && table->kind != PIECE_TABLE && table->range.top == table->range.bottom &&
        table->above)
      table = table->above->table;
    if (piece->kind == PIECE_LINE)
      piece->table = table && line_goes_on(&joiner, piece, table) ? table : NULL;
    else
      piece->table = table && rows_go_on(&joiner, piece) ? table : piece;
    if (piece->table && piece->table != piece)
      FOR_EACH (cell, piece->cells)
        LIST_PUSH(arena, table->cells, *cell);
  }
}
