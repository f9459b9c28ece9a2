#include "spec/names/units.h"

static const char *other_unit_of_time(NoteList notes) {
  static const char *const units[] = {"ms",  "msec", "milliseconds", "us", "µs",    "μs",
                                      "min", "mins", "minutes",      "h",  "hours", "Hz",
                                      NULL};
  FOR_EACH (note, notes)
    if (is_one_of(note->heading, (const char *[]){"Unit", "Units", NULL}) &&
        is_one_of(note->cell->text, units))
      return note->cell->text;
  return NULL;
}

void review_unit(Builder *builder, const Cell *value, NoteList notes) {
  const char *unit = other_unit_of_time(notes);
  Num number;
  if (unit && num_parse(builder->arena, value->text, strlen(value->text), &number) &&
      g_hash_table_add(builder->reviewed, (gpointer)value))
    diagnose_warning(builder->diagnostics, "unit-note", value->place,
                     "this counts as %s seconds, since the '%s' beside it is only a note; write "
                     "the unit after the number, as in '250 ms' or '5 min'",
                     value->text, unit);
}

void review_seconds(Builder *builder, const Expression *amount) {
  const Formula *name = amount->source;
  if (amount->kind != EXPRESSION_CONSTANT || !name || name->kind != FORMULA_NAME)
    return;
  const Symbol *constant = spec_find(builder->spec, name->name);
  if (constant && constant->kind == SYMBOL_CONSTANT && constant->value_cell)
    review_unit(builder, constant->override ? constant->override : constant->value_cell,
                constant->notes);
}

bool is_in_milliseconds(const Builder *builder, const Formula *formula) {
  while (formula && formula->kind == FORMULA_NEGATE)
    formula = formula->operands[0];
  if (!formula || formula->kind != FORMULA_NAME)
    return formula && formula->in_milliseconds;
  const Symbol *constant = spec_find(builder->spec, formula->name);
  return constant && constant->in_milliseconds;
}
