#include "analysis/graph/mode_diagram.h"

#include "base/order.h"
#include "spec/headers/layout.h"

// Whether it is a variable whose values are an enumeration's and come from function tables.
static bool has_mode_diagram(const Symbol *symbol) {
  return symbol_is_variable(symbol) && symbol->type.values &&
         (symbol->function || symbol->kind == SYMBOL_MODE_CLASS);
}

// The modes that a result can be, as far as its form shows.
static void find_targets(Arena *arena, const Symbol *mode_class, const Expression *result,
                         IndexList *targets) {
  if (result->kind == EXPRESSION_IF && result->size < 100 * EXPRESSION_LARGE) {
    find_targets(arena, mode_class, result->operands[1], targets);
    find_targets(arena, mode_class, result->operands[2], targets);
    return;
  }
  bool named = result->kind == EXPRESSION_CONSTANT && result->values == mode_class->type.values;
  uint32_t target = named ? (uint32_t)result->value.numerator : ANY_MODE;
  if (!has_index(*targets, target))
    LIST_PUSH(arena, *targets, target);
}

static const char *label_of(Arena *arena, const Symbol *mode_class, const Rule *rule) {
  const char *guard = rule->text;
  // The arrow's start shows the class's own modes.
  if (rule->mode_class == mode_class && rule->modes.count)
    guard += strlen("in : ") + strlen(rule->mode_cell->text);
  return rule->value->kind == EXPRESSION_CONSTANT
             ? guard
             : arena_printf(arena, "%s / %s", guard, rule->value_cell->text);
}

static void add_transitions(Arena *arena, ModeDiagram *diagram, const Rule *rule) {
  const Symbol *mode_class = diagram->mode_class;
  IndexList sources = {0}, targets = {0};
  if (rule->mode_class == mode_class && rule->modes.count)
    sources = rule->modes;
  else
    LIST_PUSH(arena, sources, ANY_MODE);
  find_targets(arena, mode_class, rule->value, &targets);
  const char *label = label_of(arena, mode_class, rule);
  FOR_EACH (from, sources)
    FOR_EACH (to, targets)
      LIST_PUSH(arena, diagram->transitions, {*from, *to, rule, label});
}

static void report_missing(const Spec *spec, const char *name, Diagnostics *diagnostics) {
  enum { MOST_NAMED = 12 };
  g_autoptr(GString) classes = g_string_new(NULL);
  size_t count = 0;
  FOR_EACH (variable, spec->variables)
    if ((*variable)->kind == SYMBOL_MODE_CLASS && count++ < MOST_NAMED)
      g_string_append_printf(classes, "%s%s", classes->len ? ", " : "; the specification has ",
                             (*variable)->name);
  diagnose_error(diagnostics, "unknown-name", (Place){0}, "'%s' is not a mode class%s%s", name,
                 classes->str, count > MOST_NAMED ? ", ..." : "");
}

bool mode_diagram_of(Arena *arena, const Spec *spec, const char *name, ModeDiagram *diagram,
                     Diagnostics *diagnostics) {
  const Symbol *mode_class = spec_find(spec, name);
  if (!mode_class || !has_mode_diagram(mode_class)) {
    report_missing(spec, name, diagnostics);
    return false;
  }
  *diagram = (ModeDiagram){.mode_class = mode_class, .modes = mode_class->type.values->values};
  if (mode_class->has_value)
    diagram->initial = diagram->modes.items[mode_class->value.numerator];
  if (mode_class->function)
    FOR_EACH (rule, mode_class->function->rules)
      // A row whose modes could not be read has no place in the picture.
      if (rule->value && !expression_is_invalid(rule->value) &&
          (rule->modes.count || !rule->mode_cell || cell_says_nothing(rule->mode_cell)))
        add_transitions(arena, diagram, rule);
  return true;
}
