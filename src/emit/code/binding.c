// PREFIX_binding.c, which gives the harness what harness.h asks for.
#include "emit/code/writer.h"

#include "emit/text/template.h"

typedef struct {
  CodeWriter *writer;
  size_t *places; // by variable, in the harness's list
  GString *out;
} BindingWriter;

// Returns what was written since the last time.
static const char *take_text(BindingWriter *binding) {
  const char *text = arena_strdup(binding->writer->arena, binding->out->str);
  g_string_truncate(binding->out, 0);
  return text;
}

static const char *value_lists(BindingWriter *binding) {
  const Machine *machine = binding->writer->machine;
  const Terms *terms = machine->terms;
  bool has_truths = false;
  FOR_EACH (id, binding->writer->plan->fields)
    has_truths |= machine_variable(machine, *id)->domain.sort == SORT_BOOL;
  if (has_truths)
    c_line(binding->out, 0, "static const char *const names%d[] = {\"false\", \"true\", 0};",
           SORT_BOOL);
  for (Sort sort = SORT_FIRST_ENUMERATION;
       sort < SORT_FIRST_ENUMERATION + terms->enumerations.count; sort++) {
    if (!binding->writer->enumerations[sort].type)
      continue;
    c_line(binding->out, 0, "static const char *const names%u[] = {", sort);
    FOR_EACH (value, terms_enumeration(terms, sort)->values)
      g_string_append_printf(binding->out, "    %s,\n", c_string(binding->writer->arena, *value));
    g_string_append(binding->out, "    0,\n};\n");
  }
  return take_text(binding);
}

static const char *role_of(const CodePlan *plan, const Variable *variable) {
  if (role_is_environment(variable->role))
    return variable->role == ROLE_INPUT ? "input" : "advance";
  if (variable->role == ROLE_OUTPUT && plan->observed.count)
    return "observed";
  return variable->hidden ? "inner" : "computed";
}

// The generated code tests a real's bounds itself, as they may be rounded.
static const char *bounds_text(CodeWriter *writer, VariableId id) {
  if (machine_variable(writer->machine, id)->domain.sort == SORT_REAL)
    return "-1e308L, 1e308L";
  Bounds range = c_range(writer, id);
  return arena_printf(writer->arena, "%" G_GINT64_FORMAT ".0L, %" G_GINT64_FORMAT ".0L", range.low,
                      range.high);
}

static const char *variable_list(BindingWriter *binding) {
  CodeWriter *writer = binding->writer;
  FOR_EACH (id, writer->plan->fields) {
    const Variable *variable = machine_variable(writer->machine, *id);
    Sort sort = variable->domain.sort;
    g_string_append_printf(
        binding->out, "    {%s, harness_%s, %s, %s, %s, %s},\n",
        c_string(writer->arena, variable->name), role_of(writer->plan, variable),
        sort == SORT_REAL ? "true" : "false",
        sort_is_number(sort) ? "0" : arena_printf(writer->arena, "names%u", sort),
        bounds_text(writer, *id), c_constant(writer, sort, first_value(writer, *id)));
  }
  return take_text(binding);
}

static const char *faults(BindingWriter *binding) {
  const CodeWriter *writer = binding->writer;
  for (size_t i = 0; i < writer->plan->checks.count; i++) {
    const RuntimeCheck *check = &writer->plan->checks.items[i];
    const char *text =
        arena_printf(writer->arena, "%s %s is violated", tested_name(check->subject), check->id);
    c_line(binding->out, 1, "if (result == %s && state.violated[%s]) {", c_own(writer, "violation"),
           writer->checks[i]);
    g_string_append_printf(binding->out, "        return %s;\n    }\n",
                           c_string(writer->arena, text));
  }
  return take_text(binding);
}

static const char *value_at(const BindingWriter *binding, VariableId id) {
  const char *type = c_type(binding->writer, id);
  if (g_str_equal(type, "bool"))
    return arena_printf(binding->writer->arena, "values[%zu] != 0", binding->places[id]);
  return arena_printf(binding->writer->arena, "(%s)values[%zu]", type, binding->places[id]);
}

// Declares a struct named `word`, and returns the argument that passes it.
static const char *fill_struct(BindingWriter *binding, const char *word, IndexList members) {
  if (members.count == 0)
    return "";
  c_line(binding->out, 1, "const %s %s = {", c_own(binding->writer, word), word);
  FOR_EACH (id, members)
    c_line(binding->out, 2, ".%s = %s,", binding->writer->fields[*id], value_at(binding, *id));
  c_line(binding->out, 1, "};");
  return arena_printf(binding->writer->arena, ", &%s", word);
}

static const char *start_body(BindingWriter *binding) {
  IndexList unset = binding->writer->plan->unset;
  const char *argument = fill_struct(binding, "start", unset);
  c_line(binding->out, 1, "return fault_of(%s(&state%s));",
         c_own(binding->writer, unset.count ? "init_with" : "init"), argument);
  return take_text(binding);
}

static const char *fill_event(BindingWriter *binding) {
  const CodeWriter *writer = binding->writer;
  c_line(binding->out, 1, "%s event;", c_own(writer, "event"));
  c_line(binding->out, 1, "switch (changed) {");
  FOR_EACH (id, writer->plan->inputs) {
    c_line(binding->out, 1, "case %zu:", binding->places[*id]);
    c_line(binding->out, 2, "event.input = %s;", writer->events[*id]);
    c_line(binding->out, 2, "event.value.%s = %s;", writer->fields[*id], value_at(binding, *id));
    c_line(binding->out, 2, "break;");
  }
  g_string_append(binding->out, "    default:\n        return \"that is no input\";\n    }\n");
  return ", &event";
}

static const char *step_body(BindingWriter *binding) {
  const CodePlan *plan = binding->writer->plan;
  const char *inputs = binding->writer->machine->event_driven
                           ? fill_event(binding)
                           : fill_struct(binding, "inputs", plan->inputs);
  const char *outputs = fill_struct(binding, "outputs", plan->observed);
  c_line(binding->out, 1, "return fault_of(%s(&state%s%s));", c_own(binding->writer, "step"),
         inputs, outputs);
  return take_text(binding);
}

static const char *read_body(BindingWriter *binding) {
  FOR_EACH (id, binding->writer->plan->fields)
    c_line(binding->out, 1, "values[%zu] = (harness_number)state.%s;", binding->places[*id],
           binding->writer->fields[*id]);
  return take_text(binding);
}

void write_binding(CodeWriter *writer, GString *out) {
  g_autoptr(GString) part = g_string_new(NULL);
  BindingWriter binding = {
      writer, ARENA_ARRAY(writer->arena, size_t, writer->machine->variables.count), part};
  for (size_t i = 0; i < writer->plan->fields.count; i++)
    binding.places[writer->plan->fields.items[i]] = i;
  // clang-format off
  const char *fields[] = {
      "prefix", writer->prefix,
      "version", SCRUPLE_VERSION,
      "state", c_own(writer, "state"),
      "result", c_own(writer, "result"),
      "ok", c_own(writer, "ok"),
      "overflow", c_own(writer, "overflow"),
      "event_driven", writer->machine->event_driven ? "true" : "false",
      "has_sample_time", writer->plan->system->clock.fixed ? "true" : "false",
      "lists", value_lists(&binding),
      "variables", variable_list(&binding),
      "faults", faults(&binding),
      "start", start_body(&binding),
      "step", step_body(&binding),
      "read", read_body(&binding),
      NULL};
  // clang-format on
  template_append(out, "resources/code/binding.c.in", fields);
}
