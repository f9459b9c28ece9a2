// Simulink models: each Requirements Table block becomes one specification.
#include "base/num.h"
#include "read/simulink/slx_rows.h"
#include "read/simulink/slx_symbols.h"

typedef struct {
  Reader *reader;
  Arena *scratch;
  Package *package;
  const char *fixed_step, *solver; // of the active configuration
  GHashTable *names;               // of the tables so far
} Model;

// All of them as one cell, which is blank if there are none.
static Cell conjunction(Matlab *matlab, SlxConditions conditions, Place otherwise) {
  g_autoptr(GString) text = g_string_new(NULL);
  FOR_EACH (condition, conditions) {
    const char *part = matlab_condition(matlab, &condition->cell, &condition->subject);
    bool is_loose = conditions.count > 1 && part && strstr(part, "||");
    g_string_append(text, text->len ? " && " : "");
    g_string_append_printf(text, is_loose ? "(%s)" : "%s", part ? part : "true");
  }
  return (Cell){arena_strdup(matlab->arena, text->str),
                conditions.count ? conditions.items[0].cell.place : otherwise};
}

static Cell duration_of(Matlab *matlab, const SlxRow *row) {
  const char *text = *row->duration.text ? matlab_number(matlab, &row->duration) : NULL;
  return (Cell){text ? text : "", row->duration.place};
}

static Cell or_true(Cell cell) {
  return (Cell){*cell.text ? cell.text : "true", cell.place};
}

static Grid requirements_grid(Matlab *matlab, SlxRows rows, Place place) {
  GridBuilder builder = grid_begin(
      matlab->arena, place,
      (const char *[]){"ID", "Summary", "Precondition", "Duration", "Postcondition", NULL});
  FOR_EACH (row, rows) {
    Cell precondition = conjunction(matlab, row->preconditions, row->id.place);
    Cell duration = duration_of(matlab, row);
    Cell postcondition = or_true(conjunction(matlab, row->postconditions, row->id.place));
    grid_add_row(matlab->arena, &builder,
                 (Cell[]){row->id, row->summary, precondition, duration, postcondition});
  }
  builder.grid.title = place.sheet;
  return builder.grid;
}

static Grid assumptions_grid(Matlab *matlab, SlxRows rows, Place place) {
  Arena *arena = matlab->arena;
  GridBuilder builder =
      grid_begin(arena, place, (const char *[]){"Assumption", "Formula", "Summary", NULL});
  FOR_EACH (row, rows) {
    const char *when = or_true(conjunction(matlab, row->preconditions, place)).text;
    const char *duration = duration_of(matlab, row).text;
    Cell formula = or_true(conjunction(matlab, row->postconditions, row->id.place));
    if (*duration)
      when = arena_printf(arena, "(%s) && duration(%s) >= %s", when, when, duration);
    if (!g_str_equal(when, "true"))
      formula.text = arena_printf(arena, "%s => %s", when, formula.text);
    Cell id = {arena_printf(arena, "A%s", row->id.text), row->id.place};
    grid_add_row(arena, &builder, (Cell[]){id, formula, row->summary});
  }
  return builder.grid;
}

static Grid one_row_grid(Arena *arena, Place place, const char *const *header, const char *name,
                         const char *value) {
  GridBuilder builder = grid_begin(arena, place, header);
  grid_add_row(arena, &builder, (Cell[]){{name, place}, {value, place}});
  return builder.grid;
}

static void add_sample_time(const Model *model, const Xml *chart, Place place, Document *document) {
  Reader *reader = model->reader;
  const char *own = slx_property(chart, "sampleTime");
  bool has_own =
      g_str_equal(slx_property(chart, "updateMethod"), "DISCRETE") && *own && *own != '-';
  const char *text = has_own ? own : model->fixed_step;
  text = cell_text(reader->arena, text, strlen(text));
  Num seconds;
  if (!*text || g_str_equal(text, "auto"))
    return;
  if (!num_parse(model->scratch, text, strlen(text), &seconds) || num_sign(seconds) <= 0) {
    diagnose_warning(reader->diagnostics, "sample-time", place,
                     "the sample time `%s` is not a number, so a step may take any time unless you "
                     "give `--set 'Sample time=...'`",
                     text);
    return;
  }
  if (!has_own)
    diagnose_note(
        reader->diagnostics, "sample-time", place,
        "the sample time is taken to be the model's fixed step, %s s%s", text,
        g_str_has_prefix(model->solver, "Variable") ? ", though its solver varies the step" : "");
  LIST_PUSH(reader->arena, document->grids,
            one_row_grid(reader->arena, place, (const char *[]){"Setting", "Value", NULL},
                         "Sample time", text));
}

