// Lustre, as JKind and Kind 2 read it.
#include "base/words.h"
#include "emit/export/writer.h"

static const Language language = {
    .forms = {
        [FORM_FALSE] = {"false"},
        [FORM_TRUE] = {"true"},
        [FORM_NOT] = {"not $1", BINDS_PREFIX},
        [FORM_AND] = {"$*", BINDS_LOGIC, " and "},
        [FORM_OR] = {"$*", BINDS_LOGIC, " or "},
        [FORM_IMPLIES] = {"$1 => $2", BINDS_LOGIC},
        [FORM_IF] = {"if #1 then $2 else #3", BINDS_CHOICE},
        [FORM_DIFFER] = {"$1 <> $2", BINDS_COMPARISON},
        [FORM_EQUAL] = {"$1 = $2", BINDS_COMPARISON},
        INFIX_ARITHMETIC,
        [FORM_TO_REAL] = {"real(#1)"},
        [FORM_DIVIDE] = {"(if $2 = 0.0 then 0.0 else $1 / $2)"},
        [FORM_DIVIDE_NONZERO] = {"$1 / $2", BINDS_PRODUCT},
        [FORM_DIV] = {"(if $2 > 0 then $1 div $2 else if $2 < 0 then (-$1) div (-$2) else 0)"},
        [FORM_MOD] = {"(if $2 > 0 then $1 mod $2 else if $2 < 0 then -((-$1) mod (-$2)) else 0)"},
        // As atoms they bracket a negated operand: Kind 2 reads `-a div 2` as `-(a div 2)`.
        [FORM_DIV_POSITIVE] = {"($1 div $2)"},
        [FORM_MOD_POSITIVE] = {"($1 mod $2)"},
    }};

static const ToolDialect dialect = {"lustre.words", "lustre.txt", "-- ", "", .language = &language};

typedef struct {
  Writer *writer;
  const Model *model;
  NameList inputs, outputs, locals; // declarations
  // Each phase names its own parts, since those of a step have no value at the start.
  GHashTable *part_names[2];
} Lustre;

static void declare(const Lustre *lustre, NameList *list, const char *name, Sort sort) {
  const Writer *writer = lustre->writer;
  const char *type = writer_type(writer, sort);
  LIST_PUSH(writer->arena, *list, arena_printf(writer->arena, "%s: %s", name, type));
}

static void speak_of(const Lustre *lustre, Phase phase) {
  lustre->writer->printer->names = lustre->part_names[phase];
}

static void write_parts(Lustre *lustre, Phase phase) {
  Writer *writer = lustre->writer;
  TermList roots = model_phase_terms(lustre->model, phase);
  FOR_EACH (assertion, lustre->model->assertions)
    LIST_PUSH(writer->arena, roots, condition_term(assertion->violation, phase));
  speak_of(lustre, phase);
  PartList parts = writer_parts(writer, roots);
  FOR_EACH (part, parts) {
    declare(lustre, &lustre->locals, part->name, part->sort);
    if (phase == PHASE_START)
      write_line(writer, "%s = %s;", part->name, part->code);
    else
      write_line(writer, "%s = %s -> (%s);", part->name,
                 number_code(writer, part->sort, num_int(0)), part->code);
  }
  write_blank(writer);
}

// The cascade as lines, the last of which lacks its end. `comment` gets what should end it.
static const char *cascade_code(const Lustre *lustre, VariableId id, Phase phase,
                                const char **comment) {
  const Writer *writer = lustre->writer;
  const Cascade *cascade = &lustre->model->cascades[phase][id];
  Sort sort = machine_variable(lustre->model->machine, id)->domain.sort;
  speak_of(lustre, phase);
  *comment = row_comment(writer, cascade->source);
  g_autoptr(GString) code = g_string_new("");
  FOR_EACH (branch, cascade->branches)
    g_string_append_printf(code, "if %s then %s%s\n     else ", term_code(writer, branch->when),
                           value_operand(writer, branch->value, sort),
                           row_comment(writer, branch->source));
  g_string_append(code, value_operand(writer, cascade->otherwise, sort));
  return arena_printf(writer->arena, cascade->branches.count ? "\n    (%s)" : " %s", code->str);
}

