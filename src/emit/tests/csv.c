#include "emit/tests/report.h"

#include <csv.h>

#include "analysis/explain/phrase.h"
#include "base/words.h"
#include "system/term_text.h"
#include "system/term_walk.h"

// The most operations in a formula that is written out, and the most goals that the screen lists.
enum { LARGEST_FORMULA = 120, MOST_LISTED = 20 };

static const char *const statuses[] = {[OUTCOME_REACHED] = "covered",
                                       [OUTCOME_UNREACHABLE] = "infeasible",
                                       [OUTCOME_UNKNOWN] = "unknown"};
static const char *const fates[] = {"killed", "noticed", "unnoticed", "equivalent", "unknown"};

const char *test_file_name(Arena *arena, size_t test) {
  return arena_printf(arena, "test-%03zu.csv", test + 1);
}

const char *witness_file_name(Arena *arena, size_t judgement) {
  return arena_printf(arena, "mutant-%03zu.csv", judgement + 1);
}

static void append_record(GString *out, const char *const *fields, size_t count) {
  for (size_t i = 0; i < count; i++) {
    // A spreadsheet would take `@T(x)` for a formula.
    g_autofree char *text =
        g_strconcat(*fields[i] && strchr("=+-@", *fields[i]) ? "'" : "", fields[i], NULL);
    size_t size = strlen(text), start = out->len;
    if (strpbrk(text, ",;\"\r\n")) {
      g_string_set_size(out, start + csv_write(NULL, 0, text, size));
      csv_write(out->str + start, out->len - start, text, size);
    } else {
      g_string_append(out, text);
    }
    g_string_append_c(out, i + 1 < count ? ',' : '\n');
  }
}

static bool fits(const Terms *terms, Term term, size_t *room) {
  if (!*room)
    return false;
  --*room;
  TermNode node = term_node(terms, term);
  for (size_t i = 0; i < node.count; i++)
    if (!fits(terms, node.operands[i], room))
      return false;
  return true;
}

// A timer counts ticks, which phrases turn into seconds.
static const char *formula_text(Arena *arena, const System *system, Term term) {
  Terms *terms = system->machine->terms;
  size_t room = LARGEST_FORMULA;
  if (!fits(terms, term, &room))
    return "(a long formula)";
  TermList leaves = terms_leaves(arena, terms, &term, 1);
  FOR_EACH (leaf, leaves)
    if (system_timer(system, term_node(terms, *leaf).index))
      return phrases_text(
          arena, phrases_of(arena, system, term_conjuncts(arena, terms, term), STYLE_PREV));
  return term_text(arena, system->machine, term, STYLE_PREV);
}

static const char *goal_text(Arena *arena, const System *system, const TestGoal *goal) {
  if (!goal->focus)
    return goal->words;
  return arena_printf(arena, "%s: %s", goal->words, formula_text(arena, system, goal->focus));
}

static const char *table_name(const System *system, const TestGoal *goal) {
  return goal->variable == NO_VARIABLE ? "(requirements)"
                                       : machine_variable(system->machine, goal->variable)->name;
}

const char *matrix_csv(Arena *arena, const System *system, const TestGoals *goals) {
  GString *out = g_string_new(MATRIX_HEADER);
  g_autoptr(Arena) scratch = arena_new();
  FOR_EACH (goal, goals->goals) {
    arena_reset(scratch);
    const Aim *aim = test_goal_aim(goals, goal);
    bool covered = aim->outcome == OUTCOME_REACHED;
    const char *fields[] = {
        table_name(system, goal),
        goal->row ? goal->row : "",
        place_text(scratch, goal->cell->place),
        criterion_names[goal->criterion],
        goal_text(scratch, system, goal),
        statuses[aim->outcome],
        covered ? test_file_name(scratch, aim->test) : "",
        covered ? num_text(scratch, num_int(aim->step)) : "",
        formula_text(scratch, system, goals->aims.items[goal->plain].condition.on_step)};
    append_record(out, fields, G_N_ELEMENTS(fields));
  }
  return arena_own(arena, g_string_free(out, FALSE), g_free);
}

