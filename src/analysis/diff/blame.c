// The rows behind a difference, on both sides.
#include "analysis/diff/witness.h"
#include "analysis/logic/conflict.h"
#include "base/order.h"
#include "run/step.h"
#include "system/term_text.h"

enum { MOST_CAUSES = 3 };

typedef struct {
  Arena *scratch;
  Product *product;
  Witness *witness;
  TermList roots; // what the blamed rows read, in the product
} Inquiry;

static TraceStep *step_at(const Inquiry *inquiry, int64_t step) {
  return trace_step(inquiry->scratch, inquiry->product->machine, inquiry->witness->trace, step);
}

static bool holds(TraceStep *step, ProductSide *side, Term term) {
  return !num_is_zero(step_value(step, import_term(side->import, term)));
}

static void blame_row(Inquiry *inquiry, Blame *blame, ProductSide *side, Culprit row, Term reads) {
  CulpritList *rows = &blame->rows[side->revision->age];
  if (!rows->count || LIST_LAST(*rows).cell != row.cell || !row.cell)
    LIST_PUSH(inquiry->product->arena, *rows, row);
  LIST_PUSH(inquiry->scratch, inquiry->roots, import_term(side->import, reads));
}

static const char *table_remark(TraceStep *step, ProductSide *side, const Table *table,
                                size_t fired) {
  const struct {
    Condition fault;
    const char *remark;
  } faults[] = {{table->undefined, "its table divides by zero, so it may have any value"},
                {table->outside, "the result is outside its type, so it may have any value"},
                {table->gap, "no row holds, so it may have any value"},
                {table->overlap, "the rows overlap, so any of them may be taken"}};
  for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
    if (holds(step, side, condition_term(faults[i].fault, step->phase)))
      return faults[i].remark;
  return fired ? NULL : "no row fires, so it keeps its value";
}

static const char *blame_table(Inquiry *inquiry, Blame *blame, ProductSide *side, TraceStep *step,
                               const Table *table) {
  FOR_EACH (row, table->cases)
    if (holds(step, side, condition_term(row->fires, step->phase))) {
      const char *text =
          arena_printf(inquiry->product->arena, "%s -> %s", row->text, row->value_cell->text);
      blame_row(inquiry, blame, side, (Culprit){row->id, text, row->cell}, row->fires.on_step);
      LIST_PUSH(inquiry->scratch, inquiry->roots, import_term(side->import, row->value));
    }
  return table_remark(step, side, table, blame->rows[side->revision->age].count);
}

static Culprit culprit_of(const Clause *clause) {
  return (Culprit){clause->row->id, clause->row->text, clause->row->cell};
}

static const char *blame_side(Inquiry *inquiry, Blame *blame, ProductSide *side, TraceStep *step,
                              VariableId id) {
  const Revision *revision = side->revision;
  const Table *table = system_table(revision->system, id);
  const Variable *variable = side_variable(inquiry->product, side, id);
  blame->values[revision->age] = value_text(inquiry->product->arena, step->machine->terms,
                                            variable->domain.sort, step->new[side->ids[id]]);
  LIST_PUSH(inquiry->scratch, inquiry->roots, variable->new);
  bool computed = table && table->kind == TABLE_CONDITION && step->machine->event_driven;
  if (step->phase == PHASE_START && !computed)
    return revision_variable(revision, id)->start ? "this is its Initial"
                                                  : "it has no Initial, so it may have any value";
  if (table)
    return blame_table(inquiry, blame, side, step, table);
  FOR_EACH (index, revision->clauses_on[id]) {
    const Clause *clause = &revision->clauses.items[*index];
    if (holds(step, side, clause->row->active))
      blame_row(inquiry, blame, side, culprit_of(clause), clause->term);
  }
  return blame->rows[revision->age].count ? NULL : "no row is active, so it may have any value";
}

static void blame_variable(Inquiry *inquiry, VariableId followers, int64_t number) {
  Product *product = inquiry->product;
  const Revision *follower = product->follower.revision;
  TraceStep *step = step_at(inquiry, number);
  VariableId leaders = follower->partners[followers];
  Blame blame = {.name = follower->age == NEW
                             ? revision_variable(follower, followers)->name
                             : revision_variable(product->leader.revision, leaders)->name,
                 .step = number};
  blame.remarks[other_age(follower->age)] =
      blame_side(inquiry, &blame, &product->leader, step, leaders);
  blame.remarks[follower->age] = blame_side(inquiry, &blame, &product->follower, step, followers);
  LIST_PUSH(product->arena, inquiry->witness->blames, blame);
}

static void blame_assumptions(Inquiry *inquiry, Blame *blame, TraceStep *step) {
  ProductSide *side = &inquiry->product->follower;
  const System *system = side->revision->system;
  for (size_t i = 0; i < system->machine->constraints.count; i++) {
    const Constraint *constraint = &system->machine->constraints.items[i];
    Term term = constraint_term(constraint, step->phase);
    if (constraint->kind != CONSTRAINT_ASSUMPTION || holds(step, side, term))
      continue;
    Culprit culprit = {"(clock)", constraint->name, NULL};
    FOR_EACH (assumption, system->assumptions)
      if (assumption->constraint == i)
        culprit = (Culprit){assumption->id, assumption->cell->text, assumption->cell};
    blame_row(inquiry, blame, side, culprit, term);
  }
}

