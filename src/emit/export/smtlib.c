#include "emit/export/smtlib.h"

#include "base/words.h"

const Language smtlib_language = {
    .forms = {
        [FORM_FALSE] = {"false"},
        [FORM_TRUE] = {"true"},
        [FORM_NOT] = {"(not #1)"},
        [FORM_AND] = {"(and #*)", .separator = " "},
        [FORM_OR] = {"(or #*)", .separator = " "},
        [FORM_IMPLIES] = {"(=> #1 #2)"},
        [FORM_IF] = {"(ite #1 #2 #3)"},
        [FORM_EQUAL] = {"(= #1 #2)"},
        [FORM_LESS] = {"(< #1 #2)"},
        [FORM_AT_MOST] = {"(<= #1 #2)"},
        [FORM_GREATER] = {"(> #1 #2)"},
        [FORM_AT_LEAST] = {"(>= #1 #2)"},
        [FORM_NEGATE] = {"(- #1)"},
        [FORM_ADD] = {"(+ #1 #2)"},
        [FORM_SUBTRACT] = {"(- #1 #2)"},
        [FORM_MULTIPLY] = {"(* #1 #2)"},
        [FORM_TO_REAL] = {"(to_real #1)"},
        [FORM_DIVIDE] = {"(ite (= #2 0.0) 0.0 (/ #1 #2))"},
        [FORM_DIVIDE_NONZERO] = {"(/ #1 #2)"},
        [FORM_DIV] = {"(ite (> #2 0) (div #1 #2) (ite (< #2 0) (div (- #1) (- #2)) 0))"},
        [FORM_MOD] = {"(ite (> #2 0) (mod #1 #2) (ite (< #2 0) (- (mod (- #1) (- #2))) 0))"},
        [FORM_DIV_POSITIVE] = {"(div #1 #2)"},
        [FORM_MOD_POSITIVE] = {"(mod #1 #2)"},
    }};

void smtlib_write_values(Writer *writer) {
  FOR_EACH (sort, writer->sorts) {
    NameList values = writer->values[*sort];
    for (size_t i = 0; i < values.count; i++)
      write_line(writer, "(define-fun %s () Int %zu)", values.items[i], i);
  }
  write_blank(writer);
}

void smtlib_speak_of(Writer *writer, Phase phase) {
  writer->news = phase == PHASE_START ? writer->names : writer_spellings(writer, "", ".next");
}

const char *smtlib_sort(Sort sort) {
  return sort == SORT_BOOL ? "Bool" : sort == SORT_REAL ? "Real" : "Int";
}

Parameters smtlib_parameters(const Writer *writer, IndexList variables, const char **spellings) {
  NameList declared = {0}, passed = {0};
  FOR_EACH (id, variables) {
    const char *sort = smtlib_sort(machine_variable(writer->model->machine, *id)->domain.sort);
    LIST_PUSH(writer->arena, declared,
              arena_printf(writer->arena, "(%s %s)", spellings[*id], sort));
    LIST_PUSH(writer->arena, passed, spellings[*id]);
  }
  return (Parameters){joined(writer->arena, declared, " "), joined(writer->arena, passed, " ")};
}

Parameters smtlib_join(const Writer *writer, Parameters first, Parameters second) {
  const char *gap = *first.passed && *second.passed ? " " : "";
  return (Parameters){arena_printf(writer->arena, "%s%s%s", first.declared, gap, second.declared),
                      arena_printf(writer->arena, "%s%s%s", first.passed, gap, second.passed)};
}

const char *smtlib_call(const Writer *writer, const char *name, Parameters parameters) {
  if (!*parameters.passed)
    return name;
  return arena_printf(writer->arena, "(%s %s)", name, parameters.passed);
}

const char *smtlib_domain(const Writer *writer, VariableId variable) {
  Sort sort = machine_variable(writer->model->machine, variable)->domain.sort;
  if (sort < SORT_FIRST_ENUMERATION)
    return bounds_code(writer, variable);
  NameList values = writer->values[sort];
  return arena_printf(writer->arena, "(<= %s %s %s)", values.items[0], writer->news[variable],
                      LIST_LAST(values));
}

