#include "spec/names/uses.h"

#include "spec/typing/typing.h"

void note_use(Builder *builder, const char *name, Span span, bool declares) {
  Symbol *symbol = spec_find(builder->spec, name);
  if (symbol && !declares)
    symbol->used = true;
  LIST_PUSH(builder->arena, builder->spec->uses, {name, symbol, span, declares});
}

static bool names_symbol(const Builder *builder, const Formula *formula, NameList parameters) {
  if (formula->kind == FORMULA_CALL ? is_builtin_function(formula->name)
                                    : name_position(parameters, formula->name) != NO_POSITION)
    return false;
  return spec_find(builder->spec, formula->name) || !is_builtin_name(formula->name);
}

// Names are met in the order of the text, so one that is met again is the middle of a chain; one
// in another cell is a column's subject.
static void note_from(Builder *builder, const Formula *formula, const Cell *cell,
                      NameList parameters, uint32_t *noted) {
  if (formula->cell != cell || formula->offset + formula->length <= *noted)
    return;
  if (formula->name) {
    Span span = {cell, formula->offset, (uint32_t)strlen(formula->name)};
    if (names_symbol(builder, formula, parameters))
      note_use(builder, formula->name, span, false);
  }
  for (size_t i = 0; i < formula->count; i++)
    note_from(builder, formula->operands[i], cell, parameters, noted);
  *noted = MAX(*noted, formula->offset + formula->length);
}

void note_uses(Builder *builder, const Formula *formula, NameList parameters) {
  uint32_t noted = 0;
  if (formula)
    note_from(builder, formula, formula->cell, parameters, &noted);
}

void note_words(Builder *builder, Span text) {
  FOR_EACH_TOKEN (token, text) {
    const char *name = token.kind == TOKEN_NAME ? span_text(builder->arena, token.span) : "";
    if (spec_find(builder->spec, name))
      note_use(builder, name, token.span, false);
  }
}
