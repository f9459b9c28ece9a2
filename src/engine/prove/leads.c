#include "engine/prove/leads.h"

#include <math.h>

#include "base/order.h"

enum { MOST_VALUES = 64, MOST_LEADS = 400, FEW_NUMBERS = 6 };
// Limits that rise for more rounds than this lie on a loop of modes, and would rise for ever.
enum { MOST_RISES = 8 };
// Limits are whole numbers of units, which are thousandths for a real.
enum { REAL_UNITS = 1000 };
static const int64_t FURTHEST = (int64_t)1 << 40;

typedef struct {
  Term guard, lead; // over OP_NEW
  int64_t limit;
  unsigned rises;
} Lead;

typedef struct {
  Arena *arena;
  Induction *induction;
  const Machine *machine;
  LIST(Lead) leads;
} Search;

static Num units_in_one(const Search *search, Term number) {
  return num_int(term_sort(search->machine->terms, number) == SORT_REAL ? REAL_UNITS : 1);
}

static Term amount(const Search *search, Term like, int64_t units) {
  return term_number(search->machine->terms,
                     num_divide(search->arena, num_int(units), units_in_one(search, like)));
}

static Term within(const Search *search, const Lead *lead) {
  Terms *terms = search->machine->terms;
  return term_implies(terms, lead->guard,
                      term_at_most(terms, lead->lead, amount(search, lead->lead, lead->limit)));
}

// An unknown answer can only give a wrong guess, which induction then strikes out.
static bool can_happen(Search *search, Term step) {
  Induction *induction = search->induction;
  return induction_ask(induction, term_and(search->machine->terms, induction->rows, step)) ==
         SOLVED_YES;
}

static bool can_pass(Search *search, Term step, Term number, int64_t limit) {
  Terms *terms = search->machine->terms;
  return can_happen(search,
                    term_and(terms, step, term_less(terms, amount(search, number, limit), number)));
}

// Rounded up.
static int64_t units_in_model(const Search *search, Solver *solver, Term number) {
  Num units = num_multiply(search->arena, solver_value(solver, search->arena, number),
                           units_in_one(search, number));
  return (int64_t)CLAMP(ceil(num_to_double(units)), -(double)FURTHEST, (double)FURTHEST);
}

// The least limit from `lowest` on that no such step takes the number past; FURTHEST if none.
static int64_t least_limit(Search *search, Term step, Term number, int64_t lowest) {
  int64_t passed = lowest - 1, stride = 1;
  for (; can_pass(search, step, number, passed + stride); stride *= 4) {
    passed += stride;
    if (passed >= FURTHEST || problem_out_of_time(search->induction->problem))
      return FURTHEST;
    // From far below, the solver's example is a better place to go on from.
    if (passed == -FURTHEST)
      passed = MAX(passed, units_in_model(search, search->induction->step, number) - 1);
  }
  int64_t kept = passed + stride;
  while (kept - passed > 1) {
    int64_t middle = passed + (kept - passed) / 2;
    *(can_pass(search, step, number, middle) ? &passed : &kept) = middle;
  }
  return kept;
}

// Limits only rise, so each begins no higher than it has to be: at some start state, or far below.
static int64_t first_limit(Search *search, Term guard, Term lead) {
  Solver *start = search->induction->start;
  return solver_check(start, &guard, 1) == SOLVED_YES ? units_in_model(search, start, lead)
                                                      : -FURTHEST;
}

// One that can grow while its guard lasts and its timer is not reset has no limit that a step would
// keep.
static void consider(Search *search, Term guard, Term lead, Term no_reset) {
  Terms *terms = search->machine->terms;
  const Term grows[] = {machine_before(search->machine, guard), guard, no_reset,
                        machine_variable(search->machine, VARIABLE_STARTED)->old,
                        term_less(terms, machine_before(search->machine, lead), lead)};
  if (search->leads.count < MOST_LEADS && guard != TERM_FALSE &&
      !can_happen(search, term_all(terms, grows, G_N_ELEMENTS(grows))))
    LIST_PUSH(search->arena, search->leads, {guard, lead, first_limit(search, guard, lead), 0});
}

