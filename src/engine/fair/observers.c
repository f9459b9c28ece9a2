#include "engine/fair/observers.h"

#include "engine/fair/lasso.h"
#include "system/monitor.h"

// It is false or 0 at the start.
static Variable *add_observer(Machine *machine, const char *kind, Domain domain) {
  Variable *variable = machine_variable(machine, observer_add(machine, kind, ROLE_DEFINED, domain));
  variable->start = term_constant(machine->terms, domain.sort, domain_default(&domain));
  return variable;
}

static Variable *add_flag(Machine *machine, const char *kind) {
  return add_observer(machine, kind, terms_domain(machine->terms, SORT_BOOL));
}

// That each recurring part has now been seen. They are forgotten on a step that is not `going`, and
// if `again`, when all have been seen.
static Term all_seen(Machine *machine, LoopRule rule, Term going, bool again) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = machine->terms;
  if (again && rule.recurring.count == 1)
    return rule.recurring.items[0];
  VariableId first = machine->variables.count;
  TermList seen = {0};
  FOR_EACH (term, rule.recurring)
    LIST_PUSH(scratch, seen, term_or(terms, add_flag(machine, "seen")->old, *term));
  Term all = term_all_of(terms, seen);
  Term kept = again ? term_and(terms, going, term_not(terms, all)) : going;
  for (size_t i = 0; i < seen.count; i++)
    machine_variable(machine, first + i)->next = term_and(terms, kept, seen.items[i]);
  return all;
}

Condition observe_rounds(Machine *machine, LoopRule rule, int64_t bound) {
  Terms *terms = machine->terms;
  Term round = term_and(terms, rule.stay, all_seen(machine, rule, rule.stay, true));
  if (!bound)
    return (Condition){TERM_FALSE, round};
  Variable *count =
      add_observer(machine, "rounds", (Domain){SORT_INT, true, true, num_int(0), num_int(bound)});
  Term room = term_less(terms, count->old, term_int(terms, bound));
  Term counted = term_if(terms, term_and(terms, round, room),
                         term_add(terms, count->old, term_int(terms, 1)), count->old);
  count->next = term_if(terms, rule.stay, counted, count->start);
  return (Condition){TERM_FALSE, term_and(terms, round, term_not(terms, room))};
}

// A variable's value where the loop began.
static Term saved(Machine *machine, VariableId id, Term was_inside) {
  Variable original = *machine_variable(machine, id);
  Variable *copy = add_observer(machine, "saved", original.domain);
  copy->next = term_if(machine->terms, was_inside, copy->old, original.old);
  return copy->new;
}

static Term add_guess(Machine *machine) {
  Variable *guess = add_flag(machine, "guess");
  guess->role = ROLE_CHOICE;
  return guess->new;
}

Attempt observe_loop(Machine *machine, LoopRule rule, const Slice *complete, const Num *anchor) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = machine->terms;
  Memory memory = loop_memory(scratch, complete->machine, slice_rule(scratch, complete, rule));
  Attempt attempt = {.inside = machine->variables.count};
  Variable inside = *add_flag(machine, "inside");
  TermList parts = {0};
  for (size_t i = 0; i < complete->origins.count; i++) {
    if (!memory.remembered[i])
      continue;
    Term now = machine_variable(machine, complete->origins.items[i])->new;
    Term then = anchor ? term_constant(terms, term_sort(terms, now), anchor[i])
                       : saved(machine, complete->origins.items[i], inside.old);
    LIST_PUSH(scratch, parts, term_equal(terms, now, then));
  }
  Term restored = term_all_of(terms, parts);
  Term begins = anchor ? machine_before(machine, restored) : add_guess(machine);
  machine_variable(machine, attempt.inside)->next =
      term_and(terms, rule.stay, term_or(terms, inside.old, begins));
  Term closed[] = {inside.new, all_seen(machine, rule, inside.new, false), restored};
  attempt.condition = (Condition){TERM_FALSE, term_all(terms, closed, G_N_ELEMENTS(closed))};
  return attempt;
}