static void write_variable(Lustre *lustre, VariableId id) {
  Writer *writer = lustre->writer;
  const Variable *variable = machine_variable(lustre->model->machine, id);
  const char *name = writer->names[id], *comment = "", *start = NULL;
  if (lustre->model->cascades[PHASE_START][id].otherwise)
    start = cascade_code(lustre, id, PHASE_START, &comment);
  if (!lustre->model->cascades[PHASE_STEP][id].otherwise) {
    declare(lustre, &lustre->inputs, name, variable->domain.sort);
    if (start)
      write_line(writer, "assert (%s =%s) -> true;%s", name, start, comment);
    return;
  }
  declare(lustre, variable->hidden ? &lustre->locals : &lustre->outputs, name,
          variable->domain.sort);
  if (!start) {
    const char *any = writer_claim(writer, arena_printf(writer->arena, "%s_at_start", name));
    declare(lustre, &lustre->inputs, any, variable->domain.sort);
    start = arena_printf(writer->arena, " %s", any);
  }
  const char *step = cascade_code(lustre, id, PHASE_STEP, &comment);
  if (g_str_equal(start, step))
    write_line(writer, "%s =%s;%s", name, step, comment);
  else
    write_line(writer, "%s =%s ->%s;%s", name, start, step, comment);
}

static const char *condition_code(const Lustre *lustre, Term at_start, Term on_step) {
  const Writer *writer = lustre->writer;
  speak_of(lustre, PHASE_START);
  if (at_start == on_step)
    return term_code(writer, at_start);
  const char *start = value_operand(writer, at_start, SORT_BOOL);
  speak_of(lustre, PHASE_STEP);
  return arena_printf(writer->arena, "%s -> %s", start, value_operand(writer, on_step, SORT_BOOL));
}

static void write_equations(Lustre *lustre) {
  Writer *writer = lustre->writer;
  const Model *model = lustre->model;
  write_parts(lustre, PHASE_START);
  write_parts(lustre, PHASE_STEP);
  FOR_EACH (id, model->variables) {
    const char *bounds = bounds_code(writer, *id);
    if (bounds)
      write_line(writer, "assert %s;", bounds);
  }
  FOR_EACH (constraint, model->machine->constraints)
    write_line(writer, "assert %s;%s",
               condition_code(lustre, constraint->at_start,
                              model_constraint(model, constraint, PHASE_STEP)),
               trailing_comment(writer, constraint->name));
  write_blank(writer);
  FOR_EACH (id, model->variables)
    write_variable(lustre, *id);
  for (size_t i = 0; i < model->assertions.count; i++) {
    const Assertion *assertion = &model->assertions.items[i];
    declare(lustre, &lustre->outputs, writer->claims[i], SORT_BOOL);
    write_blank(writer);
    write_claim_comment(writer, assertion);
    write_line(writer, "%s = %s;", writer->claims[i],
               condition_code(lustre, term_not(writer->terms, assertion->violation.at_start),
                              term_not(writer->terms, assertion->violation.on_step)));
    write_line(writer, "--%%PROPERTY %s;", writer->claims[i]);
  }
}

bool export_lustre(const Model *model, GString *out, Diagnostics *diagnostics G_GNUC_UNUSED) {
  Writer *writer = writer_new(model, &dialect, out);
  Arena *arena = writer->arena;
  Lustre lustre = {writer, model,
                   .part_names = {arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL)}};
  writer->olds = writer_spellings(writer, "pre(", ")");
  // The declarations come first, but are known only once the equations are written.
  g_autoptr(GString) equations = g_string_new("");
  writer->out = equations;
  writer->depth = 1;
  write_equations(&lustre);
  writer->out = out;
  writer->depth = 0;
  FOR_EACH (sort, writer->sorts)
    write_line(writer, "type %s = enum { %s };", writer->sort_names[*sort],
               joined(writer->arena, writer->values[*sort], ", "));
  write_blank(writer);
  write_line(writer, "node main(\n  %s\n) returns (\n  %s\n);",
             joined(writer->arena, lustre.inputs, ";\n  "),
             joined(writer->arena, lustre.outputs, ";\n  "));
  if (lustre.locals.count)
    write_line(writer, "var\n  %s;", joined(writer->arena, lustre.locals, ";\n  "));
  write_line(writer, "let\n%stel;", equations->str);
  return true;
}
