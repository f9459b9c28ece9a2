// Runs the stages of builder.h on each document of a file.
#include "base/order.h"
#include "read/read.h"
#include "spec/builder.h"
#include "spec/headers/lone_header.h"

Symbol *spec_find(const Spec *spec, const char *name) {
  return g_hash_table_lookup(spec->names, name);
}

const char *symbol_kind_phrase(SymbolKind kind) {
  static const char *const phrases[] = {"a constant",
                                        "a type",
                                        "a value",
                                        "a definition",
                                        "a monitored variable",
                                        "an input",
                                        "a controlled variable",
                                        "a term",
                                        "a mode class"};
  return phrases[kind];
}

const char *symbol_kind_name(SymbolKind kind) {
  return strchr(symbol_kind_phrase(kind), ' ') + 1;
}

static void lay_out_tables(Builder *builder, Heading **headings) {
  Spec *spec = builder->spec;
  for (size_t i = 0; i < spec->grids.count; i++) {
    Layout *layout = &spec->grids.items[i];
    if (!layout_is_dictionary(layout))
      layout_table(layout, headings[i], spec);
    builder->has_broken_table |= layout->kind == GRID_BROKEN;
    builder->lacks_dictionaries |= layout->kind >= GRID_CONDITIONS && !spec->variables.count;
  }
}

static size_t file_rank(const Spec *spec, const Source *source) {
  if (!source || source == spec->document->source)
    return source != NULL;
  size_t rank = 0;
  while (rank < spec->included.count && spec->included.items[rank]->source != source)
    rank++;
  return rank + 2;
}

static gint compare_places(gconstpointer left, gconstpointer right, gpointer spec) {
  Place a = ((const Diagnostic *)left)->place, b = ((const Diagnostic *)right)->place;
  if (a.source != b.source)
    return (int)file_rank(spec, a.source) - (int)file_rank(spec, b.source);
  int sheets = g_strcmp0(a.sheet, b.sheet);
  if (sheets)
    return sheets;
  return a.line != b.line ? ORDER(a.line, b.line) : ORDER(a.column, b.column);
}

// `earlier` holds what was found in reading the file.
static Spec *build(Arena *arena, const Document *document, const SpecOptions *options,
                   const Diagnostics *earlier) {
  Spec *spec = ARENA_NEW(arena, Spec);
  *spec = (Spec){.document = document,
                 .diagnostics = {.arena = arena, .error_count = earlier->error_count},
                 .names = arena_table(arena, g_str_hash, g_str_equal)};
  FOR_EACH (diagnostic, earlier->list)
    LIST_PUSH(arena, spec->diagnostics.list, *diagnostic);
  Builder builder = {.arena = arena,
                     .spec = spec,
                     .diagnostics = &spec->diagnostics,
                     .options = options ? options : &(SpecOptions){.read = NULL},
                     .value_sets = arena_table(arena, g_str_hash, g_str_equal),
                     .mode_classes = arena_table(arena, g_str_hash, g_str_equal),
                     .progress = arena_table(arena, NULL, NULL),
                     .reported = arena_table(arena, NULL, NULL),
                     .reviewed = arena_table(arena, NULL, NULL),
                     .suggestions = arena_table(arena, g_str_hash, g_str_equal),
                     .has_broken_table = earlier->error_count > 0};
  Heading **headings = gather_grids(&builder);
  declare_symbols(&builder);
  lay_out_tables(&builder, headings);
  if (spec->grids.count)
    read_settings(&builder);
  resolve_symbols(&builder);
  build_functions(&builder);
  build_rows(&builder);
  build_statements(&builder);
  find_dependencies(&builder);
  order_functions(&builder);
  review_spec(&builder);
  if (spec->diagnostics.list.count > 1)
    g_qsort_with_data(spec->diagnostics.list.items, (gint)spec->diagnostics.list.count,
                      sizeof(Diagnostic), compare_places, spec);
  return spec;
}

Spec *spec_build(Arena *arena, const Document *document, const SpecOptions *options) {
  return build(arena, document, options, &(Diagnostics){0});
}

static bool is_stray_setting(const Diagnostic *diagnostic) {
  return !diagnostic->place.source && !strcmp(diagnostic->code, "unknown-setting");
}

static bool refuses_setting(const Spec *spec, const char *excerpt) {
  FOR_EACH (diagnostic, spec->diagnostics.list)
    if (is_stray_setting(diagnostic) && !g_strcmp0(diagnostic->place.excerpt, excerpt))
      return true;
  return false;
}

// A name given with --set need be in only one of a file's specifications.
static void forgive_settings(SpecList specs) {
  FOR_EACH (spec, specs) {
    Diagnostics *diagnostics = &(*spec)->diagnostics;
    size_t kept = 0;
    FOR_EACH (diagnostic, diagnostics->list) {
      bool known = false;
      for (size_t i = 0; i < specs.count && is_stray_setting(diagnostic) && !known; i++)
        known =
            specs.items[i] != *spec && !refuses_setting(specs.items[i], diagnostic->place.excerpt);
      diagnostics->error_count -= known;
      if (!known)
        diagnostics->list.items[kept++] = *diagnostic;
    }
    diagnostics->list.count = kept;
  }
}

static SpecList load(Arena *arena, const Source *source, const SpecOptions *options,
                     Diagnostics *diagnostics) {
  DocumentList documents = {0};
  if (!diagnostics->error_count)
    documents = read_documents(arena, source, spec_test_header, diagnostics);
  if (!documents.count)
    LIST_PUSH(arena, documents, {.source = source});
  SpecList specs = {0};
  FOR_EACH (document, documents)
    LIST_PUSH(arena, specs, build(arena, document, options, diagnostics));
  forgive_settings(specs);
  return specs;
}

SpecList spec_load_source(Arena *arena, const Source *source, const SpecOptions *options) {
  return load(arena, source, options, &(Diagnostics){.arena = arena});
}

SpecList spec_load(Arena *arena, const char *path, const SpecOptions *options) {
  Diagnostics diagnostics = {.arena = arena};
  const Source *source = read_source(arena, path, (Place){0}, &diagnostics);
  if (!source)
    source = arena_copy(arena, &(Source){arena_strdup(arena, path), "", 0}, sizeof(Source));
  return load(arena, source, options, &diagnostics);
}
