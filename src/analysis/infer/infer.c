#include "analysis/infer/infer.h"

#include "analysis/infer/name_uses.h"
#include "base/words.h"

// Variables that are compared with each other share a type.
typedef struct Group Group;
struct Group {
  Group *merged_into;
  bool is_bool, is_number, is_whole;
  const Type *declared; // that of a member which is declared, or NULL
  NameList values;
};

typedef struct {
  Arena *arena;
  const Spec *spec;
  GHashTable *groups; // by NameUse
} Typing;

static Group *group_of(const Typing *typing, const NameUse *use) {
  Group *group = g_hash_table_lookup(typing->groups, use);
  for (; group->merged_into; group = group->merged_into)
    if (group->merged_into->merged_into)
      group->merged_into = group->merged_into->merged_into;
  return group;
}

static void merge(Group *group, Group *other) {
  if (group == other)
    return;
  other->merged_into = group;
  group->is_bool |= other->is_bool;
  group->is_number |= other->is_number;
  group->is_whole |= other->is_whole;
  group->declared = group->declared ? group->declared : other->declared;
}

static void begin_group(const Typing *typing, NameUse *use) {
  const Symbol *symbol = spec_find(typing->spec, use->name);
  Group *group = ARENA_NEW(typing->arena, Group);
  *group = (Group){.is_bool = use->is_bool, .is_number = use->is_number, .is_whole = use->is_whole};
  if (symbol)
    use->is_variable = symbol->kind != SYMBOL_VALUE;
  if (symbol && use->is_variable) {
    group->is_bool |= symbol->type.kind == TYPE_BOOL;
    group->is_number |= type_is_number(symbol->type.kind);
    group->declared = symbol->type.kind == TYPE_ENUMERATION ? &symbol->type : NULL;
  }
  g_hash_table_insert(typing->groups, use, group);
}

// Of two names that nothing else is known about, the left is the variable. One that is compared
// with a number or a Boolean is no value of an enumeration.
static void merge_variables(const Typing *typing, const NameUses *uses) {
  FOR_EACH (pair, uses->pairings)
    pair->left->is_variable |=
        !pair->right->is_variable && !spec_find(typing->spec, pair->left->name);
  for (int pass = 0; pass < 2; pass++)
    FOR_EACH (pair, uses->pairings) {
      Group *left = group_of(typing, pair->left), *right = group_of(typing, pair->right);
      if (pass && (left->is_bool || left->is_number || right->is_bool || right->is_number))
        pair->left->is_variable = pair->right->is_variable = true;
      if (pair->left->is_variable && pair->right->is_variable)
        merge(left, right);
    }
}

static void collect_values(const Typing *typing, const NameUses *uses) {
  GHashTable *seen = arena_table(typing->arena, g_str_hash, g_str_equal);
  FOR_EACH (pair, uses->pairings) {
    if (pair->left->is_variable == pair->right->is_variable)
      continue;
    Group *group = group_of(typing, pair->left->is_variable ? pair->left : pair->right);
    NameUse *named = pair->left->is_variable ? pair->right : pair->left;
    const char *value = named->name;
    named->is_value = true;
    if (g_hash_table_add(seen, arena_printf(typing->arena, "%p %s", (void *)group, value)))
      LIST_PUSH(typing->arena, group->values, value);
  }
}

// A variable that is only ever compared with one value surely has another.
static const char *other_value(const Typing *typing, const NameUse *use, const char *value) {
  static const char *const pairs[] = {"On", "Off", "on", "off", "ON", "OFF", "Open", "Closed"};
  for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
    if (g_str_equal(value, pairs[i]))
      return pairs[i ^ 1];
  return arena_printf(typing->arena, "%sOther", use->name);
}

static const char *enumeration_text(const Typing *typing, const NameUse *use, NameList values) {
  if (values.count != 1)
    return joined(typing->arena, values, ", ");
  return arena_printf(typing->arena, "%s, %s", values.items[0],
                      other_value(typing, use, values.items[0]));
}

// A number is real unless it has to be whole, as an integer type could hide a gap.
static GuessedVariable guess(const Typing *typing, const NameUse *use) {
  const Group *group = group_of(typing, use);
  GuessedVariable result = {use->name, GUESS_INPUT, "real", "0"};
  NameList values = group->declared ? group->declared->values->values : group->values;
  if (group->is_number) {
    if (group->is_whole || (use->is_defined && !use->is_fractional))
      result.type = "int";
  } else if (values.count && !group->is_bool) {
    result.type = enumeration_text(typing, use, values);
    result.initial = values.items[0];
    FOR_EACH (value, values)
      if (g_strcmp0(*value, use->first_mode) == 0)
        result.initial = *value;
  } else if (group->is_bool) {
    result.type = "bool";
    result.initial = "false";
  }
  if (use->is_defined || use->is_constrained)
    result.role = use->first_mode && values.count ? GUESS_MODE_CLASS : GUESS_OUTPUT;
  result.initial = use->keeps_value ? result.initial : "";
  return result;
}

static bool is_event_driven(const Spec *spec, const NameUses *uses) {
  FOR_EACH (variable, spec->variables)
    if (symbol_is_input(*variable))
      return (*variable)->kind == SYMBOL_MONITORED;
  bool has_events = false;
  FOR_EACH (layout, spec->grids) {
    if (layout->kind == GRID_REQUIREMENTS)
      return false;
    has_events |= layout->events;
  }
  return has_events && !uses->conditions_look_back;
}

Inference infer_declarations(Arena *arena, const Spec *spec) {
  NameUses uses = find_name_uses(arena, spec);
  Typing typing = {arena, spec, arena_table(arena, NULL, NULL)};
  FOR_EACH (use, uses.names)
    begin_group(&typing, *use);
  merge_variables(&typing, &uses);
  collect_values(&typing, &uses);

  Inference inference = {.event_driven = is_event_driven(spec, &uses)};
  FOR_EACH (use, uses.names)
    if (!(*use)->is_value && !spec_find(spec, (*use)->name))
      LIST_PUSH(arena, inference.guesses, guess(&typing, *use));
  return inference;
}
