#include "run/stepper.h"

#include <math.h>

#include "base/order.h"
#include "run/course.h"
#include "run/trace.h"

enum { MOST_ALTERNATIVES = 96, DEEPEST_BLAME = 5, MOST_DIGITS = 20000 };
// It stands in for the missing end of a domain.
enum { FAR = 1000000 };

Stepper *stepper_new(Arena *arena, const Machine *machine, Phase phase, const Term *watched,
                     size_t watched_count) {
  Stepper *stepper = ARENA_NEW(arena, Stepper);
  *stepper = (Stepper){.arena = arena,
                       .machine = machine,
                       .phase = phase,
                       .width = machine->variables.count,
                       .evaluator = evaluator_new(arena, machine, phase, watched, watched_count),
                       .pinned = ARENA_ARRAY(arena, bool, machine->variables.count),
                       .most_runs = UINT64_MAX,
                       .deadline = {INT64_MAX, NULL},
                       .adjustable = ARENA_ARRAY(arena, IndexList, machine->constraints.count)};
  return stepper;
}

bool stepper_is_spent(const Stepper *stepper) {
  return stepper->runs >= stepper->most_runs || deadline_passed(stepper->deadline);
}

void stepper_rest(const Stepper *stepper, const Num *old, Num *new) {
  const Machine *machine = stepper->machine;
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    bool resets = !old || (variable->role == ROLE_CLOCK && machine->event_driven);
    new[id] = resets ? domain_default(&variable->domain) : old[id];
  }
}

// A number that is squared on each step would soon take longer than any deadline.
static bool is_manageable(const Stepper *stepper, const Num *state) {
  return state_outgrows(state, stepper->width, MOST_DIGITS) == stepper->width;
}

bool stepper_try(Stepper *stepper, Arena *numbers, const Num *old, Num *new) {
  stepper->runs++;
  evaluator_run(stepper->evaluator, numbers, old, new);
  return !evaluator_broken(stepper->evaluator, true) && is_manageable(stepper, new);
}

typedef struct {
  Arena *arena;
  const Domain *domain;
  Num current;
  NumList values;
} Offers;

static void offer(Offers *offers, Num value) {
  if (!domain_contains(offers->domain, value) || num_equal(value, offers->current))
    return;
  FOR_EACH (known, offers->values)
    if (num_equal(*known, value))
      return;
  LIST_PUSH(offers->arena, offers->values, value);
}

// A real steps a tenth of the way to the next threshold, which keeps most of a strict bound.
static Num beside(Arena *arena, const Threshold *threshold, const Threshold *neighbour, int side) {
  if (!neighbour)
    return num_add(arena, threshold->value, num_int(side));
  Num gap = num_subtract(arena, neighbour->value, threshold->value);
  return num_add(arena, threshold->value, num_divide(arena, gap, num_int(10)));
}

static void offer_around(Offers *offers, ThresholdList thresholds, size_t index) {
  Arena *arena = offers->arena;
  const Threshold *at = &thresholds.items[index];
  offer(offers, at->value);
  if (offers->domain->sort == SORT_REAL) {
    offer(offers, beside(arena, at, index + 1 < thresholds.count ? at + 1 : NULL, 1));
    offer(offers, beside(arena, at, index ? at - 1 : NULL, -1));
  } else {
    offer(offers, num_add(arena, num_floor(arena, at->value), num_int(1)));
    offer(offers, num_subtract(arena, num_ceiling(arena, at->value), num_int(1)));
  }
}

NumList stepper_alternatives(const Stepper *stepper, Arena *arena, VariableId id, Num current) {
  const Domain *domain = &machine_variable(stepper->machine, id)->domain;
  Offers offers = {arena, domain, current, {0}};
  if (!sort_is_number(domain->sort)) {
    for (int64_t value = 0; value <= MIN(domain->high.numerator, MOST_ALTERNATIVES); value++)
      offer(&offers, num_int(value));
    return offers.values;
  }
  ThresholdList thresholds = course_thresholds(arena, stepper->evaluator, id);
  size_t stride = 1 + 3 * thresholds.count / MOST_ALTERNATIVES;
  for (size_t i = 0; i < thresholds.count; i++)
    if ((i + stepper->runs) % stride == 0 ||
        (thresholds.items[i].of_step && offers.values.count < MOST_ALTERNATIVES))
      offer_around(&offers, thresholds, i);
  offer(&offers, num_add(arena, offers.current, num_int(1)));
  offer(&offers, num_subtract(arena, offers.current, num_int(1)));
  offer(&offers, domain->has_high ? domain->high : num_int(FAR));
  offer(&offers, domain->has_low ? domain->low : num_int(-FAR));
  return offers.values;
}

