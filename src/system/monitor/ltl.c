// Monitors for raw LTL. The formula's automaton finds the beginnings that no future can mend, with
// no guesses. A tableau for its negation, which grows only as the formula does, finds the rest.
#include "spec/logic/automaton.h"
#include "system/monitor/watcher.h"

enum { MOST_STATES = 64, MOST_EDGES = 1024 };

typedef struct {
  const Automaton *automaton; // or NULL
  bool endless;               // some violations may show only on an endless run
  bool liveness;              // all do
  const Temporal *negation;
} Plan;

// The terms of a formula's timeless parts, by their numbers.
static const Term *timeless_terms(const Watcher *watcher, TemporalList parts) {
  Terms *terms = watcher->terms;
  Term *images = ARENA_ARRAY(watcher->arena, Term, LIST_LAST(parts)->number + 1);
  FOR_EACH (each, parts) {
    const Temporal *part = *each;
    if (!part->timeless)
      continue;
    Term a = part->left ? images[part->left->number] : NO_TERM;
    Term b = part->right ? images[part->right->number] : NO_TERM;
    images[part->number] = part->op == TEMPORAL_ATOM      ? watcher_atom(watcher, part->atom)
                           : part->op == TEMPORAL_NOT     ? term_not(terms, a)
                           : part->op == TEMPORAL_AND     ? term_and(terms, a, b)
                           : part->op == TEMPORAL_OR      ? term_or(terms, a, b)
                           : part->op == TEMPORAL_IMPLIES ? term_implies(terms, a, b)
                           : part->op == TEMPORAL_IFF     ? term_equal(terms, a, b)
                                                          : term_bool(part->op == TEMPORAL_TRUE);
  }
  return images;
}

static Term edge_guard(const Watcher *watcher, const Edge *edge) {
  Term guard = TERM_TRUE;
  for (uint64_t rest = edge->high | edge->low; rest; rest &= rest - 1) {
    Term atom = watcher_atom(watcher, (uint32_t)__builtin_ctzll(rest));
    guard = term_and(watcher->terms, guard,
                     edge->high & rest & -rest ? atom : term_not(watcher->terms, atom));
  }
  return guard;
}

// A flag for each state that the automaton could be in. It fails on losing the last one.
static Term read_automaton(Watcher *watcher, const Automaton *automaton) {
  Terms *terms = watcher->terms;
  size_t count = automaton->state_count;
  if (count == 0)
    return watcher->first;
  Memory *states = ARENA_ARRAY(watcher->arena, Memory, count);
  Term *entered = ARENA_ARRAY(watcher->arena, Term, count), any_was = TERM_FALSE;
  for (size_t i = 0; i < count; i++) {
    states[i] = watcher_flag(watcher, "state", i == 0);
    any_was = term_or(terms, any_was, states[i].was);
    entered[i] = TERM_FALSE;
  }
  FOR_EACH (edge, automaton->edges)
    entered[edge->to] = term_or(terms, entered[edge->to],
                                term_and(terms, states[edge->from].was, edge_guard(watcher, edge)));
  for (size_t i = 0; i < count; i++)
    watcher_keep(watcher, states[i], entered[i]);
  return term_and(terms, any_was, term_not(terms, term_any(terms, entered, count)));
}

typedef struct {
  Watcher *watcher;
  const Term *timeless;
  Term *needed;  // by number: that the formula must hold from this state
  Term sound;    // all that is needed of this state holds
  bool *repeats; // by number: it may be needed again and again
  Term settled;  // no promise that is made only once is still open
  Term pending;  // something is needed of later states
} Tableau;

static void need(Tableau *tableau, const Temporal *formula, Term when) {
  Terms *terms = tableau->watcher->terms;
  if (formula->timeless) {
    Term met = term_implies(terms, when, tableau->timeless[formula->number]);
    tableau->sound = term_and(terms, tableau->sound, met);
  } else {
    Term *needed = &tableau->needed[formula->number];
    *needed = *needed ? term_or(terms, *needed, when) : when;
  }
}

// Needs `preferred` where it is chosen, and returns where it is not. What can be seen needs no
// guess.
static Term need_or_pass(Tableau *tableau, const Temporal *preferred, Term when) {
  Terms *terms = tableau->watcher->terms;
  Term chosen =
      preferred->timeless ? tableau->timeless[preferred->number] : watcher_guess(tableau->watcher);
  need(tableau, preferred, term_and(terms, when, chosen));
  return term_and(terms, when, term_not(terms, chosen));
}

static void expand_in_time(Tableau *tableau, const Temporal *formula, Term when) {
  Watcher *watcher = tableau->watcher;
  Memory carried = watcher_flag(watcher, "needed", false);
  if (formula->op == TEMPORAL_NEXT) {
    need(tableau, formula->left, carried.was);
  } else {
    when = term_or(watcher->terms, when, carried.was);
    if (formula->op != TEMPORAL_ALWAYS)
      when = need_or_pass(tableau, formula->right ? formula->right : formula->left, when);
    if (formula->op != TEMPORAL_EVENTUALLY)
      need(tableau, formula->left, when);
  }
  tableau->pending =
      term_or(watcher->terms, tableau->pending, watcher_keep(watcher, carried, when));
  if (formula->op != TEMPORAL_EVENTUALLY && formula->op != TEMPORAL_UNTIL)
    return;
  Term kept = term_not(watcher->terms, when);
  if (tableau->repeats[formula->number])
    watcher_recurs(watcher, kept);
  else
    tableau->settled = term_and(watcher->terms, tableau->settled, kept);
}

