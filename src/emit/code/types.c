// The C type of each variable, and keeping values within it.
#include "emit/code/writer.h"

#include "run/clock.h"
#include "system/term_walk.h"

typedef struct {
  const char *name;
  int64_t low, high;
} IntegerType;

// Of two that are equally wide, the one that mixes with `int` without surprises comes first.
static const IntegerType integer_types[] = {
    {"uint8_t", 0, UINT8_MAX},         {"int8_t", INT8_MIN, INT8_MAX},
    {"uint16_t", 0, UINT16_MAX},       {"int16_t", INT16_MIN, INT16_MAX},
    {"int32_t", INT32_MIN, INT32_MAX}, {"uint32_t", 0, UINT32_MAX},
    {"int64_t", INT64_MIN, INT64_MAX}};

static const IntegerType *type_holding(Bounds bounds) {
  const IntegerType *type = integer_types;
  while (bounds.low < type->low || bounds.high > type->high)
    type++;
  return type;
}

const char *c_integer_type(Bounds bounds) {
  return type_holding(bounds)->name;
}

Bounds c_range(const CodeWriter *writer, VariableId variable) {
  const Domain *domain = &machine_variable(writer->machine, variable)->domain;
  bool low_fits = domain->has_low && num_is_small_int(domain->low);
  bool high_fits = domain->has_high && num_is_small_int(domain->high);
  return (Bounds){low_fits ? domain->low.numerator : -INT64_MAX,
                  high_fits ? domain->high.numerator : INT64_MAX};
}

const char *c_type(const CodeWriter *writer, VariableId variable) {
  Sort sort = machine_variable(writer->machine, variable)->domain.sort;
  if (sort >= SORT_FIRST_ENUMERATION)
    return writer->enumerations[sort].type;
  return sort == SORT_BOOL   ? "bool"
         : sort == SORT_REAL ? "double"
                             : c_integer_type(c_range(writer, variable));
}

bool c_is_widened(const CodeWriter *writer, VariableId variable) {
  if (machine_variable(writer->machine, variable)->domain.sort != SORT_INT)
    return false;
  Bounds range = c_range(writer, variable);
  return !fits_int(range) && type_holding(range)->high < INT64_MAX;
}

static const char *integer_text(Arena *arena, int64_t value) {
  if (value == INT64_MAX || value == -INT64_MAX)
    return value > 0 ? "INT64_MAX" : "-INT64_MAX";
  return num_text(arena, num_int(value));
}

Num first_value(const CodeWriter *writer, VariableId id) {
  const Variable *variable = machine_variable(writer->machine, id);
  Term start = plain_definition(variable, PHASE_START);
  if (start && term_op(writer->machine->terms, start) == OP_CONSTANT)
    return *term_node(writer->machine->terms, start).value;
  return default_first_value(variable);
}

static const char *real_outside(CodeWriter *writer, const Domain *domain, const char *value) {
  // Put this way, it holds for NaN too.
  return arena_printf(writer->arena, "!(%s >= %s && %s <= %s)", value,
                      domain->has_low ? c_constant(writer, SORT_REAL, domain->low) : "-DBL_MAX",
                      value,
                      domain->has_high ? c_constant(writer, SORT_REAL, domain->high) : "DBL_MAX");
}

const char *c_outside(CodeWriter *writer, VariableId variable, const char *value) {
  Arena *arena = writer->arena;
  const Domain *domain = &machine_variable(writer->machine, variable)->domain;
  if (domain->sort == SORT_BOOL || domain->sort == SORT_REAL)
    return domain->sort == SORT_BOOL ? NULL : real_outside(writer, domain, value);
  Bounds range = c_range(writer, variable);
  const IntegerType *type = type_holding(range);
  const char *below = arena_printf(arena, "%s < %s", value, integer_text(arena, range.low));
  const char *above = arena_printf(arena, "%s > %s", value, integer_text(arena, range.high));
  if (range.low > type->low && range.high < type->high)
    return arena_printf(arena, "%s || %s", below, above);
  return range.low > type->low ? below : range.high < type->high ? above : NULL;
}

static const char *real_value(CodeWriter *writer, VariableId variable, Term term) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = writer->machine->terms;
  Term old = machine_variable(writer->machine, variable)->old;
  bool rounds = false, accumulates = false;
  TermList cone = terms_cone(scratch, terms, &term, 1);
  FOR_EACH (part, cone) {
    rounds |= term_op(terms, *part) >= OP_ADD && term_sort(terms, *part) == SORT_REAL;
    accumulates |= *part == old;
  }
  const char *text = printer_operand(writer->printer, term, SORT_REAL, BINDS_NOTHING);
  if (!rounds || system_timer(writer->plan->system, variable))
    return text;
  return arena_printf(writer->arena, "tidied(%s, %s)", text,
                      accumulates ? c_expression(writer, old) : "0.0");
}

const char *c_value(CodeWriter *writer, VariableId variable, Term term) {
  Arena *arena = writer->arena;
  Sort sort = machine_variable(writer->machine, variable)->domain.sort;
  TermNode node = term_node(writer->machine->terms, term);
  if (sort == SORT_REAL)
    return real_value(writer, variable, term);
  if (sort == SORT_BOOL)
    return printer_operand(writer->printer, term, sort, BINDS_NOTHING);
  const char *type = c_type(writer, variable);
  Bounds range = c_range(writer, variable);
  bool inside = sort != SORT_INT ||
                (MAX(node.bounds.low, -INT64_MAX) >= range.low && node.bounds.high <= range.high);
  if (!inside)
    return arena_printf(arena, "(%s)limited(%s, %s, %s)", type, c_expression(writer, term),
                        integer_text(arena, range.low), integer_text(arena, range.high));
  bool same = op_is_leaf((Op)node.op) && g_str_equal(c_type(writer, node.index), type) &&
              !c_is_widened(writer, node.index);
  if (node.op == OP_CONSTANT || same || g_str_equal(type, "int64_t"))
    return c_expression(writer, term);
  return arena_printf(arena, "(%s)%s", type,
                      printer_operand(writer->printer, term, sort, BINDS_PREFIX));
}
