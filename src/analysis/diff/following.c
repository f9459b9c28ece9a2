// The follower's own rows and assumptions must never hold back the leader, or a difference would
// be hidden. So where they cannot be met the product goes on, and notes that the follower is lost.
#include "analysis/diff/product.h"
#include "engine/eliminate.h"
#include "system/term_walk.h"

enum { FEW_CONFLICTS = 1000 };
#define LONGEST_ELIMINATION_SECONDS 5.0

// Outputs that have to be chosen together, with all their clauses.
typedef struct {
  IndexList outputs, clauses;
  TermList formulas; // the clauses unfolded, in the product
} Group;

static Group gather(Arena *arena, Product *product, uint32_t first, bool *taken) {
  const Revision *revision = product->follower.revision;
  Group group = {0};
  LIST_PUSH(arena, group.clauses, first);
  taken[clause_part(revision, first)] = true;
  for (size_t i = 0; i < group.clauses.count; i++) {
    const Clause *clause = &revision->clauses.items[group.clauses.items[i]];
    LIST_PUSH(arena, group.formulas, import_term(product->follower.import, clause->unfolded));
    FOR_EACH (output, clause->outputs) {
      if (taken[*output])
        continue;
      taken[*output] = true;
      LIST_PUSH(arena, group.outputs, *output);
      FOR_EACH (other, revision->clauses_on[*output]) {
        if (!taken[clause_part(revision, *other)])
          LIST_PUSH(arena, group.clauses, *other);
        taken[clause_part(revision, *other)] = true;
      }
    }
  }
  return group;
}

// NO_TERM if no formula is found.
static Term can_be_met(Product *product, TermList formulas, TermList leaves) {
  Terms *terms = product->machine->terms;
  Term all = term_all_of(terms, formulas);
  if (!leaves.count)
    return all;
  Deadline deadline = solvers_narrow(product->solvers, LONGEST_ELIMINATION_SECONDS);
  Term possible = eliminate(product->solvers, terms, all, leaves);
  if (possible && possible != TERM_TRUE &&
      solve_once(product->solvers, terms, term_not(terms, possible), FEW_CONFLICTS) == SOLVED_NO)
    possible = TERM_TRUE;
  solvers_set_deadline(product->solvers, deadline);
  return possible;
}

static void add_row(Product *product, const char *name, Term term, IndexList outputs) {
  Constraint row = {.kind = CONSTRAINT_ROW, .name = name, .at_start = TERM_TRUE, .on_step = term};
  FOR_EACH (output, outputs)
    LIST_PUSH(product->arena, row.outputs, product->follower.ids[*output]);
  if (outputs.count)
    LIST_PUSH(product->arena, product->machine->constraints, row);
}

// Gives the outputs the leader's values where the rows allow them, and returns where that is.
static Term copy_outputs(Arena *arena, Product *product, const Group *group) {
  Terms *terms = product->machine->terms;
  Substitution *copying = substitution_new(arena, terms, terms);
  TermList others = {0}, formulas = {0};
  FOR_EACH (output, group->outputs) {
    Term leaf = side_variable(product, &product->follower, *output)->new;
    Term wish = leaders_value(product, *output);
    if (wish)
      substitution_set(copying, leaf, wish);
    else
      LIST_PUSH(arena, others, leaf);
    product->copies_exactly[*output] = wish && group->outputs.count == 1;
  }
  FOR_EACH (formula, group->formulas)
    LIST_PUSH(arena, formulas, substitute(copying, *formula));
  Term allowed = can_be_met(product, formulas, others);
  if (!allowed)
    return TERM_FALSE;
  FOR_EACH (output, group->outputs) {
    Term leaf = side_variable(product, &product->follower, *output)->new;
    Term copied = term_equal(terms, leaf, substitute(copying, leaf));
    add_row(product, "the follower copies", term_implies(terms, allowed, copied),
            (IndexList){output, 1, 1});
  }
  return allowed;
}

