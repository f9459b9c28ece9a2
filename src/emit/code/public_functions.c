// The functions that make the start state and take steps.
#include "emit/code/source.h"

static const char *unless_overflowed(SourceWriter *source, const char *result) {
  const CodeWriter *writer = source->writer;
  return writer->overflows ? arena_printf(source->arena, "now->overflowed ? %s : %s",
                                          c_own(writer, "overflow"), result)
                           : result;
}

static void write_return(SourceWriter *source, Phase phase) {
  const CodeWriter *writer = source->writer;
  const char *result = c_own(writer, "ok");
  if (source->checks[phase].name) {
    c_line(source->out, 1, "const bool violated = %s;",
           call_text(source, source->checks[phase], "&old"));
    result = arena_printf(source->arena, "violated ? %s : %s", c_own(writer, "violation"), result);
  }
  c_line(source->out, 1, "return %s;", unless_overflowed(source, result));
  g_string_append(source->out, "}\n");
}

// Returns early if `value` is outside the variable's type.
static void write_guard(SourceWriter *source, VariableId id, const char *value) {
  const char *outside = c_outside(source->writer, id, value);
  if (!outside)
    return;
  c_line(source->out, 1, "if (%s) {", outside);
  c_line(source->out, 2, "return %s;", c_own(source->writer, "bad_input"));
  c_line(source->out, 1, "}");
}

static void write_guards(SourceWriter *source, IndexList variables, const char *parameter) {
  FOR_EACH (id, variables)
    write_guard(source, *id, member(source, parameter, *id));
}

static void write_copies(SourceWriter *source, IndexList variables, const char *parameter) {
  FOR_EACH (id, variables)
    c_line(source->out, 1, "%s = %s;", member(source, "now", *id), member(source, parameter, *id));
}

static void open_public(SourceWriter *source, const char *name, const char *parameters) {
  g_string_append_c(source->out, '\n');
  c_line(source->out, 0, "%s %s(%s *now%s) {", c_own(source->writer, "result"), name,
         c_own(source->writer, "state"), parameters);
}

static void write_default_init(SourceWriter *source) {
  CodeWriter *writer = source->writer;
  open_public(source, c_own(writer, "init"), "");
  c_line(source->out, 1, "static const %s start = {", c_own(writer, "start"));
  FOR_EACH (id, source->plan->unset) {
    Sort sort = machine_variable(writer->machine, *id)->domain.sort;
    c_line(source->out, 2, ".%s = %s,", writer->fields[*id],
           c_constant(writer, sort, first_value(writer, *id)));
  }
  c_line(source->out, 1, "};");
  c_line(source->out, 1, "return %s(now, &start);", c_own(writer, "init_with"));
  g_string_append(source->out, "}\n");
}

static void write_init(SourceWriter *source) {
  CodeWriter *writer = source->writer;
  const CodePlan *plan = source->plan;
  if (plan->unset.count)
    open_public(source, c_own(writer, "init_with"),
                arena_printf(source->arena, ", const %s *start", c_own(writer, "start")));
  else
    open_public(source, c_own(writer, "init"), "");
  write_guards(source, plan->unset, "start");
  if (writer->overflows)
    c_line(source->out, 1, "now->overflowed = false;");
  write_copies(source, plan->unset, "start");
  FOR_EACH (id, plan->started) {
    const Variable *variable = machine_variable(writer->machine, *id);
    if (source->starts[*id].name)
      write_call(source, source->starts[*id], NULL);
    else
      c_line(source->out, 1, "%s = %s;", member(source, "now", *id),
             c_constant(writer, variable->domain.sort, first_value(writer, *id)));
  }
  write_return(source, PHASE_START);
  if (plan->unset.count)
    write_default_init(source);
}

typedef LIST(Function) FunctionList;

static void write_old_copy(SourceWriter *source, FunctionList called) {
  bool needed = source->checks[PHASE_STEP].reads_old;
  FOR_EACH (function, called)
    needed |= function->reads_old;
  if (needed)
    c_line(source->out, 1, "const %s old = *now;", c_own(source->writer, "state"));
}

static void write_rest_of_step(SourceWriter *source, FunctionList called) {
  write_copies(source, source->plan->observed, "outputs");
  FOR_EACH (function, called)
    write_call(source, *function, "&old");
  write_return(source, PHASE_STEP);
}

static void write_sampled_step(SourceWriter *source) {
  const CodePlan *plan = source->plan;
  FunctionList called = {source->updates, plan->updates.count, plan->updates.count};
  open_public(source, c_own(source->writer, "step"), c_step_parameters(source->writer));
  if (plan->inputs.count == 0)
    c_line(source->out, 1, "(void)now;");
  write_guards(source, plan->inputs, "inputs");
  write_guards(source, plan->observed, "outputs");
  write_old_copy(source, called);
  write_copies(source, plan->inputs, "inputs");
  write_rest_of_step(source, called);
}

static void write_setter(SourceWriter *source, const Trigger *trigger) {
  CodeWriter *writer = source->writer;
  const Clock *clock = &source->plan->system->clock;
  VariableId id = trigger->variable;
  bool is_clock = clock->used && id == clock->advance;
  FunctionList called = {0};
  if (trigger->all)
    LIST_PUSH(source->arena, called, source->all);
  FOR_EACH (update, trigger->updates)
    LIST_PUSH(source->arena, called, source->updates[*update]);
  open_public(source, writer->setters[id], c_setter_parameters(writer, id));
  write_guard(source, id, "value");
  write_guards(source, source->plan->observed, "outputs");
  if (!is_tick(writer, id)) {
    c_line(source->out, 1, "if (value == %s) {", is_clock ? "0.0" : member(source, "now", id));
    c_line(source->out, 2, "return %s;", unless_overflowed(source, c_own(writer, "ok")));
    c_line(source->out, 1, "}");
  }
  write_old_copy(source, called);
  c_line(source->out, 1, "%s = %s;", member(source, "now", id),
         is_tick(writer, id) ? "true" : "value");
  if (clock->used && !is_clock)
    c_line(source->out, 1, "%s = %s;", member(source, "now", clock->advance),
           clock->fixed ? "false" : "0.0");
  write_rest_of_step(source, called);
}

static void write_event_step(SourceWriter *source) {
  CodeWriter *writer = source->writer;
  FOR_EACH (trigger, source->plan->triggers)
    write_setter(source, trigger);
  open_public(source, c_own(writer, "step"), c_step_parameters(writer));
  c_line(source->out, 1, "switch (event->input) {");
  FOR_EACH (id, source->plan->inputs) {
    const char *value = arena_printf(source->arena, ", event->value.%s", writer->fields[*id]);
    c_line(source->out, 1, "case %s:", writer->events[*id]);
    c_line(source->out, 2, "return %s(now%s%s);", writer->setters[*id],
           is_tick(writer, *id) ? "" : value, source->plan->observed.count ? ", outputs" : "");
  }
  c_line(source->out, 1, "default:");
  c_line(source->out, 2, "return %s;", c_own(writer, "bad_input"));
  g_string_append(source->out, "    }\n}\n");
}

void write_public_functions(SourceWriter *source) {
  write_init(source);
  if (source->writer->machine->event_driven)
    write_event_step(source);
  else
    write_sampled_step(source);
}
