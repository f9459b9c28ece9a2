#include "read/simulink/matlab_value.h"

// Some translations repeat an operand, so nesting them could multiply the text.
enum { LONGEST_TEXT = 100000 };

const char MATLAB_ROUNDING_NAME[] = "roundedQuotient(a, b)";
const char MATLAB_ROUNDING_FORMULA[] = "if (a < 0) = (b < 0) then (2 * abs(a) + abs(b)) div (2 * "
                                       "abs(b)) else -((2 * abs(a) + abs(b)) div (2 * abs(b)))";

const MatlabInteger *matlab_integer(const char *name) {
  static const MatlabInteger types[] = {
      {"int8", "-128", "127"},
      {"uint8", "0", "255"},
      {"int16", "-32768", "32767"},
      {"uint16", "0", "65535"},
      {"int32", "-2147483648", "2147483647"},
      {"uint32", "0", "4294967295"},
      {"int64", "-9223372036854775808", "9223372036854775807"},
      {"uint64", "0", "18446744073709551615"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
    if (g_str_equal(name, types[i].name))
      return &types[i];
  return NULL;
}

Value value_refused(const char *reason) {
  return (Value){"", TIE_ATOM, .refusal = reason};
}

static const char *operand(Matlab *matlab, Value a, Tie loosest) {
  return a.tie >= loosest ? a.text : arena_printf(matlab->arena, "(%s)", a.text);
}

static Value made_of(Value a, Value b, const char *text, Tie tie, ValueKind kind) {
  if (a.refusal || b.refusal)
    return a.refusal ? a : b;
  if (strlen(text) > LONGEST_TEXT)
    return value_refused("this expression is too long");
  return (Value){text, tie, .kind = kind};
}

Value value_of_name(Matlab *matlab, const char *name) {
  MatlabSymbol *symbol = g_hash_table_lookup(matlab->symbols, name);
  if (symbol) {
    symbol->is_used = true;
    ValueKind kind = symbol->is_bool ? VALUE_BOOL : symbol->integer ? VALUE_WHOLE : VALUE_REAL;
    return (Value){name, TIE_ATOM, kind, symbol->integer, .symbol = symbol};
  }
  if (g_strv_contains((const char *[]){"true", "false", "isStartup", NULL}, name))
    return (Value){name, TIE_ATOM, .kind = VALUE_BOOL};
  if (g_str_equal(name, "anyValue"))
    return (Value){name, TIE_ATOM, .kind = VALUE_ANY};
  if (!g_str_equal(name, "t"))
    return value_refused(arena_printf(matlab->arena, "`%s` is not a symbol of this table", name));
  return (Value){name, TIE_ATOM, .kind = VALUE_REAL};
}

static Value refuse_any(Value a) {
  return a.kind == VALUE_ANY ? value_refused("`anyValue` stands only in `y == anyValue`") : a;
}

Value value_as_bool(Matlab *matlab, Value a) {
  if (a.symbol)
    a.symbol->is_used_as_bool = true;
  if (a.kind == VALUE_BOOL || a.kind == VALUE_ANY)
    return refuse_any(a);
  return made_of(a, a, arena_printf(matlab->arena, "%s ~= 0", a.text), TIE_COMPARISON, VALUE_BOOL);
}

Value value_as_number(Matlab *matlab, Value a) {
  if (a.symbol)
    a.symbol->is_used_as_number = true;
  if (a.kind != VALUE_BOOL)
    return refuse_any(a);
  return made_of(a, a, arena_printf(matlab->arena, "count(%s)", a.text), TIE_ATOM, VALUE_WHOLE);
}

Value value_not(Matlab *matlab, Value a) {
  a = value_as_bool(matlab, a);
  return made_of(a, a, arena_printf(matlab->arena, "~%s", operand(matlab, a, TIE_ATOM)), TIE_NOT,
                 VALUE_BOOL);
}

static Value saturated(Matlab *matlab, Value a, const MatlabInteger *type) {
  if (!type || a.refusal)
    return a;
  matlab->saturates = true;
  const char *text =
      arena_printf(matlab->arena, "min(max(%s, %s), %s)", a.text, type->low, type->high);
  return (Value){text, TIE_ATOM, VALUE_WHOLE, .integer = type};
}

Value value_negate(Matlab *matlab, Value a) {
  a = value_as_number(matlab, a);
  const char *text = arena_printf(matlab->arena, "-%s", operand(matlab, a, TIE_ATOM));
  return saturated(matlab, made_of(a, a, text, TIE_PRODUCT, a.kind), a.integer);
}

static Value infix(Matlab *matlab, Value a, const char *sign, Value b, Tie tie, ValueKind kind) {
  const char *left = operand(matlab, a, tie == TIE_COMPARISON ? TIE_SUM : tie);
  const char *right = operand(matlab, b, tie <= TIE_AND ? tie : (Tie)(tie + 1));
  return made_of(a, b, arena_printf(matlab->arena, "%s %s %s", left, sign, right), tie, kind);
}

static Value equality(Matlab *matlab, const char *sign, Value a, Value b) {
  if (b.kind == VALUE_ANY && a.symbol && *sign == '=')
    return infix(matlab, a, sign, a, TIE_COMPARISON, VALUE_BOOL);
  if (a.kind == VALUE_BOOL && b.symbol)
    b.symbol->is_used_as_bool = true;
  if (b.kind == VALUE_BOOL && a.symbol)
    a.symbol->is_used_as_bool = true;
  // Comparing two symbols, or a symbol and a Boolean, does not show that either is a number.
  if ((a.symbol && b.symbol) || a.kind == VALUE_BOOL || b.kind == VALUE_BOOL)
    a.symbol = b.symbol = NULL;
  if (a.kind != VALUE_BOOL || b.kind != VALUE_BOOL) {
    a = value_as_number(matlab, a);
    b = value_as_number(matlab, b);
  }
  return infix(matlab, a, sign, b, TIE_COMPARISON, VALUE_BOOL);
}

static Value call_of(Matlab *matlab, const char *name, Value a, Value b, ValueKind kind) {
  return made_of(a, b, arena_printf(matlab->arena, "%s(%s, %s)", name, a.text, b.text), TIE_ATOM,
                 kind);
}

// With an integer operand, MATLAB rounds the result to nearest and keeps it inside that type.
static Value arithmetic(Matlab *matlab, const char *sign, Value a, Value b) {
  a = value_as_number(matlab, a);
  b = value_as_number(matlab, b);
  const MatlabInteger *type = a.integer ? a.integer : b.integer;
  ValueKind kind = a.kind == VALUE_WHOLE && b.kind == VALUE_WHOLE ? VALUE_WHOLE : VALUE_REAL;
  if (type && kind == VALUE_REAL && !a.refusal && !b.refusal)
    return value_refused(arena_printf(matlab->arena,
                                      "`%s` of an integer and a real is not supported, as MATLAB "
                                      "rounds it; convert the integer with `double`",
                                      sign));
  if (g_str_equal(sign, "min") || g_str_equal(sign, "max"))
    return saturated(matlab, call_of(matlab, sign, a, b, kind), type);
  if (*sign == '/' && type) {
    matlab->rounds = true;
    return saturated(matlab, call_of(matlab, "roundedQuotient", a, b, kind), type);
  }
  Tie tie = strchr("+-", *sign) ? TIE_SUM : TIE_PRODUCT;
  return saturated(matlab, infix(matlab, a, sign, b, tie, *sign == '/' ? VALUE_REAL : kind), type);
}

Value value_binary(Matlab *matlab, const char *sign, Value a, Value b) {
  if (*sign == '|' || *sign == '&')
    return infix(matlab, value_as_bool(matlab, a), *sign == '|' ? "||" : "&&",
                 value_as_bool(matlab, b), *sign == '|' ? TIE_OR : TIE_AND, VALUE_BOOL);
  if (*sign == '<' || *sign == '>')
    return infix(matlab, value_as_number(matlab, a), sign, value_as_number(matlab, b),
                 TIE_COMPARISON, VALUE_BOOL);
  return sign[1] == '=' ? equality(matlab, sign, a, b)
                        : arithmetic(matlab, sign + (*sign == '.'), a, b);
}

static Value applied(Matlab *matlab, const char *name, Value a, ValueKind kind) {
  return made_of(a, a, arena_printf(matlab->arena, "%s(%s)", name, a.text), TIE_ATOM, kind);
}

static Value previous(Matlab *matlab, Value a) {
  Value result = applied(matlab, "prev", refuse_any(a), a.kind);
  result.integer = a.integer;
  result.symbol = a.symbol;
  return result;
}

// Nothing has changed on the first step.
static Value has_changed(Matlab *matlab, Value a) {
  Value started = {"~isStartup", TIE_NOT, .kind = VALUE_BOOL};
  return value_binary(matlab, "&", started, equality(matlab, "~=", a, previous(matlab, a)));
}

static Value call_with_one(Matlab *matlab, const char *name, Value a) {
  if (g_str_equal(name, "prev") || g_str_equal(name, "getPrevious"))
    return previous(matlab, a);
  if (g_str_equal(name, "hasChanged"))
    return has_changed(matlab, a);
  if (g_str_equal(name, "logical") || g_str_equal(name, "boolean"))
    return value_as_bool(matlab, a);
  if (g_str_equal(name, "duration"))
    return applied(matlab, name, value_as_bool(matlab, a), VALUE_REAL);
  a = value_as_number(matlab, a);
  if (g_str_equal(name, "abs"))
    return saturated(matlab, applied(matlab, name, a, a.kind), a.integer);
  if (g_str_equal(name, "double"))
    return made_of(a, a, a.text, a.tie, a.kind);
  if (matlab_integer(name) && a.kind == VALUE_WHOLE)
    return saturated(matlab, a, matlab_integer(name));
  return (Value){0};
}

static Value call_with_two(Matlab *matlab, const char *name, Value a, Value b) {
  bool is_from = g_str_equal(name, "hasChangedFrom");
  if (is_from || g_str_equal(name, "hasChangedTo"))
    return value_binary(matlab, "&", has_changed(matlab, a),
                        equality(matlab, "==", is_from ? previous(matlab, a) : a, b));
  if (g_strv_contains((const char *[]){"min", "max", "mod", NULL}, name))
    return arithmetic(matlab, name, a, b);
  return (Value){0};
}

Value value_call(Matlab *matlab, const char *name, const Value *operands, size_t count) {
  if (g_hash_table_contains(matlab->symbols, name))
    return value_refused(
        arena_printf(matlab->arena, "`%s` is indexed, and arrays are not supported", name));
  Value result = {0};
  if (count == 0 && g_str_equal(name, "isStartup"))
    result = value_of_name(matlab, name);
  else if (count == 1)
    result = call_with_one(matlab, name, operands[0]);
  else if (count == 2)
    result = call_with_two(matlab, name, operands[0], operands[1]);
  return result.text ? result
                     : value_refused(arena_printf(
                           matlab->arena, "this use of the function `%s` is not supported", name));
}
