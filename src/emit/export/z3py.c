#include "emit/export/z3py.h"

#include <math.h>

#include "base/resource.h"
#include "emit/export/smtlib.h"
#include "emit/text/comment.h"

static const double LARGEST_EXACT_FLOAT = 1e15;

// Z3's integer division leaves a remainder that is never negative.
static const Language z3py = {
    .forms = {
        [FORM_FALSE] = {"z3.BoolVal(False)", BINDS_ATOM},
        [FORM_TRUE] = {"z3.BoolVal(True)", BINDS_ATOM},
        [FORM_NOT] = {"z3.Not(#1)", BINDS_ATOM},
        [FORM_AND] = {"z3.And(#*)", BINDS_ATOM, ", "},
        [FORM_OR] = {"z3.Or(#*)", BINDS_ATOM, ", "},
        [FORM_IF] = {"z3.If(#1, #2, #3)", BINDS_ATOM},
        [FORM_EQUAL] = {"$1 == $2", BINDS_COMPARISON},
        [FORM_DIFFER] = {"$1 != $2", BINDS_COMPARISON},
        INFIX_ARITHMETIC,
        [FORM_DIVIDE] = {"z3.If($2 == 0, 0, $1 / $2)", BINDS_ATOM},
        [FORM_DIVIDE_NONZERO] = {"$1 / $2", BINDS_PRODUCT},
        [FORM_DIV] = {"z3.If($2 == 0, 0, z3.If($2 > 0, ($1) / ($2), -($1) / -($2)))", BINDS_ATOM,
                      NULL},
        [FORM_MOD] = {"z3.If($2 == 0, 0, z3.If($2 > 0, ($1) % ($2), -(-($1) % -($2))))", BINDS_ATOM,
                      NULL},
        [FORM_DIV_POSITIVE] = {"$1 / $2", BINDS_PRODUCT},
        [FORM_MOD_POSITIVE] = {"$1 % $2", BINDS_PRODUCT},
        [FORM_TO_REAL] = {"z3.ToReal(#1)", BINDS_ATOM},
    }};

typedef struct {
  Arena *arena;
  GString *out;
  const Z3pyScript *script;
  Terms *terms;
  Identifiers *identifiers;
  const char **names; // by variable
  const char *now;    // the number of the state that OP_NEW terms are about
  Printer *printer;
} ScriptWriter;

static const char *atom(void *context, Term term) {
  const ScriptWriter *writer = context;
  TermNode node = term_node(writer->terms, term);
  if (node.op == OP_CONSTANT && node.sort == SORT_REAL)
    return arena_printf(writer->arena, "z3.RealVal(\"%s\")", num_text(writer->arena, *node.value));
  // Beside a real, the printer would write an integer as a Python float.
  if (node.op == OP_CONSTANT && fabs(num_to_double(*node.value)) > LARGEST_EXACT_FLOAT)
    return arena_printf(writer->arena, "z3.IntVal(%s)", num_text(writer->arena, *node.value));
  if (node.op == OP_FRESH)
    return arena_printf(writer->arena, "z3.%s(\"output!%u\")", smtlib_sort(node.sort), node.index);
  if (!op_is_leaf(node.op))
    return NULL;
  return arena_printf(writer->arena, writer->script->uses_arrays ? "%s[%s]" : "%s(%s)",
                      writer->names[node.index], node.op == OP_OLD ? "k - 1" : writer->now);
}

static void declare_variables(ScriptWriter *writer) {
  const Machine *machine = writer->script->machine;
  for (int hidden = 0; hidden < 2; hidden++)
    for (VariableId id = 0; id < machine->variables.count; id++) {
      const Variable *variable = machine_variable(machine, id);
      if (variable->hidden != hidden)
        continue;
      const char *name = writer->names[id] = identifier_claim(writer->identifiers, variable->name);
      g_string_append_printf(writer->out, "%s = z3.%s(\"%s\", z3.IntSort(), z3.%sSort())\n", name,
                             writer->script->uses_arrays ? "Array" : "Function", name,
                             smtlib_sort(variable->domain.sort));
    }
}

static void begin_function(ScriptWriter *writer, const char *signature, const Term *roots,
                           size_t count) {
  g_string_append_printf(writer->out, "\n\ndef %s:\n", signature);
  printer_forget(writer->printer);
  TermList shared = printer_shared(writer->printer, roots, count);
  FOR_EACH (part, shared) {
    const char *name = arena_printf(writer->arena, "_%td", part - shared.items + 1);
    g_string_append_printf(writer->out, "    %s = %s\n", name,
                           printer_text(writer->printer, *part));
    printer_name(writer->printer, *part, name);
  }
}

static void append_part(ScriptWriter *writer, Term part) {
  if (part != TERM_TRUE)
    g_string_append_printf(writer->out, "        %s,\n", printer_text(writer->printer, part));
}

