#include "analysis/invariants/prove.h"

#include "analysis/check/findings.h"
#include "analysis/explain/causes.h"
#include "analysis/invariants/prover.h"
#include "base/words.h"
#include "engine/step_solver.h"
#include "system/term_text.h"

bool property_matches(const Check *check, const char *glob) {
  return check->kind == CHECK_PROPERTY &&
         (check_matches(check, glob) || g_pattern_match_simple(glob, check->property->id));
}

static bool any_matches(const Check *check, NameList globs) {
  FOR_EACH (glob, globs)
    if (property_matches(check, *glob))
      return true;
  return false;
}

// What a property says of one state, over OP_NEW.
static Term hypothesis_of(Prover *prover, const Result *result) {
  TermList faults =
      term_disjuncts(prover->run.arena, prover->terms, result->check->violation.on_step);
  Term hypothesis = TERM_TRUE;
  FOR_EACH (fault, faults)
    if (!term_has(prover->terms, *fault, READS_OLD))
      hypothesis = term_and(prover->terms, hypothesis, term_not(prover->terms, *fault));
  return hypothesis;
}

Term breaking_step(Prover *prover, const Result *result, Term hypothesis, Term start) {
  Term started = machine_variable(prover->machine, VARIABLE_STARTED)->new;
  Term old = term_if(prover->terms, started,
                     term_and(prover->terms, hypothesis, hypothesis_of(prover, result)), start);
  return term_and(prover->terms, machine_before(prover->machine, old),
                  result->check->violation.on_step);
}

// What the start state says of the variables that the property depends on.
static Term own_start(Prover *prover, const Result *result) {
  g_autoptr(Arena) scratch = arena_new();
  Slice *slice = engine_slice(prover->run.engine, scratch, &result->check->violation, 1, false);
  return substitute(slice->up, phase_formula(slice->machine, PHASE_START));
}

Term all_lemmas(Prover *prover) {
  Term lemmas = prover->generated;
  for (size_t i = 0; i < prover->run.report->results.count; i++)
    if (prover->is_lemma[i])
      lemmas = term_and(prover->terms, lemmas,
                        hypothesis_of(prover, &prover->run.report->results.items[i]));
  return lemmas;
}

// "This step breaks it: door goes from false to true."
static const char *describe_event(Prover *prover, const Finding *finding) {
  Arena *arena = prover->run.arena;
  const Num *old = finding->trace->rows.items[0].values,
            *new = finding->trace->rows.items[1].values;
  NameList events = {0};
  FOR_EACH (id, finding->focus.variables) {
    const Variable *variable = machine_variable(prover->machine, *id);
    if (variable->role == ROLE_INPUT && !num_equal(old[*id], new[*id]))
      LIST_PUSH(arena, events,
                arena_printf(arena, "%s goes from %s to %s", variable->name,
                             value_text(arena, prover->terms, variable->domain.sort, old[*id]),
                             value_text(arena, prover->terms, variable->domain.sort, new[*id])));
  }
  return events.count ? arena_printf(arena, "This step breaks it: %s.", and_list(arena, events))
                      : "This step breaks it.";
}

// What is wrong with a state that no run reaches is seldom what changes on the step from it.
static void focus_on_step(Prover *prover, Finding *finding) {
  g_autoptr(Arena) scratch = arena_new();
  TraceStep *step = last_step(scratch, prover->machine, finding->trace);
  finding->focus =
      focus_on_causes(prover->run.arena, prover->machine, finding->trace,
                      step_causes(scratch, step, (TermList){&finding->condition.on_step, 1, 1}));
  finding->message = describe_event(prover, finding);
}

// Such a step is a real run.
static bool begins_at_start(const Goal *goal) {
  return num_is_zero(goal->trace->rows.items[0].values[VARIABLE_STARTED]);
}

static void take_answer(Prover *prover, const Goal *goal) {
  Result *result = goal->owner;
  result->reason = goal->reason;
  result->method = "induction";
  result->verdict = goal->outcome == OUTCOME_UNREACHABLE ? VERDICT_PROVED : VERDICT_UNKNOWN;
  result->findings.count = 0;
  if (goal->outcome != OUTCOME_REACHED)
    return;
  bool real = begins_at_start(goal);
  Finding finding = {.condition = result->check->violation, .trace = goal->trace, .shortest = real};
  explain_violation(&prover->run, result, &finding);
  if (!real)
    focus_on_step(prover, &finding);
  LIST_PUSH(prover->run.arena, result->findings, finding);
  result->verdict = real ? VERDICT_VIOLATED : VERDICT_UNKNOWN;
  result->reason = real ? NULL : "one step of induction does not prove it";
  result->trace = real ? goal->trace : NULL;
  result->shortest = real;
}

