#include "analysis/temporal/trace.h"

#include "run/step.h"

enum { LONGEST_LASSO_READ = 10000 };

// The last step up to `limit` that meets the condition, or -1. A jump only repeats itself, so its
// last round stands for all.
static int64_t last_meeting(const Machine *machine, const Trace *trace, int64_t limit,
                            Condition condition) {
  for (size_t i = trace->rows.count; i-- > 0;) {
    TraceRow row = trace->rows.items[i];
    int64_t previous = i > 0 ? trace->rows.items[i - 1].step : -1, last = MIN(row.step, limit);
    for (int64_t step = last; step > MAX(previous, last - MAX(row.period, 1)); step--)
      if (trace_meets(machine, trace, step, condition))
        return step;
  }
  return -1;
}

static TraceMarks find_marks(Arena *arena, const Machine *machine, const Monitor *monitor,
                             const Trace *trace, TraceMark *fault) {
  size_t count = monitor ? monitor->milestones.count : 0;
  int64_t *steps = ARENA_ARRAY(arena, int64_t, count), limit = trace_steps(trace);
  for (size_t i = count; i-- > 0;) {
    steps[i] = last_meeting(machine, trace, limit, monitor->milestones.items[i].when);
    limit = steps[i] < 0 ? limit : steps[i];
  }
  TraceMarks marks = {0};
  for (size_t i = 0; i < count; i++)
    if (steps[i] >= 0) {
      LIST_PUSH(arena, marks, (TraceMark){steps[i], monitor->milestones.items[i].label});
      if (monitor->milestones.items[i].is_fault && !fault->label)
        *fault = LIST_LAST(marks);
    }
  return marks;
}

static const char *describe(Arena *arena, const Claim *claim, const Trace *trace, TraceMark fault) {
  const Pattern *pattern = &claim->pattern;
  bool endless = trace->loop != NO_LOOP;
  if (claim->kind != CLAIM_PATTERN || (!endless && !fault.label))
    return endless ? "The formula is false on this run, which repeats for ever."
                   : "The formula is false on this run, however it goes on.";
  const char *subject = claim_quote(arena, claim, pattern->subject.items, pattern->subject.count);
  if (endless)
    return arena_printf(arena, "On this run, which repeats for ever, %s %s.", subject,
                        pattern->times ? "holds too few times" : "is owed and never comes");
  return arena_printf(arena, "At step %" G_GINT64_FORMAT ", %s.", fault.step, fault.label);
}

void explain_temporal_trace(Arena *arena, const System *system, const Property *property,
                            const Monitor *monitor, Finding *finding) {
  TermList roots = {0};
  FOR_EACH (atom, property->atoms) {
    LIST_PUSH(arena, roots, atom->at_start);
    LIST_PUSH(arena, roots, atom->on_step);
  }
  finding->focus = focus_on(arena, system->machine, finding->trace, roots.items, roots.count);
  TraceMark fault = {0};
  finding->marks = find_marks(arena, system->machine, monitor, finding->trace, &fault);
  finding->message = monitor ? describe(arena, property->claim, finding->trace, fault)
                             : "This run shows that the formula is false.";
}

bool lasso_breaks_property(const System *system, const Property *property, const Trace *lasso) {
  const Temporal *formula = claim_ltl(property->claim);
  if (!formula || trace_steps(lasso) > LONGEST_LASSO_READ)
    return true;
  g_autoptr(Arena) scratch = arena_new();
  int64_t first = system->machine->event_driven ? 0 : 1;
  LIST(const bool *) letters = {0};
  for (int64_t step = first; step <= trace_steps(lasso); step++) {
    bool *letter = ARENA_ARRAY(scratch, bool, property->atoms.count);
    for (size_t i = 0; i < property->atoms.count; i++)
      letter[i] = trace_meets(system->machine, lasso, step, property->atoms.items[i]);
    LIST_PUSH(scratch, letters, letter);
  }
  Word word = {letters.items, letters.count, (size_t)(lasso->loop + 1 - first)};
  return word.loop < word.length && !temporal_holds(property->claim->store, formula, word);
}
