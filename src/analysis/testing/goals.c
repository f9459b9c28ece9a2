#include "analysis/testing/goals.h"

#include "spec/spec.h"

const char *const criterion_names[] = {"cell", "mode",  "split",  "boundary",
                                       "mcdc", "timer", "branch", NULL};

// A real counts as next to a boundary within one part in this many of 1.
enum { REAL_STEPS = 100 };

typedef enum { WANTS_FALSE = 1, WANTS_TRUE = 2, WANTS_BOTH = 3 } Truths;

// Part of a cell, and the steps on which the cell's value hangs on it.
typedef struct {
  Term term, decides;
  Truths truths;
} Part;

typedef struct {
  Arena *arena, *scratch;
  const System *system;
  Terms *terms;
  unsigned criteria;
  TestGoals made;
  GHashTable *aims[2]; // by whether the start state counts: a term to its aim's position, plus 1
  bool *is_timer;      // by variable
  // Of the row at hand:
  TestGoal row;
  bool in_start;
  Term shows;
  LIST(Part) parts;
  GHashTable *opened;
} Work;

static size_t aim_for(Work *work, Term term) {
  bool in_start = work->in_start && !term_has(work->terms, term, READS_OLD);
  GHashTable *known = work->aims[in_start];
  size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(known, GUINT_TO_POINTER(term)));
  if (!number) {
    LIST_PUSH(work->arena, work->made.aims, {.condition = condition_of(term, in_start)});
    number = work->made.aims.count;
    g_hash_table_insert(known, GUINT_TO_POINTER(term), GSIZE_TO_POINTER(number));
  }
  return number - 1;
}

static void add_goal(Work *work, Criterion criterion, const char *words, Term focus, Term where) {
  // A point outside the type of what is compared is no goal.
  if (!(work->criteria & 1U << criterion) || focus == TERM_FALSE)
    return;
  Term plain = focus ? term_and(work->terms, where, focus) : where;
  TestGoal goal = work->row;
  goal.criterion = criterion;
  goal.words = words;
  goal.focus = focus;
  goal.plain = aim_for(work, plain);
  goal.telling = aim_for(work, term_and(work->terms, plain, work->shows));
  LIST_PUSH(work->arena, work->made.goals, goal);
}

static bool reads_timer(Work *work, Term term) {
  if (!work->system->timers.count)
    return false;
  TermList leaves = terms_leaves(work->scratch, work->terms, &term, 1);
  FOR_EACH (leaf, leaves)
    if (work->is_timer[term_node(work->terms, *leaf).index])
      return true;
  return false;
}

// That `a` is just below `b` (side -1), at it (0) or just above it (1).
static Term next_to(Work *work, Term a, Term b, int side) {
  Terms *terms = work->terms;
  if (term_op(terms, a) == OP_CONSTANT && term_op(terms, b) != OP_CONSTANT)
    return next_to(work, b, a, -side);
  if (!side || (term_sort(terms, a) == SORT_INT && term_sort(terms, b) == SORT_INT))
    return term_equal(terms, a, term_add(terms, b, term_int(terms, side)));
  Num step = num_divide(work->scratch, num_int(side), num_int(REAL_STEPS));
  Term end = term_add(terms, b, term_number(terms, step));
  return side < 0 ? term_and(terms, term_at_most(terms, end, a), term_less(terms, a, b))
                  : term_and(terms, term_less(terms, b, a), term_at_most(terms, a, end));
}

static bool holds_on_side(Op op, int side) {
  return side < 0 ? op != OP_EQUAL : side == 0 && op != OP_LESS;
}

static void add_comparison_goals(Work *work, Part part, TermNode node) {
  Term a = node.operands[0], b = node.operands[1];
  if (node.op == OP_AT_MOST && part.truths & WANTS_TRUE) {
    add_goal(work, CRITERION_SPLIT, "strictly", term_less(work->terms, a, b), part.decides);
    add_goal(work, CRITERION_SPLIT, "equal", next_to(work, a, b, 0), part.decides);
  }
  bool timer_below = reads_timer(work, a), timed = timer_below || reads_timer(work, b);
  for (int side = -1; side <= 1; side++) {
    bool holds = holds_on_side(node.op, side);
    if (!(part.truths & (holds ? WANTS_TRUE : WANTS_FALSE)))
      continue;
    Term point = next_to(work, a, b, side);
    bool at_turn = node.op != OP_EQUAL && side != (node.op == OP_LESS ? 1 : -1);
    if (timed && at_turn)
      add_goal(work, CRITERION_TIMER, holds == timer_below ? "just early" : "on time", point,
               part.decides);
    else
      add_goal(work, timed ? CRITERION_TIMER : CRITERION_BOUNDARY,
               side ? "beside the boundary" : "on the boundary", point, part.decides);
  }
}