const char *mutants_csv(Arena *arena, Judgements judgements) {
  GString *out = g_string_new(MUTANTS_HEADER);
  FOR_EACH (judgement, judgements) {
    const char *file = "", *step = "";
    if (judgement->fate == FATE_KILLED) {
      file = test_file_name(arena, judgement->test);
      step = num_text(arena, num_int(judgement->step));
    } else if (judgement->witness) {
      file = witness_file_name(arena, (size_t)(judgement - judgements.items));
      step = num_text(arena, num_int(trace_steps(judgement->witness)));
    }
    const Mutant *mutant = &judgement->mutant;
    const char *fields[] = {place_text(arena, mutant->cell->place),
                            mutant->cell->text,
                            mutant->text,
                            fates[judgement->fate],
                            file,
                            step,
                            judgement->property ? judgement->property : ""};
    append_record(out, fields, G_N_ELEMENTS(fields));
  }
  return arena_own(arena, g_string_free(out, FALSE), g_free);
}

// Infeasible goals are usual, but for a row that never fires.
static void print_missed_goals(Page *page, const System *system, const TestGoals *goals) {
  size_t count = 0;
  FOR_EACH (goal, goals->goals) {
    Outcome outcome = test_goal_aim(goals, goal)->outcome;
    bool is_dead = outcome == OUTCOME_UNREACHABLE && goal->criterion == CRITERION_CELL &&
                   goal->row && goals->aims.items[goal->plain].condition.on_step != TERM_FALSE;
    if ((outcome != OUTCOME_UNKNOWN && !is_dead) || count++ >= MOST_LISTED)
      continue;
    page_print(page, INK_YELLOW, "%s%-10s", count == 1 ? "\n" : "", statuses[outcome]);
    page_print(page, INK_PLAIN, " %s: %s%s%s: %s\n", place_text(page->arena, goal->cell->place),
               table_name(system, goal), goal->row ? " row " : "", goal->row ? goal->row : "",
               goal_text(page->arena, system, goal));
  }
  if (count > MOST_LISTED)
    page_print(page, INK_FAINT, "and %zu more, which the matrix lists\n", count - MOST_LISTED);
}

void print_coverage(Page *page, const System *system, const TestGoals *goals, Suite suite) {
  size_t counts[CRITERION_COUNT + 1][G_N_ELEMENTS(statuses)] = {{0}};
  FOR_EACH (goal, goals->goals) {
    Outcome outcome = test_goal_aim(goals, goal)->outcome;
    counts[goal->criterion][outcome]++;
    counts[CRITERION_COUNT][outcome]++;
  }
  page_print(page, INK_BOLD, "criterion   goals  covered  infeasible  unknown\n");
  for (size_t i = 0; i <= CRITERION_COUNT; i++) {
    size_t covered = counts[i][OUTCOME_REACHED], infeasible = counts[i][OUTCOME_UNREACHABLE];
    size_t unknown = counts[i][OUTCOME_UNKNOWN], all = covered + infeasible + unknown;
    if (all || i == CRITERION_COUNT)
      page_print(page, INK_PLAIN, "%-9s %7zu %8zu %11zu %8zu\n",
                 i < CRITERION_COUNT ? criterion_names[i] : "all", all, covered, infeasible,
                 unknown);
  }
  print_missed_goals(page, system, goals);
  int64_t longest = 0;
  FOR_EACH (test, suite)
    longest = MAX(longest, trace_steps(*test));
  page_print(page, INK_PLAIN, "\n%s, of up to %s\n",
             counted(page->arena, (int64_t)suite.count, "test"),
             counted(page->arena, longest, "step"));
}

void print_mutation(Page *page, Judgements judgements) {
  size_t counts[FATE_COUNT] = {0};
  FOR_EACH (judgement, judgements) {
    counts[judgement->fate]++;
    if (judgement->fate != FATE_UNNOTICED)
      continue;
    const Mutant *mutant = &judgement->mutant;
    page_print(page, INK_RED, "\nunnoticed");
    page_print(page, INK_PLAIN, " %s\n  from  %s\n  to    %s\n  shown by %s\n",
               place_text(page->arena, mutant->cell->place), mutant->cell->text, mutant->text,
               witness_file_name(page->arena, (size_t)(judgement - judgements.items)));
  }
  page_print(page, INK_PLAIN,
             "\n%s: %zu killed by a test, %zu noticed by a property alone, %zu unnoticed, "
             "%zu equivalent, %zu unknown\n",
             counted(page->arena, (int64_t)judgements.count, "mutant"), counts[FATE_KILLED],
             counts[FATE_NOTICED], counts[FATE_UNNOTICED], counts[FATE_EQUIVALENT],
             counts[FATE_UNKNOWN]);
}
