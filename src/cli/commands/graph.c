#include "cli/console.h"
#include "cli/load.h"
#include "emit/graph/dot.h"
#include "emit/graph/json.h"
#include "emit/tables/excerpt.h"

typedef enum { AS_DOT, AS_SVG, AS_JSON, AS_MARKDOWN } GraphFormat;

static const char *const format_names[] = {"dot", "svg", "json", "markdown", NULL};

typedef struct {
  Arena *arena;
  Arguments arguments;
  char *format_name, *mode_class;
  char **depends, **affects;
  GraphFormat format;
  const Spec *spec;
  GString *out;
  Diagnostics diagnostics;
} Request;

static const char *format_of_ending(const char *path) {
  const char *dot = path ? strrchr(path, '.') : NULL;
  if (dot && !g_ascii_strcasecmp(dot, ".md"))
    return format_names[AS_MARKDOWN];
  for (const char *const *name = format_names; dot && *name; name++)
    if (!g_ascii_strcasecmp(dot + 1, *name))
      return *name;
  return NULL;
}

// False after printing what is wrong.
static bool choose_format(Request *request) {
  const char *output = request->arguments.output;
  const char *name = request->format_name ? request->format_name : format_of_ending(output);
  int format = parse_choice("--format", name, format_names);
  bool narrowed = request->depends || request->affects;
  if (format < 0)
    return false;
  request->format = (GraphFormat)format;
  if (!name && output && (g_str_has_suffix(output, ".png") || g_str_has_suffix(output, ".pdf")))
    refuse("pictures are written as SVG; for another kind, give the DOT text to Graphviz's `dot`");
  else if (request->mode_class && (narrowed || format == AS_MARKDOWN))
    refuse("--modes draws one mode class, which cannot be narrowed or written as a slice");
  else if (format == AS_MARKDOWN && !narrowed)
    refuse("say what the slice is for, with --depends or --affects");
  else
    return true;
  return false;
}

static bool write_drawing(Request *request, Drawing drawing) {
  if (request->format == AS_SVG)
    return drawing_svg(request->out, drawing, arguments_deadline(&request->arguments),
                       &request->diagnostics);
  g_string_append(request->out, drawing.dot);
  return true;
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
  Narrowing narrowing = {option_values(request->depends), option_values(request->affects)};
  if (!graph_narrow(arena, &graph, narrowing, &request->diagnostics))
    return false;
  if (request->format == AS_MARKDOWN)
    return excerpt_markdown(arena, request->spec, &graph, request->out, &request->diagnostics);
  return request->format == AS_JSON ? write_json(request, graph_json(arena, &graph))
                                    : write_drawing(request, draw_graph(arena, &graph));
}

ExitStatus command_graph(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GString) out = g_string_new("");
  Request request = {.arena = arena, .out = out, .diagnostics = {.arena = arena}};
  const GOptionEntry entries[] = {
      {"format", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&request.format_name,
       "dot, svg, json, or markdown for a slice; by default, what the ending of -o says, or dot",
       "FORMAT"},
      {"depends", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&request.depends,
       "Only this variable and what it depends on; may be repeated", "NAME"},
      {"affects", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (gpointer)&request.affects,
       "Only this variable and what it affects; may be repeated", "NAME"},
      {"modes", 0, 0, G_OPTION_ARG_FILENAME, (gpointer)&request.mode_class,
       "The state diagram of this mode class", "NAME"},
      {0}};
  const Usage usage = {"SPEC", "Draws which variable reads which, or a mode class.", 1,
                       1,      OPTION_SET | OPTION_TIMEOUT | OPTION_OUTPUT,          entries};
  if (!parse_arguments(arena, &usage, argc, argv, &request.arguments) || !choose_format(&request))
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
  return made && write_output(request.arguments.output, out->str, out->len) && !faulty
             ? EXIT_PROVED
             : EXIT_REFUSED;
}
