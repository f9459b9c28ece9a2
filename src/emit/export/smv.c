// NuSMV's language.
#include "base/words.h"
#include "emit/export/writer.h"
#include "system/bounds.h"

static const Language language = {.forms = {
                                      [FORM_FALSE] = {"FALSE"},
                                      [FORM_TRUE] = {"TRUE"},
                                      [FORM_NOT] = {"!$1", BINDS_PREFIX},
                                      [FORM_AND] = {"$*", BINDS_LOGIC, " & "},
                                      [FORM_OR] = {"$*", BINDS_LOGIC, " | "},
                                      [FORM_IMPLIES] = {"$1 -> $2", BINDS_LOGIC},
                                      [FORM_IF] = {"$1 ? $2 : $3", BINDS_LOGIC},
                                      [FORM_EQUAL] = {"$1 = $2", BINDS_COMPARISON},
                                      [FORM_DIFFER] = {"$1 != $2", BINDS_COMPARISON},
                                      INFIX_ARITHMETIC,
                                      [FORM_DIV_POSITIVE] = {TRUNCATED_DIV("mod"), BINDS_PRODUCT},
                                      [FORM_MOD_POSITIVE] = {TRUNCATED_MOD("mod"), BINDS_PRODUCT},
                                      [FORM_DIV_NATURAL] = {"$1 / $2", BINDS_PRODUCT},
                                      [FORM_MOD_NATURAL] = {"$1 mod $2", BINDS_PRODUCT},
                                  }};

static const ToolDialect dialect = {"smv.words", "smv.txt", "-- ",
                                    "",          &language, .shared_values = true};

typedef struct {
  Writer *writer;
  const Model *model;
  unsigned word_bits; // 0 where integers are ranges
} Smv;

// NuSMV lists every value of a range, and every pair for a difference. Words it encodes by bits.
static unsigned bits_for_words(const Model *model, int64_t largest) {
  const int64_t widest_range = 256;
  bool wide = largest > INT32_MAX / 2;
  FOR_EACH (id, model->variables) {
    const Domain *domain = &machine_variable(model->machine, *id)->domain;
    Bounds bounds = bounds_of_domain(domain);
    wide |= domain->sort == SORT_INT && bounds.high - bounds.low > widest_range;
  }
  // One bit is for the sign, and one for the sums inside a division.
  return wide ? g_bit_storage((gulong)largest) + 2 : 0;
}

// NuSMV refuses a divisor that can be zero, even in a branch that is never taken then.
static const Language *with_division(const Writer *writer) {
  Arena *arena = writer->arena;
  const char *zero = number_code(writer, SORT_INT, num_int(0));
  const char *b =
      arena_printf(arena, "($2 = %s ? %s : $2)", zero, number_code(writer, SORT_INT, num_int(1)));
  const char *mod = arena_printf(arena, "($1 mod %s + $2) mod %s", b, b);
  Language *whole = arena_copy(arena, &language, sizeof language);
  whole->forms[FORM_MOD] = (Form){mod, .binds = BINDS_PRODUCT};
  whole->forms[FORM_DIV].text =
      arena_printf(arena, "($2 = %s ? $2 : ($1 - %s) / %s)", zero, mod, b);
  return whole;
}

static void speak_of(const Smv *smv, Phase phase) {
  Writer *writer = smv->writer;
  writer->news = phase == PHASE_START ? writer->names : writer_spellings(writer, "next(", ")");
  printer_forget(writer->printer);
}

static bool same_cascade(const Cascade *a, const Cascade *b) {
  if (a->otherwise != b->otherwise || a->branches.count != b->branches.count)
    return false;
  for (size_t i = 0; i < a->branches.count; i++)
    if (a->branches.items[i].when != b->branches.items[i].when ||
        a->branches.items[i].value != b->branches.items[i].value)
      return false;
  return true;
}

// A function of the rest of the state needs no bits of its own.
static bool is_macro(const Smv *smv, VariableId id) {
  const Cascade *start = &smv->model->cascades[PHASE_START][id];
  return start->otherwise && same_cascade(start, &smv->model->cascades[PHASE_STEP][id]);
}

static const char *type_code(const Smv *smv, Domain domain) {
  const Writer *writer = smv->writer;
  if (domain.sort == SORT_BOOL)
    return "boolean";
  if (domain.sort != SORT_INT)
    return arena_printf(writer->arena, "{%s}",
                        joined(writer->arena, writer->values[domain.sort], ", "));
  if (smv->word_bits)
    return arena_printf(writer->arena, "signed word[%u]", smv->word_bits);
  return arena_printf(writer->arena, "%s..%s", num_text(writer->arena, domain.low),
                      num_text(writer->arena, domain.high));
}