// A proof needs only a part of the start state, but a run that is shown needs all of it.
static GoalList ask_for_steps(Prover *prover, Term lemmas) {
  GoalList goals = {0};
  FOR_EACH (result, prover->run.report->results)
    if (!result->check->property->temporal)
      LIST_PUSH(prover->run.arena, goals,
                {.condition = {result->check->violation.at_start,
                               breaking_step(prover, result, lemmas, own_start(prover, result))},
                 .any_state = true,
                 .owner = result});
  engine_decide(prover->run.engine, goals.items, goals.count);
  FOR_EACH (goal, goals)
    if (goal->outcome == OUTCOME_REACHED && begins_at_start(goal)) {
      goal->condition.on_step = breaking_step(prover, goal->owner, lemmas, prover->start);
      engine_decide(prover->run.engine, goal, 1);
    }
  return goals;
}

// Lemmas support each other, so one that fails sends all round again without it.
static void induct(Prover *prover) {
  Report *report = prover->run.report;
  for (bool again = true; again;) {
    GoalList goals = ask_for_steps(prover, all_lemmas(prover));
    again = false;
    FOR_EACH (goal, goals) {
      take_answer(prover, goal);
      bool *is_lemma = &prover->is_lemma[(Result *)goal->owner - report->results.items];
      again |= *is_lemma && goal->outcome != OUTCOME_UNREACHABLE;
      *is_lemma &= goal->outcome == OUTCOME_UNREACHABLE;
    }
  }
}

// Those of the tables that the conditions depend on.
static Invariants invariants_behind(Prover *prover, const Condition *conditions, size_t count) {
  Arena *arena = prover->run.arena;
  const Slice *slice = engine_slice(prover->run.engine, arena, conditions, count, false);
  IndexList all = invariant_subjects(arena, prover->run.system), subjects = {0};
  FOR_EACH (id, all)
    if (slice_variable(slice, *id) != NO_VARIABLE)
      LIST_PUSH(arena, subjects, *id);
  return generate_invariants(arena, prover->run.system, prover->run.engine, prover->run.solvers,
                             subjects, FORM_ALL);
}

Invariants invariants_behind_open(Prover *prover) {
  LIST(Condition) conditions = {0};
  FOR_EACH (result, prover->run.report->results)
    if (result->verdict == VERDICT_UNKNOWN && !result->check->property->temporal)
      LIST_PUSH(prover->run.arena, conditions, result->check->violation);
  return invariants_behind(prover, conditions.items, conditions.count);
}

static void mark_conditional(Prover *prover) {
  Diagnostics ignored = {.arena = prover->run.arena};
  CheckOptions options = {
      .deadline = prover->options->deadline, .jobs = prover->options->jobs, .skip_findings = true};
  LIST_PUSH(prover->run.arena, options.only, "consistent");
  bool runs_may_end = report_verdict(check_system(prover->run.arena, (System *)prover->run.system,
                                                  &options, &ignored)) != VERDICT_PROVED;
  FOR_EACH (result, prover->run.report->results)
    result->conditional = runs_may_end && result->verdict == VERDICT_PROVED;
}

Report *prove_by_one_step(Arena *arena, System *system, const ProveOptions *options) {
  Report *report = ARENA_NEW(arena, Report);
  *report = (Report){.system = system};
  Solvers *solvers = solvers_new(arena, options->deadline);
  Prover prover = {.run = {.arena = arena,
                           .system = system,
                           .solvers = solvers,
                           .report = report,
                           .engine = engine_new(arena, system->machine, solvers,
                                                (EngineOptions){.jobs = options->jobs})},
                   .machine = system->machine,
                   .terms = system->machine->terms,
                   .options = options,
                   .start = phase_formula(system->machine, PHASE_START),
                   .generated = TERM_TRUE,
                   .is_lemma = ARENA_ARRAY(arena, bool, system->checks.count)};
  FOR_EACH (check, system->checks) {
    bool is_lemma = any_matches(check, options->lemmas);
    if (check->kind != CHECK_PROPERTY ||
        (options->only.count && !is_lemma && !any_matches(check, options->only)))
      continue;
    prover.is_lemma[report->results.count] = is_lemma && !check->property->temporal;
    LIST_PUSH(
        arena, report->results,
        {.check = check,
         .reason = "induction is for invariants, and `scruple check` decides temporal properties"});
  }
  Invariants invariants =
      options->with_invariants ? invariants_behind_open(&prover) : (Invariants){0};
  FOR_EACH (invariant, invariants.list)
    prover.generated =
        term_and(prover.terms, prover.generated, invariant_term(prover.terms, invariant));
  induct(&prover);
  mark_conditional(&prover);
  suggest_lemmas(&prover);
  report->interrupted = deadline_cancelled(options->deadline);
  return report;
}
