#include "emit/tables/invariants.h"

#include "emit/tables/fresh_names.h"
#include "emit/tables/tables.h"

void append_invariant_table(GString *out, Arena *arena, const System *system,
                            Invariants invariants) {
  FreshNames *ids = fresh_names_new(arena, system->spec);
  GridBuilder table = grid_begin(arena, (Place){0}, (const char *[]){"Property", "Formula", NULL});
  FOR_EACH (invariant, invariants.list) {
    const char *subject = machine_variable(system->machine, invariant->subject)->name;
    grid_add_row(arena, &table,
                 (Cell[]){{.text = fresh_name(ids, subject)},
                          {.text = invariant_text(arena, system, invariant)}});
  }
  markdown_append_grid(out, &table.grid, "\n");
}