static void write_variables(const Smv *smv) {
  Writer *writer = smv->writer;
  FOR_EACH (sort, writer->sorts)
    write_line(writer, "CONSTANTS %s;", joined(writer->arena, writer->values[*sort], ", "));
  write_line(writer, "VAR");
  FOR_EACH (id, smv->model->variables)
    if (!is_macro(smv, *id))
      write_line(writer, "  %s : %s;", writer->names[*id],
                 type_code(smv, machine_variable(smv->model->machine, *id)->domain));
  FOR_EACH (id, smv->model->variables) {
    const char *bounds = smv->word_bits && !is_macro(smv, *id) ? bounds_code(writer, *id) : NULL;
    if (bounds)
      write_line(writer, "INVAR %s;", bounds);
  }
}

static void write_parts(const Smv *smv, TermList roots) {
  PartList parts = writer_parts(smv->writer, roots);
  FOR_EACH (part, parts)
    write_line(smv->writer, "DEFINE %s := %s;", part->name, part->code);
}

static void write_cascade(Writer *writer, const char *head, const Cascade *cascade) {
  if (!cascade->branches.count) {
    write_line(writer, "%s %s;", head, value_operand(writer, cascade->otherwise, SORT_BOOL));
    return;
  }
  write_line(writer, "%s", head);
  write_line(writer, "  case");
  FOR_EACH (branch, cascade->branches)
    write_line(writer, "    %s : %s;%s", term_code(writer, branch->when),
               value_operand(writer, branch->value, SORT_BOOL),
               row_comment(writer, branch->source));
  write_line(writer, "    TRUE : %s;%s", term_code(writer, cascade->otherwise),
             row_comment(writer, cascade->source));
  write_line(writer, "  esac;");
}

// NuSMV refuses an assignment to a variable of one value, and one that could leave its range in
// any state, even an unreachable one. Those are written as constraints.
static bool can_assign(const Smv *smv, const Variable *variable, const Cascade *cascade) {
  if (num_equal(variable->domain.low, variable->domain.high))
    return false;
  if (variable->domain.sort != SORT_INT || smv->word_bits)
    return true;
  TermList values = {0};
  LIST_PUSH(smv->writer->arena, values, cascade->otherwise);
  FOR_EACH (branch, cascade->branches)
    LIST_PUSH(smv->writer->arena, values, branch->value);
  FOR_EACH (value, values) {
    TermNode node = term_node(smv->writer->terms, *value);
    if (*value != variable->old &&
        (node.op != OP_CONSTANT || !domain_contains(&variable->domain, *node.value)))
      return false;
  }
  return true;
}

static void write_definition(const Smv *smv, VariableId id, Phase phase) {
  Writer *writer = smv->writer;
  const Cascade *cascade = &smv->model->cascades[phase][id];
  const char *name = writer->names[id], *head = NULL;
  if (!cascade->otherwise || (phase == PHASE_STEP && is_macro(smv, id)))
    return;
  if (is_macro(smv, id))
    head = arena_printf(writer->arena, "DEFINE %s :=", name);
  else if (!can_assign(smv, machine_variable(smv->model->machine, id), cascade))
    head = arena_printf(writer->arena, "%s %s =", phase ? "TRANS" : "INIT", writer->news[id]);
  else
    head = arena_printf(writer->arena, "ASSIGN %s(%s) :=", phase ? "next" : "init", name);
  write_cascade(writer, head, cascade);
}

static void write_one_move(const Smv *smv, const Constraint *constraint) {
  Writer *writer = smv->writer;
  IndexList movers = model_movers(smv->model);
  NameList moves = {0};
  FOR_EACH (id, movers)
    LIST_PUSH(writer->arena, moves,
              term_code(writer, machine_variable(smv->model->machine, *id)->moves));
  write_line(writer, "TRANS count(%s) %s 1;%s",
             moves.count ? joined(writer->arena, moves, ",\n            ") : "FALSE",
             model_must_move(smv->model) ? "=" : "<=", trailing_comment(writer, constraint->name));
}

