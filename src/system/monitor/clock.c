// Observers of the clock.
#include "system/monitor/watcher.h"

Pace clock_pace(const System *system, Num seconds) {
  const Clock *clock = &system->clock;
  Terms *terms = system->machine->terms;
  if (!clock->fixed)
    return (Pace){SORT_REAL, seconds, clock->elapsed};
  Num ticks = num_div(system->machine->arena, seconds, clock->sample_time);
  Term ticked = clock->advance == NO_VARIABLE
                    ? TERM_TRUE
                    : machine_variable(system->machine, clock->advance)->new;
  return (Pace){SORT_INT, ticks, term_if(terms, ticked, term_int(terms, 1), term_int(terms, 0))};
}

// That the time for which `going` has held passes the limit. The count then starts again.
static Term limit_passes(Machine *machine, Pace pace, Term going) {
  Terms *terms = machine->terms;
  Domain domain = {pace.sort, true, true, num_int(0), pace.limit};
  Variable *waited =
      machine_variable(machine, observer_add(machine, "waited", ROLE_DEFINED, domain));
  Term sum = term_add(terms, waited->old, pace.advance);
  Term over = term_less(terms, term_constant(terms, pace.sort, pace.limit), sum);
  waited->start = term_constant(terms, pace.sort, num_int(0));
  waited->next = term_if(terms, term_and(terms, going, term_not(terms, over)), sum, waited->start);
  return term_and(terms, going, over);
}

Term monitor_outlasts_timers(System *system, Term stay) {
  Arena *arena = system->machine->arena;
  Num seconds = num_int(0);
  FOR_EACH (timer, system->timers) {
    const Domain *domain = &machine_variable(system->machine, timer->variable)->domain;
    if (domain->has_high)
      seconds = num_add(arena, seconds, num_multiply(arena, domain->high, timer->unit));
  }
  if (num_is_zero(seconds))
    return NO_TERM;
  // One timer may run several times over, once in each of a row of modes.
  enum { MOST_RUNS = 64 };
  Pace pace = clock_pace(system, num_multiply(arena, seconds, num_int(MOST_RUNS)));
  // The step that begins the wait may take any time, and is no part of it.
  Machine *machine = system->machine;
  Variable *waiting =
      machine_variable(machine, observer_add(machine, "waiting", ROLE_DEFINED,
                                             terms_domain(machine->terms, SORT_BOOL)));
  waiting->start = TERM_FALSE;
  waiting->next = stay;
  return limit_passes(machine, pace, term_and(machine->terms, waiting->old, stay));
}

TermList system_fair_steps(Arena *arena, const System *system) {
  const Clock *clock = &system->clock;
  TermList steps = {0};
  FOR_EACH (fairness, system->fairness)
    LIST_PUSH(arena, steps, fairness->holds.on_step);
  // Ever smaller advances could add up to a finite time, so it is whole seconds that have to recur.
  if (clock->used && !clock->fixed)
    LIST_PUSH(arena, steps,
              limit_passes(system->machine, clock_pace(system, num_int(1)), TERM_TRUE));
  else if (clock->used && system->machine->event_driven)
    LIST_PUSH(arena, steps, machine_variable(system->machine, clock->advance)->moves);
  return steps;
}
