#include "emit/tests/goal_words.h"

#include "analysis/explain/phrase.h"
#include "system/term_text.h"
#include "system/term_walk.h"

// The most operations in a formula that is written out.
enum { LARGEST_FORMULA = 120 };

const char *goal_status(Outcome outcome) {
  static const char *const statuses[] = {[OUTCOME_REACHED] = "covered",
                                         [OUTCOME_UNREACHABLE] = "infeasible",
                                         [OUTCOME_UNKNOWN] = "unknown"};
  return statuses[outcome];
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
const char *goal_formula(Arena *arena, const System *system, Term term) {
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

const char *goal_text(Arena *arena, const System *system, const TestGoal *goal) {
  if (!goal->focus)
    return goal->words;
  return arena_printf(arena, "%s: %s", goal->words, goal_formula(arena, system, goal->focus));
}

const char *goal_table(const System *system, const TestGoal *goal) {
  return goal->variable == NO_VARIABLE ? "(requirements)"
                                       : machine_variable(system->machine, goal->variable)->name;
}
