// Chooses the subcommand.
#include <glib.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/last_words.h"

static const struct {
  const char *name;
  CommandFunction *run;
  const char *summary;
} commands[] = {
    {"check", command_check, "prove the tables complete and consistent, and the properties true"},
    {"init", command_init, "write a starter specification, or the dictionaries for a lone table"},
    {"edit", command_edit, "open the workbench in a browser"},
    {"sim", command_sim, "run a scenario, check a recorded log, or run interactively"},
    {"tests", command_tests, "generate a test suite that covers the tables"},
    {"code", command_code, "generate C source"},
    {"diff", command_diff, "show how behaviour changed between two revisions"},
    {"graph", command_graph, "draw the dependency graph or a mode class"},
    {"pattern", command_pattern, "explain a specification pattern or an LTL formula"},
    {"invariants", command_invariants, "generate invariants, as a Property table"},
    {"prove", command_prove, "try one-step induction, and show the steps that break it"},
    {"export", command_export, "write the specification in another format or tool's language"},
    {"theano", command_theano, "stand in for THEANO, with its flags"},
    {"help", command_help, "explain a check or a warning"},
};

static void print_usage(FILE *out) {
  fputs("Usage: scruple COMMAND [OPTION...] [FILE...]\n\n", out);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    fprintf(out, "  %-11s %s\n", commands[i].name, commands[i].summary);
  fputs("\n`scruple COMMAND --help` lists a command's options.\n", out);
}

static CommandFunction *command_named(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(name, commands[i].name))
      return commands[i].run;
  return NULL;
}

static ExitStatus run(int argc, char **argv) {
  if (argc < 2) {
    print_usage(stderr);
    return EXIT_REFUSED;
  }
  if (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h")) {
    print_usage(stdout);
    return EXIT_PROVED;
  }
  if (g_str_equal(argv[1], "--version")) {
    puts("scruple " SCRUPLE_VERSION);
    return EXIT_PROVED;
  }
  if (argc == 3 && g_str_equal(argv[1], "help") && command_named(argv[2]))
    return command_named(argv[2])(2, (char *[]){argv[2], "--help", NULL});
  if (command_named(argv[1]))
    return command_named(argv[1])(argc - 1, argv + 1);
  refuse("there is no command `%s`", argv[1]);
  print_usage(stderr);
  return EXIT_REFUSED;
}

int main(int argc, char **argv) {
  // Only the character set follows the user's locale: numbers are written one way everywhere.
  setlocale(LC_CTYPE, "");
  // A closed pipe or a file past the size limit is then a failed write, which is reported.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  prepare_last_words();
  return (int)end_output(run(argc, argv));
}
