#include "engine/fair/view.h"

#include "engine/fair/lasso.h"

// A longer stem is extended by the evaluator, which is quicker than a solver but cannot look ahead.
enum { LONGEST_SOLVED_STEM = 32 };

View view_of_slice(Arena *arena, Slice *slice, const Condition *conditions, size_t count) {
  Condition *own = ARENA_ARRAY(arena, Condition, count);
  for (size_t i = 0; i < count; i++)
    own[i] = slice_condition(slice, conditions[i]);
  return (View){slice, NULL, slice->machine, own};
}

View view_abstracted(Arena *arena, View concrete, size_t count) {
  const Abstraction *finite =
      abstract_to_finite(arena, concrete.machine, concrete.conditions, count);
  return finite ? (View){concrete.slice, finite, finite->machine, finite->conditions} : (View){0};
}

const Trace *view_whole_run(FairEngine *engine, View view, const Trace *run) {
  g_autoptr(Arena) scratch = arena_new();
  if (view.abstraction) {
    Question any = {.machine = view.slice->machine, .condition = {TERM_TRUE, TERM_TRUE}};
    Guide guide = {run, abstraction_values(scratch, view.abstraction)};
    run = guided_run(scratch, engine->solvers, any, guide, trace_steps(run));
  }
  return run ? whole_run(engine, engine->arena, view.slice, run) : NULL;
}

// `lasso` has a row for each step.
static const Trace *complete_stem(FairEngine *engine, Arena *arena, const Slice *slice,
                                  const Slice *complete, const Trace *lasso) {
  Trace stem = {lasso->width, lasso->rows, NO_LOOP};
  stem.rows.count = (size_t)lasso->loop + 1;
  const Trace *whole = whole_run(engine, arena, slice, &stem);
  return whole ? trace_project(arena, whole, complete->origins) : NULL;
}

const Trace *view_whole_lasso(FairEngine *engine, View view, const Slice *complete, LoopRule rule,
                              const Trace *lasso) {
  g_autoptr(Arena) scratch = arena_new();
  const Slice *slice = view.slice;
  if (view.abstraction || slice->origins.count < complete->origins.count ||
      slice->kept.count < complete->kept.count) {
    Term *aims = ARENA_ARRAY(scratch, Term, lasso->width);
    for (VariableId id = 0; id < lasso->width; id++) {
      Term value = view.abstraction ? view.abstraction->origins.items[id].value
                                    : machine_variable(view.machine, id)->new;
      aims[id] = substitute(complete->down, substitute(slice->up, value));
    }
    const Trace *stem = view.abstraction || lasso->loop <= LONGEST_SOLVED_STEM
                            ? NULL
                            : complete_stem(engine, scratch, slice, complete, lasso);
    lasso = guided_lasso(scratch, engine->solvers, complete->machine,
                         slice_rule(scratch, complete, rule), stem, (Guide){lasso, aims});
  }
  return lasso ? whole_lasso(engine, complete, rule, lasso) : NULL;
}