static void write_phase(const Smv *smv, Phase phase) {
  Writer *writer = smv->writer;
  const Model *model = smv->model;
  speak_of(smv, phase);
  write_blank(writer);
  TermList roots = {0};
  FOR_EACH (id, model->variables)
    if (phase == PHASE_START || !is_macro(smv, *id))
      cascade_push_terms(writer->arena, &model->cascades[phase][*id], &roots);
  FOR_EACH (constraint, model->machine->constraints)
    if (!model_counts_moves(model, constraint))
      LIST_PUSH(writer->arena, roots, constraint_term(constraint, phase));
  write_parts(smv, roots);
  FOR_EACH (constraint, model->machine->constraints) {
    Term term = constraint_term(constraint, phase);
    if (term != TERM_TRUE && model_counts_moves(model, constraint))
      write_one_move(smv, constraint);
    else if (term != TERM_TRUE)
      write_line(writer, "%s %s;%s", phase ? "TRANS" : "INIT", term_code(writer, term),
                 trailing_comment(writer, constraint->name));
  }
  FOR_EACH (id, model->variables)
    write_definition(smv, *id, phase);
}

// NuSMV's -coi drops each constraint that shares no variable with a property, though it may end
// runs.
static void write_tie(const Smv *smv) {
  Writer *writer = smv->writer;
  write_blank(writer);
  write_comment(writer,
                "A constraint may end a run. This one says nothing, but makes -coi keep all.");
  write_line(writer, "INVAR TRUE");
  FOR_EACH (id, smv->model->variables)
    if (!is_macro(smv, *id))
      write_line(writer, "  | %s = %s", writer->names[*id], writer->names[*id]);
  write_line(writer, "  ;");
}

static const char *holds_code(const Smv *smv, Term violation, Phase phase) {
  Term holds = term_not(smv->writer->terms, violation);
  speak_of(smv, phase);
  write_parts(smv, (TermList){&holds, 1, 1});
  return term_code(smv->writer, holds);
}

// A claim that differs between the start state and a step gets a variable that records it.
static void write_invariant(const Smv *smv, const Assertion *assertion, const char *name) {
  Writer *writer = smv->writer;
  const char *holds = holds_code(smv, assertion->violation.at_start, PHASE_START);
  if (!assertion_is_on_states(assertion)) {
    const char *record = writer_claim(writer, arena_printf(writer->arena, "%s_holds", name));
    const char *step = holds_code(smv, assertion->violation.on_step, PHASE_STEP);
    write_line(writer, "VAR %s : boolean;", record);
    write_line(writer, "ASSIGN init(%s) := %s;", record, holds);
    write_line(writer, "ASSIGN next(%s) := %s;", record, step);
    holds = record;
  }
  write_line(writer, "INVARSPEC NAME %s := %s;", name, holds);
}

static bool write_temporal(const Smv *smv, const Assertion *assertion, const char *name,
                           Diagnostics *diagnostics) {
  Writer *writer = smv->writer;
  speak_of(smv, PHASE_START);
  write_parts(smv, assertion->atoms);
  const char *formula = formula_code(writer, assertion, SYNTAX_NUSMV, diagnostics);
  if (!formula)
    return false;
  // A sampled run is read from step 1.
  if (!smv->model->machine->event_driven)
    formula = arena_printf(writer->arena, "%sX (%s)", assertion->branching ? "A" : "", formula);
  write_line(writer, "%sSPEC NAME %s := %s;", assertion->branching ? "CTL" : "LTL", name, formula);
  return true;
}

bool export_smv(const Model *model, GString *out, Diagnostics *diagnostics) {
  int64_t largest = largest_integer(model, "SMV", INT64_MAX / 4, diagnostics);
  if (largest < 0)
    return false;
  Writer *writer = writer_new(model, &dialect, out);
  Smv smv = {writer, model, bits_for_words(model, largest)};
  if (smv.word_bits)
    writer->integer_prefix = arena_printf(writer->arena, "0sd%u_", smv.word_bits);
  writer->printer->language = with_division(writer);
  write_line(writer, "MODULE main");
  write_variables(&smv);
  write_phase(&smv, PHASE_START);
  write_phase(&smv, PHASE_STEP);
  if (model->runs_may_end)
    write_tie(&smv);
  write_blank(writer);
  speak_of(&smv, PHASE_START);
  write_parts(&smv, model->fairness);
  FOR_EACH (fair, model->fairness)
    write_line(writer, "JUSTICE %s;", term_code(writer, *fair));
  for (size_t i = 0; i < model->assertions.count; i++) {
    const Assertion *assertion = &model->assertions.items[i];
    write_blank(writer);
    write_claim_comment(writer, assertion);
    if (!assertion->formula)
      write_invariant(&smv, assertion, writer->claims[i]);
    else if (!write_temporal(&smv, assertion, writer->claims[i], diagnostics))
      return false;
  }
  return true;
}