static void push_part(Work *work, Term term, Term decides, Truths truths) {
  if (term_op(work->terms, term) != OP_CONSTANT)
    LIST_PUSH(work->scratch, work->parts, {term, decides, truths});
}

// An event is a condition that is false before the step and true after it. Going the other way
// tells @T and @F from @C.
static void add_reverse_goals(Work *work, Part part, TermNode node) {
  Terms *terms = work->terms;
  g_autofree Term *operands = g_memdup2(node.operands, node.count * sizeof(Term));
  GHashTable *positions = arena_table(work->scratch, NULL, NULL);
  for (size_t i = 0; i < node.count; i++)
    g_hash_table_insert(positions, GUINT_TO_POINTER(operands[i]), &operands[i]);
  for (Term *after = operands; after < operands + node.count; after++) {
    if (term_has(terms, *after, READS_OLD))
      continue;
    Term held = machine_before(work->system->machine, *after), holds = *after;
    Term *before = g_hash_table_lookup(positions, GUINT_TO_POINTER(term_not(terms, held)));
    if (!before)
      continue;
    *before = *after = TERM_TRUE;
    add_goal(work, CRITERION_MCDC, "the opposite event",
             term_and(terms, held, term_not(terms, holds)),
             term_and(terms, part.decides, term_all(terms, operands, node.count)));
    *before = term_not(terms, held);
    *after = holds;
  }
}

// A quotient is most sensitive beside a zero divisor, and steps where the remainder wraps.
static void add_division_goals(Work *work, Part part, TermNode node) {
  Terms *terms = work->terms;
  Term a = node.operands[0], b = node.operands[1], zero = term_int(terms, 0);
  if (term_op(terms, b) != OP_CONSTANT) {
    for (int side = -1; side <= 1; side += 2)
      add_goal(work, CRITERION_BOUNDARY, "beside a zero divisor", next_to(work, b, zero, side),
               part.decides);
    return;
  }
  for (int side = -1; side <= 0; side++)
    add_goal(work, CRITERION_BOUNDARY, side ? "just below a multiple" : "on a multiple",
             term_equal(terms, term_mod(terms, a, b), term_mod(terms, term_int(terms, side), b)),
             part.decides);
}

// An operand decides where all the others are neutral. Chains keep that linear in their number.
static void open_junction(Work *work, Part part, TermNode node) {
  Terms *terms = work->terms;
  Term *neutral = ARENA_ARRAY(work->scratch, Term, node.count);
  Term *later = ARENA_ARRAY(work->scratch, Term, node.count + 1);
  later[node.count] = TERM_TRUE;
  for (size_t i = node.count; i--;) {
    neutral[i] = node.op == OP_AND ? node.operands[i] : term_not(terms, node.operands[i]);
    later[i] = term_and(terms, neutral[i], later[i + 1]);
  }
  Term earlier = part.decides;
  for (size_t i = 0; i < node.count; i++) {
    push_part(work, node.operands[i], term_and(terms, earlier, later[i + 1]), part.truths);
    earlier = term_and(terms, earlier, neutral[i]);
  }
}

static void open_conditional(Work *work, Part part, TermNode node) {
  Terms *terms = work->terms;
  Term test = node.operands[0], then = node.operands[1], otherwise = node.operands[2];
  push_part(work, test, term_and(terms, part.decides, term_differ(terms, then, otherwise)),
            WANTS_BOTH);
  push_part(work, then, term_and(terms, part.decides, test), part.truths);
  push_part(work, otherwise, term_and(terms, part.decides, term_not(terms, test)), part.truths);
}

