#include "read/simulink/slx_symbols.h"

#include "base/words.h"

const char *slx_property(const Xml *element, const char *name) {
  FOR_EACH_CHILD (property, element, "P")
    if (g_strcmp0(xml_attribute(property, "Name"), name) == 0)
      return property->text;
  return "";
}

static bool is_inherited(const SlxSymbol *symbol) {
  return !*symbol->type || g_str_has_prefix(symbol->type, "Inherit");
}

SlxSymbols slx_symbols(Reader *reader, const Xml *chart, Place place, Matlab *matlab) {
  SlxSymbols symbols = {0};
  FOR_EACH_CHILD (data, xml_child(chart, "Children"), "data") {
    const char *name = xml_attribute(data, "name"), *type = slx_property(data, "dataType");
    place.excerpt = cell_text(reader->arena, name, name ? strlen(name) : 0);
    place.length = (uint32_t)strlen(place.excerpt);
    MatlabSymbol meaning = {g_str_equal(type, "boolean"), .integer = matlab_integer(type)};
    LIST_PUSH(reader->arena, symbols,
              {meaning, data, {place.excerpt, place}, slx_property(data, "scope"), type});
  }
  FOR_EACH (symbol, symbols)
    g_hash_table_insert(matlab->symbols, (void *)symbol->name.text, &symbol->meaning);
  return symbols;
}

void slx_infer_types(SlxSymbols symbols) {
  FOR_EACH (symbol, symbols)
    if (is_inherited(symbol))
      symbol->meaning.is_bool =
          symbol->meaning.is_used_as_bool && !symbol->meaning.is_used_as_number;
}

// NULL if the language has no such type.
static const char *type_text(Arena *arena, const SlxSymbol *symbol) {
  const MatlabInteger *integer = symbol->meaning.integer;
  if (integer)
    return arena_printf(arena, "%s..%s", integer->low, integer->high);
  if (symbol->meaning.is_bool)
    return "bool";
  bool is_real = g_str_equal(symbol->type, "double") || g_str_equal(symbol->type, "single");
  return is_real || is_inherited(symbol) ? "real" : NULL;
}

static bool is_constant(const SlxSymbol *symbol) {
  return g_str_equal(symbol->scope, "PARAMETER_DATA") ||
         g_str_equal(symbol->scope, "CONSTANT_DATA");
}

static bool is_output(const SlxSymbol *symbol) {
  return g_str_equal(slx_property(symbol->data, "isModelOutput"), "1");
}

// What the symbol has that cannot be carried over, or NULL.
static const char *obstacle(Arena *arena, const SlxSymbol *symbol) {
  const Xml *props = xml_child(symbol->data, "props"), *range = xml_child(props, "range");
  const char *size = slx_property(xml_child(props, "array"), "size");
  if (!is_constant(symbol) && !g_str_equal(symbol->scope, "INPUT_DATA"))
    return arena_printf(arena, "the scope `%s`", symbol->scope);
  if (!type_text(arena, symbol))
    return arena_printf(arena, "the type `%s`", symbol->type);
  if (!g_strv_contains((const char *[]){"", "-1", "1", "[1 1]", "[1,1]", NULL}, size))
    return arena_printf(arena, "the size `%s`", size);
  if (g_str_equal(slx_property(props, "complexity"), "SF_COMPLEX_YES"))
    return "complex values";
  if (is_constant(symbol))
    return NULL;
  if (*slx_property(range, "minimum") || *slx_property(range, "maximum"))
    return "a `minimum` or a `maximum`";
  bool has_initial =
      *slx_property(props, "initialValue") || *slx_property(symbol->data, "initialValue");
  return has_initial ? "an `initialValue`" : NULL;
}

// False if it is to be left out.
static bool admit(Reader *reader, const SlxSymbol *symbol) {
  const char *reason = obstacle(reader->arena, symbol), *name = symbol->name.text;
  if (reason && (symbol->meaning.is_used || is_output(symbol)))
    diagnose_error(reader->diagnostics, "simulink", symbol->name.place,
                   "`%s` has %s, which is not read from a model", name, reason);
  else if (reason || (is_constant(symbol) && !symbol->meaning.is_used))
    diagnose_warning(reader->diagnostics, "unused-name", symbol->name.place,
                     "`%s` is never used, and is left out", name);
  else
    return true;
  return false;
}

static void note_inherited(Reader *reader, NameList names, const char *type, Place place) {
  if (names.count)
    diagnose_note(reader->diagnostics, "inherited-type", place,
                  "these inherit their type from the model, and are taken as %s: `%s`", type,
                  joined(reader->arena, names, "`, `"));
}

void slx_declare(Reader *reader, SlxSymbols symbols, Place place, Document *document) {
  Arena *arena = reader->arena;
  GridBuilder constants = grid_begin(arena, place, (const char *[]){"Constant", "Value", NULL});
  GridBuilder inputs = grid_begin(arena, place, (const char *[]){"Input", "Type", NULL});
  GridBuilder outputs = grid_begin(arena, place, (const char *[]){"Output", "Type", NULL});
  NameList reals = {0}, bools = {0};
  FOR_EACH (symbol, symbols) {
    if (!admit(reader, symbol))
      continue;
    // A parameter's value is in a workspace, not in the file, so it is left for the user to give.
    Cell row[] = {symbol->name,
                  {is_constant(symbol) ? "" : type_text(arena, symbol), symbol->name.place}};
    grid_add_row(arena,
                 is_constant(symbol) ? &constants
                 : is_output(symbol) ? &outputs
                                     : &inputs,
                 row);
    NameList *names = symbol->meaning.is_bool ? &bools : &reals;
    if (is_inherited(symbol) && !is_constant(symbol))
      LIST_PUSH(arena, *names, symbol->name.text);
  }
  note_inherited(reader, reals, "real", place);
  note_inherited(reader, bools, "Boolean, from their use", place);
  if (constants.grid.row_count > 1)
    LIST_PUSH(arena, document->grids, constants.grid);
  LIST_PUSH(arena, document->grids, inputs.grid);
  LIST_PUSH(arena, document->grids, outputs.grid);
}
