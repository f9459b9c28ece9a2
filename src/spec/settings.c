// The Setting table, and the values given with --set.
#include "base/spelling.h"
#include "spec/names/units.h"
#include "spec/report.h"
#include "spec/tables/cells.h"
#include "spec/typing/typing.h"

static bool names_sample_time(const char *text) {
  const char *wanted = "sampletime";
  for (; *text; text++)
    if (!g_ascii_isspace(*text) && *text != '_' && *text != '-' &&
        (!*wanted || g_ascii_tolower(*text) != *wanted++))
      return false;
  return !*wanted;
}

static void read_setting(Builder *builder, const Layout *layout, size_t row) {
  const Cell *name = grid_cell(layout->grid, row, 0);
  const Cell *value = layout_cell(layout, row, COLUMN_FORMULA);
  if (!names_sample_time(name->text)) {
    diagnose_error(builder->diagnostics, "unknown-setting", name->place,
                   "'%s' is not a setting; the only one is 'Sample time'", name->text);
  } else if (value) {
    review_unit(builder, value, notes_of_row(builder->arena, layout, row));
    LIST_PUSH(builder->arena, builder->sample_times, {value, layout});
  }
}

static void refuse_override(Builder *builder, const char *name, Place place) {
  const Symbol *symbol = spec_find(builder->spec, name);
  Speller speller = speller_start(name);
  speller_offer(&speller, "Sample time");
  FOR_EACH (candidate, builder->spec->symbols)
    if ((*candidate)->kind == SYMBOL_CONSTANT)
      speller_offer(&speller, (*candidate)->name);
  const char *advice =
      symbol ? arena_printf(builder->arena, "; it is %s", symbol_kind_phrase(symbol->kind))
             : speller_advice(builder->arena, &speller);
  diagnose_error(builder->diagnostics, "unknown-setting", place,
                 "--set names '%s', which is neither a constant nor 'Sample time'%s", name, advice);
}

static void read_override(Builder *builder, const char *setting) {
  const char *equals = strchr(setting, '=');
  if (!equals || !g_utf8_validate(setting, -1, NULL)) {
    diagnose_error(builder->diagnostics, "unknown-setting", (Place){0},
                   "--set takes NAME=VALUE, in UTF-8");
    return;
  }
  const char *name = cell_text(builder->arena, setting, (size_t)(equals - setting));
  Cell *value = ARENA_NEW(builder->arena, Cell);
  value->text = cell_text(builder->arena, equals + 1, strlen(equals + 1));
  value->place = (Place){.excerpt = arena_printf(builder->arena, "--set %s=%s", name, value->text),
                         .offset = (uint32_t)(strlen("--set =") + strlen(name)),
                         .length = (uint32_t)strlen(value->text)};
  Symbol *symbol = spec_find(builder->spec, name);
  if (symbol && symbol->kind == SYMBOL_CONSTANT) {
    symbol->override = value;
  } else if (!symbol && names_sample_time(name)) {
    builder->spec->sample_time_override = value;
    builder->sample_times.count = 0;
    LIST_PUSH(builder->arena, builder->sample_times, {value, NULL});
  } else {
    Place named = value->place;
    named.offset = (uint32_t)strlen("--set ");
    named.length = (uint32_t)strlen(name);
    refuse_override(builder, name, named);
  }
}

void read_settings(Builder *builder) {
  FOR_EACH (layout, builder->spec->grids)
    for (size_t row = 1; layout->kind == GRID_SETTINGS && row < layout->grid->row_count; row++)
      if (check_named(builder, layout, row))
        read_setting(builder, layout, row);
  FOR_EACH (setting, builder->options->settings)
    read_override(builder, *setting);
}

static void compute_sample_time(Builder *builder, const Layout *layout, const Cell *cell) {
  Spec *spec = builder->spec;
  const Expression *time =
      type_number(builder, &(Site){.kind = SITE_CONSTANT}, parse_cell(builder, layout, cell));
  if (!require_constant(builder, time))
    return;
  review_seconds(builder, time);
  if (num_sign(time->value) <= 0) {
    report(builder, "out-of-range", span_of_cell(cell), "the sample time must be more than 0");
  } else if (spec->has_sample_time && !num_equal(spec->sample_time, time->value)) {
    report(builder, "duplicate-name", span_of_cell(cell), "the sample time is already set, to %s s",
           num_text(builder->arena, spec->sample_time));
  } else {
    spec->has_sample_time = true;
    spec->sample_time = time->value;
  }
}

bool resolve_sample_time(Builder *builder) {
  if (builder->sample_time_state == BEGUN && !builder->spec->has_sample_time)
    report(builder, "circle", span_of_cell(builder->sample_times.items->cell),
           "the sample time is defined in terms of itself");
  if (builder->sample_time_state == NOT_BEGUN) {
    builder->sample_time_state = BEGUN;
    FOR_EACH (setting, builder->sample_times)
      compute_sample_time(builder, setting->layout, setting->cell);
    builder->sample_time_state = DONE;
  }
  return builder->spec->has_sample_time;
}
