// The report of `diff` for a person at a terminal.
#include <inttypes.h>

#include "base/words.h"
#include "emit/diff/report.h"
#include "emit/report/text.h"
#include "spec/expression.h"

enum { INDENT = 2, MOST_NAMED = 20 };

static const Ink LIKENESS_INKS[] = {
    [LIKENESS_UNKNOWN] = INK_YELLOW, [LIKENESS_ALIKE] = INK_GREEN, [LIKENESS_DIFFERENT] = INK_RED};

static void print_heading(Page *page, Ink ink, const char *verdict, const char *text) {
  page_print(page, ink, "%-9s", verdict);
  page_print(page, INK_PLAIN, "  %s\n", on_one_line(page->arena, text));
}

static const char *describe_allowance(const Aspect *aspect) {
  const char *allows = aspect_allows(aspect);
  if (!allows)
    return aspect->witness->of == NEW ? "allows something that the old one did not"
                                      : "no longer allows something that the old one did";
  if (g_str_equal(allows, "other"))
    return "has other behaviour";
  return aspect->witness->of == NEW ? "allows more" : "allows less";
}

static const char *describe_difference(Arena *arena, const Aspect *aspect) {
  const Witness *witness = aspect->witness;
  const char *leader = age_name(witness->of), *follower = age_name(other_age(witness->of));
  const char *last = trace_steps(witness->trace) ? "last step" : "start state";
  const char *given = "";
  if (witness->companions.count)
    given =
        arena_printf(arena, ", with the same values of %s", and_list(arena, witness->companions));
  if (aspect->kind == ASPECT_ASSUMPTIONS)
    return arena_printf(arena, "The %s assumptions forbid the %s of this run of the %s revision%s.",
                        follower, last, leader, given);
  if (aspect->kind == ASPECT_CONSISTENT)
    return arena_printf(arena, "The %s rows conflict on the %s of this run of the %s revision%s.",
                        follower, last, leader, given);
  return arena_printf(arena,
                      "On these inputs the %s revision cannot give %s the values that the %s "
                      "one does%s.",
                      follower, aspect->name, leader, given);
}

static void print_blame(Page *page, const Blame *blame) {
  Arena *arena = page->arena;
  if (blame->name) {
    const char *when =
        blame->step ? arena_printf(arena, "At step %" PRId64, blame->step) : "In the start state";
    page_paragraph(page, INK_PLAIN, INDENT,
                   arena_printf(arena, "%s %s was %s and is now %s:", when, blame->name,
                                blame->values[OLD], blame->values[NEW]));
  }
  CulpritList lines = {0};
  for (Age age = OLD; age <= NEW; age++) {
    FOR_EACH (row, blame->rows[age])
      LIST_PUSH(arena, lines,
                {arena_printf(arena, "%s %s", age_name(age), row->id), row->text, row->cell});
    if (blame->remarks[age])
      LIST_PUSH(arena, lines, {age_name(age), blame->remarks[age], NULL});
  }
  page_culprits(page, (size_t)2 * INDENT, lines);
}

static bool same_inputs(const Witness *a, const Witness *b) {
  if (a->view != b->view || a->trace->rows.count != b->trace->rows.count)
    return false;
  const Machine *machine = a->view->machine;
  for (size_t i = 0; i < a->trace->rows.count; i++) {
    const TraceRow *first = &a->trace->rows.items[i], *second = &b->trace->rows.items[i];
    if (first->step != second->step || first->period != second->period)
      return false;
    for (VariableId id = 0; id < a->trace->width; id++)
      if (role_is_environment(machine_variable(machine, id)->role) &&
          !num_equal(first->values[id], second->values[id]))
        return false;
  }
  return true;
}

// One of the first few outputs, before `aspect`, whose run has the same inputs; or NULL.
static const Aspect *earlier_with_run(const Diff *diff, const Aspect *aspect) {
  size_t tried = 0;
  for (const Aspect *earlier = diff->aspects.items; earlier < aspect && tried < MOST_NAMED;
       earlier++) {
    if (earlier->kind != ASPECT_OUTPUT || !earlier->witness)
      continue;
    if (trace_steps(aspect->witness->trace) > 1 && same_inputs(earlier->witness, aspect->witness))
      return earlier;
    tried++;
  }
  return NULL;
}

static void print_witness(Page *page, const Diff *diff, const Aspect *aspect) {
  const Witness *witness = aspect->witness;
  page_paragraph(page, INK_PLAIN, INDENT, describe_difference(page->arena, aspect));
  FOR_EACH (blame, witness->blames)
    print_blame(page, blame);
  const Aspect *earlier = earlier_with_run(diff, aspect);
  if (earlier)
    page_paragraph(
        page, INK_PLAIN, INDENT,
        arena_printf(page->arena, "The inputs are those of the run for %s.", earlier->name));
  if (earlier || !witness->focus.variables.count)
    return;
  const char *length = describe_length(page->arena, trace_steps(witness->trace), witness->shortest);
  page_paragraph(page, INK_PLAIN, INDENT, arena_printf(page->arena, "%s:", length));
  TraceView view = witness_view(witness);
  page_trace(page, (size_t)2 * INDENT, &view);
}

