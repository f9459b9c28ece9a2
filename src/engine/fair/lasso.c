#include "engine/fair/lasso.h"

#include "engine/extend.h"
#include "run/evaluator.h"

// A short loop is taken a few times more, if that brings the other variables to repeat as well.
enum { MOST_ROUNDS = 4, LONGEST_REPEATED = 64 };

Slice *complete_slice(FairEngine *engine, Arena *arena, const Condition *conditions, size_t count) {
  LIST(Condition) all = {0};
  for (size_t i = 0; i < count; i++)
    LIST_PUSH(arena, all, conditions[i]);
  FOR_EACH (variable, engine->machine->variables)
    if (variable->moves)
      LIST_PUSH(arena, all, (Condition){TERM_FALSE, variable->moves});
  return engine_slice(engine->engine, arena, all.items, all.count, true);
}

LoopRule slice_rule(Arena *arena, const Slice *slice, LoopRule whole) {
  LoopRule rule = {.stay = substitute(slice->down, whole.stay)};
  FOR_EACH (term, whole.recurring)
    LIST_PUSH(arena, rule.recurring, substitute(slice->down, *term));
  return rule;
}

// A claim that any run makes true, and that has the slice's observers computed along it.
static ReplayClaim observing(Arena *arena, const Slice *slice, const Trace *run) {
  Terms *terms = slice->whole->terms;
  TermList parts = {0};
  for (size_t i = 0; i < slice->origins.count; i++) {
    const Variable *variable = machine_variable(slice->whole, slice->origins.items[i]);
    if (variable->observer)
      LIST_PUSH(
          arena, parts,
          term_equal(terms, variable->new,
                     term_constant(terms, variable->domain.sort, run->rows.items->values[i])));
  }
  return (ReplayClaim){.reached = {term_all_of(terms, parts), TERM_TRUE}};
}

Trace *whole_run(FairEngine *engine, Arena *arena, const Slice *slice, const Trace *run) {
  ReplayClaim claim = observing(arena, slice, run);
  Trace *whole = extend_trace(arena, engine->solvers, slice, run, claim);
  return whole && !replay(arena, slice->whole, whole, claim) ? whole : NULL;
}

static bool loop_keeps_rule(const Machine *machine, LoopRule rule, const Trace *lasso,
                            Deadline deadline) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Arena) scratch = arena_new();
  TermList watched = {0};
  FOR_EACH (term, rule.recurring)
    LIST_PUSH(arena, watched, *term);
  LIST_PUSH(arena, watched, rule.stay);
  Evaluator *evaluator = evaluator_new(arena, machine, PHASE_STEP, watched.items, watched.count);
  int64_t *times = ARENA_ARRAY(arena, int64_t, watched.count);
  for (int64_t step = lasso->loop; step < trace_steps(lasso) && !deadline_passed(deadline);
       step++) {
    arena_reset(scratch);
    evaluator_confirm(evaluator, scratch, trace_state(scratch, lasso, step),
                      trace_state(scratch, lasso, step + 1));
    for (size_t i = 0; i < watched.count; i++)
      times[i] += evaluator_holds(evaluator, watched.items[i]);
  }
  for (size_t i = 0; i < watched.count; i++)
    if (!times[i])
      return false;
  return times[rule.recurring.count] == trace_steps(lasso) - lasso->loop;
}

static bool loop_restores(Arena *arena, const Slice *complete, LoopRule rule, const Trace *lasso) {
  Memory memory = loop_memory(arena, complete->machine, slice_rule(arena, complete, rule));
  const Num *first = trace_state(arena, lasso, lasso->loop), *last = LIST_LAST(lasso->rows).values;
  for (size_t i = 0; i < complete->origins.count; i++)
    if ((memory.remembered[i] || memory.derived[i]) &&
        !num_equal(first[complete->origins.items[i]], last[complete->origins.items[i]]))
      return false;
  return true;
}

static bool all_repeats(const FairEngine *engine, Arena *arena, const Trace *run, int64_t step) {
  const Num *first = trace_state(arena, run, step), *last = LIST_LAST(run->rows).values;
  for (VariableId id = 0; id < engine->first_count; id++) {
    const Variable *variable = machine_variable(engine->machine, id);
    bool shown = variable->next && !variable->hidden && engine->machine->event_driven;
    if ((engine->remembered[id] || shown) && !variable->observer && !num_equal(first[id], last[id]))
      return false;
  }
  return true;
}

static Trace *with_best_loop(FairEngine *engine, Arena *arena, const Slice *complete,
                             const Trace *lasso) {
  int64_t length = trace_steps(lasso) - lasso->loop;
  Trace *longer = trace_copy(arena, lasso), *once = NULL;
  longer->loop = NO_LOOP;
  for (size_t round = 0; round < (length <= LONGEST_REPEATED ? MOST_ROUNDS : 1); round++) {
    for (int64_t step = 1; round && step <= length; step++)
      trace_append(arena, longer, trace_steps(longer) + 1, 0,
                   trace_state(arena, lasso, lasso->loop + step));
    Trace *run = whole_run(engine, arena, complete, longer);
    if (!run)
      break;
    once = once ? once : run;
    for (run->loop = trace_steps(run) - length; run->loop >= lasso->loop; run->loop -= length)
      if (all_repeats(engine, arena, run, run->loop))
        return run;
    run->loop = lasso->loop;
  }
  return once;
}

// The step that the loop returns to gets a row, unless it lies in a jump by rounds.
static Trace *with_row_at_loop(Arena *arena, const Trace *lasso) {
  Trace *result = trace_new(arena, lasso->width);
  result->loop = lasso->loop;
  FOR_EACH (row, lasso->rows) {
    if (row->step > lasso->loop && trace_steps(result) < lasso->loop && !row->period)
      trace_append(arena, result, lasso->loop, 0, trace_state(arena, lasso, lasso->loop));
    trace_append(arena, result, row->step, row->period, row->values);
  }
  return result;
}

const Trace *whole_lasso(FairEngine *engine, const Slice *complete, LoopRule rule,
                         const Trace *lasso) {
  g_autoptr(Arena) scratch = arena_new();
  const Trace *whole = with_best_loop(engine, scratch, complete, lasso);
  bool confirmed = whole && loop_restores(scratch, complete, rule, whole) &&
                   loop_keeps_rule(engine->machine, rule, whole, solvers_deadline(engine->solvers));
  return confirmed ? with_row_at_loop(engine->arena, whole) : NULL;
}
