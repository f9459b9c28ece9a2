#include "server/checking/survey.h"

#include "server/encoding.h"
#include "spec/headers/layout.h"

static const char *const grid_titles[] = {
    [GRID_OTHER] = "Other table",
    [GRID_BROKEN] = "Table",
    [GRID_CONSTANTS] = "Constants",
    [GRID_TYPES] = "Types",
    [GRID_MONITORED] = "Monitored variables",
    [GRID_INPUTS] = "Inputs",
    [GRID_CONTROLLED] = "Controlled variables",
    [GRID_TERMS] = "Terms",
    [GRID_MODE_CLASSES] = "Mode classes",
    [GRID_DEFINITIONS] = "Definitions",
    [GRID_ASSUMPTIONS] = "Assumptions",
    [GRID_FAIRNESS] = "Fairness",
    [GRID_PROPERTIES] = "Properties",
    [GRID_SETTINGS] = "Settings",
    [GRID_INCLUDES] = "Includes",
    [GRID_CONDITIONS] = "Condition table",
    [GRID_EVENTS] = "Event table",
    [GRID_TRANSITIONS] = "Mode transitions",
    [GRID_CONDITION_MATRIX] = "Condition table",
    [GRID_EVENT_MATRIX] = "Event table",
    [GRID_REQUIREMENTS] = "Requirements",
};

// For each grid, the names of the variables that it has cases for.
static GHashTable *defined_names(const DraftSpec *loaded) {
  GHashTable *names = arena_table(loaded->arena, NULL, NULL);
  FOR_EACH (symbol, loaded->spec->variables) {
    const Function *function = (*symbol)->function;
    const Grid *previous = NULL;
    for (size_t i = 0; function && i < function->rules.count; i++) {
      const Grid *grid = grid_holding(loaded, function->rules.items[i].cell);
      if (!grid || grid == previous)
        continue;
      const char *others = g_hash_table_lookup(names, grid);
      g_hash_table_insert(names, (void *)grid,
                          arena_printf(loaded->arena, "%s%s%s", others ? others : "",
                                       others ? ", " : "", (*symbol)->name));
      previous = grid;
    }
  }
  return names;
}

static json_t *note_columns(const Layout *layout) {
  json_t *columns = json_array();
  for (size_t i = 0; layout->kind != GRID_BROKEN && i < layout->grid->column_count; i++)
    if (layout->kind == GRID_OTHER || layout->columns[i].role == COLUMN_NOTE)
      json_array_append_new(columns, json_integer((json_int_t)i));
  return columns;
}

json_t *encode_layouts(const DraftSpec *loaded) {
  GHashTable *defined = defined_names(loaded);
  json_t *layouts = json_array();
  FOR_EACH (layout, loaded->spec->grids) {
    json_t *at = locate_grid(loaded, layout);
    const char *defines = g_hash_table_lookup(defined, layout->grid);
    if (at)
      json_array_append_new(layouts,
                            json_pack("{so ss ss sb sb so}", "at", at, "kind",
                                      grid_titles[layout->kind], "defines", defines ? defines : "",
                                      "dictionary", layout_is_dictionary(layout), "matrix",
                                      layout_is_matrix(layout), "notes", note_columns(layout)));
  }
  return layouts;
}

static const char *summary_of(Arena *arena, const Symbol *symbol) {
  if (symbol->kind == SYMBOL_CONSTANT && symbol->value_cell)
    return symbol->value_cell->text;
  bool has_type = symbol_is_variable(symbol) || symbol->kind == SYMBOL_TYPE;
  return has_type && symbol->type.kind != TYPE_UNKNOWN ? type_text(arena, &symbol->type) : "";
}

json_t *encode_names(const DraftSpec *loaded) {
  json_t *names = json_array();
  FOR_EACH (item, loaded->spec->symbols) {
    const Symbol *symbol = *item;
    const Cell *table = symbol->function ? symbol->function->cell : NULL;
    json_array_append_new(names, json_pack("{ss ss ss so* so*}", "name", symbol->name, "kind",
                                           symbol_kind_name(symbol->kind), "type",
                                           summary_of(loaded->arena, symbol), "at",
                                           locate_cell(loaded, symbol->declared.cell), "table",
                                           locate_cell(loaded, table)));
  }
  return names;
}
