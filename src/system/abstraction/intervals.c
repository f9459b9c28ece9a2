// Numbers that are only compared with constants become the positions of their intervals.
#include "system/abstraction/abstracting.h"

// An assumption that would need more combinations of intervals than this is dropped.
enum { MOST_COMBINATIONS = 4096 };

typedef struct {
  bool replaced;
  CutList cuts;
} Number;

typedef struct {
  Abstracting common;
  const Machine *concrete;
  Number *numbers;      // by variable, whose numbers stay the same
  TermList comparisons; // of a leaf with a constant
  IndexMap *stand_ins;  // for each fresh leaf that stands for a replaced one, its position's leaf
} Intervals;

// The leaf that a term compares with a constant, or NO_TERM.
static Term compared_leaf(const Terms *terms, Term term, Num *limit) {
  TermNode node = term_node(terms, term);
  for (size_t side = 0; node.op >= OP_EQUAL && node.op <= OP_AT_MOST && side < 2; side++) {
    TermNode other = term_node(terms, node.operands[!side]);
    if (op_is_leaf(term_op(terms, node.operands[side])) && other.op == OP_CONSTANT) {
      *limit = *other.value;
      return node.operands[side];
    }
  }
  return NO_TERM;
}

// Whether a comparison other than `=` changes just above its constant, and not at it.
static bool changes_above(const Terms *terms, Term comparison, Term leaf) {
  return (term_op(terms, comparison) == OP_LESS) != (term_operand(terms, comparison, 0) == leaf);
}

static void add_cut(Intervals *self, VariableId id, Num value, bool above) {
  const Domain *domain = &machine_variable(self->concrete, id)->domain;
  Cut cut = cut_at(self->common.arena, domain->sort, value, above);
  if (!cut_beyond(cut, domain))
    LIST_PUSH(self->common.arena, self->numbers[id].cuts, cut);
}

static void keep_as_it_is(Intervals *self, Term term) {
  TermNode node = term_node(self->concrete->terms, term);
  if (op_is_leaf(node.op))
    self->numbers[node.index].replaced = false;
}

// `strict` terms may only compare a number that is to be replaced.
static void examine(Intervals *self, TermList roots, bool strict) {
  Terms *terms = self->concrete->terms;
  TermList cone = terms_cone(self->common.arena, terms, roots.items, roots.count);
  FOR_EACH (root, roots)
    keep_as_it_is(self, *root);
  FOR_EACH (term, cone) {
    TermNode node = term_node(terms, *term);
    Num limit = num_int(0);
    Term leaf = compared_leaf(terms, *term, &limit);
    for (size_t i = 0; !leaf && strict && i < node.count; i++)
      keep_as_it_is(self, node.operands[i]);
    if (!leaf)
      continue;
    LIST_PUSH(self->common.arena, self->comparisons, *term);
    for (int above = 0; above < 2; above++)
      if (node.op == OP_EQUAL || above == changes_above(terms, *term, leaf))
        add_cut(self, term_node(terms, leaf).index, limit, above);
  }
}

static bool settle_cuts(Number *number, const Terms *terms, const Variable *variable) {
  cuts_sort(&number->cuts);
  TermNode leaf = term_node(terms, variable->new);
  number->replaced &=
      (leaf.traits & INFINITE) || leaf.bounds.high - leaf.bounds.low > (int64_t)number->cuts.count;
  return number->replaced;
}

static bool choose_numbers(Intervals *self, const Condition *conditions, size_t count) {
  const Machine *machine = self->concrete;
  Arena *arena = self->common.arena;
  TermList strict = {0}, loose = {0};
  for (VariableId id = 0; id < machine->variables.count; id++) {
    const Variable *variable = machine_variable(machine, id);
    self->numbers[id].replaced =
        sort_is_number(variable->domain.sort) && !variable->next && variable->role <= ROLE_CLOCK &&
        (!variable->start || term_op(machine->terms, variable->start) == OP_CONSTANT);
    LIST_PUSH(arena, strict, variable->start);
    LIST_PUSH(arena, strict, variable->next);
    if (variable->role == ROLE_CLOCK)
      LIST_PUSH(arena, strict, variable->moves);
  }
  for (Phase phase = PHASE_START; phase <= PHASE_STEP; phase++) {
    for (size_t i = 0; i < count; i++)
      LIST_PUSH(arena, strict, condition_term(conditions[i], phase));
    FOR_EACH (constraint, machine->constraints)
      if (constraint->kind != CONSTRAINT_ONE_MOVE)
        LIST_PUSH(arena, loose, constraint_term(constraint, phase));
  }
  examine(self, strict, true);
  examine(self, loose, false);
  bool any = false;
  for (VariableId id = 0; id < machine->variables.count; id++)
    any |= settle_cuts(&self->numbers[id], machine->terms, machine_variable(machine, id));
  return any;
}

