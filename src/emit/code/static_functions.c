// A function for each table, for each computed first value, and for the run-time checks.
#include "emit/code/source.h"

#include "emit/text/template.h"

static bool any_reads_old(const Terms *terms, TermList roots) {
  FOR_EACH (root, roots)
    if (term_has(terms, *root, READS_OLD))
      return true;
  return false;
}

static void open_function(SourceWriter *source, const char *type, Function function) {
  const char *state = c_own(source->writer, "state");
  c_line(source->out, 0, "static %s %s(%s%s *now) {", type, function.name,
         function.reads_old ? arena_printf(source->arena, "const %s *old, ", state) : "", state);
}

const char *call_text(SourceWriter *source, Function function, const char *old) {
  return function.reads_old ? arena_printf(source->arena, "%s(%s, now)", function.name, old)
                            : arena_printf(source->arena, "%s(now)", function.name);
}

void write_call(SourceWriter *source, Function function, const char *old) {
  if (function.name)
    c_line(source->out, 1, "%s;", call_text(source, function, old));
}

const char *member(SourceWriter *source, const char *parameter, VariableId id) {
  return arena_printf(source->arena, "%s->%s", parameter, source->writer->fields[id]);
}

static void write_branch(SourceWriter *source, const Update *update, const UpdateBranch *branch) {
  CodeWriter *writer = source->writer;
  GString *out = source->out;
  bool tested = branch->condition != TERM_TRUE;
  if (branch->id)
    c_comment(writer, out, 1, "Row %s%s: %s", branch->id,
              branch->condition == TERM_FALSE ? ", which never decides" : "", branch->text);
  if (branch->condition == TERM_FALSE)
    return;
  if (tested)
    c_line(out, 1, "if (%s) {", c_expression(writer, branch->condition));
  c_line(out, 1 + tested, "now->%s = %s;", writer->fields[update->variable],
         c_value(writer, update->variable, branch->value));
  if (tested)
    g_string_append(out, "        return;\n    }\n");
}

static void describe_update(SourceWriter *source, const Update *update) {
  const char *name = machine_variable(source->writer->machine, update->variable)->name;
  g_string_append_c(source->out, '\n');
  if (!update->cell) {
    c_comment(source->writer, source->out, 0, "%s", name);
    return;
  }
  g_autofree char *place = g_path_get_basename(place_text(source->arena, update->cell->place));
  c_comment(source->writer, source->out, 0, "%s, from %s.%s", name, place,
            update->total ? "" : " It keeps its value if no row fires.");
}

static Function write_update(SourceWriter *source, const Update *update) {
  CodeWriter *writer = source->writer;
  TermList roots = {0};
  FOR_EACH (branch, update->branches)
    if (branch->condition != TERM_FALSE) {
      LIST_PUSH(source->arena, roots, branch->condition);
      LIST_PUSH(source->arena, roots, branch->value);
    }
  if (roots.count == 0)
    return (Function){0};
  Function function = {
      c_claim(writer, arena_printf(source->arena, "update_%s", writer->fields[update->variable])),
      any_reads_old(writer->machine->terms, roots)};
  describe_update(source, update);
  open_function(source, "void", function);
  c_begin(writer, source->out, roots);
  FOR_EACH (branch, update->branches)
    write_branch(source, update, branch);
  g_string_append(source->out, "}\n");
  return function;
}

static void write_update_all(SourceWriter *source) {
  bool wanted = false;
  FOR_EACH (trigger, source->plan->triggers)
    wanted |= trigger->all;
  for (size_t i = 0; wanted && i < source->plan->updates.count; i++)
    if (source->updates[i].name)
      source->all = (Function){"update_all", source->all.reads_old || source->updates[i].reads_old};
  if (!source->all.name)
    return;
  g_string_append_c(source->out, '\n');
  open_function(source, "void", source->all);
  for (size_t i = 0; i < source->plan->updates.count; i++)
    write_call(source, source->updates[i], "old");
  g_string_append(source->out, "}\n");
}

static void write_checks(SourceWriter *source, Phase phase) {
  CodeWriter *writer = source->writer;
  GString *out = source->out;
  TermList roots = {0};
  FOR_EACH (check, source->plan->checks)
    LIST_PUSH(source->arena, roots, condition_term(check->violated, phase));
  if (roots.count == 0)
    return;
  source->checks[phase] = (Function){phase == PHASE_START ? "check_start" : "check_step",
                                     any_reads_old(writer->machine->terms, roots)};
  g_string_append_c(out, '\n');
  c_comment(writer, out, 0, "Returns whether %s violates anything.",
            phase == PHASE_START ? "the start state" : "the step");
  open_function(source, "bool", source->checks[phase]);
  c_begin(writer, out, roots);
  for (size_t i = 0; i < roots.count; i++) {
    if (roots.items[i] != TERM_FALSE)
      c_comment(writer, out, 1, "%s", source->plan->checks.items[i].text);
    c_line(out, 1, "now->violated[%s] = %s;", writer->checks[i],
           c_expression(writer, roots.items[i]));
  }
  template_append(out, "resources/code/any_violated.c.in",
                  (const char *[]){"count", c_own(writer, "check_count"), NULL});
}

// A first value that is computed gets a function, which is its table's own if that says the same.
static Function start_function(SourceWriter *source, VariableId id, const Function *updates) {
  const Variable *variable = machine_variable(source->writer->machine, id);
  Term start = plain_definition(variable, PHASE_START);
  if (term_op(source->writer->machine->terms, start) == OP_CONSTANT)
    return (Function){0};
  if (start == plain_definition(variable, PHASE_STEP) && updates[id].name && !updates[id].reads_old)
    return updates[id];
  const char *name = arena_printf(source->arena, "start_%s", source->writer->fields[id]);
  Function function = {c_claim(source->writer, name), false};
  g_string_append_c(source->out, '\n');
  open_function(source, "void", function);
  c_begin(source->writer, source->out, (TermList){&start, 1, 1});
  c_line(source->out, 1, "%s = %s;", member(source, "now", id), c_value(source->writer, id, start));
  g_string_append(source->out, "}\n");
  return function;
}

static void write_start_functions(SourceWriter *source) {
  size_t count = source->writer->machine->variables.count;
  Function *by_variable = ARENA_ARRAY(source->arena, Function, count);
  for (size_t i = 0; i < source->plan->updates.count; i++)
    by_variable[source->plan->updates.items[i].variable] = source->updates[i];
  FOR_EACH (id, source->plan->started)
    by_variable[*id] = start_function(source, *id, by_variable);
  source->starts = by_variable;
}

// By update. One that no input affects only has a first value.
static const bool *updates_called(Arena *arena, const CodePlan *plan) {
  bool *called = ARENA_ARRAY(arena, bool, plan->updates.count);
  bool all = !plan->system->machine->event_driven;
  FOR_EACH (trigger, plan->triggers) {
    all |= trigger->all;
    FOR_EACH (update, trigger->updates)
      called[*update] = true;
  }
  return all ? memset(called, true, plan->updates.count * sizeof(bool)) : called;
}

void write_static_functions(SourceWriter *source) {
  const CodePlan *plan = source->plan;
  const bool *called = updates_called(source->arena, plan);
  source->updates = ARENA_ARRAY(source->arena, Function, plan->updates.count);
  for (size_t i = 0; i < plan->updates.count; i++)
    if (called[i])
      source->updates[i] = write_update(source, &plan->updates.items[i]);
  write_update_all(source);
  write_checks(source, PHASE_START);
  write_checks(source, PHASE_STEP);
  write_start_functions(source);
}
