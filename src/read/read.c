#include "read/read.h"

#include <errno.h>
#include <stdio.h>

#include "base/file.h"
#include "base/words.h"
#include "read/limits.h"
#include "read/reader.h"

// Reads one block past the limit at most, since a pipe or a device has no size to ask for.
static int read_stream(FILE *file, GString *bytes) {
  enum { BLOCK = 64 << 10 };
  while (bytes->len <= LIMIT_FILE_BYTES && !feof(file)) {
    size_t size = bytes->len;
    g_string_set_size(bytes, size + BLOCK);
    g_string_truncate(bytes, size + fread(bytes->str + size, 1, BLOCK, file));
    if (ferror(file))
      return errno;
  }
  return 0;
}

const Source *read_source(Arena *arena, const char *path, Place asked_at,
                          Diagnostics *diagnostics) {
  Source *source = ARENA_NEW(arena, Source);
  *source = (Source){.path = arena_strdup(arena, path), .bytes = ""};
  Place place = asked_at.source ? asked_at : (Place){.source = source};

  g_autoptr(GString) bytes = g_string_new(NULL);
  FILE *file = fopen(path, "rb");
  int failure = file ? read_stream(file, bytes) : errno;
  if (file)
    fclose(file);
  if (failure) {
    diagnose_error(diagnostics, "unreadable", place, "cannot read `%s`: %s", path,
                   g_strerror(failure));
    return NULL;
  }
  if (bytes->len > LIMIT_FILE_BYTES) {
    diagnose_error(diagnostics, "limit", place, "`%s` is larger than %d MiB, which is the limit",
                   path, LIMIT_FILE_BYTES / MEBIBYTE);
    return NULL;
  }
  source->size = bytes->len;
  source->bytes = arena_own(arena, g_string_free(g_steal_pointer(&bytes), FALSE), g_free);
  return source;
}

Format format_of_path(const char *path) {
  static const struct {
    const char *ending;
    Format format;
  } endings[] = {{".rt", FORMAT_RT},     {".csv", FORMAT_CSV},   {".tsv", FORMAT_CSV},
                 {".xlsx", FORMAT_XLSX}, {".xlsm", FORMAT_XLSX}, {".slx", FORMAT_SLX}};
  for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
    if (same_word(path_ending(path), endings[i].ending))
      return endings[i].format;
  return FORMAT_MARKDOWN;
}

// Binary files that people try, which would otherwise be refused as bad text or a bad zip.
static const char *why_wrong_kind(const Source *source, bool wants_zip) {
  if (g_str_has_prefix(source->bytes, "\xD0\xCF\x11\xE0"))
    return "this is an Office file of the old kind, or one with a password; save it as .xlsx, with "
           "no password";
  if (!wants_zip && g_str_has_prefix(source->bytes, "PK\3\4"))
    return "this is a zip archive, such as a workbook or a Word document; of those, only files "
           "named .xlsx and .slx are read";
  if (g_str_has_prefix(source->bytes, "%PDF-"))
    return "this is a PDF file; copy its tables into a workbook or a Markdown file";
  return NULL;
}

DocumentList read_documents(Arena *arena, const Source *source, HeaderTest *test_header,
                            Diagnostics *diagnostics) {
  static void (*const readers[])(Reader *) = {[FORMAT_MARKDOWN] = read_markdown,
                                              [FORMAT_RT] = read_rt,
                                              [FORMAT_CSV] = read_csv,
                                              [FORMAT_XLSX] = read_xlsx,
                                              [FORMAT_SLX] = read_slx};
  Reader reader = {arena, source, test_header, .diagnostics = diagnostics};
  Format format = format_of_path(source->path);
  bool is_zip = format == FORMAT_XLSX || format == FORMAT_SLX;
  const char *wrong_kind = why_wrong_kind(source, is_zip);
  if (wrong_kind)
    diagnose_error(diagnostics, "wrong-format", (Place){.source = source}, "%s", wrong_kind);
  else if (is_zip || require_utf8(source, 1, source->bytes, source->size, diagnostics))
    readers[format](&reader);
  return reader.documents;
}
