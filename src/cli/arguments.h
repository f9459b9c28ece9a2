// Command lines, read the same way by every subcommand.
#pragma once

#include "base/arena.h"
#include "base/deadline.h"
#include "cli/command.h"

// One of a subcommand's options. It has one of the six places for its value, which stays as it is
// unless the option is given.
typedef struct {
  const char *name;       // without its dashes
  const char *value_name; // in the help; NULL for a flag
  const char *help;
  char letter; // of its short form, or 0

  bool *flag;
  const char **text;
  NameList *texts; // one for each time that it is given
  int64_t *number; // from `least` to `most`
  int *choice;     // a position among `names`
  unsigned *bits;  // one for each of `names` that is given, with commas or by repeating the option

  int64_t least, most;
  const char *const *names; // ends with NULL
} Option;

// The options that several subcommands take.
enum {
  OPTION_SET = 1 << 0,
  OPTION_TIMEOUT = 1 << 1,
  OPTION_JOBS = 1 << 2,
  OPTION_OUTPUT = 1 << 3,
  OPTIONS_ALL = (1 << 4) - 1,
};

typedef struct {
  const char *operands; // "SPEC [TRACE.csv]"
  const char *summary;
  size_t least, most;    // how many operands; `most` may be SIZE_MAX
  unsigned shared;       // OPTION_ flags
  const Option *options; // its own, which end with one that has no name; or NULL
} Usage;

typedef struct {
  NameList operands;
  NameList settings;  // each "NAME=VALUE"
  double timeout;     // seconds
  unsigned jobs;      // 0 for all cores
  const char *output; // NULL for standard output; never one of the operands
} Arguments;

// False after printing what is wrong. `--help` prints the usage and exits.
bool parse_arguments(Arena *arena, const Usage *usage, int argc, char **argv, Arguments *arguments);

// `--timeout` from now. From this call on, Ctrl-C makes deadlines pass, and a second one kills.
Deadline arguments_deadline(const Arguments *arguments);

// For a report's `--format`.
enum { REPORT_TEXT, REPORT_JSON };
Option text_or_json_option(int *format);
