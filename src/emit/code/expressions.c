// Each function gets the cheapest arithmetic that its values' bounds prove safe: that of `int`,
// that of 64 bits, or 64 bits with a test for overflow.
#include "emit/code/writer.h"

#include <float.h>
#include <math.h>

#include "spec/spec.h"
#include "system/bounds.h"
#include "system/term_walk.h"

typedef enum { ARITHMETIC_NARROW, ARITHMETIC_WIDE, ARITHMETIC_CHECKED } Arithmetic;

static const Language narrow = {
    .forms =
        {
            [FORM_FALSE] = {"false"},
            [FORM_TRUE] = {"true"},
            [FORM_NOT] = {"!$1", BINDS_PREFIX},
            [FORM_AND] = {"$*", BINDS_LOGIC, " && "},
            [FORM_OR] = {"$*", BINDS_LOGIC, " || "},
            [FORM_IF] = {"$1 ? $2 : $3", BINDS_CHOICE},
            [FORM_EQUAL] = {"$1 == $2", BINDS_COMPARISON},
            [FORM_DIFFER] = {"$1 != $2", BINDS_COMPARISON},
            INFIX_ARITHMETIC,
            [FORM_DIVIDE] = {"real_div(#1, #2)"},
            [FORM_DIVIDE_NONZERO] = {"$1 / $2", BINDS_PRODUCT},
            [FORM_DIV] = {"floor_div(#1, #2)"},
            [FORM_MOD] = {"floor_mod(#1, #2)"},
            [FORM_DIV_NATURAL] = {"$1 / $2", BINDS_PRODUCT},
            [FORM_MOD_NATURAL] = {"$1 % $2", BINDS_PRODUCT},
            [FORM_TO_REAL] = {"(double)$1", BINDS_PREFIX},
        },
};

static const Language *language_for(Arena *arena, Arithmetic arithmetic) {
  static const FormKind kinds[] = {FORM_ADD, FORM_SUBTRACT, FORM_MULTIPLY};
  static const Form wide[] = {{"(int64_t)(#1) + $2", BINDS_SUM, NULL},
                              {"(int64_t)(#1) - $2", BINDS_SUM, NULL},
                              {"(int64_t)(#1) * $2", BINDS_PRODUCT, NULL}};
  static const Form checked[] = {{.text = "checked_add(now, #1, #2)"},
                                 {.text = "checked_add(now, #1, -(int64_t)(#2))"},
                                 {.text = "checked_multiply(now, #1, #2)"}};
  if (arithmetic == ARITHMETIC_NARROW)
    return &narrow;
  Language *language = arena_copy(arena, &narrow, sizeof narrow);
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    language->real_forms[kinds[i]] = narrow.forms[kinds[i]];
    language->forms[kinds[i]] = arithmetic == ARITHMETIC_WIDE ? wide[i] : checked[i];
  }
  return language;
}

// Reports a number that C cannot hold.
static void require_fit(CodeWriter *writer, bool real, Num value) {
  double size = fabs(num_to_double(value));
  bool fits =
      real ? num_is_zero(value) || (DBL_MIN <= size && size <= DBL_MAX) : num_is_small_int(value);
  if (!fits && writer->diagnostics->error_count == 0)
    diagnose_error(writer->diagnostics, "number-too-large",
                   (Place){.source = writer->plan->system->spec->document->source},
                   "the number %.60s does not fit %s", num_text(writer->arena, value),
                   real ? "a double" : "64 bits");
}

// Whether it adds the clock's advance to a timer that counts seconds.
static bool is_timer_sum(const CodeWriter *writer, TermNode node) {
  const System *system = writer->plan->system;
  if (node.op != OP_ADD || !system->clock.used || system->clock.fixed)
    return false;
  bool advance_first = node.operands[0] == system->clock.elapsed;
  TermNode time = term_node(writer->machine->terms, node.operands[advance_first]);
  return node.operands[!advance_first] == system->clock.elapsed && time.op == OP_OLD &&
         system_timer(system, time.index);
}

