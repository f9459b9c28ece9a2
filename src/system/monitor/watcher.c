#include "system/monitor/watcher.h"

// The start state of a sampled specification is no part of what a property reads.
static bool is_unread(const Watcher *watcher) {
  return watcher->phase == PHASE_START && !watcher->system->machine->event_driven;
}

const Monitor *watcher_run(System *system, const Property *property, WatcherFunction *read,
                           const void *context) {
  Machine *machine = system->machine;
  Monitor *monitor = ARENA_NEW(machine->arena, Monitor);
  monitor->failure = monitor->owing = (Condition){TERM_FALSE, TERM_FALSE};
  monitor->starvation.stay = TERM_FALSE;
  Watcher watcher = {machine->arena,       machine->terms,    system, property, monitor,
                     .phase = PHASE_START, .first = TERM_TRUE};
  read(&watcher, context);
  Term started = machine_variable(machine, VARIABLE_STARTED)->old;
  watcher.phase = PHASE_STEP;
  watcher.first = machine->event_driven ? TERM_FALSE : term_not(machine->terms, started);
  watcher.next_variable = watcher.next_milestone = watcher.next_premise = 0;
  read(&watcher, context);
  return monitor;
}

Term watcher_atom(const Watcher *watcher, uint32_t atom) {
  if (atom == NO_ATOM || is_unread(watcher))
    return TERM_FALSE;
  return condition_term(watcher->property->atoms.items[atom], watcher->phase);
}

static VariableId next_variable(Watcher *watcher, const char *name, Role role, Domain domain) {
  if (watcher->phase == PHASE_START) {
    const char *full = arena_printf(watcher->arena, "%s %s", watcher->property->id, name);
    LIST_PUSH(watcher->arena, watcher->variables,
              observer_add(watcher->system->machine, full, role, domain));
  }
  return watcher->variables.items[watcher->next_variable++];
}

static Memory remember(Watcher *watcher, const char *name, Domain domain, Term initial) {
  VariableId id = next_variable(watcher, name, ROLE_DEFINED, domain);
  Term old = machine_variable(watcher->system->machine, id)->old;
  return (Memory){id, watcher->phase == PHASE_START ? initial : old};
}

Memory watcher_flag(Watcher *watcher, const char *name, bool initially) {
  return remember(watcher, name, terms_domain(watcher->terms, SORT_BOOL), term_bool(initially));
}

Memory watcher_counter(Watcher *watcher, const char *name, Sort sort, Num most) {
  Domain domain = {sort, true, true, num_int(0), most};
  return remember(watcher, name, domain, term_constant(watcher->terms, sort, num_int(0)));
}

Term watcher_guess(Watcher *watcher) {
  VariableId id =
      next_variable(watcher, "guess", ROLE_CHOICE, terms_domain(watcher->terms, SORT_BOOL));
  return machine_variable(watcher->system->machine, id)->new;
}

Term watcher_keep(Watcher *watcher, Memory memory, Term value) {
  Variable *variable = machine_variable(watcher->system->machine, memory.variable);
  if (watcher->phase == PHASE_STEP)
    variable->next = value;
  else
    variable->start = is_unread(watcher) ? memory.was : value;
  return value;
}

void watcher_set(const Watcher *watcher, Condition *condition, Term term) {
  if (watcher->phase == PHASE_STEP)
    condition->on_step = term;
  else
    condition->at_start = is_unread(watcher) ? TERM_FALSE : term;
}

void watcher_starves(Watcher *watcher, Term stay) {
  if (watcher->phase == PHASE_STEP)
    watcher->monitor->starvation.stay = stay;
}

void watcher_recurs(Watcher *watcher, Term term) {
  if (watcher->phase == PHASE_STEP)
    LIST_PUSH(watcher->arena, watcher->monitor->starvation.recur, term);
}

void watcher_milestone(Watcher *watcher, Term when, const char *label) {
  Monitor *monitor = watcher->monitor;
  if (watcher->phase == PHASE_START)
    LIST_PUSH(watcher->arena, monitor->milestones, (Milestone){.label = label});
  watcher_set(watcher, &monitor->milestones.items[watcher->next_milestone++].when, when);
}

void watcher_fault(Watcher *watcher, Term when, const char *label) {
  watcher_milestone(watcher, when, label);
  watcher->monitor->milestones.items[watcher->next_milestone - 1].is_fault = true;
}

void watcher_premise(Watcher *watcher, Term reached, const char *idle) {
  Monitor *monitor = watcher->monitor;
  if (watcher->phase == PHASE_START)
    LIST_PUSH(watcher->arena, monitor->premises, (Premise){.idle = idle});
  watcher_set(watcher, &monitor->premises.items[watcher->next_premise++].reached, reached);
}

VariableId observer_add(Machine *machine, const char *name, Role role, Domain domain) {
  const char *unique = arena_printf(machine->arena, "%s %zu", name, machine->variables.count);
  VariableId id = machine_add_variable(machine, unique, role, domain);
  Variable *variable = machine_variable(machine, id);
  variable->hidden = variable->observer = true;
  return id;
}

Term monitor_has_met(Machine *machine, Condition condition) {
  Variable *met = machine_variable(
      machine, observer_add(machine, "met", ROLE_DEFINED, terms_domain(machine->terms, SORT_BOOL)));
  met->start = condition.at_start;
  met->next = term_or(machine->terms, met->old, condition.on_step);
  return met->new;
}