static void add_condition_goals(Work *work, Part part, TermNode node) {
  if (part.truths & WANTS_TRUE)
    add_goal(work, CRITERION_MCDC, "decided by", part.term, part.decides);
  if (part.truths & WANTS_FALSE)
    add_goal(work, CRITERION_MCDC, "decided by", term_not(work->terms, part.term), part.decides);
  if (node.count && sort_is_number(term_sort(work->terms, node.operands[0])))
    add_comparison_goals(work, part, node);
}

static void open_part(Work *work, Part part) {
  TermNode node = term_node(work->terms, part.term);
  if (node.op == OP_NOT) {
    push_part(work, node.operands[0], part.decides,
              part.truths == WANTS_BOTH ? WANTS_BOTH : WANTS_BOTH ^ part.truths);
    return;
  }
  bool is_junction = node.op == OP_AND || node.op == OP_OR;
  if (node.sort == SORT_BOOL && !is_junction && node.op != OP_IF)
    add_condition_goals(work, part, node);
  // Definitions share their parts, so opening each occurrence could take exponential time.
  if (!node.count || !g_hash_table_add(work->opened, GUINT_TO_POINTER(part.term)))
    return;
  if (node.op == OP_AND && part.truths & WANTS_FALSE)
    add_reverse_goals(work, part, node);
  if (node.op == OP_DIV || node.op == OP_MOD)
    add_division_goals(work, part, node);
  if (is_junction)
    open_junction(work, part, node);
  else if (node.op == OP_IF)
    open_conditional(work, part, node);
  else
    for (size_t i = 0; i < node.count; i++)
      push_part(work, node.operands[i], part.decides, WANTS_BOTH);
}

static void walk_formula(Work *work, Part whole, void (*open)(Work *work, Part part)) {
  work->opened = arena_table(work->scratch, NULL, NULL);
  work->parts = (__typeof__(work->parts)){0};
  push_part(work, whole.term, whole.decides, whole.truths);
  for (size_t i = 0; i < work->parts.count; i++)
    open(work, work->parts.items[i]);
  arena_reset(work->scratch);
}

static void add_formula_goals(Work *work, Term formula, Term decides, Truths truths) {
  walk_formula(work, (Part){formula, decides, truths}, open_part);
}

// A timer stops counting at the top of its range, which lies past all that it is compared with.
static void add_full_timer_goals(Work *work, Term comparison) {
  Terms *terms = work->terms;
  TermList leaves = terms_leaves(work->scratch, terms, &comparison, 1);
  FOR_EACH (leaf, leaves) {
    VariableId id = term_node(terms, *leaf).index;
    const Variable *timer = machine_variable(work->system->machine, id);
    if (!work->is_timer[id] || !timer->domain.has_high)
      continue;
    Term top = term_number(terms, timer->domain.high);
    add_goal(
        work, CRITERION_BRANCH, "a timer has run out",
        term_and(terms, term_equal(terms, timer->old, top), term_equal(terms, timer->new, top)),
        TERM_TRUE);
  }
}

// Here a part's `decides` is where code that stops as soon as it knows the answer evaluates it.
static void open_branch(Work *work, Part part) {
  Terms *terms = work->terms;
  TermNode node = term_node(terms, part.term);
  Term reached = part.decides;
  if (node.op == OP_NOT) {
    push_part(work, node.operands[0], reached, WANTS_BOTH);
    return;
  }
  bool is_junction = node.op == OP_AND || node.op == OP_OR;
  bool is_new = g_hash_table_add(work->opened, GUINT_TO_POINTER(part.term));
  if (!is_junction || !is_new) {
    add_goal(work, CRITERION_BRANCH, "finds", part.term, reached);
    add_goal(work, CRITERION_BRANCH, "finds", term_not(terms, part.term), reached);
    if (is_new && reads_timer(work, part.term))
      add_full_timer_goals(work, part.term);
    return;
  }
  for (size_t i = 0; i < node.count; i++) {
    Term operand = node.operands[i];
    push_part(work, operand, reached, WANTS_BOTH);
    reached = term_and(terms, reached, node.op == OP_AND ? operand : term_not(terms, operand));
  }
}

static void add_branch_goals(Work *work, Term fires, Term none_earlier) {
  work->in_start = false;
  work->shows = TERM_TRUE;
  walk_formula(work, (Part){fires, none_earlier, WANTS_BOTH}, open_branch);
}

