#include "emit/tables/excerpt.h"

#include "analysis/graph/excerpt.h"
#include "emit/tables/fresh_names.h"
#include "emit/tables/passages.h"
#include "emit/tables/tables.h"

static Grid cut_grid(Arena *arena, const Grid *grid, KeptCells kept) {
  CellList cells = {0};
  Grid cut = {0};
  for (size_t row = 0; row < grid->row_count; row++) {
    cut.row_count += kept.rows[row];
    for (size_t column = 0; kept.rows[row] && column < grid->column_count; column++)
      if (kept.columns[column])
        LIST_PUSH(arena, cells, *grid_cell(grid, row, column));
  }
  cut.cells = cells.items;
  cut.column_count = cut.row_count ? cells.count / cut.row_count : 0;
  return cut;
}

static void append_table(GString *out, const Grid *grid) {
  g_string_append_c(out, '\n');
  markdown_append_grid(out, grid, "\n");
}

static void append_tables(Arena *arena, const Spec *spec, const Excerpt *excerpt, GString *out) {
  Passages passages = spec_passages(arena, spec);
  const char *title = spec->grids.items[0].grid->title;
  size_t index = 0;
  FOR_EACH (passage, passages) {
    if (passage->kind != PASSAGE_TABLE)
      continue;
    while (index < spec->grids.count && spec->grids.items[index].kind == GRID_INCLUDES)
      index++;
    // One more table may follow the specification's own, with a setting from the command line.
    Grid grid = index < spec->grids.count ? cut_grid(arena, passage->grid, excerpt->grids[index++])
                                          : *passage->grid;
    if (!grid.row_count)
      continue;
    if (passage->grid->title && g_strcmp0(title, passage->grid->title)) {
      title = passage->grid->title;
      g_string_append(out, "\n## ");
      markdown_append_prose(out, title);
      g_string_append_c(out, '\n');
    }
    append_table(out, &grid);
  }
}

static void append_one_row(Arena *arena, GString *out, const char *const *header, const Cell *row) {
  GridBuilder builder = grid_begin(arena, (Place){0}, header);
  grid_add_row(arena, &builder, row);
  append_table(out, &builder.grid);
}

static void append_stand_in(Arena *arena, const Spec *spec, const Excerpt *excerpt, GString *out) {
  FreshNames *names = fresh_names_new(arena, spec);
  const char *name =
      name_is_fresh(names, "elsewhere") ? "elsewhere" : fresh_name(names, "elsewhere");
  g_string_append(out, "\n## The rest of the specification\n");
  append_one_row(arena, out, (const char *[]){"Monitored", "Type", "Initial", "Description", NULL},
                 (Cell[]){{.text = name},
                          {.text = "bool"},
                          {.text = "false"},
                          {.text = "changes on the steps that belong to what was left out"}});
  if (excerpt->idles_for_ever)
    append_one_row(arena, out, (const char *[]){"Fairness", "Formula", NULL},
                   (Cell[]){{.text = name}, {.text = arena_printf(arena, "@C(%s)", name)}});
}

static bool reads_back(Arena *arena, const char *text, Diagnostics *diagnostics) {
  const Source *source =
      arena_copy(arena, &(Source){"slice.md", text, strlen(text)}, sizeof *source);
  const Spec *slice = spec_load_source(arena, source, NULL).items[0];
  FOR_EACH (diagnostic, slice->diagnostics.list)
    if (diagnostic->severity == SEVERITY_ERROR) {
      diagnose_error(diagnostics, "no-slice", (Place){0},
                     "these variables do not make a specification of their own: %s",
                     diagnostic->message);
      return false;
    }
  return true;
}

bool excerpt_markdown(Arena *arena, const Spec *spec, const Graph *graph, GString *out,
                      Diagnostics *diagnostics) {
  if (spec_has_errors(spec)) {
    diagnose_error(diagnostics, "no-slice", (Place){0},
                   "a specification with errors has no slice; correct them first");
    return false;
  }
  Excerpt excerpt = excerpt_for(arena, spec, graph);
  size_t start = out->len;
  g_autofree char *file = g_filename_display_basename(spec->document->source->path);
  g_string_append(out, "# A slice of ");
  markdown_append_prose(out, file);
  g_string_append_c(out, '\n');
  append_tables(arena, spec, &excerpt, out);
  if (excerpt.has_idle_steps)
    append_stand_in(arena, spec, &excerpt, out);
  return reads_back(arena, out->str + start, diagnostics);
}
