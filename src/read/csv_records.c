#include "read/csv_records.h"

#include <csv.h>
#include <errno.h>

#include "read/limits.h"
#include "read/reader.h"

enum { BLOCK = 64 << 10 };

struct CsvRecords {
  FILE *file;
  const Source *source;
  Diagnostics *diagnostics;
  struct csv_parser parser;
  char separator;
  GString *input;                // what has been read, of which `parsed` bytes are done with
  size_t parsed;                 // always the start of a field or of a line inside one
  size_t dropped;                // the bytes of the file that came before `input`
  size_t field_start, field_end; // in the file
  GString *texts;                // those of the record's fields, each with its NUL
  Arena *arena;
  LIST(CsvField) fields;
  uint32_t line;
  bool has_record, has_stopped;
};

static void release(void *data) {
  CsvRecords *records = data;
  csv_free(&records->parser);
  g_string_free(records->input, TRUE);
  g_string_free(records->texts, TRUE);
}

static void stop(CsvRecords *records, const char *code, uint32_t line, const char *message) {
  Place place = {.source = records->source, .line = line, .column = 1};
  diagnose_error(records->diagnostics, code, place, "%s", message);
  records->has_stopped = true;
}

static bool read_block(CsvRecords *records) {
  GString *input = records->input;
  g_string_erase(input, 0, (gssize)records->parsed);
  records->dropped += records->parsed;
  records->parsed = 0;
  size_t size = input->len, wanted = MAX(BLOCK, size);
  g_string_set_size(input, size + wanted);
  g_string_truncate(input, size + fread(input->str + size, 1, wanted, records->file));
  if (ferror(records->file))
    stop(records, "unreadable", 0, g_strerror(errno));
  return input->len > size && !records->has_stopped;
}

// Commas are common inside the cells of any file, so a rarer mark wins if it is on nearly as many
// lines.
static char find_separator(const char *text) {
  static const char candidates[] = "\t;,|";
  size_t lines_with[sizeof candidates] = {0}, most = 0;
  unsigned seen = 0;
  bool in_quotes = false, may_open = true;
  for (const char *at = text; *at; at++) {
    const char *candidate = in_quotes ? NULL : strchr(candidates, *at);
    bool ends_line = !in_quotes && (*at == '\n' || *at == '\r');
    if (candidate && !(seen & 1U << (candidate - candidates))) {
      seen |= 1U << (candidate - candidates);
      lines_with[candidate - candidates]++;
      most = MAX(most, lines_with[candidate - candidates]);
    }
    seen = ends_line ? 0 : seen;
    bool toggles = *at == '"' && (in_quotes || may_open);
    in_quotes ^= toggles;
    may_open = candidate || ends_line || toggles || (may_open && *at == ' ');
  }
  for (size_t i = 0; most && candidates[i]; i++)
    if (4 * lines_with[i] >= 3 * most)
      return candidates[i];
  return ',';
}

CsvRecords *csv_records_open(Arena *arena, FILE *file, const Source *source,
                             Diagnostics *diagnostics) {
  CsvRecords *records = ARENA_NEW(arena, CsvRecords);
  *records = (CsvRecords){file,
                          source,
                          diagnostics,
                          .input = g_string_new(NULL),
                          .texts = g_string_new(NULL),
                          .arena = arena,
                          .line = 1};
  csv_init(&records->parser, CSV_REPALL_NL);
  arena_own(arena, records, release);

  read_block(records);
  const char *text = skip_byte_order_mark(records->input->str);
  // Excel's own way to name the separator. Its line is no row.
  if (g_ascii_strncasecmp(text, "sep=", 4) == 0 && text[4] && text[5] && strchr("\r\n", text[5])) {
    records->separator = text[4];
    text += g_str_has_prefix(text + 5, "\r\n") ? 7 : 6;
    records->line++;
  } else {
    records->separator = find_separator(text);
  }
  records->parsed = (size_t)(text - records->input->str);
  csv_set_delim(&records->parser, (unsigned char)records->separator);
  return records;
}

