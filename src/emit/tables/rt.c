// Requirements tables as THEANO's .rt file.
#include "emit/tables/rt_formula.h"
#include "emit/tables/tables.h"

static void refuse(Diagnostics *diagnostics, Place place, const char *what) {
  diagnose_error(diagnostics, "export", place, "an .rt file cannot hold %s", what);
}

static bool is_rt_name(const char *name) {
  static const char *const reserved[] = {"vardef",    "endvardef", "reqdef", "endreqdef", "table",
                                         "endtable",  "input",     "output", "Int",       "Real",
                                         "Bool",      "prev",      "dur",    "Ts",        "tau",
                                         "isStartup", NULL};
  for (const char *at = name; *at; at++)
    if (!g_ascii_isalpha(*at) && (at == name || (!g_ascii_isdigit(*at) && *at != '_')))
      return false;
  return !g_strv_contains(reserved, name);
}

static const char *variable_obstacle(const Symbol *variable) {
  if (variable->function)
    return "a variable that a function table defines";
  if (variable->type.kind == TYPE_ENUMERATION || variable->type.ranged)
    return "a range or an enumeration; its types are int, real and bool";
  if (variable->has_value)
    return "an Initial value";
  return is_rt_name(variable->name) ? NULL : "this name";
}

static void append_variables(GString *out, const Spec *spec, Diagnostics *diagnostics) {
  g_string_append(out, "vardef\n");
  FOR_EACH (item, spec->variables) {
    const Symbol *variable = *item;
    TypeKind type = variable->type.kind;
    if (variable_obstacle(variable))
      refuse(diagnostics, span_place(variable->declared), variable_obstacle(variable));
    g_string_append_printf(out, "  %s,%s,%s;\n", variable->name,
                           type == TYPE_INT    ? "Int"
                           : type == TYPE_BOOL ? "Bool"
                                               : "Real",
                           symbol_is_input(variable) ? "input" : "output");
  }
  g_string_append(out, "endvardef\n");
}

// A child row gets the preconditions of its ancestors too.
static const char *append_row(Arena *arena, GString *out, const Spec *spec, RtDialect dialect,
                              const Row *row) {
  ExpressionList preconditions = {0}, postconditions = {0};
  for (const Row *at = row; at; at = at->parent == NO_ROW ? NULL : &spec->rows.items[at->parent])
    LIST_PUSH(arena, preconditions, at->precondition);
  for (size_t low = 0, high = preconditions.count - 1; low < high; low++, high--) {
    const Expression *inner = preconditions.items[low];
    preconditions.items[low] = preconditions.items[high];
    preconditions.items[high] = inner;
  }
  LIST_PUSH(arena, postconditions, row->postcondition);
  g_string_append(out, "  ");
  const char *obstacle = rt_append_conditions(arena, out, spec, dialect, preconditions);
  g_string_append(out, ", ");
  obstacle = obstacle ? obstacle : rt_append_conditions(arena, out, spec, dialect, postconditions);
  g_string_append(out, ";\n");
  return obstacle;
}

// THEANO's main build reads only the bare dialect.
static RtDialect choose_dialect(Arena *arena, const Spec *spec) {
  g_autoptr(GString) trial = g_string_new(NULL);
  FOR_EACH (row, spec->rows)
    if (append_row(arena, trial, spec, RT_BARE, row))
      return RT_FULL;
  return spec->has_sample_time ? RT_FULL : RT_BARE;
}

static void refuse_statements(StatementList statements, const char *what,
                              Diagnostics *diagnostics) {
  if (statements.count)
    refuse(diagnostics, statements.items[0].id_cell->place, what);
}

bool export_rt(Arena *arena, const Spec *spec, GString *out, Diagnostics *diagnostics) {
  size_t errors = diagnostics->error_count;
  Place file = {.source = spec->document->source};
  if (spec->event_driven || !spec->has_requirements) {
    refuse(diagnostics, file,
           "this specification: it has room only for Inputs, Outputs and requirements tables");
    return false;
  }
  if (spec->has_sample_time)
    g_string_append_printf(out, "Ts=%s;\n", num_text(arena, spec->sample_time));
  append_variables(out, spec, diagnostics);
  refuse_statements(spec->assumptions, "assumptions", diagnostics);
  refuse_statements(spec->fairness, "fairness conditions", diagnostics);
  refuse_statements(spec->properties, "properties", diagnostics);
  if (errors < diagnostics->error_count)
    return false;

  RtDialect dialect = choose_dialect(arena, spec);
  g_string_append(out, "reqdef\n");
  FOR_EACH (row, spec->rows) {
    const char *obstacle = append_row(arena, out, spec, dialect, row);
    if (obstacle)
      refuse(diagnostics, row->cell->place, obstacle);
  }
  g_string_append(out, "endreqdef\n");
  if (errors == diagnostics->error_count && spec->document->format != FORMAT_RT)
    diagnose_note(diagnostics, "export", file,
                  "an .rt file has no IDs, notes or prose; its rows are numbered from 1");
  return errors == diagnostics->error_count;
}