// How many of a formula's parts keep it from having the wanted truth.
static size_t blame(const Stepper *stepper, Term term, bool wanted, unsigned depth) {
  if (evaluator_holds(stepper->evaluator, term) == wanted)
    return 0;
  TermNode node = term_node(stepper->machine->terms, term);
  if (depth == DEEPEST_BLAME || node.op < OP_NOT || node.op > OP_OR)
    return 1;
  size_t parts = 0;
  for (uint32_t i = 0; i < node.count; i++)
    parts += blame(stepper, node.operands[i], wanted != (node.op == OP_NOT), depth + 1);
  return parts;
}

static size_t total_blame(const Stepper *stepper, bool with_rows) {
  size_t total = 0;
  FOR_EACH (constraint, stepper->machine->constraints) {
    Term term = constraint_term(constraint, stepper->phase);
    if (constraint->kind == CONSTRAINT_ONE_MOVE)
      total += !evaluator_holds(stepper->evaluator, term);
    else if (with_rows || constraint->kind != CONSTRAINT_ROW)
      total += blame(stepper, term, true, 0);
  }
  return total;
}

// The rows are met by changing outputs, and the other constraints by changing the environment.
// Discrete variables come first, since switching one back and forth can be leapt over.
static IndexList adjustable(Stepper *stepper, const Constraint *constraint) {
  const Machine *machine = stepper->machine;
  IndexList *list = &stepper->adjustable[constraint - machine->constraints.items];
  if (list->capacity)
    return *list;
  list->items = list_grow(stepper->arena, NULL, sizeof(uint32_t), 0, &list->capacity);
  g_autoptr(Arena) scratch = arena_new();
  Term root = constraint_term(constraint, stepper->phase);
  TermList cone = machine_cone(scratch, machine, stepper->phase, &root, 1);
  for (int numbers = 0; numbers < 2; numbers++)
    FOR_EACH (term, cone) {
      TermNode node = term_node(machine->terms, *term);
      if (node.op != OP_NEW || sort_is_number(node.sort) != numbers)
        continue;
      const Variable *variable = machine_variable(machine, node.index);
      if (!variable_definition(variable, stepper->phase) &&
          (constraint->kind != CONSTRAINT_ROW || variable->role == ROLE_OUTPUT))
        LIST_PUSH(stepper->arena, *list, node.index);
    }
  return *list;
}

// A clock that creeps would make every run long.
static int nearest_to_a_second(const void *left, const void *right) {
  double a = fabs(num_to_double(*(const Num *)left) - 1),
         b = fabs(num_to_double(*(const Num *)right) - 1);
  return ORDER(a, b);
}

static bool improve(Stepper *stepper, Arena *numbers, const Num *old, Num *new, bool with_rows) {
  size_t before = total_blame(stepper, with_rows);
  IndexList variables = adjustable(stepper, evaluator_broken(stepper->evaluator, with_rows));
  FOR_EACH (id, variables) {
    if (stepper->pinned[*id])
      continue;
    if (stepper_is_spent(stepper))
      return false;
    Num kept = new[*id];
    NumList values = stepper_alternatives(stepper, numbers, *id, kept);
    if (values.count && machine_variable(stepper->machine, *id)->role == ROLE_CLOCK)
      qsort(values.items, values.count, sizeof(Num), nearest_to_a_second);
    FOR_EACH (value, values) {
      new[*id] = *value;
      stepper_try(stepper, numbers, old, new);
      if (total_blame(stepper, with_rows) < before)
        return true;
    }
    new[*id] = kept;
    stepper_try(stepper, numbers, old, new);
  }
  return false;
}

bool stepper_repair(Stepper *stepper, Arena *numbers, const Num *old, Num *new, bool with_rows) {
  while (evaluator_broken(stepper->evaluator, with_rows))
    if (!improve(stepper, numbers, old, new, with_rows))
      return false;
  return is_manageable(stepper, new);
}

bool stepper_find_start(Arena *arena, const Machine *machine, Num *state) {
  Stepper *stepper = stepper_new(arena, machine, PHASE_START, NULL, 0);
  stepper_rest(stepper, NULL, state);
  stepper_try(stepper, arena, NULL, state);
  return stepper_repair(stepper, arena, NULL, state, true);
}