static const char *atom_text(void *context, Term term) {
  CodeWriter *writer = context;
  TermNode node = term_node(writer->machine->terms, term);
  if (node.op == OP_CONSTANT && node.sort >= SORT_FIRST_ENUMERATION &&
      writer->enumerations[node.sort].type)
    return writer->enumerations[node.sort].values[node.value->numerator];
  if (node.op == OP_CONSTANT && sort_is_number(node.sort))
    require_fit(writer, node.sort == SORT_REAL, *node.value);
  if (is_timer_sum(writer, node))
    return arena_printf(writer->arena, "later(%s, %s)", c_expression(writer, node.operands[0]),
                        c_expression(writer, node.operands[1]));
  if (!op_is_leaf((Op)node.op))
    return NULL;
  return arena_printf(writer->arena, "%s%s->%s",
                      c_is_widened(writer, node.index) ? "(int64_t)" : "",
                      node.op == OP_OLD ? "old" : "now", writer->fields[node.index]);
}

static Printer *printer_of(CodeWriter *writer) {
  if (!writer->printer)
    writer->printer =
        printer_new(writer->arena, writer->machine->terms, &narrow, atom_text, writer);
  return writer->printer;
}

const char *c_constant(CodeWriter *writer, Sort sort, Num value) {
  return printer_text(printer_of(writer), term_constant(writer->machine->terms, sort, value));
}

static Arithmetic arithmetic_for(CodeWriter *writer, TermList roots) {
  Terms *terms = writer->machine->terms;
  g_autoptr(Arena) scratch = arena_new();
  Arithmetic arithmetic = ARITHMETIC_NARROW;
  TermList cone = terms_cone(scratch, terms, roots.items, roots.count);
  FOR_EACH (term, cone) {
    TermNode node = term_node(terms, *term);
    writer->rounds |= node.sort == SORT_REAL;
    if (node.sort != SORT_INT || node.op < OP_ADD || node.op > OP_MULTIPLY)
      continue;
    if (!bounds_are_finite(node.bounds))
      arithmetic = ARITHMETIC_CHECKED;
    else if (!fits_int(node.bounds))
      arithmetic = MAX(arithmetic, ARITHMETIC_WIDE);
  }
  return arithmetic;
}

// A part is computed before it is known to be needed, so its overflow is put aside until its use.
static void declare_part(CodeWriter *writer, GString *out, Term part, size_t number, bool checked) {
  Sort sort = term_sort(writer->machine->terms, part);
  const char *type = sort == SORT_BOOL ? "bool" : sort == SORT_REAL ? "double" : "int64_t";
  const char *name = arena_printf(writer->arena, "part%zu", number);
  c_line(out, 1, "const %s %s = %s;", type, name, c_expression(writer, part));
  if (checked && term_has(writer->machine->terms, part, INFINITE)) {
    c_line(out, 1, "const bool overflow%zu = take_overflow(now);", number);
    name = arena_printf(writer->arena, "(note_overflow(now, overflow%zu), %s)", number, name);
  }
  printer_name(writer->printer, part, name);
}

void c_begin(CodeWriter *writer, GString *out, TermList roots) {
  Printer *printer = printer_of(writer);
  Arithmetic arithmetic = arithmetic_for(writer, roots);
  writer->overflows |= arithmetic == ARITHMETIC_CHECKED;
  printer->language = language_for(writer->arena, arithmetic);
  printer_forget(printer);
  TermList shared = printer_shared(printer, roots.items, roots.count);
  bool checked = arithmetic == ARITHMETIC_CHECKED && shared.count;
  if (checked)
    c_line(out, 1, "const bool overflowed = take_overflow(now);");
  for (size_t i = 0; i < shared.count; i++)
    declare_part(writer, out, shared.items[i], i + 1, checked);
  if (checked)
    c_line(out, 1, "note_overflow(now, overflowed);");
}

const char *c_expression(CodeWriter *writer, Term term) {
  return printer_text(writer->printer, term);
}
