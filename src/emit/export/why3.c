// WhyML: the state machine, and an induction over runs for each property.
#include "base/resource.h"
#include "base/words.h"
#include "emit/export/writer.h"

static const Language language = {
    .forms =
        {
            [FORM_FALSE] = {"false"},
            [FORM_TRUE] = {"true"},
            [FORM_NOT] = {"not $1", BINDS_PREFIX},
            [FORM_AND] = {"$*", BINDS_LOGIC, " /\\ "},
            [FORM_OR] = {"$*", BINDS_LOGIC, " \\/ "},
            [FORM_IMPLIES] = {"$1 -> $2", BINDS_LOGIC},
            [FORM_IFF] = {"$1 <-> $2", BINDS_LOGIC},
            [FORM_IF] = {"if #1 then $2 else #3", BINDS_CHOICE},
            [FORM_EQUAL] = {"$1 = $2", BINDS_COMPARISON},
            [FORM_DIFFER] = {"$1 <> $2", BINDS_COMPARISON},
            INFIX_ARITHMETIC,
            [FORM_TO_REAL] = {"from_int $1", BINDS_PREFIX},
            [FORM_DIVIDE] = {"(if $2 = 0.0 then 0.0 else $1 /. $2)"},
            [FORM_DIVIDE_NONZERO] = {"$1 /. $2", BINDS_PRODUCT},
            [FORM_DIV] =
                {"(if $2 > 0 then div $1 $2 else if $2 < 0 then div (- $1) (- $2) else 0)"},
            [FORM_MOD] =
                {"(if $2 > 0 then mod $1 $2 else if $2 < 0 then - mod (- $1) (- $2) else 0)"},
            [FORM_DIV_POSITIVE] = {"div $1 $2", BINDS_PREFIX},
            [FORM_MOD_POSITIVE] = {"mod $1 $2", BINDS_PREFIX},
        },
    .real_forms = {
        [FORM_LESS] = {"$1 <. $2", BINDS_COMPARISON},
        [FORM_AT_MOST] = {"$1 <=. $2", BINDS_COMPARISON},
        [FORM_GREATER] = {"$1 >. $2", BINDS_COMPARISON},
        [FORM_AT_LEAST] = {"$1 >=. $2", BINDS_COMPARISON},
        [FORM_NEGATE] = {"-. $1", BINDS_PREFIX},
        [FORM_ADD] = {"$1 +. $2", BINDS_SUM},
        [FORM_SUBTRACT] = {"$1 -. $2", BINDS_SUM},
        [FORM_MULTIPLY] = {"$1 *. $2", BINDS_PRODUCT},
    }};

static const ToolDialect dialect = {"why3.words", "why3.txt", "(* ",
                                    " *)",        &language,  .cased = true};

// `reads` tells the states that the body reads; Why3 warns of any other parameter with a plain
// name.
static void open_predicate(Writer *writer, const char *name, Phase phase, TermList roots,
                           unsigned reads) {
  const char *last = reads & READS_NEW ? "" : "_";
  writer->news = writer_spellings(writer, phase == PHASE_START ? "s." : "s'.", "");
  if (phase == PHASE_START)
    write_line(writer, "predicate %s (%ss: state) =", name, last);
  else
    write_line(writer, "predicate %s (%ss %ss': state) =", name, reads & READS_OLD ? "" : "_",
               last);
  printer_forget(writer->printer);
  PartList parts = writer_parts(writer, roots);
  FOR_EACH (part, parts)
    write_line(writer, "  let %s = %s in", part->name, part->code);
}

static void write_predicate(Writer *writer, const char *name, Phase phase, Term term) {
  open_predicate(writer, name, phase, (TermList){&term, 1, 1},
                 term_node(writer->terms, term).traits);
  write_line(writer, "  %s", term_code(writer, term));
}

// Only the theories in use: each brings axioms that slow the provers down.
static void write_uses(Writer *writer) {
  TermList cone = model_cone(writer->model);
  bool reals = false, division = false;
  FOR_EACH (term, cone) {
    reals |= term_sort(writer->terms, *term) == SORT_REAL;
    division |= term_op(writer->terms, *term) == OP_DIV || term_op(writer->terms, *term) == OP_MOD;
  }
  write_line(writer, "use export int.Int");
  if (division)
    write_line(writer, "use export int.EuclideanDivision");
  if (reals)
    write_line(writer, "use export real.RealInfix\n  use export real.FromInt");
  write_blank(writer);
}

static void write_state(Writer *writer) {
  const Model *model = writer->model;
  FOR_EACH (sort, writer->sorts)
    write_line(writer, "type %s = %s", writer->sort_names[*sort],
               joined(writer->arena, writer->values[*sort], " | "));
  write_line(writer, "type state%s", model->variables.count ? " = {" : "");
  FOR_EACH (id, model->variables)
    write_line(writer, "  %s: %s;", writer->names[*id],
               writer_type(writer, machine_variable(model->machine, *id)->domain.sort));
  if (model->variables.count)
    write_line(writer, "}");
  write_blank(writer);
}

static void write_ranges(Writer *writer) {
  NameList ranges = {0};
  writer->news = writer->olds;
  FOR_EACH (id, writer->model->variables) {
    const char *bounds = bounds_code(writer, *id);
    if (bounds)
      LIST_PUSH(writer->arena, ranges, bounds);
  }
  open_predicate(writer, "in_range", PHASE_START, (TermList){0}, ranges.count ? READS_NEW : 0);
  write_line(writer, "  %s", ranges.count ? joined(writer->arena, ranges, "\n    /\\ ") : "true");
  write_blank(writer);
}

