#include "cli/console.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "emit/text/diagnostics.h"

static void G_GNUC_PRINTF(2, 0) say(const char *severity, const char *format, va_list arguments) {
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  fprintf(stderr, "scruple: %s: %s\n", severity, message);
}

ExitStatus refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say("error", format, arguments);
  va_end(arguments);
  return EXIT_REFUSED;
}

void note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say("note", format, arguments);
  va_end(arguments);
}

Page console_page(Arena *arena, FILE *stream) {
  Page page = page_new(arena);
  if (!isatty(fileno(stream)))
    return page;
  const char *no_colour = g_getenv("NO_COLOR");
  page.colour = !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  struct winsize size = {0};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col)
    page.width = size.ws_col;
  return page;
}

Page output_page(Arena *arena, const char *path) {
  return path ? page_new(arena) : console_page(arena, stdout);
}

// Why standard output first failed. By the end of the command, errno tells of something else.
static int output_failure;

bool write_stream(FILE *stream, const char *bytes, size_t size) {
  bool written = fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0;
  if (!written && stream == stdout && !output_failure)
    output_failure = errno;
  return written;
}

ExitStatus end_output(ExitStatus status) {
  if (fflush(stdout) == 0 && !ferror(stdout))
    return status;
  return refuse("cannot write the output: %s", g_strerror(output_failure ? output_failure : errno));
}

void console_print(Page *page, FILE *stream) {
  write_stream(stream, page->text->str, page->text->len);
  g_string_truncate(page->text, 0);
}

void print_diagnostics(const Diagnostics *diagnostics) {
  g_autoptr(Arena) arena = arena_new();
  Page page = console_page(arena, stderr);
  FOR_EACH (diagnostic, diagnostics->list)
    page_diagnostic(&page, diagnostic);
  console_print(&page, stderr);
}

bool write_output(const char *path, const GString *text) {
  // end_output reports a failure to write standard output.
  if (!path)
    return write_stream(stdout, text->str, text->len);
  g_autoptr(Arena) arena = arena_new();
  return succeeded(file_write(arena, path, text->str, text->len));
}

bool make_folder(const char *path) {
  if (g_mkdir_with_parents(path, ACCESSPERMS) == 0)
    return true;
  refuse("cannot make the folder `%s`: %s", path, g_strerror(errno));
  return false;
}
