// Where a subcommand's words and files go.
#pragma once

#include <stdio.h>

#include "base/diagnostic.h"
#include "cli/command.h"
#include "emit/text/page.h"

// Prints "scruple: error: ..." and returns EXIT_REFUSED.
ExitStatus refuse(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Prints "scruple: note: ...".
void note(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Whether `failure` is NULL. If not, it is printed as an error.
static inline bool succeeded(const char *failure) {
  if (failure)
    refuse("%s", failure);
  return !failure;
}

// An empty page that suits the stream: coloured only on a terminal, and not under NO_COLOR.
Page console_page(Arena *arena, FILE *stream);
// The same for the file at `path`, or for standard output if that is NULL.
Page output_page(Arena *arena, const char *path);
// Prints the page and empties it.
void console_print(Page *page, FILE *stream);
// To standard error, in the manner of a compiler.
void print_diagnostics(const Diagnostics *diagnostics);

// And flushes it. False, with errno set, if it cannot.
bool write_stream(FILE *stream, const char *bytes, size_t size);
// `status`, or EXIT_REFUSED after printing why standard output could not be written.
ExitStatus end_output(ExitStatus status);

// To `path`, atomically, or to standard output if it is NULL. False after printing the error.
bool write_output(const char *path, const GString *text);
// With its parents, unless it exists. False after printing the error.
bool make_folder(const char *path);
