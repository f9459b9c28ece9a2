// `scruple graph`: draws the dependencies or a mode class, or cuts out a slice.
#include "base/file.h"
#include "base/words.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/load.h"
#include "emit/graph/dot.h"
#include "emit/graph/json.h"
#include "emit/tables/excerpt.h"

enum { AS_UNSAID = -1, AS_DOT, AS_SVG, AS_JSON, AS_MARKDOWN };
static const char *const format_names[] = {"dot", "svg", "json", "markdown", NULL};

typedef struct {
  Arena *arena;
  Arguments arguments;
  int format;
  const char *mode_class;
  Narrowing narrowing;
  const Spec *spec;
  GString *out;
  Diagnostics diagnostics;
  bool out_of_time;
} Request;

// AS_UNSAID for a kind of picture that only Graphviz itself makes.
static int format_of_ending(const char *ending) {
  if (same_word(ending, ".md"))
    return AS_MARKDOWN;
  for (int format = 0; *ending && format_names[format]; format++)
    if (same_word(ending + 1, format_names[format]))
      return format;
  return is_one_of(ending, (const char *[]){".png", ".pdf", NULL}) ? AS_UNSAID : AS_DOT;
}

// NULL, or what is wrong with the command.
static const char *objection(const Request *request) {
  bool narrowed = request->narrowing.depends.count || request->narrowing.affects.count;
  if (request->format == AS_UNSAID)
    return "pictures are written as SVG; for another kind, give the DOT text to Graphviz's `dot`";
  if (request->mode_class && (narrowed || request->format == AS_MARKDOWN))
    return "--modes draws one mode class, which cannot be narrowed or written as a slice";
  if (request->format == AS_MARKDOWN && !narrowed)
    return "say what the slice is for, with --depends or --affects";
  return NULL;
}

static bool parse(Request *request, int argc, char **argv) {
  const Option options[] = {
      {"format", "FORMAT",
       "dot, svg, json, or markdown for a slice; by default, what the ending of -o says, or dot",
       .choice = &request->format, .names = format_names},
      {"depends", "NAME", "Only this variable and what it depends on; may be repeated",
       .texts = &request->narrowing.depends},
      {"affects", "NAME", "Only this variable and what it affects; may be repeated",
       .texts = &request->narrowing.affects},
      {"modes", "NAME", "The state diagram of this mode class", .text = &request->mode_class},
      {0}};
  const Usage usage = {.operands = "SPEC",
                       .summary = "Draws which variable reads which, or a mode class.",
                       .least = 1,
                       .most = 1,
                       .shared = OPTION_SET | OPTION_TIMEOUT | OPTION_OUTPUT,
                       .options = options};
  if (!parse_arguments(request->arena, &usage, argc, argv, &request->arguments))
    return false;
  const char *output = request->arguments.output;
  if (request->format == AS_UNSAID)
    request->format = format_of_ending(output ? path_ending(output) : "");
  return succeeded(objection(request));
}

static bool write_drawing(Request *request, Drawing drawing) {
  if (request->format == AS_DOT) {
    g_string_append(request->out, drawing.dot);
    return true;
  }
  Deadline deadline = arguments_deadline(&request->arguments);
  bool drawn = drawing_svg(request->out, drawing, deadline, &request->diagnostics);
  request->out_of_time = !drawn && deadline_passed(deadline);
  return drawn;
}

static bool write_json(Request *request, json_t *body) {
  json_t *object = json_pack("{s:o}", "spec", json_text(request->arguments.operands.items[0]));
  json_object_update_new(object, body);
  json_object_set_new(object, "diagnostics", json_diagnostics(&request->spec->diagnostics));
  json_append(request->out, object, 0);
  return true;
}

static bool write_modes(Request *request) {
  ModeDiagram diagram;
  if (!mode_diagram_of(request->arena, request->spec, request->mode_class, &diagram,
                       &request->diagnostics))
    return false;
  return request->format == AS_JSON ? write_json(request, mode_diagram_json(&diagram))
                                    : write_drawing(request, draw_modes(request->arena, &diagram));
}

static bool write_dependencies(Request *request) {
  Arena *arena = request->arena;
  Graph graph = graph_of(arena, request->spec);
  if (!graph_narrow(arena, &graph, request->narrowing, &request->diagnostics))
    return false;
  if (request->format == AS_MARKDOWN)
    return excerpt_markdown(arena, request->spec, &graph, request->out, &request->diagnostics);
  return request->format == AS_JSON ? write_json(request, graph_json(arena, &graph))
                                    : write_drawing(request, draw_graph(arena, &graph));
}

ExitStatus command_graph(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) out = g_string_new("");
  Request request = {
      .arena = arena, .format = AS_UNSAID, .out = out, .diagnostics = {.arena = arena}};
  if (!parse(&request, argc, argv))
    return EXIT_REFUSED;
  request.spec = load_one_spec(arena, request.arguments.operands.items[0], &request.arguments);
  if (!request.spec)
    return EXIT_REFUSED;
  print_spec_diagnostics(arena, request.spec);
  bool faulty = spec_has_errors(request.spec);
  // A file that could not be read must not replace a good picture with an empty one.
  if (faulty && !request.spec->grids.count &&
      (request.format != AS_JSON || request.arguments.output))
    return EXIT_REFUSED;
  bool made = request.mode_class ? write_modes(&request) : write_dependencies(&request);
  if (gave_up())
    return EXIT_UNKNOWN;
  print_diagnostics(&request.diagnostics);
  if (request.out_of_time && !faulty)
    return EXIT_UNKNOWN;
  return made && write_output(request.arguments.output, out) && !faulty ? EXIT_PROVED
                                                                        : EXIT_REFUSED;
}
