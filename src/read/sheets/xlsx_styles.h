// What a workbook's styles say of a cell's meaning.
#pragma once

#include "read/package.h"

typedef struct {
  bool is_date; // or a time
  bool is_struck;
  bool shows_decimals;
} XlsxStyle;

typedef LIST(XlsxStyle) XlsxStyles;

// By the number in a cell's `s` attribute. `root` is that of the styles part, or NULL.
XlsxStyles xlsx_styles(Arena *arena, const Xml *root);
// Of a font, or of the properties of a run of text.
bool xlsx_font_is_struck(const Xml *font);
// Whether an attribute, which may be NULL, says yes.
bool xlsx_is_true(const char *value);
