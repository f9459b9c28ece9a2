// `scruple export`: writes the tables in another format, or a model for another tool.
#include <unistd.h>

#include "analysis/model/build.h"
#include "cli/console.h"
#include "cli/interrupt.h"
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
  int format; // a position in `formats`, or -1
  NameList properties;
  bool abstract, partial;
} Choices;

#define FORMAT_LIST "markdown, xlsx, rt, promela, smv, lustre, smt2 or why3"

// NULL, or what is wrong with the command.
static const char *objection(const Choices *choices, const Arguments *arguments) {
  if (choices->format < 0)
    return "say which format to write with --to: " FORMAT_LIST;
  const ExportFormat *format = &formats[choices->format];
  if (format->tables && (choices->properties.count || choices->abstract || choices->partial))
    return "--property, --abstract and --partial are for models; this format holds the tables as "
           "written";
  if (choices->abstract && !choices->properties.count)
    return "--abstract needs --property, since what can be left out depends on the property";
  if (format->tables == export_xlsx && !arguments->output && isatty(STDOUT_FILENO))
    return "a workbook is not text; name a file with -o";
  return NULL;
}

static bool write_model(Arena *arena, const Spec *spec, const ExportFormat *format,
                        const Choices *choices, const Arguments *arguments, GString *out,
                        Diagnostics *diagnostics) {
  ModelOptions options = {format->language,
                          format->logic,
                          .properties = choices->properties,
                          .title = arguments->operands.items[0],
                          .abstract = choices->abstract,
                          .partial = choices->partial,
                          .invariants = format->invariants,
                          .deadline = arguments_deadline(arguments),
                          .jobs = arguments->jobs};
  const Model *model = model_build(arena, system_build(arena, spec), &options, diagnostics);
  return !diagnostics->error_count && format->model(model, out, diagnostics);
}

static bool parse(Arena *arena, int argc, char **argv, Choices *choices, Arguments *arguments) {
  const char *names[G_N_ELEMENTS(formats) + 1] = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    names[i] = formats[i].name;
  const Option options[] = {
      {"to", "FORMAT", FORMAT_LIST, .choice = &choices->format, .names = names},
      {"property", "ID", "Only this property and what it depends on; may be repeated",
       .texts = &choices->properties},
      {"abstract", NULL, "With --property: also replace inputs by intervals, or by what they feed",
       .flag = &choices->abstract},
      {"partial", NULL, "Leave out the properties that the format cannot express",
       .flag = &choices->partial},
      {0}};
  const Usage usage = {
      .operands = "SPEC",
      .summary = "Writes the specification in another format, or as a model for another tool.",
      .least = 1,
      .most = 1,
      .shared = OPTIONS_ALL,
      .options = options};
  return parse_arguments(arena, &usage, argc, argv, arguments) &&
         succeeded(objection(choices, arguments));
}

ExitStatus command_export(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  Choices choices = {.format = -1};
  Arguments arguments;
  if (!parse(arena, argc, argv, &choices, &arguments))
    return EXIT_REFUSED;
  const ExportFormat *format = &formats[choices.format];
  const Spec *spec = load_spec(arena, arguments.operands.items[0], &arguments);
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
  return made && write_output(arguments.output, out) ? EXIT_PROVED : EXIT_REFUSED;
}
