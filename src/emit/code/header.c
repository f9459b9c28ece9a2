// PREFIX.h: the types and the functions that a program uses.
#include "emit/code/writer.h"

#include "emit/text/template.h"
#include "run/given.h"
#include "spec/spec.h"

static void write_enumerations(CodeWriter *writer, GString *out) {
  const Terms *terms = writer->machine->terms;
  for (Sort sort = SORT_FIRST_ENUMERATION;
       sort < SORT_FIRST_ENUMERATION + terms->enumerations.count; sort++) {
    const EnumerationNames *names = &writer->enumerations[sort];
    size_t count = terms_enumeration(terms, sort)->values.count;
    if (!names->type)
      continue;
    g_string_append_printf(out, "\ntypedef %s %s;\nenum {\n",
                           c_integer_type((Bounds){0, (int64_t)count - 1}), names->type);
    for (size_t i = 0; i < count; i++)
      c_line(out, 1, "%s,", names->values[i]);
    g_string_append(out, "};\n");
  }
}

static const char *hidden_remark(const CodeWriter *writer, VariableId id) {
  const Variable *variable = machine_variable(writer->machine, id);
  if (variable->role == ROLE_CLOCK)
    return is_tick(writer, id) ? "the latest step was a tick" : "seconds since the step before";
  const Timer *timer = system_timer(writer->plan->system, id);
  if (timer)
    return arena_printf(writer->arena, "%s, in units of %s s%s", variable->name,
                        num_text(writer->arena, timer->unit),
                        variable->domain.has_high ? ", up to the most that matters" : "");
  return id == VARIABLE_STARTED ? "a step has been taken" : variable->name;
}

// What a reader of the header wants to know of a variable; may be empty.
static const char *remark_on(const CodeWriter *writer, VariableId id) {
  const Variable *variable = machine_variable(writer->machine, id);
  const Symbol *symbol = system_symbol(writer->plan->system, id);
  if (!symbol)
    return hidden_remark(writer, id);
  g_autoptr(GString) text = g_string_new(NULL);
  if (!g_str_equal(variable->name, writer->fields[id]))
    g_string_append_printf(text, "; %s", variable->name);
  if (sort_is_number(variable->domain.sort) && variable->domain.has_low)
    g_string_append_printf(text, "; %s", domain_text(writer->arena, &variable->domain));
  FOR_EACH (note, symbol->notes)
    if (*note->cell->text)
      g_string_append_printf(text, "; %s", note->cell->text);
  return arena_strdup(writer->arena, text->str + MIN(text->len, strlen("; ")));
}

static void write_member(const CodeWriter *writer, GString *out, int depth, VariableId id) {
  const char *remark = remark_on(writer, id);
  if (*remark)
    c_comment(writer, out, depth, "%s", remark);
  c_line(out, depth, "%s %s;", c_type(writer, id), writer->fields[id]);
}

static void open_struct(const CodeWriter *writer, GString *out, const char *purpose,
                        IndexList members) {
  g_string_append_c(out, '\n');
  c_comment(writer, out, 0, "%s", purpose);
  g_string_append(out, "typedef struct {\n");
  FOR_EACH (id, members)
    write_member(writer, out, 1, *id);
}

static void write_struct(const CodeWriter *writer, GString *out, const char *word,
                         const char *purpose, IndexList members) {
  if (members.count == 0)
    return;
  open_struct(writer, out, purpose, members);
  c_line(out, 0, "} %s;", c_own(writer, word));
}

static void write_check_names(const CodeWriter *writer, GString *out) {
  if (writer->plan->checks.count == 0)
    return;
  g_string_append(out, "\n/* The run-time checks. */\nenum {\n");
  for (size_t i = 0; i < writer->plan->checks.count; i++)
    c_line(out, 1, "%s,", writer->checks[i]);
  g_string_append_printf(out, "    %s\n};\n", c_own(writer, "check_count"));
}

static void write_state(const CodeWriter *writer, GString *out) {
  open_struct(writer, out, "Read it freely, and change it only through the functions below.",
              writer->plan->fields);
  if (writer->plan->checks.count) {
    c_comment(writer, out, 1, "which checks failed on the latest step");
    c_line(out, 1, "bool violated[%s];", c_own(writer, "check_count"));
  }
  if (writer->overflows || writer->plan->fields.count == 0)
    c_line(out, 1, "bool overflowed;");
  c_line(out, 0, "} %s;", c_own(writer, "state"));
}