// With a NUL after it. A log has millions of fields, for which GString's own appending is slow.
static void append_text(GString *texts, const char *text, size_t size) {
  size_t start = texts->len;
  if (start + size + 1 >= texts->allocated_len)
    g_string_set_size(texts, start + size + 1);
  memcpy(texts->str + start, size ? text : "", size);
  texts->str[start + size] = '\0';
  texts->len = start + size + 1;
}

static void take_field(void *bytes, size_t size, void *data) {
  CsvRecords *records = data;
  const char *text = bytes;
  while (size && g_ascii_isspace(text[size - 1]))
    size--;
  for (; size && g_ascii_isspace(*text); size--)
    text++;
  append_text(records->texts, text, size);
  LIST_PUSH(records->arena, records->fields,
            {NULL, size, records->field_start, records->field_end});
  records->field_start = records->field_end + 1;
}

static void take_record(int ending, void *data) {
  (void)ending;
  ((CsvRecords *)data)->has_record = true;
}

// The length of the next line without its ending, once that and the byte after it have been read.
static size_t buffer_line(CsvRecords *records) {
  for (;;) {
    size_t left = records->input->len - records->parsed;
    const char *start = records->input->str + records->parsed;
    size_t size = strcspn(start, "\r\n");
    if (size + 1 < left || size > LIMIT_RECORD_BYTES || !read_block(records))
      return size;
  }
}

// libcsv does not say where a field was, so it is given the line up to one separator at a time.
static void parse_line(CsvRecords *records, const char *start, size_t size) {
  size_t base = records->dropped + records->parsed;
  for (size_t done = 0; done < size;) {
    const char *mark = memchr(start + done, records->separator, size - done);
    size_t next = mark ? (size_t)(mark - start) + 1 : size;
    records->field_end = base + next - 1;
    csv_parse(&records->parser, start + done, next - done, take_field, take_record, records);
    done = next;
  }
  records->field_end = base + size;
  csv_parse(&records->parser, "\n", 1, take_field, take_record, records);
}

// Most lines have no quotation mark, and need no parser.
static void split_line(CsvRecords *records, const char *start, size_t size) {
  size_t base = records->field_start;
  for (size_t from = 0, to = 0; to <= size; from = ++to) {
    while (to < size && start[to] != records->separator)
      to++;
    records->field_end = base + to;
    take_field((void *)(start + from), to - from, records);
  }
  records->has_record = true;
}

static bool read_line(CsvRecords *records, bool opens_record) {
  size_t size = buffer_line(records);
  size_t left = records->input->len - records->parsed;
  const char *start = records->input->str + records->parsed;
  if (!left || records->has_stopped)
    return false;
  if (records->dropped + records->parsed + size - records->field_start + records->texts->len >
      LIMIT_RECORD_BYTES) {
    stop(records, "limit", records->line, "this record is longer than 16 MiB, which is the limit");
    return false;
  }
  size_t taken = MIN(left, size + 1 + (start[size] == '\r' && start[size + 1] == '\n'));
  if (!require_utf8(records->source, records->line, start, taken, records->diagnostics)) {
    records->has_stopped = true;
    return false;
  }
  if (opens_record && !memchr(start, '"', size))
    split_line(records, start, size);
  else
    parse_line(records, start, size);
  records->parsed += taken;
  records->line++;
  return true;
}

bool csv_records_next(CsvRecords *records, CsvRecord *record) {
  uint32_t line = records->line;
  g_string_truncate(records->texts, 0);
  records->fields.count = 0;
  records->field_start = records->dropped + records->parsed;
  records->has_record = false;
  while (!records->has_record)
    if (records->has_stopped || !read_line(records, records->line == line)) {
      if (!records->has_stopped && records->line > line)
        stop(records, "open-quote", line, "a quotation mark in this record is never closed");
      return false;
    }

  CsvField *fields = records->fields.items;
  *record = (CsvRecord){fields, records->fields.count, .line = line};
  record->is_blank = records->texts->len == record->count;
  const char *text = records->texts->str;
  for (size_t i = 0; i < record->count; text += fields[i++].size + 1)
    fields[i].text = text;
  return true;
}

bool csv_records_decimal_comma(const CsvRecords *records) {
  return records->separator == ';';
}
