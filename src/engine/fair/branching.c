// CTL. A view that can do more than the whole machine may be asked only what holds of all runs.
#include "engine/bdd/ctl.h"
#include "engine/eliminate.h"
#include "engine/fair/lasso.h"
#include "engine/fair/view.h"
#include "engine/step_solver.h"
#include "system/monitor.h"

static const double SECONDS_TO_COMPARE = 0.25;

typedef struct {
  FairEngine *engine;
  Arena *arena;
  BranchGoal *goal;
  LoopRule rule;
  LIST(Condition) conditions; // the rule's, and then the atoms
  GHashTable *atoms;
  GHashTable *seen[2]; // the parts met so far, under an even and an odd number of negations
  bool universal;
  bool finite; // some view that could have decided it was
} Branching;

// An atom may be about the step into a state, so an observer makes it part of that state.
static void collect(Branching *self, const BranchFormula *formula, bool negated) {
  if (!formula || !g_hash_table_add(self->seen[negated], (gpointer)formula))
    return;
  Machine *machine = self->engine->machine;
  if (formula->op == BRANCH_ATOM && !g_hash_table_contains(self->atoms, formula)) {
    Domain boolean = terms_domain(machine->terms, SORT_BOOL);
    Variable *atom =
        machine_variable(machine, observer_add(machine, "atom", ROLE_DEFINED, boolean));
    atom->start = formula->atom.at_start;
    atom->next = formula->atom.on_step;
    g_hash_table_insert(self->atoms, (gpointer)formula, GSIZE_TO_POINTER(self->conditions.count));
    LIST_PUSH(self->arena, self->conditions, (Condition){TERM_FALSE, atom->old});
  }
  self->universal &= negated || formula->op < BRANCH_EX;
  collect(self, formula->left, negated != (formula->op == BRANCH_NOT));
  collect(self, formula->right, negated);
}

static const Trace *of_whole(Branching *self, View view, const Trace *run) {
  if (run->loop == NO_LOOP)
    return view_whole_run(self->engine, view, run);
  const Slice *complete =
      complete_slice(self->engine, self->arena, self->conditions.items, self->conditions.count);
  return view_whole_lasso(self->engine, view, complete, self->rule, run);
}

static void look_at(Branching *self, View view, bool exact) {
  BranchGoal *goal = self->goal;
  if (goal->decided || !view.machine || !(exact || self->universal))
    return;
  self->finite |= exact && machine_is_finite(view.machine, view.conditions, self->conditions.count);
  g_autoptr(Arena) scratch = arena_new();
  Symbolic *symbolic = symbolic_new(scratch, view.machine, view.conditions, self->conditions.count,
                                    solvers_deadline(self->engine->solvers));
  if (!symbolic)
    return;
  Path path = path_new(symbolic);
  bool holds =
      ctl_decide((CtlModel){symbolic, self->rule.recurring.count, self->atoms}, goal, &path);
  if (diagrams_failed(symbolic->diagrams) || !(exact || holds))
    return;
  goal->decided = true;
  goal->holds = holds;
  goal->method = "BDD";
  if (path.steps.count)
    goal->trace = of_whole(self, view, path_trace(self->arena, &path));
}

static void look_at_slice(Branching *self, Slice *slice, bool exact) {
  size_t count = self->conditions.count;
  View concrete = view_of_slice(self->arena, slice, self->conditions.items, count);
  View abstract = view_abstracted(self->arena, concrete, count);
  look_at(self, abstract, exact && abstract.machine && abstract.abstraction->exact);
  look_at(self, concrete, exact);
}

