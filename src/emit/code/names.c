// The names of the generated code, and the parameters of its public functions.
#include "emit/code/writer.h"

#include "base/resource.h"
#include "emit/text/comment.h"
#include "spec/spec.h"

// Names that the generated files use for themselves, without and with the prefix. Those with no
// underscore are safe, since each global name that is made from a user's has one.
static const char own_globals[] =
    "floor_div floor_mod real_div checked_add checked_multiply take_overflow note_overflow "
    "check_start check_step update_all fault_of "
    "harness_number harness_input harness_advance harness_observed harness_computed harness_inner "
    "harness_role harness_variable harness_variables harness_clock harness_spec harness_start "
    "harness_step harness_read SCRUPLE_HARNESS_H";
static const char *const own_words[] = {
    "state",     "inputs", "outputs",   "start",     "event",       "input",
    "result",    "ok",     "bad_input", "violation", "overflow",    "init",
    "init_with", "step",   "tick",      "advance",   "check_count", "H"};
static const char own_fields[] = "violated overflowed";
// A generated header must not hide one of these.
static const char *const file_names[] = {"harness", "float",   "limits", "math",
                                         "stdarg",  "stdbool", "stddef", "stdint",
                                         "stdio",   "stdlib",  "string", "time"};

// Keywords and the macros of standard headers.
struct ReservedNames {
  GHashTable *words;
  LIST(GPatternSpec *) patterns;
};

static const ReservedNames *read_reserved_names(Arena *arena) {
  ReservedNames *reserved = ARENA_NEW(arena, ReservedNames);
  reserved->words = arena_table(arena, g_str_hash, g_str_equal);
  char *rest = arena_strdup(arena, resource_text("resources/code/reserved.txt"));
  for (char *word; (word = strsep(&rest, " \n"));)
    if (strchr(word, '*'))
      LIST_PUSH(arena, reserved->patterns,
                arena_own(arena, g_pattern_spec_new(word), (GDestroyNotify)g_pattern_spec_free));
    else
      g_hash_table_add(reserved->words, word);
  return reserved;
}

static bool is_reserved(const ReservedNames *reserved, const char *name) {
  FOR_EACH (pattern, reserved->patterns)
    if (g_pattern_spec_match_string(*pattern, name))
      return true;
  return g_hash_table_contains(reserved->words, name);
}

static const char *claim_in(CodeWriter *writer, Identifiers *scope, const char *wanted) {
  const char *name = identifier_spelling(writer->arena, wanted);
  if (is_reserved(writer->reserved, name))
    name = arena_printf(writer->arena, "%s_", name);
  return identifier_claim(scope, name);
}

const char *c_claim(CodeWriter *writer, const char *wanted) {
  return claim_in(writer, writer->globals, wanted);
}

static const char *G_GNUC_PRINTF(2, 3) claim_prefixed(CodeWriter *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *rest = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return c_claim(writer, arena_printf(writer->arena, "%s_%s", writer->prefix, rest));
}

const char *c_own(const CodeWriter *writer, const char *word) {
  const char *name = g_hash_table_lookup(writer->own_names, word);
  g_assert(name);
  return name;
}

static const char *prefix_for(Arena *arena, const char *name) {
  const char *prefix = identifier_spelling(arena, name);
  for (size_t i = 0; i < G_N_ELEMENTS(file_names); i++)
    if (g_ascii_strcasecmp(prefix, file_names[i]) == 0)
      return arena_printf(arena, "%s_spec", prefix);
  return prefix;
}

static const char *field_wanted(const CodeWriter *writer, const Variable *variable) {
  if (variable->role != ROLE_CLOCK)
    return variable->name;
  return writer->plan->system->clock.fixed ? "tick" : "dt";
}

static void name_enumeration(CodeWriter *writer, const Variable *variable) {
  Sort sort = variable->domain.sort;
  if (sort < SORT_FIRST_ENUMERATION || writer->enumerations[sort].type)
    return;
  const Enumeration *enumeration = terms_enumeration(writer->machine->terms, sort);
  const char *name = enumeration->name ? enumeration->name : variable->name;
  EnumerationNames *names = &writer->enumerations[sort];
  names->type = claim_prefixed(writer, "%s", name);
  names->values = ARENA_ARRAY(writer->arena, const char *, enumeration->values.count);
  for (size_t i = 0; i < enumeration->values.count; i++)
    names->values[i] = claim_prefixed(writer, "%s_%s", name, enumeration->values.items[i]);
}

