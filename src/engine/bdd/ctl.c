#include "engine/bdd/ctl.h"

#include "engine/bdd/formulas.h"

typedef struct {
  CtlModel model;
  Symbolic *symbolic;
  BDD reachable, fair;
  GHashTable *known; // the states of each formula
} Checker;

static BDD both(const Checker *checker, BDD a, BDD b) {
  return keep(checker->symbolic->diagrams, bdd_and(a, b));
}

static BDD outside(const Checker *checker, BDD states) {
  return keep(checker->symbolic->diagrams, bdd_apply(checker->reachable, states, bddop_diff));
}

static BDD states_of(Checker *checker, const BranchFormula *formula);

static BDD compute(Checker *checker, const BranchFormula *formula) {
  Symbolic *symbolic = checker->symbolic;
  if (formula->op == BRANCH_ATOM) {
    size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(checker->model.atoms, formula));
    return symbolic_states(symbolic, symbolic->conditions[position].on_step);
  }
  BDD left = states_of(checker, formula->left);
  switch (formula->op) {
  case BRANCH_NOT:
    return outside(checker, left);
  case BRANCH_AND:
    return both(checker, left, states_of(checker, formula->right));
  case BRANCH_OR:
    return keep(symbolic->diagrams, bdd_or(left, states_of(checker, formula->right)));
  case BRANCH_EX:
    return symbolic_preimage(symbolic, ALL_STEPS, both(checker, left, checker->fair));
  case BRANCH_EG:
    return fair_states(symbolic, checker->model.recurring, left);
  default:
    return symbolic_reaching(symbolic, ALL_STEPS, left,
                             both(checker, states_of(checker, formula->right), checker->fair));
  }
}

static BDD states_of(Checker *checker, const BranchFormula *formula) {
  gpointer states;
  if (!g_hash_table_lookup_extended(checker->known, formula, NULL, &states)) {
    states = GINT_TO_POINTER(both(checker, compute(checker, formula), checker->reachable));
    g_hash_table_insert(checker->known, (gpointer)formula, states);
  }
  return GPOINTER_TO_INT(states);
}

static bool holds_at_end(Checker *checker, const Path *path, const BranchFormula *formula) {
  return diagrams_meet(path->end, states_of(checker, formula));
}

// Goes on with a run that shows why the formula has the value that it has at the path's end. A run
// can show that something is possible, but not that it is impossible: then this is false.
static bool explain(Checker *checker, Path *path, const BranchFormula *formula) {
  bool holds = holds_at_end(checker, path, formula);
  if (formula->op == BRANCH_ATOM || (formula->op >= BRANCH_EX && !holds) ||
      diagrams_failed(checker->symbolic->diagrams))
    return false;
  if (formula->op == BRANCH_NOT)
    return explain(checker, path, formula->left);
  if (formula->op == BRANCH_AND || formula->op == BRANCH_OR) {
    const BranchFormula *parts[] = {formula->right, formula->left};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
      if (holds_at_end(checker, path, parts[i]) == holds && explain(checker, path, parts[i]))
        return true;
    return false;
  }
  BDD states = states_of(checker, formula);
  if (formula->op == BRANCH_EG)
    return path_close(path, checker->model.recurring, states);
  const BranchFormula *aim = formula->op == BRANCH_EX ? formula->left : formula->right;
  BDD to = both(checker, states_of(checker, aim), checker->fair);
  if (formula->op == BRANCH_EX ? path_step(path, ALL_STEPS, to)
                               : path_walk(path, ALL_STEPS, states, to))
    explain(checker, path, aim);
  return true;
}

bool ctl_decide(CtlModel model, const BranchGoal *goal, Path *path) {
  Symbolic *symbolic = model.symbolic;
  Checker checker = {model, symbolic, symbolic_reachable(symbolic), bddfalse,
                     arena_table(symbolic->arena, NULL, NULL)};
  checker.fair = fair_states(symbolic, model.recurring, checker.reachable);
  BDD judged = symbolic_starts(symbolic);
  if (goal->after_first_step)
    judged = symbolic_image(symbolic, ALL_STEPS, judged);
  judged = both(&checker, judged, checker.fair);
  BDD failing = both(&checker, judged, outside(&checker, states_of(&checker, goal->formula)));
  BDD shown = failing == bddfalse ? judged : failing;
  bool begun = goal->after_first_step
                   ? path_begin(path, ALL_STEPS, symbolic_preimage(symbolic, ALL_STEPS, shown)) &&
                         path_step(path, ALL_STEPS, shown)
                   : path_begin(path, ALL_STEPS, shown);
  if (!begun || !explain(&checker, path, goal->formula))
    path->steps.count = 0;
  return failing == bddfalse;
}
