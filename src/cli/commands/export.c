#include <unistd.h>

#include "analysis/model/build.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/export/export.h"
#include "emit/tables/tables.h"

// A format holds either the tables as they are written, or a model of what they mean.
typedef struct {
  const char *name;
  bool (*tables)(Arena *arena, const Spec *spec, GString *out, Diagnostics *diagnostics);
  ModelExporter *model;
  const char *language;
  Logic logic;
  bool invariants;
} ExportFormat;

static const ExportFormat formats[] = {
    {"markdown", .tables = export_markdown},
    {"xlsx", .tables = export_xlsx},
    {"rt", .tables = export_rt},
    {"promela", .model = export_promela, "Promela", LOGIC_RECURRENCE},
    {"smv", .model = export_smv, "SMV", LOGIC_LTL_AND_CTL},
    {"lustre", .model = export_lustre, "Lustre", LOGIC_SAFETY},
    {"smt2", .model = export_horn, "A Horn problem", LOGIC_SAFETY},
    {"why3", .model = export_why3, "The Why3 model", LOGIC_SAFETY, .invariants = true},
};

typedef struct {
  char *format;
  char **properties;
  gboolean abstract, partial;
} Choices;

// NULL after printing what is wrong.
static const ExportFormat *choose_format(const Choices *choices, const Arguments *arguments) {
  const char *names[G_N_ELEMENTS(formats) + 1] = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    names[i] = formats[i].name;
  if (!choices->format) {
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    refuse("say which format to write with --to: %s", list);
    return NULL;
  }
  int position = parse_choice("--to", choices->format, names);
  if (position < 0)
    return NULL;
  const ExportFormat *format = &formats[position];
  if (format->tables && (choices->properties || choices->abstract || choices->partial))
    refuse("--property, --abstract and --partial are for models; %s holds the tables as written",
           format->name);
  else if (choices->abstract && !choices->properties)
    refuse("--abstract needs --property, since what can be left out depends on the property");
  else if (format->tables == export_xlsx && !arguments->output && isatty(STDOUT_FILENO))
    refuse("a workbook is not text; name a file with -o");
  else
    return format;
  return NULL;
}

static bool write_model(Arena *arena, const Spec *spec, const ExportFormat *format,
                        const Choices *choices, const Arguments *arguments, GString *out,
                        Diagnostics *diagnostics) {
  ModelOptions options = {format->language,
                          format->logic,
                          .properties = option_values(choices->properties),
                          .title = arguments->operands.items[0],
                          .abstract = choices->abstract,
                          .partial = choices->partial,
                          .invariants = format->invariants,
                          .deadline = arguments_deadline(arguments),
                          .jobs = arguments->jobs};

  const Model *model = model_build(arena, system_build(arena, spec), &options, diagnostics);
  return !diagnostics->error_count && format->model(model, out, diagnostics);
}

ExitStatus command_export(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  Choices choices = {0};
  const GOptionEntry entries[] = {
      {"to", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&choices.format,
       "markdown, xlsx, rt, promela, smv, lustre, smt2 or why3", "FORMAT"},
      {"property", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&choices.properties,
       "Only this property and what it depends on; may be repeated", "ID"},
      {"abstract", 0, 0, G_OPTION_ARG_NONE, &choices.abstract,
       "With --property: also replace inputs by intervals, or by what they feed", NULL},
      {"partial", 0, 0, G_OPTION_ARG_NONE, &choices.partial,
       "Leave out the properties that the format cannot express", NULL},
      {0}};
  const Usage usage = {
      "SPEC",      "Writes the specification in another format, or as a model for another tool.",
      1,           1,
      OPTIONS_ALL, entries};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  const ExportFormat *format = choose_format(&choices, &arguments);
  const Spec *spec = format ? load_spec(arena, arguments.operands.items[0], &arguments) : NULL;
  if (!spec)
    return EXIT_REFUSED;
  g_autoptr(GString) out = g_string_new("");
  Diagnostics diagnostics = {.arena = arena};
  // A workbook is made in a temporary file, which an abrupt end would leave behind.
  catch_interrupt();
  bool made = format->tables
                  ? format->tables(arena, spec, out, &diagnostics)
                  : write_model(arena, spec, format, &choices, &arguments, out, &diagnostics);
  if (gave_up())
    return EXIT_UNKNOWN;
  print_diagnostics(&diagnostics);
  return made && write_output(arguments.output, out->str, out->len) ? EXIT_PROVED : EXIT_REFUSED;
}