static void write_event(const CodeWriter *writer, GString *out) {
  g_string_append(out, "\ntypedef enum {\n");
  FOR_EACH (id, writer->plan->inputs)
    c_line(out, 1, "%s,", writer->events[*id]);
  c_line(out, 0, "} %s;", c_own(writer, "input"));
  open_struct(writer, out, "One input's change.", (IndexList){0});
  c_line(out, 1, "%s input;", c_own(writer, "input"));
  c_line(out, 1, "union {");
  FOR_EACH (id, writer->plan->inputs)
    c_line(out, 2, "%s %s;", c_type(writer, *id), writer->fields[*id]);
  c_line(out, 1, "} value;");
  c_line(out, 0, "} %s;", c_own(writer, "event"));
}

static void declare(const CodeWriter *writer, GString *out, const char *purpose, const char *name,
                    const char *parameters) {
  if (purpose)
    c_comment(writer, g_string_append_c(out, '\n'), 0, "%s", purpose);
  c_line(out, 0, "%s %s(%s *now%s);", c_own(writer, "result"), name, c_own(writer, "state"),
         parameters);
}

static const char *clock_duty(const CodeWriter *writer) {
  const Clock *clock = &writer->plan->system->clock;
  if (clock->fixed)
    return arena_printf(writer->arena, "Call it every %s s.",
                        num_text(writer->arena, clock->sample_time));
  return writer->machine->event_driven
             ? "Lets `value` seconds pass. Call it no later than an `after` falls due."
             : "Call it for each sample.";
}

static void declare_functions(const CodeWriter *writer, GString *out) {
  const CodePlan *plan = writer->plan;
  declare(writer, out,
          plan->unset.count
              ? "Makes the start state. The first takes the value nearest to zero for "
                "each variable that has no Initial."
              : "Makes the start state.",
          c_own(writer, "init"), "");
  if (plan->unset.count)
    declare(writer, out, NULL, c_own(writer, "init_with"),
            arena_printf(writer->arena, ", const %s *start", c_own(writer, "start")));
  const char *purpose = "Each takes one step, unless the input has that value already.";
  FOR_EACH (trigger, plan->triggers) {
    VariableId id = trigger->variable;
    bool is_clock = machine_variable(writer->machine, id)->role == ROLE_CLOCK;
    declare(writer, out, is_clock ? clock_duty(writer) : purpose, writer->setters[id],
            c_setter_parameters(writer, id));
    purpose = NULL;
  }
  declare(writer, out,
          writer->machine->event_driven
              ? "Calls the function above that is for the event."
              : arena_printf(writer->arena, "Takes one step. %s", clock_duty(writer)),
          c_own(writer, "step"), c_step_parameters(writer));
}

static const char *summary_of(const CodeWriter *writer) {
  g_autoptr(GString) text = g_string_new(
      writer->machine->event_driven
          ? " * The specification is event-driven: a step is one input's change, or the clock's."
          : " * The specification is sampled: a step takes a value for every input.");
  if (writer->plan->observed.count)
    g_string_append(text,
                    "\n * Its rows leave the outputs some freedom, so this is a monitor: give "
                    "each step the outputs\n * of an implementation, and it says whether the "
                    "rows allow them.");
  bool reals = false, unbounded = false;
  FOR_EACH (id, writer->plan->fields) {
    const Domain *domain = &machine_variable(writer->machine, *id)->domain;
    reals |= domain->sort == SORT_REAL;
    unbounded |= domain->sort == SORT_INT && !(domain->has_low && domain->has_high);
  }
  if (reals || writer->rounds)
    g_string_append(text, "\n * Reals are doubles, which round where the specification is exact.");
  if (unbounded || writer->overflows)
    g_string_append(text, "\n * Unbounded integers have 64 bits, and an overflow is reported.");
  return arena_strdup(writer->arena, text->str);
}

void write_header(CodeWriter *writer, GString *out) {
  const CodePlan *plan = writer->plan;
  g_autoptr(GString) body = g_string_new(NULL);
  write_enumerations(writer, body);
  write_check_names(writer, body);
  write_state(writer, body);
  write_struct(writer, body, "start", "First values for the variables that have no Initial.",
               plan->unset);
  if (writer->machine->event_driven)
    write_event(writer, body);
  else
    write_struct(writer, body, "inputs", "One sample.", plan->inputs);
  write_struct(writer, body, "outputs", "What the implementation under watch gave on a step.",
               plan->observed);
  template_append(
      body, "resources/code/result.h.in",
      (const char *[]){"ok", c_own(writer, "ok"), "bad_input", c_own(writer, "bad_input"),
                       "violation", c_own(writer, "violation"), "overflow",
                       c_own(writer, "overflow"), "result", c_own(writer, "result"), NULL});
  declare_functions(writer, body);
  template_append(out, "resources/code/header.h.in",
                  (const char *[]){"title", writer->title, "version", SCRUPLE_VERSION, "summary",
                                   summary_of(writer), "guard", c_own(writer, "H"), "declarations",
                                   body->str, NULL});
}