static const char *brackets(const Writer *writer, size_t count) {
  return arena_own(writer->arena, g_strnfill(count, ')'), g_free);
}

// Returns the brackets that close the definition.
static const char *open_definition(Writer *writer, const char *name, Parameters parameters,
                                   TermList roots) {
  write_line(writer, "(define-fun %s (%s) Bool", name, parameters.declared);
  printer_forget(writer->printer);
  PartList parts = writer_parts(writer, roots);
  FOR_EACH (part, parts)
    write_line(writer, "  (let ((%s %s))", part->name, part->code);
  return brackets(writer, parts.count + 1);
}

void smtlib_define(Writer *writer, const char *name, Parameters parameters, Term term) {
  const char *closing = open_definition(writer, name, parameters, (TermList){&term, 1, 1});
  write_line(writer, "  %s%s", term_code(writer, term), closing);
}

void smtlib_define_numbered(Writer *writer, const char *name, Parameters parameters,
                            const char *number, TermList terms) {
  const char *closing = open_definition(writer, name, parameters, terms);
  write_line(writer, "  (or");
  for (size_t i = 0; i < terms.count; i++)
    if (terms.items[i] != TERM_FALSE)
      write_line(writer, "    (and (= %s %zu) %s)", number, i + 1,
                 term_code(writer, terms.items[i]));
  write_line(writer, "    false)%s", closing);
}

static void write_cascade(Writer *writer, VariableId id, const Cascade *cascade) {
  Sort sort = machine_variable(writer->model->machine, id)->domain.sort;
  const char *otherwise = value_operand(writer, cascade->otherwise, sort);
  if (!cascade->branches.count) {
    write_line(writer, "    (= %s %s)", writer->news[id], otherwise);
    return;
  }
  write_line(writer, "    (= %s", writer->news[id]);
  FOR_EACH (branch, cascade->branches)
    write_line(writer, "      (ite %s %s%s", term_code(writer, branch->when),
               value_operand(writer, branch->value, sort), row_comment(writer, branch->source));
  write_line(writer, "      %s%s%s", otherwise, brackets(writer, cascade->branches.count + 1),
             row_comment(writer, cascade->source));
}

void smtlib_define_phase(Writer *writer, const char *name, Parameters parameters, Phase phase,
                         bool verbatim) {
  const Model *model = writer->model;
  TermList constraints = {0}, roots = {0};
  FOR_EACH (constraint, model->machine->constraints) {
    Term term =
        verbatim ? constraint_term(constraint, phase) : model_constraint(model, constraint, phase);
    if (verbatim && constraint->kind == CONSTRAINT_ROW)
      term = TERM_TRUE;
    LIST_PUSH(writer->arena, constraints, term);
    LIST_PUSH(writer->arena, roots, term);
  }
  FOR_EACH (id, model->variables)
    cascade_push_terms(writer->arena, &model->cascades[phase][*id], &roots);
  smtlib_speak_of(writer, phase);
  const char *closing = open_definition(writer, name, parameters, roots);
  // `and` needs two operands, even if the model gives it none.
  write_line(writer, "  (and true");
  FOR_EACH (id, model->variables) {
    const char *domain = smtlib_domain(writer, *id);
    if (domain)
      write_line(writer, "    %s", domain);
  }
  for (size_t i = 0; i < constraints.count; i++)
    if (constraints.items[i] != TERM_TRUE)
      write_line(writer, "    %s%s", term_code(writer, constraints.items[i]),
                 trailing_comment(writer, model->machine->constraints.items[i].name));
  FOR_EACH (id, model->variables)
    if (model->cascades[phase][*id].otherwise)
      write_cascade(writer, *id, &model->cascades[phase][*id]);
  write_line(writer, "    true)%s", closing);
  write_blank(writer);
}