static void expand(Tableau *tableau, const Temporal *formula) {
  Term when = tableau->needed[formula->number];
  const Temporal *a = formula->left, *b = formula->right;
  bool repeats = tableau->repeats[formula->number];
  tableau->repeats[a->number] |=
      repeats || formula->op == TEMPORAL_ALWAYS || formula->op == TEMPORAL_WEAK_UNTIL;
  if (b)
    tableau->repeats[b->number] |= repeats;
  if (b && formula->op == TEMPORAL_AND) {
    need(tableau, a, when);
    need(tableau, b, when);
  } else if (b && formula->op == TEMPORAL_OR) {
    need(tableau, b->timeless ? a : b, need_or_pass(tableau, b->timeless ? b : a, when));
  } else {
    expand_in_time(tableau, formula, when);
  }
}

// Returns that the run so far has met all that the negation needs.
static Term read_tableau(Watcher *watcher, const Plan *plan) {
  Terms *terms = watcher->terms;
  const Temporal *root = plan->negation;
  TemporalList parts = temporal_parts(watcher->arena, watcher->property->claim->store, root);
  Memory sound = watcher_flag(watcher, "sound", true);
  Tableau tableau = {watcher,
                     timeless_terms(watcher, parts),
                     ARENA_ARRAY(watcher->arena, Term, root->number + 1),
                     sound.was,
                     ARENA_ARRAY(watcher->arena, bool, root->number + 1),
                     TERM_TRUE,
                     TERM_FALSE};
  need(&tableau, root, watcher->first);
  for (size_t i = parts.count; i-- > 0;)
    if (!parts.items[i]->timeless)
      expand(&tableau, parts.items[i]);
  watcher_keep(watcher, sound, tableau.sound);
  if (plan->endless)
    watcher_starves(watcher, term_and(terms, tableau.sound, tableau.settled));
  return term_and(terms, tableau.sound, term_not(terms, tableau.pending));
}

static void add_premises(Watcher *watcher, const Temporal *formula, const Term *timeless) {
  const Claim *claim = watcher->property->claim;
  TemporalOp op = formula->op;
  if (op == TEMPORAL_IMPLIES && formula->left->timeless) {
    const char *text = claim_text(watcher->arena, claim, formula->left, SYNTAX_SCRUPLE);
    watcher_premise(watcher, timeless[formula->left->number],
                    arena_printf(watcher->arena, "`%s` never holds", text ? text : "..."));
  }
  if (op == TEMPORAL_AND || op == TEMPORAL_NEXT || op == TEMPORAL_ALWAYS ||
      op == TEMPORAL_ALL_PATHS)
    add_premises(watcher, formula->left, timeless);
  if (op == TEMPORAL_AND || op == TEMPORAL_IMPLIES)
    add_premises(watcher, formula->right, timeless);
}

static void read_premises(Watcher *watcher, G_GNUC_UNUSED const void *context) {
  const Claim *claim = watcher->property->claim;
  TemporalList parts = temporal_parts(watcher->arena, claim->store, claim->formula);
  add_premises(watcher, claim->formula, timeless_terms(watcher, parts));
}

static void read_formula(Watcher *watcher, const void *context) {
  const Plan *plan = context;
  Term failure = TERM_FALSE;
  if (!plan->automaton || plan->endless)
    failure = read_tableau(watcher, plan);
  if (plan->automaton)
    failure = read_automaton(watcher, plan->automaton);
  watcher->monitor->guesses = !plan->automaton && !plan->liveness;
  watcher_set(watcher, &watcher->monitor->failure, plan->liveness ? TERM_FALSE : failure);
  read_premises(watcher, NULL);
}

static Plan plan_for(Arena *arena, Temporals *store, const Temporal *formula) {
  Plan plan = {.negation = temporal_normal_form(store, formula, true)};
  plan.endless = temporal_uses(store, plan.negation, TEMPORAL_ALWAYS) ||
                 temporal_uses(store, plan.negation, TEMPORAL_WEAK_UNTIL);
  const Automaton *automaton = automaton_new(arena, store, formula, false);
  plan.liveness = automaton && plan.endless && automaton_is_liveness(automaton) == ANSWER_YES;
  if (plan.liveness || !automaton || automaton->state_count > MOST_STATES ||
      automaton->edges.count > MOST_EDGES)
    return plan;
  plan.automaton = automaton;
  const Automaton *opposite = plan.endless ? automaton_new(arena, store, formula, true) : NULL;
  if (opposite && automaton_is_safety(automaton, opposite) == ANSWER_YES)
    plan.endless = false;
  return plan;
}

const Monitor *monitor_add(System *system, const Property *property) {
  const Claim *claim = property->claim;
  if (claim->kind == CLAIM_PATTERN)
    return monitor_add_pattern(system, property, &claim->pattern);
  const Temporal *formula = claim_ltl(claim);
  if (!formula)
    return NULL;
  g_autoptr(Arena) scratch = arena_new();
  Plan plan = plan_for(scratch, claim->store, formula);
  return watcher_run(system, property, read_formula, &plan);
}

const Monitor *monitor_of_premises(System *system, const Property *property) {
  return watcher_run(system, property, read_premises, NULL);
}