// The values of the modes and flags that the number's definition reads.
static void add_guards(Search *search, const Variable *number, TermList *guards) {
  Terms *terms = search->machine->terms;
  TermList leaves = terms_leaves(search->arena, terms, &number->next, 1);
  FOR_EACH (leaf, leaves) {
    const Variable *read = machine_variable(search->machine, term_node(terms, *leaf).index);
    const Domain *domain = &read->domain;
    if (sort_is_number(domain->sort) || !read->next || read->hidden)
      continue;
    for (int64_t value = 0; value <= MIN(domain->high.numerator, MOST_VALUES); value++) {
      Term guard = term_equal(terms, read->new, term_constant(terms, domain->sort, num_int(value)));
      if (!has_index((IndexList){.items = guards->items, .count = guards->count}, guard))
        LIST_PUSH(search->arena, *guards, guard);
    }
  }
}

// `number` is the variable or its negation. A timer that counts steps is scaled to its top speed.
static void consider_against(Search *search, const Variable *timer, Term number, TermList guards) {
  Terms *terms = search->machine->terms;
  Term pace = timer->new, runs = term_less(terms, timer->old, timer->new);
  if (timer->domain.sort == SORT_INT) {
    Term change = term_subtract(terms, number, machine_before(search->machine, number));
    int64_t speed = least_limit(search, runs, change, 1);
    if (speed == FURTHEST)
      return;
    pace = term_multiply(terms, amount(search, change, speed), pace);
  }
  Term can_run = timer->domain.has_high
                     ? term_less(terms, timer->new, term_number(terms, timer->domain.high))
                     : TERM_TRUE;
  FOR_EACH (guard, guards)
    consider(search, term_and(terms, *guard, can_run), term_subtract(terms, number, pace),
             term_at_most(terms, timer->old, timer->new));
}

static void consider_pair(Search *search, const Variable *timer, const Variable *number) {
  Terms *terms = search->machine->terms;
  TermList guards = {0};
  LIST_PUSH(search->arena, guards, TERM_TRUE);
  add_guards(search, timer, &guards);
  if (number->hidden)
    LIST_PUSH(search->arena, guards, term_less(terms, term_int(terms, 0), number->new));
  consider_against(search, timer, number->new, guards);
  if (!number->hidden)
    consider_against(search, timer, term_negate(terms, number->new), guards);
}

static IndexList kept_numbers(const Search *search) {
  const bool *remembered = problem_remembered(search->arena, search->induction->problem);
  IndexList numbers = {0};
  for (VariableId id = 0; id < search->machine->variables.count; id++)
    if (remembered[id] && sort_is_number(machine_variable(search->machine, id)->domain.sort))
      LIST_PUSH(search->arena, numbers, id);
  return numbers;
}

static void find_leads(Search *search, Counters counters) {
  const Machine *machine = search->machine;
  IndexList numbers = kept_numbers(search);
  FOR_EACH (id, counters.named) {
    const Variable *own = machine_variable(machine, *id);
    TermList modes = {0};
    FOR_EACH (other, counters.watching) {
      consider_pair(search, machine_variable(machine, *other), own);
      add_guards(search, machine_variable(machine, *other), &modes);
    }
    // A mode that lasts one step has no timer of its own.
    FOR_EACH (mode, modes)
      consider(search, *mode, own->new, TERM_TRUE);
    FOR_EACH (other, numbers)
      if (own->hidden && *other != *id && numbers.count <= FEW_NUMBERS)
        consider_pair(search, own, machine_variable(machine, *other));
  }
}

static TermList all_limits(const Search *search) {
  TermList limits = {0};
  FOR_EACH (lead, search->leads)
    if (lead->rises <= MOST_RISES)
      LIST_PUSH(search->arena, limits, within(search, lead));
  return limits;
}

// Makes the limit the most that a step from within all limits can give. False if it was already.
static bool raise_limit(Search *search, Lead *lead) {
  Terms *terms = search->machine->terms;
  Term assumed = machine_before(search->machine, term_all_of(terms, all_limits(search)));
  int64_t before = lead->limit;
  lead->limit = least_limit(search, term_and(terms, assumed, lead->guard), lead->lead, before);
  lead->rises += lead->limit == FURTHEST ? MOST_RISES + 1 : lead->limit > before;
  return lead->limit > before;
}

TermList lead_limits(Arena *arena, Induction *induction, Counters counters) {
  Search search = {arena, induction, induction->problem->machine, {0}};
  find_leads(&search, counters);
  for (bool rose = true; rose && !problem_out_of_time(induction->problem);) {
    rose = false;
    FOR_EACH (lead, search.leads)
      rose |= lead->rises <= MOST_RISES && raise_limit(&search, lead);
  }
  return all_limits(&search);
}
