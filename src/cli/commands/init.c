// `scruple init`: writes a starter specification, or drafts the dictionaries of a file.
#include "analysis/infer/infer.h"
#include "base/resource.h"
#include "cli/console.h"
#include "cli/load.h"
#include "emit/tables/tables.h"
#include "spec/headers/lone_header.h"

static void append_dictionary(Arena *arena, GString *out, const Inference *inference,
                              GuessRole role) {
  static const char *const sampled[] = {"Input", "Mode class", "Output"};
  static const char *const event_driven[] = {"Monitored", "Mode class", "Controlled"};
  const char *header[] = {(inference->event_driven ? event_driven : sampled)[role],
                          role == GUESS_MODE_CLASS ? "Modes" : "Type", "Initial", NULL};
  GridBuilder builder = grid_begin(arena, (Place){0}, header);
  FOR_EACH (guess, inference->guesses)
    if (guess->role == role)
      grid_add_row(
          arena, &builder,
          (Cell[]){{.text = guess->name}, {.text = guess->type}, {.text = guess->initial}});
  if (builder.grid.row_count > 1) {
    g_string_append_c(out, '\n');
    markdown_append_grid(out, &builder.grid, "\n");
  }
}

// An Include is found from the folder of the file that holds it.
static void append_include(Arena *arena, GString *out, const char *path, const char *output) {
  g_autofree char *folder = g_path_get_dirname(output ? output : ".");
  g_autofree char *from = g_canonicalize_filename(folder, NULL);
  g_autofree char *to = g_canonicalize_filename(path, NULL);
  bool is_below = g_str_has_prefix(to, from) && to[strlen(from)] == '/';
  GridBuilder builder = grid_begin(arena, (Place){0}, (const char *[]){"Include", NULL});
  grid_add_row(arena, &builder, &(Cell){.text = is_below ? to + strlen(from) + 1 : to});
  markdown_append_grid(out, &builder.grid, "\n");
}

// Whether all that the file holds was read and recognised, whatever its formulas say.
static bool has_whole_tables(Arena *arena, const Spec *spec) {
  Diagnostics reading = {.arena = arena};
  if (!spec->grids.count)
    return false;
  read_documents(arena, spec->document->source, spec_test_header, &reading);
  FOR_EACH (layout, spec->grids)
    if (layout->kind == GRID_BROKEN)
      return false;
  return !reading.error_count;
}

static ExitStatus complete(Arena *arena, const Arguments *arguments, bool includes, GString *out) {
  const char *path = arguments->operands.items[0];
  SpecList specs = load_specs(arena, path, arguments);
  if (specs.count > 1)
    return refuse("`%s` holds several specifications, which declare their own names", path);
  if (specs.count == 0)
    return EXIT_REFUSED;
  Spec *spec = specs.items[0];
  Inference inference = infer_declarations(arena, spec);
  if (!has_whole_tables(arena, spec) || !inference.guesses.count) {
    print_diagnostics(&spec->diagnostics);
    return spec_has_errors(spec) ? EXIT_REFUSED
                                 : refuse("`%s` declares all its names already", path);
  }

  if (includes)
    append_include(arena, out, path, arguments->output);
  else
    export_markdown(arena, spec, out, &spec->diagnostics);
  // They come last, so that the lines of a Markdown file keep their numbers.
  g_string_append(out, g_str_has_suffix(out->str, "\n") ? "\n" : "\n\n");
  g_string_append(out, resource_text("resources/init/guessed.md"));
  for (GuessRole role = GUESS_INPUT; role <= GUESS_OUTPUT; role++)
    append_dictionary(arena, out, &inference, role);
  return EXIT_PROVED;
}

ExitStatus command_init(int argc, char **argv) {
  g_autoptr(Arena) arena = arena_new();
  bool includes = false;
  const Option options[] = {{"include", NULL,
                             "Refer to FILE with an Include, instead of copying its tables",
                             .flag = &includes},
                            {0}};
  const Usage usage = {
      .operands = "[FILE]",
      .summary = "Writes FILE's tables as Markdown, with dictionaries for the names that it "
                 "does not declare.\nWith no FILE, writes a small specification to start from.",
      .most = 1,
      .shared = OPTION_OUTPUT,
      .options = options};
  Arguments arguments;
  if (!parse_arguments(arena, &usage, argc, argv, &arguments))
    return EXIT_REFUSED;
  if (arguments.output && g_file_test(arguments.output, G_FILE_TEST_IS_REGULAR))
    return refuse("`%s` exists already, and `init` overwrites nothing", arguments.output);
  if (arguments.output && format_of_path(arguments.output) != FORMAT_MARKDOWN)
    return refuse("`init` writes Markdown, so name the output like `spec.md`");
  if (includes && !arguments.operands.count)
    return refuse("--include needs a FILE");

  g_autoptr(GString) out = g_string_new(NULL);
  if (!arguments.operands.count)
    g_string_append(out, resource_text("resources/init/starter.md"));
  else if (complete(arena, &arguments, includes, out) != EXIT_PROVED)
    return EXIT_REFUSED;
  return write_output(arguments.output, out) ? EXIT_PROVED : EXIT_REFUSED;
}
