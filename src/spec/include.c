// Collects the grids of a document and of all that it includes.
#include <stdlib.h>

#include "base/file.h"
#include "read/read.h"
#include "spec/builder.h"
#include "spec/headers/lone_header.h"
#include "spec/report.h"

typedef struct Inclusion Inclusion;
struct Inclusion {
  const char *identity;
  const Inclusion *includer;
  unsigned depth;
};

typedef struct {
  Builder *builder;
  LIST(Heading *) headings;
  GHashTable *files; // the identities of those that have been read
} Gathering;

static void gather(Gathering *gathering, const Document *document, const Inclusion *inclusion);

// One name for a file, whichever way leads to it.
static const char *identity_of(Arena *arena, const char *path) {
  char *real = realpath(path, NULL);
  return real ? arena_own(arena, real, free)
              : arena_own(arena, g_canonicalize_filename(path, NULL), g_free);
}

static const char *path_beside(Arena *arena, const Source *source, const char *name) {
  g_autofree char *folder = g_path_get_dirname(source ? source->path : "");
  if (g_path_is_absolute(name) || !strcmp(folder, "."))
    return name;
  return path_join(arena, folder, name);
}

// A cell may be a Markdown link, so that readers of the document can follow it.
static const char *file_name(Arena *arena, const Cell *cell) {
  const char *target = strstr(cell->text, "](");
  if (*cell->text != '[' || !target || !g_str_has_suffix(target, ")"))
    return cell->text;
  return arena_strndup(arena, target + 2, strlen(target) - 3);
}

static const Document *read_included(Builder *builder, const char *path, const Cell *cell) {
  const SpecOptions *options = builder->options;
  Diagnostics *diagnostics = builder->diagnostics;
  size_t errors = diagnostics->error_count;
  const Source *source =
      options->read
          ? options->read(options->context, builder->arena, path, cell->place, diagnostics)
          : read_source(builder->arena, path, cell->place, diagnostics);
  DocumentList documents = {0};
  if (source)
    documents = read_documents(builder->arena, source, spec_test_header, diagnostics);
  if (documents.count > 1)
    diagnose_error(diagnostics, "include", cell->place,
                   "'%s' holds %zu separate specifications, and only a file with one can be "
                   "included",
                   path, documents.count);
  else if (errors == diagnostics->error_count &&
           (!documents.count || !documents.items->grids.count))
    diagnose_error(diagnostics, "no-table", cell->place, "'%s' holds no table", path);
  builder->has_broken_table |= errors < diagnostics->error_count;
  return documents.count == 1 ? documents.items : NULL;
}

static void include(Gathering *gathering, const Document *includer, const Cell *cell,
                    const Inclusion *outer) {
  Builder *builder = gathering->builder;
  const char *path = path_beside(builder->arena, includer->source, file_name(builder->arena, cell));
  Inclusion inclusion = {identity_of(builder->arena, path), outer, outer->depth + 1};
  for (const Inclusion *open = outer; open; open = open->includer)
    if (!strcmp(open->identity, inclusion.identity)) {
      diagnose_error(builder->diagnostics, "circle", cell->place, "'%s' ends up including itself",
                     path);
      return;
    }
  if (inclusion.depth > SPEC_DEEPEST_INCLUDE) {
    diagnose_error(builder->diagnostics, "too-deep", cell->place,
                   "files include each other more than %d deep", SPEC_DEEPEST_INCLUDE);
    return;
  }
  if (!g_hash_table_add(gathering->files, (gpointer)inclusion.identity))
    return;
  const Document *document = read_included(builder, path, cell);
  if (document) {
    LIST_PUSH(builder->arena, builder->spec->included, document);
    gather(gathering, document, &inclusion);
  }
}

static void gather(Gathering *gathering, const Document *document, const Inclusion *inclusion) {
  Builder *builder = gathering->builder;
  Spec *spec = builder->spec;
  size_t first = spec->grids.count;
  FOR_EACH (grid, document->grids) {
    if (!grid->row_count || !grid->column_count)
      continue;
    Layout layout = {.grid = grid,
                     .document = document,
                     .columns = ARENA_ARRAY(builder->arena, Column, grid->column_count)};
    LIST_PUSH(builder->arena, gathering->headings, headings_of_grid(builder->arena, grid));
    layout_dictionary(&layout, LIST_LAST(gathering->headings), builder->diagnostics);
    LIST_PUSH(builder->arena, spec->grids, layout);
  }
  for (size_t i = first, end = spec->grids.count; i < end; i++) {
    Layout layout = spec->grids.items[i];
    for (size_t row = 1; layout.kind == GRID_INCLUDES && row < layout.grid->row_count; row++)
      if (check_named(builder, &layout, row))
        include(gathering, document, grid_cell(layout.grid, row, 0), inclusion);
  }
}

Heading **gather_grids(Builder *builder) {
  const Document *document = builder->spec->document;
  Gathering gathering = {.builder = builder,
                         .files = arena_table(builder->arena, g_str_hash, g_str_equal)};
  const char *identity =
      document->source ? identity_of(builder->arena, document->source->path) : "";
  gather(&gathering, document, &(Inclusion){identity, NULL, 0});
  return gathering.headings.items;
}