static void add_case_goals(Work *work, const Table *table, const Case *own, const Rule *rule) {
  Terms *terms = work->terms;
  const Variable *variable = machine_variable(work->system->machine, table->variable);
  Term fires = own->fires.on_step;
  work->row = (TestGoal){.variable = table->variable, .row = own->id, .cell = own->cell};
  work->in_start = own->start_value != NO_TERM;
  Term changes =
      table->kind == TABLE_EVENT ? term_differ(terms, own->value, variable->old) : TERM_TRUE;
  work->shows = term_if(terms, fires, changes, term_differ(terms, own->value, variable->new));
  add_goal(work, CRITERION_CELL, "fires", NO_TERM, fires);
  if (own->mode_tests.count > 1)
    FOR_EACH (test, own->mode_tests)
      add_goal(work, CRITERION_MODE, "fires in mode", *test, fires);
  if (rule->guard) {
    Term modes = own->mode_tests.count
                     ? term_any(terms, own->mode_tests.items, own->mode_tests.count)
                     : TERM_TRUE;
    // An alternative with Inmode is not tied to the row's modes, so they are taken apart with it.
    if (rule->guard->traits & TRAIT_INMODE)
      add_formula_goals(work, fires, TERM_TRUE, WANTS_BOTH);
    else
      add_formula_goals(work, own->guard, term_and(terms, own->open, modes), WANTS_BOTH);
  }
  add_formula_goals(work, own->value, fires, WANTS_BOTH);
}

static void add_table_goals(Work *work, const Table *table) {
  const Function *function = system_symbol(work->system, table->variable)->function;
  g_autofree Term *firing = g_new(Term, table->cases.count + 1);
  Term none_earlier = TERM_TRUE;
  for (size_t i = 0; i < table->cases.count; i++) {
    add_case_goals(work, table, &table->cases.items[i], &function->rules.items[i]);
    firing[i] = table->cases.items[i].fires.on_step;
    add_branch_goals(work, firing[i], none_earlier);
    none_earlier = term_and(work->terms, none_earlier, term_not(work->terms, firing[i]));
  }
  if (table->kind != TABLE_EVENT)
    return;
  work->row = (TestGoal){.variable = table->variable, .cell = table->cell};
  work->shows = TERM_TRUE;
  add_goal(work, CRITERION_CELL, "no row fires", NO_TERM,
           term_not(work->terms, term_any(work->terms, firing, table->cases.count)));
}

static void add_requirement_goals(Work *work, const Requirement *row) {
  work->row = (TestGoal){.variable = NO_VARIABLE, .row = row->id, .cell = row->cell};
  work->in_start = false;
  // That a row is not active shows where the outputs do what it would forbid.
  work->shows = term_or(work->terms, row->active, term_not(work->terms, row->postcondition));
  add_goal(work, CRITERION_CELL, "is active", NO_TERM, row->active);
  add_formula_goals(work, row->active, TERM_TRUE, WANTS_BOTH);
  add_formula_goals(work, row->postcondition, row->active, WANTS_TRUE);
}

TestGoals test_goals(Arena *arena, const System *system, unsigned criteria) {
  g_autoptr(Arena) lasting = arena_new();
  g_autoptr(Arena) scratch = arena_new();
  Work work = {.arena = arena,
               .scratch = scratch,
               .system = system,
               .terms = system->machine->terms,
               .criteria = criteria,
               .aims = {arena_table(lasting, NULL, NULL), arena_table(lasting, NULL, NULL)},
               .is_timer = ARENA_ARRAY(lasting, bool, system->machine->variables.count)};
  FOR_EACH (timer, system->timers)
    work.is_timer[timer->variable] = true;
  FOR_EACH (table, system->tables)
    add_table_goals(&work, table);
  FOR_EACH (row, system->requirements)
    add_requirement_goals(&work, row);
  return work.made;
}

const Aim *test_goal_aim(const TestGoals *goals, const TestGoal *goal) {
  const Aim *telling = &goals->aims.items[goal->telling];
  return telling->outcome == OUTCOME_REACHED ? telling : &goals->aims.items[goal->plain];
}
