#include "system/machine.h"

#include "system/term/store.h"
#include "system/term_walk.h"

Machine *machine_new(Arena *arena) {
  Machine *machine = ARENA_NEW(arena, Machine);
  *machine = (Machine){.arena = arena, .terms = terms_new(arena)};
  machine_add_variable(machine, "(started)", ROLE_DEFINED, terms_domain(machine->terms, SORT_BOOL));
  Variable *started = machine_variable(machine, VARIABLE_STARTED);
  started->hidden = true;
  started->start = TERM_FALSE;
  started->next = TERM_TRUE;
  return machine;
}

Machine *machine_copy(Arena *arena, const Machine *machine) {
  Machine *copy = ARENA_NEW(arena, Machine);
  *copy = (Machine){.arena = arena, .terms = machine->terms, .event_driven = machine->event_driven};
  FOR_EACH (variable, machine->variables)
    LIST_PUSH(arena, copy->variables, *variable);
  FOR_EACH (constraint, machine->constraints)
    LIST_PUSH(arena, copy->constraints, *constraint);
  return copy;
}

VariableId machine_add_variable(Machine *machine, const char *name, Role role, Domain domain) {
  VariableId id = (VariableId)machine->variables.count;
  Term old = term_variable(machine->terms, OP_OLD, id, domain);
  LIST_PUSH(machine->arena, machine->variables,
            {.name = name,
             .role = role,
             .domain = *term_node(machine->terms, old).domain,
             .old = old,
             .new = term_variable(machine->terms, OP_NEW, id, domain),
             .choice = NO_VARIABLE});
  return id;
}

static Term other_side(void *context, Term leaf) {
  const Machine *machine = context;
  TermNode node = term_node(machine->terms, leaf);
  if (node.op == OP_FRESH)
    return leaf;
  const Variable *variable = machine_variable(machine, node.index);
  return node.op == OP_NEW ? variable->old : variable->new;
}

static Term swap_sides(const Machine *machine, Term term) {
  g_autoptr(Arena) scratch = arena_new();
  Substitution *swap = substitution_new(scratch, machine->terms, machine->terms);
  swap->leaf = other_side;
  swap->context = (void *)machine;
  return substitute(swap, term);
}

Term machine_before(const Machine *machine, Term term) {
  g_assert(!term_has(machine->terms, term, READS_OLD));
  return swap_sides(machine, term);
}

Term machine_after(const Machine *machine, Term term) {
  g_assert(!term_has(machine->terms, term, READS_NEW));
  return swap_sides(machine, term);
}

bool machine_reads_observer(const Machine *machine, Condition condition) {
  g_autoptr(Arena) scratch = arena_new();
  TermList leaves =
      terms_leaves(scratch, machine->terms, (Term[]){condition.at_start, condition.on_step}, 2);
  FOR_EACH (leaf, leaves)
    if (machine_variable(machine, term_node(machine->terms, *leaf).index)->observer)
      return true;
  return false;
}

Term machine_one_move(const Machine *machine, bool exactly) {
  g_autoptr(Arena) scratch = arena_new();
  TermList moves = {0};
  FOR_EACH (variable, machine->variables)
    if (variable->moves)
      LIST_PUSH(scratch, moves, variable->moves);
  Terms *terms = machine->terms;
  Term some = exactly ? term_any_of(terms, moves) : TERM_TRUE;
  return term_and(terms, some, term_at_most_one(terms, moves.items, moves.count));
}

TermList machine_cone(Arena *arena, const Machine *machine, Phase phase, const Term *roots,
                      size_t count) {
  typedef struct {
    Term term;
    uint32_t visited;
  } Visit;
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = machine->terms;
  TermList cone = {0};
  LIST(Visit) path = {0};
  terms_clear_marks(terms);
  term_mark(terms, NO_TERM);
  for (size_t i = 0; i < count || path.count;) {
    Term next = NO_TERM;
    if (path.count) {
      Visit *top = &LIST_LAST(path);
      TermNode node = term_node(terms, top->term);
      if (top->visited < node.count)
        next = node.operands[top->visited++];
      else if (node.op == OP_NEW && !top->visited++)
        next = variable_definition(machine_variable(machine, node.index), phase);
      else
        LIST_PUSH(arena, cone, path.items[--path.count].term);
    } else {
      next = roots[i++];
    }
    if (!term_is_marked(terms, next)) {
      term_mark(terms, next);
      LIST_PUSH(scratch, path, {next, 0});
    }
  }
  return cone;
}

IndexList machine_order_for(Arena *arena, const Machine *machine, Phase phase, TermList roots) {
  g_autoptr(Arena) scratch = arena_new();
  TermList cone = machine_cone(scratch, machine, phase, roots.items, roots.count);
  IndexList order = {0};
  FOR_EACH (term, cone)
    if (term_op(machine->terms, *term) == OP_NEW)
      LIST_PUSH(arena, order, term_node(machine->terms, *term).index);
  return order;
}

IndexList machine_order(Arena *arena, const Machine *machine, Phase phase) {
  g_autoptr(Arena) scratch = arena_new();
  TermList roots = {0};
  FOR_EACH (variable, machine->variables)
    LIST_PUSH(scratch, roots, variable->new);
  return machine_order_for(arena, machine, phase, roots);
}

Term machine_constraints(const Machine *machine, Phase phase, bool with_rows) {
  g_autoptr(Arena) scratch = arena_new();
  TermList parts = {0};
  FOR_EACH (constraint, machine->constraints)
    if (with_rows || constraint->kind != CONSTRAINT_ROW)
      LIST_PUSH(scratch, parts, constraint_term(constraint, phase));
  return term_all_of(machine->terms, parts);
}
