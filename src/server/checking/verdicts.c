#include "server/checking/verdicts.h"

#include "run/trace_csv.h"
#include "server/encoding.h"

// The page lists no more than this, and of the rest it only marks the cells.
enum { MOST_TRACES = 20 };

static json_t *encode_check(const DraftSpec *loaded, const Check *check) {
  return json_pack("{ss so*}", "name", check->id, "at", locate_cell(loaded, check->cell));
}

json_t *encode_checks(const DraftSpec *loaded, const Report *report) {
  json_t *checks = json_array();
  FOR_EACH (result, report->results)
    json_array_append_new(checks, encode_check(loaded, result->check));
  return checks;
}

static json_t *encode_details(Arena *arena, const Check *check, const Finding *finding) {
  NameList lines = {0};
  if (check->property && finding->rows.count)
    LIST_PUSH(arena, lines, "On its last step:");
  FOR_EACH (row, finding->rows)
    LIST_PUSH(arena, lines, arena_printf(arena, "%s: `%s`", row->id, row->text));
  const Region *region = &finding->region;
  FOR_EACH (condition, region->conditions) {
    const char *lead = condition == region->conditions.items ? "When" : "or when";
    LIST_PUSH(arena, lines, arena_printf(arena, "%s `%s`", lead, *condition));
  }
  if (region->conditions.count && region->partial)
    LIST_PUSH(arena, lines, "and perhaps in other cases");
  FOR_EACH (mark, finding->marks)
    LIST_PUSH(arena, lines,
              arena_printf(arena, "Step %" G_GINT64_FORMAT ": %s", mark->step, mark->label));
  return json_texts(lines);
}

// The rows that a property's finding quotes fired on its last step, but need not be at fault.
static json_t *encode_blame(const DraftSpec *loaded, const Check *check, const Finding *finding) {
  json_t *spots = json_array();
  if (check->property || !finding->rows.count)
    json_array_append_new(spots, locate_cell(loaded, check->cell));
  else
    FOR_EACH (row, finding->rows)
      json_array_append_new(spots, locate_cell(loaded, row->cell));
  return spots;
}

static void add_trace(json_t *object, Arena *arena, const System *system, const Finding *finding) {
  json_object_set_new(object, "trace",
                      json_string(trace_csv(arena, system, finding->trace, NULL, NULL)));
  json_object_set_new(object, "steps", json_integer(trace_steps(finding->trace)));
}

// The column that the author has to fill in.
static size_t result_column(const Spec *spec, const Grid *grid) {
  FOR_EACH (layout, spec->grids)
    for (size_t i = 0; layout->grid == grid && i < grid->column_count; i++)
      if (layout->columns[i].role == COLUMN_RESULT ||
          layout->columns[i].role == COLUMN_POSTCONDITION)
        return i;
  return grid->column_count - 1;
}

// Rows that fit no table of the draft come without a place, and make a new one.
static json_t *encode_patch(const DraftSpec *loaded, const Region *region) {
  const Grid *grid = region->grid;
  json_t *rows = json_array();
  FOR_EACH (cells, region->rows)
    json_array_append_new(rows, json_texts(*cells));
  const Cell *heading = grid ? grid_cell(grid, 0, result_column(loaded->spec, grid)) : NULL;
  return json_pack("{so so so*}", "header", json_texts(region->header), "rows", rows, "at",
                   locate_cell(loaded, heading));
}

static void add_findings(json_t *verdict, const DraftSpec *loaded, const System *system,
                         const Result *result) {
  g_autoptr(Arena) arena = arena_new();
  json_t *findings = json_array();
  FOR_EACH (finding, result->findings) {
    json_t *object = json_pack("{so so so}", "message", json_text(finding->message), "details",
                               encode_details(arena, result->check, finding), "blamed",
                               encode_blame(loaded, result->check, finding));
    if (finding->trace && json_array_size(findings) < MOST_TRACES)
      add_trace(object, arena, system, finding);
    if (finding->region.rows.count)
      json_object_set_new(object, "patch", encode_patch(loaded, &finding->region));
    json_array_append_new(findings, object);
  }
  json_object_set_new(verdict, "findings", findings);
}

json_t *encode_verdict(const DraftSpec *loaded, const System *system, const Result *result) {
  json_t *verdict = encode_check(loaded, result->check);
  json_object_set_new(verdict, "verdict", json_string(verdict_name(result->verdict)));
  if (result->verdict == VERDICT_VIOLATED)
    add_findings(verdict, loaded, system, result);
  if (result->verdict == VERDICT_UNKNOWN)
    json_object_set_new(verdict, "reason", json_text(result->reason));
  if (result->suggestions.count)
    json_object_set_new(verdict, "suggestions", json_texts(result->suggestions));
  return verdict;
}