static void begin_section(Page *page, Likeness likeness, const char *text) {
  page_print(page, INK_PLAIN, "%s", page->text->len ? "\n" : "");
  print_heading(page, LIKENESS_INKS[likeness], likeness_name(likeness), text);
}

static void print_difference(Page *page, const Diff *diff, const Aspect *aspect) {
  begin_section(page, LIKENESS_DIFFERENT,
                arena_printf(page->arena, "%s: the new revision %s", aspect->name,
                             describe_allowance(aspect)));
  print_witness(page, diff, aspect);
  if (aspect->reason)
    page_paragraph(page, INK_PLAIN, INDENT,
                   arena_printf(page->arena, "The reverse is not decided: %s.", aspect->reason));
}

static const char *some_names(Arena *arena, NameList names) {
  NameList shown = {0};
  for (size_t i = 0; i < MIN(names.count, MOST_NAMED); i++)
    LIST_PUSH(arena, shown, names.items[i]);
  if (names.count > MOST_NAMED)
    LIST_PUSH(arena, shown, arena_printf(arena, "%zu more", names.count - MOST_NAMED));
  return and_list(arena, shown);
}

static void print_alike(Page *page, const Diff *diff) {
  NameList names = {0};
  bool runs_differ = false;
  FOR_EACH (change, diff->changes)
    runs_differ |= change->decisive;
  FOR_EACH (aspect, diff->aspects)
    if (aspect_likeness(aspect) != LIKENESS_ALIKE)
      runs_differ |= aspect->kind != ASPECT_OUTPUT;
    else if (aspect->kind == ASPECT_OUTPUT)
      LIST_PUSH(page->arena, names, aspect->name);
  if (names.count)
    print_heading(page, INK_GREEN, "alike",
                  arena_printf(page->arena, "%s%s", some_names(page->arena, names),
                               runs_differ ? ", as far as both revisions can run" : ""));
}

static void print_unknown(Page *page, const Diff *diff) {
  NameList reasons = {0};
  NameList *names = ARENA_ARRAY(page->arena, NameList, diff->aspects.count);
  FOR_EACH (aspect, diff->aspects) {
    if (aspect_likeness(aspect) != LIKENESS_UNKNOWN)
      continue;
    size_t position = name_position(reasons, aspect->reason);
    if (position == NO_POSITION) {
      position = reasons.count;
      LIST_PUSH(page->arena, reasons, aspect->reason);
    }
    LIST_PUSH(page->arena, names[position], aspect->name);
  }
  for (size_t i = 0; i < reasons.count; i++) {
    begin_section(page, LIKENESS_UNKNOWN, some_names(page->arena, names[i]));
    page_paragraph(page, INK_PLAIN, INDENT,
                   arena_printf(page->arena, "Not decided: %s.", reasons.items[i]));
  }
  if (reasons.count && diff->edited.count)
    page_paragraph(
        page, INK_PLAIN, INDENT,
        arena_printf(page->arena,
                     "The edits are in the rows for %s; `--only %s` compares that variable alone.",
                     some_names(page->arena, diff->edited), diff->edited.items[0]));
}

static void print_summary(Page *page, const Diff *diff, const char *const titles[2]) {
  static const char *const phrases[] = {[LIKENESS_UNKNOWN] = "may or may not behave alike",
                                        [LIKENESS_ALIKE] = "behave alike on all runs",
                                        [LIKENESS_DIFFERENT] = "differ"};
  size_t counts[G_N_ELEMENTS(phrases)] = {0};
  FOR_EACH (aspect, diff->aspects)
    counts[aspect_likeness(aspect)] += aspect->kind == ASPECT_OUTPUT;
  Likeness likeness = diff_likeness(diff);
  page_print(page, INK_PLAIN, "%s%s and %s ", page->text->len ? "\n" : "", titles[OLD],
             titles[NEW]);
  page_print(page, LIKENESS_INKS[likeness], "%s", phrases[likeness]);
  page_print(page, INK_PLAIN, ": %s alike, %zu different, %zu unknown\n",
             counted(page->arena, (int64_t)counts[LIKENESS_ALIKE], "output"),
             counts[LIKENESS_DIFFERENT], counts[LIKENESS_UNKNOWN]);
}

void page_diff(Page *page, const Diff *diff, const char *const titles[2]) {
  FOR_EACH (change, diff->changes)
    print_heading(page, change->decisive ? INK_RED : INK_CYAN,
                  change->decisive ? "different" : "note", change->message);
  print_alike(page, diff);
  FOR_EACH (aspect, diff->aspects)
    if (aspect->witness)
      print_difference(page, diff, aspect);
  print_unknown(page, diff);
  print_summary(page, diff, titles);
}
