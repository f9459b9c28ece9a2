#include "read/sheets/xlsx_styles.h"

bool xlsx_is_true(const char *value) {
  return value && (g_str_equal(value, "1") || g_str_equal(value, "true"));
}

bool xlsx_font_is_struck(const Xml *font) {
  const Xml *strike = xml_child(font, "strike");
  return strike && (!xml_attribute(strike, "val") || xlsx_is_true(xml_attribute(strike, "val")));
}

// The built-in formats for dates and times, East Asian ones included.
static bool is_date_number(uint64_t id) {
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
         (id >= 50 && id <= 58);
}

// The built-in formats with two places after the point.
static bool is_decimal_number(uint64_t id) {
  return id == 2 || id == 4 || id == 7 || id == 8 || id == 10 || id == 11 || id == 39 || id == 40 ||
         id == 43 || id == 44;
}

// Whether one of the small letters or signs stands outside quotes, brackets and escapes.
static bool code_has(const char *code, const char *signs) {
  for (const char *at = code; at && *at; at = at ? at + 1 : NULL) {
    if (*at == '"' || *at == '[')
      at = strchr(at + 1, *at == '"' ? '"' : ']');
    else if (strchr("\\_*", *at) && at[1])
      at++;
    else if (strchr(signs, g_ascii_tolower(*at)))
      return true;
  }
  return false;
}

XlsxStyles xlsx_styles(Arena *arena, const Xml *root) {
  GHashTable *codes = arena_table(arena, g_str_hash, g_str_equal);
  FOR_EACH_CHILD (format, xml_child(root, "numFmts"), "numFmt") {
    const char *id = xml_attribute(format, "numFmtId");
    if (id)
      g_hash_table_insert(codes, (void *)id, (void *)xml_attribute(format, "formatCode"));
  }
  LIST(bool) struck_fonts = {0};
  FOR_EACH_CHILD (font, xml_child(root, "fonts"), "font")
    LIST_PUSH(arena, struck_fonts, xlsx_font_is_struck(font));

  XlsxStyles styles = {0};
  FOR_EACH_CHILD (style, xml_child(root, "cellXfs"), "xf") {
    const char *format = xml_attribute(style, "numFmtId"), *font = xml_attribute(style, "fontId");
    const char *code = format ? g_hash_table_lookup(codes, format) : NULL;
    uint64_t font_number = font ? g_ascii_strtoull(font, NULL, 10) : 0;
    uint64_t id = format ? g_ascii_strtoull(format, NULL, 10) : 0;
    XlsxStyle meaning = {.is_date = code ? code_has(code, "dmyhs") : is_date_number(id),
                         .is_struck =
                             font_number < struck_fonts.count && struck_fonts.items[font_number],
                         .shows_decimals = code ? code_has(code, ".") : is_decimal_number(id)};
    LIST_PUSH(arena, styles, meaning);
  }
  return styles;
}
