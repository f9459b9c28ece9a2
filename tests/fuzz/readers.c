// Files and cells, from bytes to a transition system.
#include <zip.h>

#include "emit/pattern/meaning.h"
#include "emit/tables/tables.h"
#include "emit/text/diagnostics.h"
#include "fuzz/targets.h"
#include "read/read.h"
#include "spec/headers/lone_header.h"

const Source *include_itself(void *context, Arena *arena, const char *path,
                             G_GNUC_UNUSED Place asked_at, G_GNUC_UNUSED Diagnostics *diagnostics) {
  Source *source = arena_copy(arena, context, sizeof(Source));
  source->path = arena_strdup(arena, path);
  return source;
}

const Source *named_example(Arena *arena, const char *input, const char **rest) {
  *rest = strchr(input, '\n');
  if (!*rest)
    return NULL;
  ++*rest;
  const char *path = arena_printf(arena, EXAMPLES "/%.*s.md", (int)strcspn(input, " \n/"), input);
  return read_source(arena, path, (Place){0}, &(Diagnostics){.arena = arena});
}

void show_diagnostics(Arena *arena, const Diagnostics *diagnostics) {
  Page page = page_new(arena);
  FOR_EACH (diagnostic, diagnostics->list)
    page_diagnostic(&page, diagnostic);
}

// Whether it has a meaning.
static bool lower(Arena *arena, const Spec *spec) {
  show_diagnostics(arena, &spec->diagnostics);
  return !spec_has_errors(spec) && system_build(arena, spec);
}

static void load(Arena *arena, const char *path, const char *bytes, size_t size) {
  Source source = {path, bytes, size};
  SpecOptions options = {.read = include_itself, .context = &source};
  SpecList specs = spec_load_source(arena, &source, &options);
  FOR_EACH (spec, specs) {
    if (!lower(arena, *spec))
      continue;
    Diagnostics diagnostics = {.arena = arena};
    export_markdown(arena, *spec, page_new(arena).text, &diagnostics);
    export_rt(arena, *spec, page_new(arena).text, &diagnostics);
    show_diagnostics(arena, &diagnostics);
  }
}

void fuzz_markdown(Arena *arena, const char *input, size_t size) {
  load(arena, "input.md", input, size);
}

void fuzz_rt(Arena *arena, const char *input, size_t size) {
  load(arena, "input.rt", input, size);
}

void fuzz_csv(Arena *arena, const char *input, size_t size) {
  load(arena, "input.csv", input, size);
}

static void add_part(Arena *arena, zip_t *archive, const char *part) {
  size_t name_size = strcspn(part, "\n");
  const char *xml = part + name_size + (part[name_size] != '\0');
  zip_source_t *content = zip_source_buffer(archive, xml, strlen(xml), 0);
  zip_int64_t index = zip_file_add(archive, arena_strndup(arena, part, name_size), content, 0);
  if (index < 0)
    zip_source_free(content);
  else
    zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0);
}

// Changes to a zip archive itself hardly ever get past its checksums.
static void load_package(Arena *arena, const char *path, const char *input, size_t size) {
  if (*input != '\f') {
    load(arena, path, input, size);
    return;
  }
  zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
  zip_t *archive = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
  zip_source_keep(memory);
  g_auto(GStrv) parts = g_strsplit(input + 1, "\f", -1);
  for (char **part = parts; *part; part++)
    add_part(arena, archive, *part);
  zip_stat_t packed;
  if (zip_close(archive) != 0) {
    zip_discard(archive);
  } else if (zip_source_stat(memory, &packed) == 0 && zip_source_open(memory) == 0) {
    char *bytes = arena_alloc(arena, packed.size + 1);
    zip_source_read(memory, bytes, packed.size);
    load(arena, path, bytes, packed.size);
  }
  zip_source_free(memory);
}

void fuzz_xlsx(Arena *arena, const char *input, size_t size) {
  load_package(arena, "input.xlsx", input, size);
}

void fuzz_slx(Arena *arena, const char *input, size_t size) {
  load_package(arena, "input.slx", input, size);
}

static Cell lone_cell(Arena *arena, const char *written) {
  const char *text = cell_text(arena, written, strlen(written));
  return (Cell){text, {.excerpt = text, .line = 1, .column = 1, .length = (uint32_t)strlen(text)}};
}

void fuzz_formula(Arena *arena, const char *input, G_GNUC_UNUSED size_t size) {
  const char *text;
  const Source *example = named_example(arena, input, &text);
  if (!example || !g_utf8_validate(text, -1, NULL))
    return;
  Document *document =
      read_documents(arena, example, spec_test_header, &(Diagnostics){.arena = arena}).items;
  size_t position = strtoul(input + strcspn(input, " \n"), NULL, 10);
  FOR_EACH (grid, document->grids) {
    size_t count = grid->row_count * grid->column_count;
    if (position < count) {
      grid->cells[position] = lone_cell(arena, text);
      grid->cells[position].place.source = example;
      SpecOptions options = {.read = include_itself, .context = (void *)example};
      lower(arena, spec_build(arena, document, &options));
      return;
    }
    position -= count;
  }
}

void fuzz_pattern(Arena *arena, const char *input, size_t size) {
  if (!g_utf8_validate_len(input, size, NULL))
    return;
  Cell cell = lone_cell(arena, input);
  Diagnostics diagnostics = {.arena = arena};
  const Claim *claim = claim_parse(arena, &cell, &diagnostics);
  show_diagnostics(arena, &diagnostics);
  if (!claim || (claim->kind != CLAIM_PATTERN && claim->kind != CLAIM_LTL))
    return;
  Meaning meaning = claim_meaning(arena, claim);
  Page page = page_new(arena);
  page_meaning(&page, claim, &meaning);
  json_decref(meaning_json(arena, claim, &meaning));
}
