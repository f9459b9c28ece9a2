// Temporal formulas in our syntax and in other tools'.
#include "spec/logic/temporal.h"

enum { OP_COUNT = TEMPORAL_SOME_PATH + 1 };

// In the order of TemporalOp. NULL for an operator that the syntax lacks.
static const char *const spellings[][OP_COUNT] = {
    [SYNTAX_SCRUPLE] = {"false", "true", "", "not ", "and", "or", "=>", "<=>", "X ", "F ", "G ",
                        "U", "W", "R", "A", "E"},
    [SYNTAX_SPOT] = {"0", "1", "", "!", "&", "|", "->", "<->", "X ", "F ", "G ", "U", "W", "R", "A",
                     "E"},
    [SYNTAX_SPIN] = {"false", "true", "", "! ", "&&", "||", "->", "<->", "X ", "<> ", "[] ", "U",
                     NULL, "V", "A", "E"},
    [SYNTAX_NUSMV] = {"FALSE", "TRUE", "", "!", "&", "|", "->", "<->", "X ", "F ", "G ", "U", NULL,
                      "V", "A", "E"},
};

typedef struct {
  GString *out;
  const char *const *spelling;
  const char *const *atoms;
} Printer;

static void print(Printer *printer, const Temporal *formula);

// Tools disagree on precedence, so only a prefix operator's reach is left to it.
static void print_operand(Printer *printer, const Temporal *operand, TemporalOp parent) {
  bool chained = operand->op == parent && (parent == TEMPORAL_AND || parent == TEMPORAL_OR);
  const Temporal *inner = operand;
  while (inner->op == TEMPORAL_NOT)
    inner = inner->left;
  bool beside_until = parent >= TEMPORAL_UNTIL && inner->left && !inner->right;
  bool bare = chained || (!operand->right && !beside_until);
  g_string_append(printer->out, bare ? "" : "(");
  print(printer, operand);
  g_string_append(printer->out, bare ? "" : ")");
}

static void print_infix(Printer *printer, const Temporal *formula) {
  print_operand(printer, formula->left, formula->op);
  g_string_append_printf(printer->out, " %s ", printer->spelling[formula->op]);
  print_operand(printer, formula->right, formula->op);
}

// `a W b` is `(a U b) or G a`. That does not distribute over A, so `A[a W b]` is
// `not E[not b U (not a and not b)]`.
static void print_without_weak_until(Printer *printer, const Temporal *weak,
                                     TemporalOp quantifier) {
  Temporal until = {.op = TEMPORAL_UNTIL, .left = weak->left, .right = weak->right};
  Temporal always = {.op = TEMPORAL_ALWAYS, .left = weak->left};
  if (quantifier == TEMPORAL_ALL_PATHS) {
    Temporal not_a = {.op = TEMPORAL_NOT, .left = weak->left};
    Temporal not_b = {.op = TEMPORAL_NOT, .left = weak->right};
    Temporal neither = {.op = TEMPORAL_AND, .left = &not_a, .right = &not_b};
    Temporal escape = {.op = TEMPORAL_UNTIL, .left = &not_b, .right = &neither};
    Temporal some = {.op = TEMPORAL_SOME_PATH, .left = &escape};
    print(printer, &(Temporal){.op = TEMPORAL_NOT, .left = &some});
  } else if (quantifier == TEMPORAL_SOME_PATH) {
    Temporal some_until = {.op = quantifier, .left = &until};
    Temporal some_always = {.op = quantifier, .left = &always};
    Temporal either = {.op = TEMPORAL_OR, .left = &some_until, .right = &some_always};
    print_operand(printer, &either, TEMPORAL_NOT);
  } else {
    print(printer, &(Temporal){.op = TEMPORAL_OR, .left = &until, .right = &always});
  }
}

static void print_quantified(Printer *printer, const Temporal *formula) {
  const Temporal *path = formula->left;
  g_assert(path);
  if (!printer->spelling[path->op]) {
    print_without_weak_until(printer, path, formula->op);
    return;
  }
  g_string_append(printer->out, printer->spelling[formula->op]);
  g_string_append(printer->out, path->right ? "[" : "");
  print(printer, path);
  g_string_append(printer->out, path->right ? "]" : "");
}

static void print(Printer *printer, const Temporal *formula) {
  if (printer->out->len > TEMPORAL_LONGEST_TEXT)
    return;
  if (formula->op == TEMPORAL_ATOM) {
    g_string_append(printer->out, printer->atoms[formula->atom]);
  } else if (formula->op >= TEMPORAL_ALL_PATHS) {
    print_quantified(printer, formula);
  } else if (!printer->spelling[formula->op]) {
    print_without_weak_until(printer, formula, formula->op);
  } else if (formula->right) {
    print_infix(printer, formula);
  } else {
    g_string_append(printer->out, printer->spelling[formula->op]);
    if (formula->left)
      print_operand(printer, formula->left, TEMPORAL_NOT);
  }
}

const char *temporal_text(Arena *arena, const Temporal *formula, TemporalSyntax syntax,
                          const char *const *atoms) {
  g_autoptr(GString) out = g_string_new(NULL);
  print(&(Printer){out, spellings[syntax], atoms}, formula);
  return out->len > TEMPORAL_LONGEST_TEXT ? NULL : arena_strdup(arena, out->str);
}
