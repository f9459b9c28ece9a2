// Assumptions, fairness conditions and properties.
#include "spec/claim/claim.h"
#include "spec/names/units.h"
#include "spec/names/uses.h"
#include "spec/report.h"
#include "spec/tables/cells.h"
#include "spec/tables/duration_bounds.h"
#include "spec/typing/typing.h"

static const Site site = {.kind = SITE_STATEMENT};

static void read_limit(Builder *builder, Claim *claim) {
  const Formula *formula = claim->kind == CLAIM_PATTERN ? claim->pattern.limit_formula : NULL;
  if (!formula)
    return;
  note_uses(builder, formula, (NameList){0});
  const Expression *limit = type_number(builder, &(Site){.kind = SITE_CONSTANT}, formula);
  if (claim_reads_clock(claim))
    review_seconds(builder, limit);
  if (require_constant(builder, limit))
    claim_set_limit(claim, limit->value, builder->diagnostics);
}

static void read_property(Builder *builder, GHashTable *whole_names, Statement *property) {
  Claim *claim =
      claim_parse_among(builder->arena, property->cell, whole_names, builder->diagnostics);
  property->claim = claim;
  if (!claim) {
    note_words(builder, span_of_cell(property->cell));
    return;
  }
  FOR_EACH (atom, claim->atoms) {
    note_uses(builder, atom->formula, (NameList){0});
    LIST_PUSH(builder->arena, property->atoms, type_condition(builder, &site, atom->formula));
  }
  read_limit(builder, claim);
  builder->spec->timed |= claim_reads_clock(claim);
  if (claim->kind != CLAIM_INVARIANT)
    return;
  g_assert(property->atoms.count == 1);
  property->formula = LIST_LAST(property->atoms);
  property->atoms.count = 0;
  if (property->formula->kind == EXPRESSION_IMPLIES)
    review_durations(builder, property->formula->operands[0], NULL);
}

static void read_statements(Builder *builder, GridKind kind, GHashTable *whole_names,
                            StatementList *list) {
  g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (layout, builder->spec->grids) {
    for (size_t row = 1; layout->kind == kind && row < layout->grid->row_count; row++) {
      const Cell *id = grid_cell(layout->grid, row, 0);
      const Cell *cell = layout_cell(layout, row, COLUMN_FORMULA);
      if (!check_named(builder, layout, row) || !cell)
        continue;
      check_id(builder, ids, id->text, id);
      Statement statement = {.id = id->text,
                             .id_cell = id,
                             .cell = cell,
                             .notes = notes_of_row(builder->arena, layout, row)};
      if (cell_is_blank(cell))
        diagnose_error(builder->diagnostics, "blank-cell", cell->place, "'%s' has no formula",
                       id->text);
      else if (kind == GRID_PROPERTIES)
        read_property(builder, whole_names, &statement);
      else
        statement.formula = type_condition(builder, &site, parse_cell(builder, NULL, cell));
      LIST_PUSH(builder->arena, *list, statement);
    }
  }
}

void build_statements(Builder *builder) {
  Spec *spec = builder->spec;
  g_autoptr(GHashTable) whole_names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (symbol, spec->symbols)
    if (hides_prime_or_division(builder, *symbol))
      g_hash_table_add(whole_names, (gpointer)(*symbol)->name);
  read_statements(builder, GRID_ASSUMPTIONS, NULL, &spec->assumptions);
  read_statements(builder, GRID_FAIRNESS, NULL, &spec->fairness);
  read_statements(builder, GRID_PROPERTIES, whole_names, &spec->properties);
}