// The rows are translated twice, as the first time shows which symbols are Booleans.
static void add_specification(const Model *model, const Xml *chart, SlxTables tables, Place place) {
  Reader *reader = model->reader;
  Arena *arena = reader->arena;
  Diagnostics ignored = {.arena = model->scratch};
  Matlab trial = {model->scratch, &ignored,
                  .symbols = arena_table(model->scratch, g_str_hash, g_str_equal)};
  SlxSymbols symbols = slx_symbols(reader, chart, place, &trial);
  requirements_grid(&trial, tables.requirements, place);
  assumptions_grid(&trial, tables.assumptions, place);
  slx_infer_types(symbols);

  Matlab matlab = {arena, reader->diagnostics, .symbols = trial.symbols};
  Grid assumptions = assumptions_grid(&matlab, tables.assumptions, place);
  Grid requirements = requirements_grid(&matlab, tables.requirements, place);
  Document *document = reader_add_document(reader, FORMAT_SLX);
  document->name = place.sheet;
  add_sample_time(model, chart, place, document);
  slx_declare(reader, symbols, place, document);
  if (matlab.rounds)
    LIST_PUSH(arena, document->grids,
              one_row_grid(arena, place, (const char *[]){"Definition", "Formula", NULL},
                           MATLAB_ROUNDING_NAME, MATLAB_ROUNDING_FORMULA));
  if (assumptions.row_count > 1)
    LIST_PUSH(arena, document->grids, assumptions);
  LIST_PUSH(arena, document->grids, requirements);
  if (matlab.saturates && !g_str_equal(slx_property(chart, "saturateOnIntegerOverflow"), "1"))
    diagnose_warning(reader->diagnostics, "simulink", place,
                     "integer arithmetic is taken to saturate, though the block is not set to");
}

static const char *unique_name(const Model *model, const char *name) {
  Arena *arena = model->reader->arena;
  char *plain = g_strdelimit(arena_strdup(arena, *name ? name : "Requirements Table"), "\n", ' ');
  size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(model->names, plain)) + 1;
  g_hash_table_insert(model->names, plain, GSIZE_TO_POINTER(count));
  return count == 1 ? plain : arena_printf(arena, "%s (%zu)", plain, count);
}

static bool read_chart(const Model *model, const char *part) {
  Reader *reader = model->reader;
  g_autoptr(Arena) arena = arena_new();
  const Xml *chart = package_read(model->package, arena, part);
  if (!g_str_equal(slx_property(chart, "type"), "REQUIREMENTS_TABLE_CHART"))
    return chart != NULL;
  Place place = {reader->source, .sheet = unique_name(model, slx_property(chart, "name"))};
  // `tableDataArray` looks the same, but is a stale copy.
  SlxTables tables =
      slx_rows(reader, slx_property(xml_child(chart, "reqTable"), "modelJson"), place);
  if (tables.requirements.count || tables.assumptions.count)
    add_specification(model, chart, tables, place);
  else
    diagnose_note(reader->diagnostics, "empty-table", place,
                  "this table has no rows, and is passed over");
  return true;
}

static bool note_setting(void *context, const Xml *property) {
  Model *model = context;
  const char *name = xml_attribute(property, "Name");
  if (g_strcmp0(name, "FixedStep") == 0)
    model->fixed_step = arena_strdup(model->scratch, property->text);
  if (g_strcmp0(name, "SolverName") == 0)
    model->solver = arena_strdup(model->scratch, property->text);
  return true;
}

static bool read_configuration(Model *model) {
  const char *index = "simulink/configSetInfo.xml", *part = "simulink/configSet0.xml";
  if (package_has(model->package, index)) {
    const Xml *root = package_read(model->package, model->scratch, index);
    if (!root)
      return false;
    FOR_EACH_CHILD (set, root, "ConfigSet") {
      const char *name = xml_attribute(set, "PartName");
      if (name && g_strcmp0(xml_attribute(set, "Active"), "true") == 0)
        part = name + (*name == '/');
    }
  }
  return !package_has(model->package, part) ||
         package_stream(model->package, part, (const char *[]){"P", NULL}, note_setting, model);
}

void read_slx(Reader *reader) {
  g_autoptr(Arena) scratch = arena_new();
  size_t errors = reader->diagnostics->error_count;
  Model model = {reader, scratch, package_open(reader, scratch, "Simulink model"),
                 "",     "",      arena_table(scratch, g_str_hash, g_str_equal)};
  if (!model.package || !read_configuration(&model))
    return;
  NameList parts = package_parts(model.package);
  FOR_EACH (part, parts)
    if (g_pattern_match_simple("simulink/stateflow/chart_*.xml", *part) &&
        !read_chart(&model, *part))
      return;
  if (reader->documents.count == 1)
    reader->documents.items[0].name = NULL;
  if (!reader->documents.count && errors == reader->diagnostics->error_count)
    diagnose_error(reader->diagnostics, "no-table", (Place){.source = reader->source},
                   "the model has no Requirements Table block with any rows");
}
