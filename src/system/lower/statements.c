// Assumptions, fairness conditions and properties. After a division by zero each counts as false.
#include "spec/claim/claim.h"
#include "system/lower/lowering.h"

static bool is_one_state(const Expression *formula) {
  return !(formula->traits & TRAIT_LOOKS_BACK);
}

// Only an event-driven run has a start state that properties speak of.
static bool judges_start(const Lowering *lowering, const Expression *formula) {
  return lowering->spec->event_driven && is_one_state(formula);
}

static void lower_assumption(Lowering *lowering, const Statement *statement) {
  Lowered formula = lower(lowering, statement->formula, 0);
  Term holds = lowered_holds(lowering->terms, formula);
  bool in_start = is_one_state(statement->formula);
  LIST_PUSH(lowering->arena, lowering->system->assumptions,
            {statement->id, statement->cell, lowering->machine->constraints.count,
             condition_of(formula.undefined, in_start)});
  LIST_PUSH(lowering->arena, lowering->machine->constraints,
            {.kind = CONSTRAINT_ASSUMPTION,
             .name = statement->id,
             .at_start = in_start ? holds : TERM_TRUE,
             .on_step = holds});
}

static void lower_fairness(Lowering *lowering, const Statement *statement) {
  Lowered formula = lower(lowering, statement->formula, 0);
  Term holds = lowered_holds(lowering->terms, formula);
  bool in_start = judges_start(lowering, statement->formula);
  LIST_PUSH(lowering->arena, lowering->system->fairness,
            {statement->id, statement->cell, (Condition){in_start ? holds : TERM_TRUE, holds},
             condition_of(formula.undefined, in_start)});
}

typedef struct {
  Lowering *lowering;
  Property *property;
  bool in_start;
} Premises;

// Each premise costs a search, and a longer list would not be read.
enum { MOST_PREMISES = 16 };

static bool is_written_as(const Expression *expression, ExpressionKind kind, FormulaKind written) {
  return expression->kind == kind && expression->source && expression->source->kind == written;
}

// Returns `context` and the premise together.
static Term add_premise(const Premises *premises, const Expression *premise, Term context) {
  Lowering *lowering = premises->lowering;
  Term reached = term_and(lowering->terms, context,
                          lowered_holds(lowering->terms, lower(lowering, premise, 0)));
  if (premise->source && reached != TERM_TRUE && premises->property->premises.count < MOST_PREMISES)
    LIST_PUSH(lowering->arena, premises->property->premises,
              {span_text(lowering->arena, formula_span(premise->source)),
               condition_of(reached, premises->in_start)});
  return reached;
}

// Each operand of `a or b` on the left of an implication, and of `not (a and b)`, should occur.
static void add_each(const Premises *premises, const Expression *parts, Term context) {
  for (size_t i = 0; i < parts->count && premises->property->premises.count < MOST_PREMISES; i++)
    add_premise(premises, parts->operands[i], context);
}

static void find_premises(const Premises *premises, const Expression *claim, Term context) {
  const Expression *const *operands = claim->operands;
  if (premises->property->premises.count >= MOST_PREMISES || claim->size == UINT32_MAX)
    return;
  if (claim->kind == EXPRESSION_IMPLIES || claim->kind == EXPRESSION_IF) {
    Term inner = add_premise(premises, operands[0], context);
    if (is_written_as(operands[0], EXPRESSION_OR, FORMULA_OR))
      add_each(premises, operands[0], context);
    find_premises(premises, operands[1], inner);
  } else if (is_written_as(claim, EXPRESSION_AND, FORMULA_AND)) {
    for (size_t i = 0; i < claim->count; i++)
      if (operands[i]->size < 100 * EXPRESSION_LARGE)
        find_premises(premises, operands[i], context);
  } else if (is_written_as(claim, EXPRESSION_OR, FORMULA_OR)) {
    for (size_t i = 0; i + 1 < claim->count; i++)
      if (is_written_as(operands[i], EXPRESSION_NOT, FORMULA_NOT))
        add_premise(premises, operands[i]->operands[0], context);
  } else if (is_written_as(claim, EXPRESSION_NOT, FORMULA_NOT) &&
             is_written_as(operands[0], EXPRESSION_AND, FORMULA_AND)) {
    add_each(premises, operands[0], context);
  }
}

static void lower_invariant(Lowering *lowering, const Expression *invariant, Property *property) {
  Lowered formula = lower(lowering, invariant, 0);
  bool in_start = judges_start(lowering, invariant);
  property->fails =
      condition_of(term_not(lowering->terms, lowered_holds(lowering->terms, formula)), in_start);
  property->undefined = condition_of(formula.undefined, in_start);
  find_premises(&(Premises){lowering, property, in_start}, invariant, TERM_TRUE);
}

// In LTL and CTL only the operands of connectives are false in the start state for being about a
// step, so that `G (@T(door) => not heat')` means what it seems to.
static Term holds_at_start(Lowering *lowering, const Expression *formula) {
  Terms *terms = lowering->terms;
  if (is_one_state(formula))
    return lowered_holds(terms, lower(lowering, formula, 0));
  bool negates = is_written_as(formula, EXPRESSION_NOT, FORMULA_NOT) ||
                 is_written_as(formula, EXPRESSION_IMPLIES, FORMULA_IMPLIES);
  Term (*join)(Terms *, Term, Term) =
      is_written_as(formula, EXPRESSION_AND, FORMULA_AND)            ? term_and
      : is_written_as(formula, EXPRESSION_EQUAL, FORMULA_IFF)        ? term_equal
      : negates || is_written_as(formula, EXPRESSION_OR, FORMULA_OR) ? term_or
                                                                     : NULL;
  if (!join)
    return TERM_FALSE;
  Term holds = holds_at_start(lowering, formula->operands[0]);
  if (negates)
    holds = term_not(terms, holds);
  for (size_t i = 1; i < formula->count; i++)
    holds = join(terms, holds, holds_at_start(lowering, formula->operands[i]));
  return holds;
}

static void lower_atoms(Lowering *lowering, ExpressionList atoms, Property *property) {
  Terms *terms = lowering->terms;
  Condition *undefined = &property->undefined;
  *undefined = condition_of(TERM_FALSE, false);
  FOR_EACH (atom, atoms) {
    Lowered formula = lower(lowering, *atom, 0);
    Condition holds = condition_of(lowered_holds(terms, formula), is_one_state(*atom));
    if (property->claim->kind != CLAIM_PATTERN)
      holds.at_start = holds_at_start(lowering, *atom);
    LIST_PUSH(lowering->arena, property->atoms, holds);
    undefined->on_step = term_or(terms, undefined->on_step, formula.undefined);
    if (judges_start(lowering, *atom))
      undefined->at_start = term_or(terms, undefined->at_start, formula.undefined);
  }
}

void lower_statements(Lowering *lowering) {
  const Spec *spec = lowering->spec;
  FOR_EACH (assumption, spec->assumptions)
    lower_assumption(lowering, assumption);
  FOR_EACH (fairness, spec->fairness)
    lower_fairness(lowering, fairness);
  FOR_EACH (statement, spec->properties) {
    Property property = {.id = statement->id,
                         .cell = statement->cell,
                         .claim = statement->claim,
                         .temporal = !statement->formula};
    if (statement->formula)
      lower_invariant(lowering, statement->formula, &property);
    else
      lower_atoms(lowering, statement->atoms, &property);
    LIST_PUSH(lowering->arena, lowering->system->properties, property);
  }
}