static void name_variables(CodeWriter *writer) {
  const CodePlan *plan = writer->plan;
  Identifiers *fields = identifiers_new(writer->arena, own_fields);
  identifier_claim(fields, c_own(writer, "H"));
  FOR_EACH (id, plan->fields) {
    const Variable *variable = machine_variable(writer->machine, *id);
    writer->fields[*id] = claim_in(writer, fields, field_wanted(writer, variable));
    name_enumeration(writer, variable);
  }
  FOR_EACH (trigger, plan->triggers) {
    VariableId id = trigger->variable;
    bool is_clock = machine_variable(writer->machine, id)->role == ROLE_CLOCK;
    writer->setters[id] = is_clock ? c_own(writer, plan->system->clock.fixed ? "tick" : "advance")
                                   : claim_prefixed(writer, "set_%s", writer->fields[id]);
    writer->events[id] = claim_prefixed(writer, "input_%s", writer->fields[id]);
  }
}

const char *tested_name(Tested subject) {
  return subject == TESTS_ASSUMPTION ? "assumption" : subject == TESTS_ROW ? "row" : "property";
}

CodeWriter *code_writer_new(Arena *arena, const CodePlan *plan, const char *name,
                            Diagnostics *diagnostics) {
  const Machine *machine = plan->system->machine;
  size_t count = machine->variables.count;
  size_t sorts = SORT_FIRST_ENUMERATION + machine->terms->enumerations.count;
  g_autofree char *file = g_path_get_basename(plan->system->spec->document->source->path);
  CodeWriter *writer = ARENA_NEW(arena, CodeWriter);
  *writer = (CodeWriter){
      .arena = arena,
      .plan = plan,
      .machine = machine,
      .diagnostics = diagnostics,
      .prefix = prefix_for(arena, name),
      .title = comment_text(arena, file, COMMENT_LINE),
      .reserved = read_reserved_names(arena),
      .globals = identifiers_new(arena, own_globals),
      .own_names = arena_table(arena, g_str_hash, g_str_equal),
      .fields = ARENA_ARRAY(arena, const char *, count),
      .setters = ARENA_ARRAY(arena, const char *, count),
      .events = ARENA_ARRAY(arena, const char *, count),
      .checks = ARENA_ARRAY(arena, const char *, plan->checks.count),
      .enumerations = ARENA_ARRAY(arena, EnumerationNames, sorts),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(own_words); i++)
    g_hash_table_insert(writer->own_names, (char *)own_words[i],
                        (char *)claim_prefixed(writer, "%s", own_words[i]));
  name_variables(writer);
  for (size_t i = 0; i < plan->checks.count; i++)
    writer->checks[i] = claim_prefixed(writer, "%s_%s", tested_name(plan->checks.items[i].subject),
                                       plan->checks.items[i].id);
  return writer;
}

bool is_tick(const CodeWriter *writer, VariableId input) {
  return machine_variable(writer->machine, input)->role == ROLE_CLOCK &&
         writer->plan->system->clock.fixed;
}

static const char *outputs_parameter(const CodeWriter *writer) {
  return writer->plan->observed.count
             ? arena_printf(writer->arena, ", const %s *outputs", c_own(writer, "outputs"))
             : "";
}

const char *c_step_parameters(const CodeWriter *writer) {
  if (writer->plan->inputs.count == 0)
    return outputs_parameter(writer);
  const char *word = writer->machine->event_driven ? "event" : "inputs";
  return arena_printf(writer->arena, ", const %s *%s%s", c_own(writer, word), word,
                      outputs_parameter(writer));
}

const char *c_setter_parameters(const CodeWriter *writer, VariableId input) {
  if (is_tick(writer, input))
    return outputs_parameter(writer);
  return arena_printf(writer->arena, ", %s value%s", c_type(writer, input),
                      outputs_parameter(writer));
}