static Term position_leaf(const Intervals *self, Term leaf) {
  TermNode node = term_node(self->concrete->terms, leaf);
  const Variable *variable = machine_variable(self->common.result->machine, node.index);
  return node.op == OP_OLD ? variable->old : variable->new;
}

// That a concrete leaf has passed a cut.
static Term has_passed(Intervals *self, Term leaf, Num value, bool above) {
  Terms *terms = self->common.down->to;
  TermNode node = term_node(self->concrete->terms, leaf);
  Cut cut = cut_at(self->common.arena, node.sort, value, above);
  if (cut_beyond(cut, node.domain) > 0)
    return TERM_FALSE;
  return term_at_most(terms, term_int(terms, cuts_up_to(self->numbers[node.index].cuts, cut)),
                      position_leaf(self, leaf));
}

static void replace_comparison(Intervals *self, Term comparison) {
  Terms *from = self->concrete->terms, *to = self->common.down->to;
  Num limit = num_int(0);
  Term leaf = compared_leaf(from, comparison, &limit), image;
  if (!self->numbers[term_node(from, leaf).index].replaced)
    return;
  if (term_op(from, comparison) == OP_EQUAL) {
    Term beyond = has_passed(self, leaf, limit, true);
    image = term_and(to, has_passed(self, leaf, limit, false), term_not(to, beyond));
  } else {
    image = has_passed(self, leaf, limit, changes_above(from, comparison, leaf));
    image = term_operand(from, comparison, 0) == leaf ? term_not(to, image) : image;
  }
  substitution_set(self->common.down, comparison, image);
}

static void declare_position(Intervals *self, VariableId id) {
  Terms *from = self->concrete->terms, *to = self->common.down->to;
  const Variable *number = machine_variable(self->concrete, id);
  CutList cuts = self->numbers[id].cuts;
  abstracting_declare(&self->common, id,
                      &(Domain){SORT_INT, true, true, num_int(0), num_int((int64_t)cuts.count)});
  Origin *origin = &LIST_LAST(self->common.result->origins);
  origin->cuts = cuts;
  origin->value = term_int(from, 0);
  for (size_t i = 0; i < cuts.count; i++) {
    Term passed = cut_passed(from, cuts.items[i], number->new);
    origin->value = term_if(from, passed, term_int(from, (int64_t)i + 1), origin->value);
  }
  const Term leaves[] = {number->old, number->new};
  for (size_t i = 0; i < G_N_ELEMENTS(leaves); i++) {
    Term stand_in = term_fresh(to, number->domain);
    substitution_set(self->common.down, leaves[i], stand_in);
    index_map_set(self->stand_ins, stand_in, position_leaf(self, leaves[i]));
  }
}

static void define_position(Intervals *self, VariableId id) {
  const Variable *number = machine_variable(self->concrete, id);
  Variable *position = machine_variable(self->common.result->machine, id);
  Terms *terms = self->common.down->to;
  if (number->start) {
    Cut start = {*term_node(self->concrete->terms, number->start).value, false};
    position->start = term_int(terms, cuts_up_to(self->numbers[id].cuts, start));
  }
  if (number->moves)
    position->moves = number->role == ROLE_CLOCK ? substitute(self->common.down, number->moves)
                                                 : term_differ(terms, position->new, position->old);
}

// An interval with its ends, even where they are not its own.
static Domain interval_at(const Intervals *self, VariableId id, size_t position) {
  Domain domain = machine_variable(self->concrete, id)->domain;
  CutList cuts = self->numbers[id].cuts;
  if (position > 0) {
    domain.has_low = true;
    domain.low = cuts.items[position - 1].value;
  }
  if (position < cuts.count) {
    domain.has_high = true;
    domain.high = num_subtract(self->common.arena, cuts.items[position].value,
                               num_int(domain.sort == SORT_INT));
  }
  return domain;
}

static bool is_one_value(Domain domain) {
  return domain.has_low && domain.has_high && num_equal(domain.low, domain.high);
}

