#include "system/term_text.h"

void value_append(GString *out, const Terms *terms, Sort sort, Num value) {
  if (sort_is_number(sort))
    num_append(out, value);
  else if (sort == SORT_BOOL)
    g_string_append(out, num_is_zero(value) ? "false" : "true");
  else
    g_string_append(out, terms_enumeration(terms, sort)->values.items[value.numerator]);
}

const char *value_text(Arena *arena, const Terms *terms, Sort sort, Num value) {
  g_autoptr(GString) text = g_string_new(NULL);
  value_append(text, terms, sort, value);
  return arena_strdup(arena, text->str);
}

typedef enum {
  LEVEL_IF,
  LEVEL_OR,
  LEVEL_AND,
  LEVEL_NOT,
  LEVEL_COMPARISON,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_ATOM
} Level;

static const struct {
  const char *sign, *mirrored;
  Level level;
} operators[] = {
    [OP_AND] = {" and ", NULL, LEVEL_AND},
    [OP_OR] = {" or ", NULL, LEVEL_OR},
    [OP_EQUAL] = {" = ", NULL, LEVEL_COMPARISON},
    [OP_LESS] = {" < ", " > ", LEVEL_COMPARISON},
    [OP_AT_MOST] = {" <= ", " >= ", LEVEL_COMPARISON},
    [OP_ADD] = {" + ", NULL, LEVEL_SUM},
    [OP_SUBTRACT] = {" - ", NULL, LEVEL_SUM},
    [OP_MULTIPLY] = {" * ", NULL, LEVEL_PRODUCT},
    [OP_DIVIDE] = {" / ", NULL, LEVEL_PRODUCT},
    [OP_DIV] = {" div ", NULL, LEVEL_PRODUCT},
    [OP_MOD] = {" mod ", NULL, LEVEL_PRODUCT},
};

// Nobody reads past this, and shared parts could otherwise make the text exponential.
enum { LONGEST_TEXT = 1 << 16, DEEPEST = 500 };

typedef struct {
  GString *out;
  const Machine *machine;
  TermStyle style;
  unsigned depth;
} Printer;

static void print(Printer *printer, Term term, Level least);

static void print_leaf(Printer *printer, TermNode node) {
  if (node.op == OP_FRESH) {
    g_string_append_printf(printer->out, "?%u", node.index);
    return;
  }
  const char *name = machine_variable(printer->machine, node.index)->name;
  if (printer->style == STYLE_PREV && node.op == OP_OLD)
    g_string_append_printf(printer->out, "prev(%s)", name);
  else
    g_string_append_printf(printer->out, "%s%s", name,
                           printer->style == STYLE_PRIME && node.op == OP_NEW ? "'" : "");
}

static void print_infix(Printer *printer, TermNode node, const char *sign) {
  Level level = operators[node.op].level;
  if (operators[node.op].mirrored &&
      term_op(printer->machine->terms, node.operands[0]) == OP_CONSTANT) {
    print(printer, node.operands[1], level + 1);
    g_string_append(printer->out, operators[node.op].mirrored);
    print(printer, node.operands[0], level + 1);
    return;
  }
  for (uint32_t i = 0; i < node.count; i++) {
    bool groups = level < LEVEL_NOT || (i == 0 && level > LEVEL_COMPARISON);
    g_string_append(printer->out, i ? sign : "");
    print(printer, node.operands[i], groups ? level : level + 1);
  }
}

static bool is_startup(const Printer *printer, Term term) {
  return term == machine_variable(printer->machine, VARIABLE_STARTED)->old;
}

static void print_negation(Printer *printer, Term operand) {
  TermNode node = term_node(printer->machine->terms, operand);
  if (is_startup(printer, operand)) {
    g_string_append(printer->out, "isStartup");
  } else if (node.op == OP_EQUAL) {
    print_infix(printer, node, " != ");
  } else {
    g_string_append(printer->out, "not ");
    print(printer, operand, LEVEL_ATOM);
  }
}

static void print_if(Printer *printer, TermNode node) {
  static const char *const words[] = {"if ", " then ", " else "};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
    g_string_append(printer->out, words[i]);
    print(printer, node.operands[i], i == 2 ? LEVEL_IF : LEVEL_OR);
  }
}

static bool is_number(const Terms *terms, Term term, int64_t value) {
  TermNode node = term_node(terms, term);
  return node.op == OP_CONSTANT && node.sort == SORT_INT && num_equal(*node.value, num_int(value));
}