// Whether, in any state, the variables that the slice leaves out can go along with all it does.
static bool others_can_follow(Branching *self, const Slice *slice, const Slice *constrained,
                              Phase phase) {
  const Machine *machine = constrained->machine;
  Terms *terms = machine->terms;
  Memory memory = memory_of(self->arena, machine, NULL, 0);
  Substitution *inlined = substitution_new(self->arena, terms, terms);
  memory_inline(&memory, phase, inlined);
  TermList others = {0}, given = {0};
  for (VariableId id = 0; id < machine->variables.count; id++)
    if (slice_variable(slice, constrained->origins.items[id]) == NO_VARIABLE &&
        !variable_definition(machine_variable(machine, id), phase))
      LIST_PUSH(self->arena, others, machine_variable(machine, id)->new);
  Term possible = eliminate(self->engine->solvers, terms,
                            substitute(inlined, machine_constraints(machine, phase, true)), others);
  if (!possible)
    return false;
  TermList facts = machine_facts(self->arena, machine);
  for (size_t i = 0; phase == PHASE_STEP && i < facts.count; i++)
    LIST_PUSH(self->arena, given, machine_before(machine, facts.items[i]));
  LIST_PUSH(self->arena, given,
            substitute(constrained->down,
                       substitute(slice->up, machine_constraints(slice->machine, phase, true))));
  Term stuck =
      term_and(terms, substitute(inlined, term_all_of(terms, given)), term_not(terms, possible));
  return solve_once(self->engine->solvers, terms, stuck, 0) == SOLVED_NO;
}

static bool drops_no_restriction(Branching *self, const Slice *slice, const Slice *constrained) {
  Solvers *solvers = self->engine->solvers;
  Deadline deadline = solvers_narrow(solvers, SECONDS_TO_COMPARE);
  bool harmless = others_can_follow(self, slice, constrained, PHASE_START) &&
                  others_can_follow(self, slice, constrained, PHASE_STEP);
  solvers_set_deadline(solvers, deadline);
  return harmless;
}

static void decide(FairEngine *engine, BranchGoal *goal) {
  g_autoptr(Arena) arena = arena_new();
  Branching self = {.engine = engine,
                    .arena = arena,
                    .goal = goal,
                    .rule = {TERM_TRUE, goal->recurring},
                    .atoms = arena_table(arena, NULL, NULL),
                    .seen = {arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL)},
                    .universal = true};
  self.conditions.items = loop_conditions(arena, self.rule);
  self.conditions.count = goal->recurring.count + 1;
  collect(&self, goal->formula, false);
  const Condition *conditions = self.conditions.items;
  Slice *slice = engine_slice(engine->engine, arena, conditions, self.conditions.count, false);
  Slice *constrained = engine_slice(engine->engine, arena, conditions, self.conditions.count, true);
  bool exact = slice->kept.count == constrained->kept.count ||
               drops_no_restriction(&self, slice, constrained);
  look_at_slice(&self, slice, exact);
  if (!exact)
    look_at_slice(&self, constrained, true);
  const char *reason =
      !self.finite ? "CTL needs finitely many states, and this depends on a real or "
                     "an integer with no range"
      : deadline_passed(solvers_deadline(engine->solvers)) ? "out of time"
                                                           : "there are too many states for CTL";
  goal->reason = goal->decided ? NULL : fair_why_unknown(engine, reason);
}

// Each goal first gets an equal share of the time. What the easy ones leave goes to the others.
void branch_decide(FairEngine *engine, BranchGoal *goals, size_t count) {
  g_autoptr(Arena) arena = arena_new();
  engine->deadline = solvers_deadline(engine->solvers);
  LIST(BranchGoal *) queue = {0};
  for (size_t i = 0; i < count; i++)
    LIST_PUSH(arena, queue, &goals[i]);
  for (size_t i = 0; i < queue.count; i++) {
    solvers_set_deadline(engine->solvers,
                         deadline_share(engine->deadline, 1.0 / (double)(queue.count - i)));
    decide(engine, queue.items[i]);
    if (i + 1 < count && !queue.items[i]->decided &&
        deadline_passed(solvers_deadline(engine->solvers)))
      LIST_PUSH(arena, queue, queue.items[i]);
  }
  solvers_set_deadline(engine->solvers, engine->deadline);
}
