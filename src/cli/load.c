#include "cli/load.h"

#include "base/file.h"
#include "base/words.h"
#include "cli/console.h"

static const char *name_of(const Spec *spec) {
  return spec->document ? spec->document->name : NULL;
}

SpecOperand split_operand(Arena *arena, const char *operand) {
  for (const char *end = operand + strlen(operand); end;
       end = memrchr(operand, '#', (size_t)(end - operand))) {
    const char *path = arena_strndup(arena, operand, (size_t)(end - operand));
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR))
      return (SpecOperand){path, *end ? end + 1 : NULL};
  }
  return (SpecOperand){operand, NULL};
}

static const char *names_of(Arena *arena, SpecList specs) {
  NameList names = {0};
  FOR_EACH (spec, specs)
    if (name_of(*spec))
      LIST_PUSH(arena, names, name_of(*spec));
  return joined(arena, names, ", ");
}

// If none has the name, the first stands in, with an error.
static SpecList spec_named(Arena *arena, SpecList specs, SpecOperand wanted) {
  FOR_EACH (spec, specs)
    if (g_strcmp0(name_of(*spec), wanted.name) == 0)
      return (SpecList){spec, 1, 1};
  const char *names = names_of(arena, specs);
  diagnose_error(&specs.items[0]->diagnostics, "unknown-table", (Place){0},
                 "`%s` has no specification named `%s`%s%s", wanted.path, wanted.name,
                 *names ? "; it has " : "", names);
  return (SpecList){specs.items, 1, 1};
}

SpecList load_specs(Arena *arena, const char *operand, const Arguments *arguments) {
  SpecOperand wanted = split_operand(arena, operand);
  SpecList specs = spec_load(arena, wanted.path, &(SpecOptions){.settings = arguments->settings});
  const char *output = arguments->output;
  FOR_EACH (spec, specs)
    if (output && (file_same(wanted.path, output) || spec_reads_file(*spec, output))) {
      refuse("the output would overwrite the input `%s`", output);
      return (SpecList){0};
    }
  return wanted.name ? spec_named(arena, specs, wanted) : specs;
}

Spec *load_one_spec(Arena *arena, const char *operand, const Arguments *arguments) {
  SpecList specs = load_specs(arena, operand, arguments);
  if (specs.count > 1)
    refuse("`%s` holds several specifications (%s); name one, as in `%s`", operand,
           names_of(arena, specs), spec_title(arena, operand, specs.items[0]));
  return specs.count == 1 ? specs.items[0] : NULL;
}

void print_spec_diagnostics(Arena *arena, const Spec *spec) {
  // Unused names change nothing that another command does, so they are left to `check`.
  Diagnostics shown = {.arena = arena};
  FOR_EACH (diagnostic, spec->diagnostics.list)
    if (!g_str_equal(diagnostic->code, "unused-name"))
      LIST_PUSH(arena, shown.list, *diagnostic);
  print_diagnostics(&shown);
}

Spec *load_spec(Arena *arena, const char *operand, const Arguments *arguments) {
  Spec *spec = load_one_spec(arena, operand, arguments);
  if (spec)
    print_spec_diagnostics(arena, spec);
  return spec && !spec_has_errors(spec) ? spec : NULL;
}

System *load_system(Arena *arena, const char *operand, const Arguments *arguments) {
  const Spec *spec = load_spec(arena, operand, arguments);
  return spec ? system_build(arena, spec) : NULL;
}

const char *spec_title(Arena *arena, const char *operand, const Spec *spec) {
  bool lacks_name = name_of(spec) && !split_operand(arena, operand).name;
  return lacks_name ? arena_printf(arena, "%s#%s", operand, name_of(spec)) : operand;
}

bool spec_reads_file(const Spec *spec, const char *path) {
  FOR_EACH (document, spec->included)
    if (file_same((*document)->source->path, path))
      return true;
  return spec->document && file_same(spec->document->source->path, path);
}