static void blame_conflict(Inquiry *inquiry, Blame *blame, TraceStep *step) {
  Product *product = inquiry->product;
  ProductSide *side = &product->follower;
  const Revision *revision = side->revision;
  TermList open = {0}, formulas = {0};
  for (VariableId id = 0; id < revision->width; id++)
    if (product->sharing.own[id] && revision_variable(revision, id)->role == ROLE_OUTPUT)
      LIST_PUSH(inquiry->scratch, open, side_variable(product, side, id)->new);
  step_open(step, open);
  FOR_EACH (clause, revision->clauses)
    LIST_PUSH(inquiry->scratch, formulas,
              substitute(step->values, import_term(side->import, clause->unfolded)));
  Conflict conflict = minimal_conflict(inquiry->scratch, product->solvers, product->machine->terms,
                                       TERM_TRUE, formulas);
  if (conflict.together == SOLVED_NO)
    FOR_EACH (member, conflict.members) {
      const Clause *clause = &revision->clauses.items[*member];
      blame_row(inquiry, blame, side, culprit_of(clause), clause->term);
    }
}

static bool differs_at(Inquiry *inquiry, Term differ, int64_t step) {
  return !num_is_zero(step_value(step_at(inquiry, step), differ));
}

// The first step on which a variable is seen to differ from its partner, or -1.
static int64_t parting_of(Inquiry *inquiry, VariableId followers) {
  Term differ = product_differ(inquiry->product, followers).on_step;
  int64_t unseen = 0;
  FOR_EACH (row, inquiry->witness->trace->rows) {
    if (differs_at(inquiry, differ, row->step))
      return differs_at(inquiry, differ, unseen) ? unseen : row->step;
    unseen = row->step + 1;
  }
  return -1;
}

static int compare_steps(const void *left, const void *right) {
  const Blame *a = left, *b = right;
  return a->step != b->step ? ORDER(a->step, b->step) : strcmp(a->name, b->name);
}

// An output's own rows are often unchanged, and the cause lies in a table that they read.
static void blame_causes(Inquiry *inquiry, VariableId output, IndexList cone) {
  Witness *witness = inquiry->witness;
  FOR_EACH (id, cone) {
    if (*id == output || !product_has_edited(inquiry->product, *id) ||
        witness->blames.count == MOST_CAUSES)
      continue;
    int64_t step = parting_of(inquiry, *id);
    if (step >= 0)
      blame_variable(inquiry, *id, step);
  }
  LIST_SORT(witness->blames, compare_steps);
}

static gint compare_ranks(gconstpointer a, gconstpointer b, gpointer ranks) {
  return ((const gint *)ranks)[*(const VariableId *)a] -
         ((const gint *)ranks)[*(const VariableId *)b];
}

// The inputs, and then each variable's old value beside its new one.
static void sort_columns(Inquiry *inquiry, IndexList columns) {
  const Product *product = inquiry->product;
  const Revision *follower = product->follower.revision;
  gint *ranks = ARENA_ARRAY(inquiry->scratch, gint, product->machine->variables.count);
  FOR_EACH (id, columns)
    ranks[*id] = 3 * (gint)*id;
  for (VariableId id = 0; id < follower->width; id++)
    if (product->sharing.own[id] && follower->partners[id] != NO_VARIABLE)
      ranks[product->follower.ids[id]] =
          3 * (gint)product->leader.ids[follower->partners[id]] + (follower->age == NEW ? 1 : -1);
  g_qsort_with_data(columns.items, (gint)columns.count, sizeof(VariableId), compare_ranks, ranks);
}

// With each variable there twice, the inputs that drive the run are often crowded out.
static void show_inputs(Inquiry *inquiry, IndexList cone) {
  const Product *product = inquiry->product;
  Focus *focus = &inquiry->witness->focus;
  FOR_EACH (id, cone) {
    VariableId input = product->follower.ids[*id];
    if (!focus->left_out ||
        !role_is_environment(revision_variable(product->follower.revision, *id)->role) ||
        has_index(focus->variables, input) || !trace_changes(inquiry->witness->trace, input))
      continue;
    LIST_PUSH(product->arena, focus->variables, input);
    focus->left_out--;
  }
}

static void choose_focus(Inquiry *inquiry, IndexList cone) {
  Product *product = inquiry->product;
  Focus *focus = &inquiry->witness->focus;
  *focus = focus_on(product->arena, product->machine, inquiry->witness->trace, inquiry->roots.items,
                    inquiry->roots.count);
  size_t kept = 0;
  FOR_EACH (id, focus->variables)
    if (!product->is_choice[*id])
      focus->variables.items[kept++] = *id;
  focus->variables.count = kept;
  show_inputs(inquiry, cone);
  sort_columns(inquiry, focus->variables);
}

void add_blames(Product *product, Witness *witness, AspectKind kind, VariableId output,
                IndexList cone) {
  g_autoptr(Arena) scratch = arena_new();
  Inquiry inquiry = {scratch, product, witness, {0}};
  int64_t last = trace_steps(witness->trace);
  blame_causes(&inquiry, output, cone);
  if (kind == ASPECT_OUTPUT) {
    blame_variable(&inquiry, output, last);
  } else {
    Blame blame = {.step = last};
    (kind == ASPECT_ASSUMPTIONS ? blame_assumptions : blame_conflict)(&inquiry, &blame,
                                                                      step_at(&inquiry, last));
    LIST_PUSH(product->arena, witness->blames, blame);
  }
  choose_focus(&inquiry, cone);
  const Revision *follower = product->follower.revision;
  for (VariableId id = 0; kind == ASPECT_CONSISTENT && id < follower->width; id++)
    if (product->sharing.own[id] && revision_variable(follower, id)->role == ROLE_OUTPUT)
      LIST_PUSH(product->arena, witness->focus.arbitrary, product->follower.ids[id]);
}
