#include "emit/report/review.h"

#include "analysis/check/check.h"
#include "base/words.h"
#include "emit/tables/tables.h"

const char *describe_steps(Arena *arena, const Spec *spec) {
  const char *period = spec->has_sample_time
                           ? arena_printf(arena, "%s s", num_text(arena, spec->sample_time))
                           : "any positive amount";
  if (spec->event_driven && spec->timed)
    return arena_printf(arena,
                        "event-driven: on each step one monitored variable changes, or the clock "
                        "advances by %s",
                        period);
  if (spec->event_driven)
    return "event-driven: on each step one monitored variable changes";
  const char *sampled = "sampled: on each step every input takes any value";
  return spec->timed ? arena_printf(arena, "%s, and the clock advances by %s", sampled, period)
                     : sampled;
}

const char *describe_totals(Arena *arena, const Report *report) {
  return arena_printf(arena, "%zu proved, %zu violated, %zu unknown",
                      report_count(report, VERDICT_PROVED), report_count(report, VERDICT_VIOLATED),
                      report_count(report, VERDICT_UNKNOWN));
}

const char *describe_unknown(Arena *arena, const Result *result) {
  const char *reason = result->reason ? result->reason : "time ran out";
  if (result->cleared <= 1)
    return arena_printf(arena, "Not decided: %s.", reason);
  return arena_printf(arena, "Not decided: %s. No run of up to %s violates it.", reason,
                      counted(arena, result->cleared - 1, "step"));
}

const char *describe_length(Arena *arena, int64_t steps, bool shortest) {
  if (!steps)
    return "The start state";
  return arena_printf(arena, shortest ? "Shortest run, %s" : "A run of %s",
                      counted(arena, steps, "step"));
}

const char *describe_run(Arena *arena, const Report *report, const Result *result,
                         const Finding *finding) {
  int64_t steps = trace_steps(finding->trace);
  bool anywhere = report->any_state && check_is_about_tables(result->check);
  if (!steps && anywhere)
    return "A state that runs may or may not reach";
  if (steps && (result->verdict == VERDICT_UNKNOWN || anywhere))
    return "One step, from a state that runs may or may not reach";
  if (finding->trace->loop != NO_LOOP)
    return "An endless run";
  return describe_length(arena, steps, finding->shortest);
}

const char *describe_region(const Result *result, const Finding *finding) {
  static const char *const words[][2] = {
      {"The whole gap", "Part of the gap"},
      {"They overlap wherever", "Some of the places where they overlap"},
      {"The conflict arises wherever", "Some of the places where it arises"}};
  CheckKind kind = result->check->kind;
  return words[kind == CHECK_DISJOINT     ? 1
               : kind == CHECK_CONSISTENT ? 2
                                          : 0][finding->region.partial];
}

const char *describe_rows(const Spec *spec, const Region *region) {
  return region->grid || spec->document->format == FORMAT_RT
             ? "Rows to add, which overlap no other"
             : "A table to add, whose rows overlap no other";
}

NameList describe_caveats(Arena *arena, const Report *report) {
  NameList caveats = {0};
  bool conditional = false;
  FOR_EACH (result, report->results)
    conditional |= result->conditional;
  if (report->any_state)
    LIST_PUSH(arena, caveats, "Table checks range over all states, reachable or not (--static).");
  if (conditional)
    LIST_PUSH(arena, caveats,
              "The proofs are conditional: until `consistent` and `assumptions` are proved, a "
              "check may hold only because runs come to an end.");
  if (report->selective)
    LIST_PUSH(arena, caveats, "Only some of the checks were run (--only).");
  if (report->interrupted)
    LIST_PUSH(arena, caveats, "The search was interrupted.");
  return caveats;
}

Place finding_place(const Review *review, const Result *result, const Finding *finding) {
  bool blames = finding && finding->rows.count && result->check->kind != CHECK_PROPERTY;
  const Cell *cell = blames ? finding->rows.items[0].cell : result->check->cell;
  return cell ? cell->place : (Place){.source = review->spec->document->source};
}

TraceView finding_view(const Report *report, const Finding *finding) {
  return (TraceView){report->system, finding->trace, finding->focus, finding->marks};
}

static const char *rt_rows_text(Arena *arena, const Region *region) {
  g_autoptr(GString) text = g_string_new(NULL);
  FOR_EACH (row, region->rows)
    g_string_append_printf(text, "%s, %s;\n", row->items[0], row->items[1]);
  return arena_strdup(arena, text->str);
}

const char *region_rows_text(Arena *arena, const Spec *spec, const Region *region) {
  if (spec->document->format == FORMAT_RT)
    return rt_rows_text(arena, region);
  Grid grid = {.row_count = region->rows.count + 1, .column_count = region->header.count};
  grid.cells = ARENA_ARRAY(arena, Cell, grid.row_count * grid.column_count);
  for (size_t row = 0; row < grid.row_count; row++)
    for (size_t column = 0; column < grid.column_count; column++)
      grid_cell(&grid, row, column)->text =
          (row ? region->rows.items[row - 1] : region->header).items[column];
  g_autoptr(GString) text = g_string_new(NULL);
  markdown_append_grid(text, &grid, "\n");
  return arena_strdup(arena, text->str);
}