// As text, since a term for it would be simplified away.
static void append_domain(ScriptWriter *writer, Term leaf) {
  const Domain *domain = term_node(writer->terms, leaf).domain;
  Sort sort = domain->sort == SORT_REAL ? SORT_REAL : SORT_INT;
  for (int is_high = 0; domain->sort != SORT_BOOL && is_high < 2; is_high++)
    if (is_high ? domain->has_high : domain->has_low) {
      Term bound = term_constant(writer->terms, sort, is_high ? domain->high : domain->low);
      g_string_append_printf(writer->out, "        %s %s %s,\n", atom(writer, leaf),
                             is_high ? "<=" : ">=", printer_text(writer->printer, bound));
    }
}

// All that holds in a state but the rows.
static void define_phase(ScriptWriter *writer, const char *signature, Phase phase) {
  const Machine *machine = writer->script->machine;
  TermList roots = {0};
  FOR_EACH (variable, machine->variables)
    if (variable_definition(variable, phase))
      LIST_PUSH(writer->arena, roots, variable_definition(variable, phase));
  LIST_PUSH(writer->arena, roots,
            term_and(writer->terms, machine_constraints(machine, phase, false),
                     phase == PHASE_STEP ? writer->script->also_assumed : TERM_TRUE));
  writer->now = phase == PHASE_START ? "0" : "k";
  begin_function(writer, signature, roots.items, roots.count);
  g_string_append(writer->out, "    return z3.And(\n");
  FOR_EACH (variable, machine->variables) {
    Term definition = variable_definition(variable, phase);
    if (definition)
      g_string_append_printf(
          writer->out, "        %s == %s,\n", atom(writer, variable->new),
          printer_operand(writer->printer, definition, variable->domain.sort, BINDS_COMPARISON));
    append_domain(writer, variable->new);
  }
  append_part(writer, LIST_LAST(roots));
  g_string_append(writer->out, "    )\n");
}

static void define_rows(ScriptWriter *writer) {
  const Machine *machine = writer->script->machine;
  TermList roots = {0};
  FOR_EACH (constraint, machine->constraints)
    if (constraint->kind == CONSTRAINT_ROW)
      LIST_PUSH(writer->arena, roots, constraint->on_step);
  begin_function(writer, "rows(k)", roots.items, roots.count);
  g_string_append(writer->out, "    return z3.And(\n        True,\n");
  FOR_EACH (constraint, machine->constraints)
    if (constraint->kind == CONSTRAINT_ROW)
      g_string_append_printf(writer->out, "        %s,  # row %s\n",
                             printer_text(writer->printer, constraint->on_step),
                             comment_text(writer->arena, constraint->name, COMMENT_LINE));
  g_string_append(writer->out, "    )\n");
}

static void define_fault(ScriptWriter *writer) {
  const Z3pyScript *script = writer->script;
  begin_function(writer, "fault(k)", &script->fault, 1);
  const char *fault = printer_text(writer->printer, script->fault);
  if (!script->unknowns.count) {
    g_string_append_printf(writer->out, "    return %s\n", fault);
    return;
  }
  g_string_append(writer->out, "    _possible = z3.And(\n        True,\n");
  FOR_EACH (unknown, script->unknowns)
    append_domain(writer, *unknown);
  g_string_append(writer->out, "    )\n    _outputs = [\n");
  FOR_EACH (unknown, script->unknowns)
    append_part(writer, *unknown);
  g_string_append_printf(
      writer->out, "    ]\n    return z3.ForAll(_outputs, z3.Implies(_possible, %s))\n", fault);
}

void z3py_append(Arena *arena, GString *out, const Z3pyScript *script) {
  const Machine *machine = script->machine;
  ScriptWriter writer = {arena,
                         out,
                         script,
                         machine->terms,
                         identifiers_new(arena, resource_text("resources/theano/reserved.txt")),
                         .names = ARENA_ARRAY(arena, const char *, machine->variables.count)};
  writer.printer = printer_new(arena, writer.terms, &z3py, atom, &writer);
  g_string_append_printf(out, "%s\n\n# %s\n\n", resource_text("resources/theano/driver.py"),
                         comment_text(arena, script->title, COMMENT_LINE));
  declare_variables(&writer);
  define_phase(&writer, "start()", PHASE_START);
  define_phase(&writer, "step(k)", PHASE_STEP);
  define_rows(&writer);
  define_fault(&writer);

  g_string_append(out, "\n\nreport(\n    ");
  if (script->samples)
    g_string_append_printf(
        out, "bounded(Table(start, step, rows, fault), samples=%" G_GINT64_FORMAT, script->samples);
  else
    g_string_append(out, "unbounded(Table(start, step, rows, fault)");
  g_string_append_printf(out, ", seconds=%g),\n    if_sat=\"%s\",\n    if_unsat=\"%s\",\n)\n",
                         MIN(script->seconds, G_MAXINT32), script->if_sat, script->if_unsat);
}