static void write_cascade(Writer *writer, VariableId id, const Cascade *cascade) {
  Sort sort = machine_variable(writer->model->machine, id)->domain.sort;
  const char *is = sort == SORT_BOOL ? "<->" : "=";
  const char *otherwise = value_operand(writer, cascade->otherwise, sort);
  if (!cascade->branches.count) {
    write_line(writer, "  /\\ (%s %s %s)", writer->news[id], is, otherwise);
    return;
  }
  write_line(writer, "  /\\ (%s %s", writer->news[id], is);
  const char *lead = "";
  FOR_EACH (branch, cascade->branches) {
    write_line(writer, "        %sif %s then %s%s", lead, term_code(writer, branch->when),
               value_operand(writer, branch->value, sort), row_comment(writer, branch->source));
    lead = "else ";
  }
  write_line(writer, "        else %s)%s", otherwise, row_comment(writer, cascade->source));
}

static void write_phase(Writer *writer, Phase phase) {
  const Model *model = writer->model;
  open_predicate(writer, phase == PHASE_START ? "start" : "step", phase,
                 model_phase_terms(model, phase), READS_OLD | READS_NEW);
  write_line(writer, "  in_range s%s", phase == PHASE_START ? "" : " /\\ in_range s'");
  FOR_EACH (constraint, model->machine->constraints) {
    Term term = model_constraint(model, constraint, phase);
    if (term != TERM_TRUE)
      write_line(writer, "  /\\ %s%s", logic_operand(writer, term),
                 trailing_comment(writer, constraint->name));
  }
  FOR_EACH (id, model->variables)
    if (model->cascades[phase][*id].otherwise)
      write_cascade(writer, *id, &model->cascades[phase][*id]);
  write_blank(writer);
}

// A predicate for each input event. Returns their names.
static NameList write_events(Writer *writer) {
  IndexList movers = model_movers(writer->model);
  NameList events = {0};
  FOR_EACH (id, movers) {
    Term moves = machine_variable(writer->model->machine, *id)->moves;
    const char *name = arena_printf(writer->arena, "%s_changes", writer->names[*id]);
    LIST_PUSH(writer->arena, events, writer_claim(writer, name));
    write_predicate(writer, LIST_LAST(events), PHASE_STEP, moves);
  }
  if (!model_must_move(writer->model)) {
    bool sampled = !writer->model->machine->event_driven;
    LIST_PUSH(writer->arena, events, writer_claim(writer, sampled ? "sample" : "other_event"));
    write_predicate(writer, LIST_LAST(events), PHASE_STEP,
                    term_not(writer->terms, model_some_move(writer->model)));
  }
  write_blank(writer);
  return events;
}

// Each property has a module of its own, since a lemma is taken as true by all that follows it.
static void write_property(Writer *writer, const Assertion *assertion, const char *name,
                           NameList events) {
  Terms *terms = writer->terms;
  Term at_start = term_not(terms, assertion->violation.at_start);
  Term known = assertion->invariant ? assertion->invariant : TERM_TRUE;
  write_claim_comment(writer, assertion);
  write_line(writer, "module Property_%c%s\n  use Machine\n", g_ascii_toupper(*name), name + 1);
  writer->depth++;
  write_predicate(writer, "holds_at_start", PHASE_START, at_start);
  write_predicate(writer, "holds_on_step", PHASE_STEP,
                  term_not(terms, assertion->violation.on_step));
  if (assertion->invariant && known != TERM_TRUE)
    write_comment(writer, "Found by Scruple, and proved again below.");
  write_predicate(writer, "hypothesis", PHASE_START,
                  assertion_is_on_states(assertion) ? term_and(terms, at_start, known) : known);
  write_blank(writer);
  write_line(writer, "lemma base: forall s. start s -> hypothesis s /\\ holds_at_start s");
  FOR_EACH (event, events) {
    write_line(writer, "lemma case_%s: forall s s'.", *event);
    write_line(writer,
               "  hypothesis s -> step s s' -> %s s s' -> hypothesis s' /\\ holds_on_step s s'",
               *event);
  }
  write_blank(writer);
  g_string_append(writer->out, resource_text("resources/export/why3-induction.mlw"));
  writer->depth--;
  write_line(writer, "end");
}

bool export_why3(const Model *model, GString *out, Diagnostics *diagnostics G_GNUC_UNUSED) {
  Writer *writer = writer_new(model, &dialect, out);
  writer->olds = writer_spellings(writer, "s.", "");
  write_line(writer, "module Machine");
  writer->depth++;
  write_uses(writer);
  write_state(writer);
  write_ranges(writer);
  write_phase(writer, PHASE_START);
  write_phase(writer, PHASE_STEP);
  NameList events = write_events(writer);
  write_line(writer, "predicate is_run (run: int -> state) (steps: int) =");
  write_line(writer, "  start (run 0) /\\ forall i. 0 < i <= steps -> step (run (i - 1)) (run i)");
  writer->depth--;
  write_line(writer, "end");
  for (size_t i = 0; i < model->assertions.count; i++) {
    write_blank(writer);
    write_property(writer, &model->assertions.items[i], writer->claims[i], events);
  }
  return true;
}
