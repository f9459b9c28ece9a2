// The meaning of requirements rows. One that divides by zero demands nothing, so that the fault
// cannot make a property pass.
#include "system/lower/lowering.h"

// `activity` holds, for each row, that it is active and that deciding so divides by zero.
static void lower_activity(Lowering *lowering, size_t index, Lowered *activity) {
  const Row *rows = lowering->spec->rows.items;
  Terms *terms = lowering->terms;
  IndexList pending = {0};
  for (size_t row = index; row != NO_ROW && !activity[row].value; row = rows[row].parent)
    LIST_PUSH(lowering->scratch, pending, (uint32_t)row);
  while (pending.count) {
    uint32_t at = pending.items[--pending.count];
    const Row *row = &rows[at];
    Lowered parent =
        row->parent == NO_ROW ? (Lowered){TERM_TRUE, TERM_FALSE} : activity[row->parent];
    lowering->row_id = row->id;
    Lowered own = lower(lowering, row->precondition, 0);
    activity[at].value = term_and(terms, parent.value, lowered_holds(terms, own));
    activity[at].undefined =
        term_or(terms, parent.undefined, term_and(terms, parent.value, own.undefined));
  }
}

static void add_row(Lowering *lowering, const Row *row, Lowered activity) {
  Terms *terms = lowering->terms;
  Lowered post = lower(lowering, row->postcondition, 0);
  Requirement requirement = {.id = row->id,
                             .text = row->text,
                             .cell = row->cell,
                             .active = activity.value,
                             .postcondition = term_or(terms, post.undefined, post.value),
                             .undecided = activity.undefined,
                             .undefined = term_or(terms, activity.undefined,
                                                  term_and(terms, activity.value, post.undefined))};
  requirement.divides = requirement.undefined != TERM_FALSE ||
                        (row->precondition->traits | row->postcondition->traits) & TRAIT_DIVIDES;
  FOR_EACH (output, row->outputs)
    LIST_PUSH(lowering->arena, requirement.outputs, variable_of(*output));
  LIST_PUSH(lowering->arena, lowering->system->requirements, requirement);
  LIST_PUSH(lowering->arena, lowering->machine->constraints,
            {CONSTRAINT_ROW, row->id, TERM_TRUE,
             term_implies(terms, requirement.active, requirement.postcondition),
             requirement.outputs});
}

void lower_rows(Lowering *lowering) {
  const Spec *spec = lowering->spec;
  Lowered *activity = ARENA_ARRAY(lowering->scratch, Lowered, spec->rows.count + 1);
  for (size_t index = 0; index < spec->rows.count; index++) {
    lower_activity(lowering, index, activity);
    add_row(lowering, &spec->rows.items[index], activity[index]);
  }
}