static Term stood_for(const Intervals *self, Term stand_in) {
  return index_map_get(self->stand_ins, stand_in);
}

static size_t interval_count(const Terms *terms, Term position) {
  return (size_t)term_node(terms, position).bounds.high + 1;
}

// What a formula says for one combination of intervals, as far as the intervals' ends settle it.
static Term for_combination(Intervals *self, Term formula, TermList stand_ins, size_t combination) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = self->common.down->to;
  Substitution *narrow = substitution_new(scratch, terms, terms);
  Term applies = TERM_TRUE;
  FOR_EACH (stand_in, stand_ins) {
    Term leaf = stood_for(self, *stand_in);
    size_t position = combination % interval_count(terms, leaf);
    combination /= interval_count(terms, leaf);
    Domain domain = interval_at(self, term_node(terms, leaf).index, position);
    substitution_set(narrow, *stand_in,
                     is_one_value(domain) ? term_number(terms, domain.low)
                                          : term_fresh(terms, domain));
    applies = term_and(terms, applies, term_equal(terms, leaf, term_int(terms, (int64_t)position)));
  }
  Term said = substitute(narrow, formula);
  return term_has(terms, said, READS_FRESH) ? TERM_TRUE : term_implies(terms, applies, said);
}

static Term weakened(Intervals *self, Term concrete) {
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = self->common.down->to;
  TermList conjuncts = term_conjuncts(scratch, terms, substitute(self->common.down, concrete));
  TermList parts = {0};
  FOR_EACH (conjunct, conjuncts) {
    TermList leaves = terms_leaves(scratch, terms, conjunct, 1), stand_ins = {0};
    size_t combinations = 1;
    FOR_EACH (leaf, leaves)
      if (stood_for(self, *leaf) && combinations <= MOST_COMBINATIONS) {
        LIST_PUSH(scratch, stand_ins, *leaf);
        combinations *= interval_count(terms, stood_for(self, *leaf));
      }
    self->common.result->exact &= !stand_ins.count;
    for (size_t i = 0; combinations <= MOST_COMBINATIONS && i < combinations; i++)
      LIST_PUSH(scratch, parts, for_combination(self, *conjunct, stand_ins, i));
  }
  return term_all_of(terms, parts);
}

// That some monitored number has room to move without leaving its interval.
static Term room_to_move(Intervals *self) {
  Terms *terms = self->common.down->to;
  TermList cases = {0};
  for (VariableId id = 0; id < self->concrete->variables.count; id++) {
    const Variable *position = machine_variable(self->common.result->machine, id);
    if (!self->numbers[id].replaced || !position->moves || position->role == ROLE_CLOCK)
      continue;
    TermList roomy = {0};
    for (size_t i = 0; i <= self->numbers[id].cuts.count; i++)
      if (is_one_value(interval_at(self, id, i)))
        LIST_PUSH(self->common.arena, roomy,
                  term_differ(terms, position->old, term_int(terms, (int64_t)i)));
    LIST_PUSH(self->common.arena, cases, term_all_of(terms, roomy));
  }
  return term_any_of(terms, cases);
}

Abstraction *abstract_intervals(Arena *arena, const Machine *machine, const Condition *conditions,
                                size_t count) {
  size_t width = machine->variables.count;
  Intervals self = {.common = {.arena = arena},
                    .concrete = machine,
                    .numbers = ARENA_ARRAY(arena, Number, width),
                    .stand_ins = index_map_new(arena)};
  if (!choose_numbers(&self, conditions, count))
    return NULL;
  self.common = abstracting_begin(arena, machine);
  self.common.result->exact = true;
  for (VariableId id = 0; id < width; id++)
    if (self.numbers[id].replaced)
      declare_position(&self, id);
    else
      abstracting_declare(&self.common, id, &machine_variable(machine, id)->domain);
  FOR_EACH (comparison, self.comparisons)
    replace_comparison(&self, *comparison);
  for (VariableId id = 0; id < width; id++)
    if (self.numbers[id].replaced)
      define_position(&self, id);
    else
      abstracting_define(&self.common, id);
  FOR_EACH (constraint, machine->constraints)
    if (constraint->kind != CONSTRAINT_ONE_MOVE)
      abstracting_constrain(&self.common, constraint, weakened(&self, constraint->at_start),
                            weakened(&self, constraint->on_step));
  return abstracting_end(&self.common, room_to_move(&self), conditions, count);
}
