#include "engine/prove/leads.h"

#include "base/order.h"

enum { MOST_MODES = 64, MOST_LEADS = 400 };
// Limits that rise for more rounds than this lie on a loop of modes, and would rise for ever.
enum { MOST_RISES = 8 };
// In units of the lead, which are thousandths if it is real.
enum { REAL_UNITS = 1000 };
static const int64_t FURTHEST = (int64_t)1 << 40;

typedef struct {
  Term mode, lead; // over OP_NEW
  int64_t limit;   // in units
  unsigned rises;
} Lead;

typedef struct {
  Arena *arena;
  Induction *induction;
  const Machine *machine;
  LIST(Lead) leads;
} Search;

static Term within(const Search *search, const Lead *lead, int64_t limit) {
  Terms *terms = search->machine->terms;
  int64_t units = term_sort(terms, lead->lead) == SORT_REAL ? REAL_UNITS : 1;
  Term number = term_number(terms, num_divide(search->arena, num_int(limit), num_int(units)));
  return term_implies(terms, lead->mode, term_at_most(terms, lead->lead, number));
}

static bool can_happen(Search *search, Term step) {
  Induction *induction = search->induction;
  return induction_ask(induction, term_and(search->machine->terms, induction->rows, step)) !=
         SOLVED_NO;
}

// One that can grow while the mode lasts has no limit that a step would keep.
static void consider(Search *search, Term mode, Term lead) {
  Terms *terms = search->machine->terms;
  const Term grows[] = {machine_before(search->machine, mode), mode,
                        term_less(terms, machine_before(search->machine, lead), lead),
                        term_less(terms, term_int(terms, 0), lead)};
  if (search->leads.count < MOST_LEADS &&
      !can_happen(search, term_all(terms, grows, G_N_ELEMENTS(grows))))
    LIST_PUSH(search->arena, search->leads, {mode, lead, 0, 0});
}

static void consider_in_modes(Search *search, IndexList mode_classes, Term lead) {
  Terms *terms = search->machine->terms;
  consider(search, TERM_TRUE, lead);
  FOR_EACH (id, mode_classes) {
    const Variable *modes = machine_variable(search->machine, *id);
    for (int64_t mode = 0; mode <= MIN(modes->domain.high.numerator, MOST_MODES); mode++)
      consider(
          search,
          term_equal(terms, modes->new, term_constant(terms, modes->domain.sort, num_int(mode))),
          lead);
  }
}

static void find_leads(Search *search, Counters counters) {
  const Machine *machine = search->machine;
  IndexList all_modes = {0};
  FOR_EACH (other, counters.watching) {
    IndexList modes = modes_read_by(search->arena, machine, *other);
    FOR_EACH (id, modes)
      if (!has_index(all_modes, *id))
        LIST_PUSH(search->arena, all_modes, *id);
    FOR_EACH (own, counters.named)
      consider_in_modes(search, modes,
                        term_subtract(machine->terms, machine_variable(machine, *own)->new,
                                      machine_variable(machine, *other)->new));
  }
  FOR_EACH (own, counters.named)
    consider_in_modes(search, all_modes, machine_variable(machine, *own)->new);
}

static TermList all_limits(const Search *search) {
  TermList limits = {0};
  FOR_EACH (lead, search->leads)
    if (lead->rises <= MOST_RISES)
      LIST_PUSH(search->arena, limits, within(search, lead, lead->limit));
  return limits;
}

static bool can_pass(Search *search, Term assumed, const Lead *lead, int64_t limit) {
  Terms *terms = search->machine->terms;
  return can_happen(search, term_and(terms, assumed, term_not(terms, within(search, lead, limit))));
}

// Makes the limit the most that a step from within all limits can give. False if it was already.
static bool raise_limit(Search *search, Lead *lead) {
  Term assumed =
      machine_before(search->machine, term_all_of(search->machine->terms, all_limits(search)));
  int64_t passed = lead->limit, stride = 1;
  if (!can_pass(search, assumed, lead, passed))
    return false;
  for (; stride < FURTHEST && can_pass(search, assumed, lead, passed + stride); stride *= 4)
    passed += stride;
  for (lead->limit = passed + stride; stride < FURTHEST && lead->limit - passed > 1;) {
    int64_t middle = passed + (lead->limit - passed) / 2;
    *(can_pass(search, assumed, lead, middle) ? &passed : &lead->limit) = middle;
  }
  lead->rises += stride < FURTHEST ? 1 : MOST_RISES + 1;
  return true;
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