// `if c then 1 else 0`
static bool counts_one(const Terms *terms, Term term) {
  TermNode node = term_node(terms, term);
  return node.op == OP_IF && is_number(terms, node.operands[1], 1) &&
         is_number(terms, node.operands[2], 0);
}

static bool is_count(const Terms *terms, Term sum) {
  Term first = sum;
  while (term_op(terms, first) == OP_ADD && counts_one(terms, term_operand(terms, first, 1)))
    first = term_operand(terms, first, 0);
  return first != sum && counts_one(terms, first);
}

// The function that a term spells out: "abs", "min", "max" or "count". NULL for any other term.
static const char *function_of(const Terms *terms, Term term) {
  if (is_count(terms, term))
    return "count";
  TermNode node = term_node(terms, term);
  TermNode test = node.op == OP_IF ? term_node(terms, node.operands[0]) : node;
  if (node.op != OP_IF || (test.op != OP_LESS && test.op != OP_AT_MOST))
    return NULL;
  Term less = test.operands[0], more = test.operands[1];
  if (node.operands[1] == less && node.operands[2] == more)
    return "min";
  if (node.operands[1] == more && node.operands[2] == less)
    return "max";
  return term_under_abs(terms, term) ? "abs" : NULL;
}

// `min(min(a, b), c)` reads `min(a, b, c)`.
static void print_call(Printer *printer, Term call, const char *function) {
  const Terms *terms = printer->machine->terms;
  bool counts = g_str_equal(function, "count");
  g_autoptr(Arena) scratch = arena_new();
  TermList backwards = {0};
  while (counts ? term_op(terms, call) == OP_ADD
                : !g_str_equal(function, "abs") && !g_strcmp0(function_of(terms, call), function)) {
    LIST_PUSH(scratch, backwards, term_operand(terms, call, counts ? 1 : 2));
    call = term_operand(terms, call, counts ? 0 : 1);
  }
  LIST_PUSH(scratch, backwards, backwards.count ? call : term_under_abs(terms, call));
  g_string_append_printf(printer->out, "%s(", function);
  for (size_t i = backwards.count; i--;) {
    print(printer, counts ? term_operand(terms, backwards.items[i], 0) : backwards.items[i],
          LEVEL_IF);
    g_string_append(printer->out, i ? ", " : ")");
  }
}

static Level level_of(const Printer *printer, Term term) {
  TermNode node = term_node(printer->machine->terms, term);
  if (node.op == OP_CONSTANT)
    return num_is_integer(*node.value) ? LEVEL_ATOM : LEVEL_PRODUCT;
  if (node.op == OP_NOT || is_startup(printer, term))
    return LEVEL_NOT;
  if (op_is_leaf(node.op) || function_of(printer->machine->terms, term))
    return LEVEL_ATOM;
  return node.op == OP_IF ? LEVEL_IF : operators[node.op].level;
}

static void print(Printer *printer, Term term, Level least) {
  if (printer->out->len > LONGEST_TEXT || printer->depth > DEEPEST) {
    g_string_append(printer->out, "...");
    return;
  }
  const Terms *terms = printer->machine->terms;
  TermNode node = term_node(terms, term);
  bool bracketed = level_of(printer, term) < least;
  printer->depth++;
  g_string_append(printer->out, bracketed ? "(" : "");
  if (node.op == OP_CONSTANT)
    value_append(printer->out, terms, node.sort, *node.value);
  else if (is_startup(printer, term))
    g_string_append(printer->out, "not isStartup");
  else if (op_is_leaf(node.op))
    print_leaf(printer, node);
  else if (node.op == OP_NOT)
    print_negation(printer, node.operands[0]);
  else if (function_of(terms, term))
    print_call(printer, term, function_of(terms, term));
  else if (node.op == OP_IF)
    print_if(printer, node);
  else
    print_infix(printer, node, operators[node.op].sign);
  g_string_append(printer->out, bracketed ? ")" : "");
  printer->depth--;
}

const char *term_text(Arena *arena, const Machine *machine, Term term, TermStyle style) {
  g_autoptr(GString) text = g_string_new(NULL);
  print(&(Printer){.out = text, .machine = machine, .style = style}, term, LEVEL_IF);
  return arena_strdup(arena, text->str);
}