// Returns where the rows can be met.
static Term add_group(Arena *arena, Product *product, const Group *group) {
  ProductSide *follower = &product->follower;
  TermList leaves = {0};
  FOR_EACH (output, group->outputs)
    LIST_PUSH(arena, leaves, side_variable(product, follower, *output)->new);
  Term copied = copy_outputs(arena, product, group);
  Term possible = can_be_met(product, group->formulas, leaves);
  product->blocked_early |= !possible;
  possible = possible ? possible : copied;
  FOR_EACH (index, group->clauses) {
    const Clause *clause = &follower->revision->clauses.items[*index];
    Term term = import_term(follower->import, clause->term);
    add_row(product, clause->row->id, term_implies(product->machine->terms, possible, term),
            clause->outputs);
  }
  return possible;
}

static Term add_rows(Arena *arena, Product *product) {
  const Revision *revision = product->follower.revision;
  const bool *own = product->sharing.own;
  bool *taken = ARENA_ARRAY(arena, bool, clause_part(revision, revision->clauses.count));
  TermList possible = {0};
  for (uint32_t i = 0; i < revision->clauses.count; i++)
    if (own[clause_part(revision, i)] && !taken[clause_part(revision, i)]) {
      Group group = gather(arena, product, i, taken);
      LIST_PUSH(arena, possible, add_group(arena, product, &group));
    }
  for (VariableId id = 0; id < revision->width; id++)
    if (own[id] && !taken[id] && revision_variable(revision, id)->role == ROLE_OUTPUT)
      copy_outputs(arena, product, &(Group){.outputs = {&id, 1, 1}});
  return term_all_of(product->machine->terms, possible);
}

static Condition add_assumptions(Arena *arena, Product *product) {
  const Revision *revision = product->follower.revision;
  const Machine *machine = revision->machine;
  bool *users = ARENA_ARRAY(arena, bool, machine->constraints.count + 1);
  FOR_EACH (assumption, revision->system->assumptions)
    users[assumption->constraint] = true;
  TermList starts = {0}, steps = {0};
  for (size_t i = 0; i < machine->constraints.count; i++) {
    if (!product->sharing.own[constraint_part(revision, i)])
      continue;
    Constraint constraint = machine->constraints.items[i];
    // That time goes forward holds for a leader too that never reads the clock.
    bool of_time = !users[i] && constraint.at_start != TERM_TRUE;
    constraint.at_start = import_term(product->follower.import, constraint.at_start);
    constraint.on_step = import_term(product->follower.import, constraint.on_step);
    if (of_time) {
      LIST_PUSH(product->arena, product->machine->constraints, constraint);
      continue;
    }
    LIST_PUSH(arena, starts, constraint.at_start);
    LIST_PUSH(arena, steps, constraint.on_step);
  }
  Terms *terms = product->machine->terms;
  return (Condition){term_all_of(terms, starts), term_all_of(terms, steps)};
}

void add_following(Product *product) {
  g_autoptr(Arena) arena = arena_new();
  Machine *machine = product->machine;
  Terms *terms = machine->terms;
  Term impossible = term_not(terms, add_rows(arena, product));
  Condition assumed = add_assumptions(arena, product);
  Condition broken = {term_not(terms, assumed.at_start), term_not(terms, assumed.on_step)};
  Term running = TERM_TRUE;
  product->lost = TERM_FALSE;
  if (impossible != TERM_FALSE || !condition_is_never(broken)) {
    Variable *lost =
        machine_variable(machine, machine_add_variable(machine, "(lost)", ROLE_DEFINED,
                                                       terms_domain(terms, SORT_BOOL)));
    lost->hidden = true;
    lost->start = broken.at_start;
    lost->next = term_any(terms, (Term[]){lost->old, broken.on_step, impossible}, 3);
    product->lost = lost->new;
    running = term_not(terms, lost->old);
  }
  product->forbidden = (Condition){broken.at_start, term_and(terms, running, broken.on_step)};
  product->blocked =
      (Condition){TERM_FALSE, term_all(terms, (Term[]){running, assumed.on_step, impossible}, 3)};
}
