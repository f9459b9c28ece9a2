#include "analysis/check/narrow.h"

#include "analysis/check/findings.h"
#include "spec/spec.h"

enum { LARGE_TABLE = 32, MOST_PAIRS_FOR_EACH_ROW = 4, MOST_ROWS_PAIRED_BLINDLY = 100 };

typedef struct {
  Term covered; // that one of the partitioned guards holds
  Partition partition;
} Partitioned;

static void pair_all(Arena *arena, IndexList rows, GuardPairs *pairs) {
  for (size_t first = 0; first < rows.count; first++)
    for (size_t second = first + 1; second < rows.count; second++)
      LIST_PUSH(arena, *pairs, {rows.items[first], rows.items[second]});
}

// An `else` can overlap only another, and its guard is as large as the table, so it is left out.
static const Partitioned *partition_of(CheckRun *run, const Table *table) {
  Partitioned *known = g_hash_table_lookup(run->narrowed, table);
  if (known)
    return known;
  g_autoptr(Arena) scratch = arena_new();
  Terms *terms = run->system->machine->terms;
  const Rule *rules = system_symbol(run->system, table->variable)->function->rules.items;
  TermList guards = {0}, results = {0};
  IndexList defaults = {0};
  for (uint32_t i = 0; i < table->cases.count; i++) {
    const Case *row = &table->cases.items[i];
    LIST_PUSH(scratch, guards, rules[i].otherwise ? TERM_FALSE : row->fires.on_step);
    LIST_PUSH(scratch, results, row->value);
    if (rules[i].otherwise)
      LIST_PUSH(scratch, defaults, i);
  }
  known = ARENA_NEW(run->arena, Partitioned);
  known->covered = term_any_of(terms, guards);
  if (defaults.count <= MOST_ROWS_PAIRED_BLINDLY) {
    known->partition =
        partition_guards(run->arena, terms, guards, results.items, table->kind == TABLE_CONDITION);
    pair_all(run->arena, defaults, &known->partition.pairs);
  }
  g_hash_table_insert(run->narrowed, (gpointer)table, known);
  return known;
}

bool overlap_candidates(CheckRun *run, const Table *table, GuardPairs *pairs) {
  Partition partition = partition_of(run, table)->partition;
  *pairs = partition.done ? partition.pairs : (GuardPairs){0};
  if (partition.done)
    return true;
  IndexList rows = {0};
  for (uint32_t i = 0; i < MIN(table->cases.count, MOST_ROWS_PAIRED_BLINDLY); i++)
    LIST_PUSH(run->arena, rows, i);
  pair_all(run->arena, rows, pairs);
  return rows.count == table->cases.count;
}

static Term narrow_overlap(CheckRun *run, const Table *table) {
  Partition partition = partition_of(run, table)->partition;
  if (!partition.done || partition.pairs.count > MOST_PAIRS_FOR_EACH_ROW * table->cases.count)
    return table->overlap.on_step;
  Terms *terms = run->system->machine->terms;
  const Case *cases = table->cases.items;
  TermList overlaps = {0};
  FOR_EACH (pair, partition.pairs)
    LIST_PUSH(run->arena, overlaps,
              overlap_condition(terms, &cases[pair->first], &cases[pair->second]).on_step);
  return term_any_of(terms, overlaps);
}

// Restates each part that says "none of these many guards holds".
static Term narrow_gap(CheckRun *run, const Table *table, Term gap) {
  Terms *terms = run->system->machine->terms;
  TermList parts = term_conjuncts(run->arena, terms, gap);
  FOR_EACH (part, parts) {
    Term covered = term_not(terms, *part);
    TermNode node = term_node(terms, covered);
    if (node.op != OP_OR || node.count < LARGE_TABLE)
      continue;
    const Partitioned *known = table ? g_hash_table_lookup(run->narrowed, table) : NULL;
    TermList guards = {(Term *)node.operands, node.count, node.count};
    Partition partition = known && known->covered == covered
                              ? known->partition
                              : partition_guards(run->arena, terms, guards, NULL, true);
    *part = partition.done ? partition.gap : *part;
  }
  return term_all_of(terms, parts);
}

static Condition restated(Condition condition, Term on_step) {
  return condition_of(on_step, condition.at_start != TERM_FALSE);
}

static Term narrow(CheckRun *run, const Check *check) {
  Term violation = check->violation.on_step;
  if (check->kind == CHECK_DISJOINT && violation != TERM_FALSE)
    return narrow_overlap(run, check->table);
  return check_is_about_gaps(check) ? narrow_gap(run, check->table, violation) : violation;
}

void narrow_large_tables(CheckRun *run) {
  Machine *machine = run->system->machine;
  run->narrowed = arena_table(run->arena, NULL, NULL);
  Term *faults = ARENA_ARRAY(run->arena, Term, machine->variables.count);
  FOR_EACH (check, run->system->checks) {
    bool large = check->table && check->table->cases.count >= LARGE_TABLE;
    if ((!large && check->kind != CHECK_COMPLETE) || check->kind == CHECK_INITIAL)
      continue;
    Term narrowed = narrow(run, check);
    g_hash_table_insert(run->narrowed, check, GUINT_TO_POINTER(narrowed));
    Term *fault = &faults[check->variable];
    *fault = *fault ? term_or(machine->terms, *fault, narrowed) : narrowed;
  }
  // A table has a fault exactly where one of those checks is violated.
  for (VariableId id = 0; id < machine->variables.count; id++) {
    Variable *variable = machine_variable(machine, id);
    if (faults[id] && variable->choice != NO_VARIABLE)
      variable->fault = restated(variable->fault, faults[id]);
  }
}

Condition narrowed_violation(const CheckRun *run, const Result *result) {
  Term narrowed = GPOINTER_TO_UINT(g_hash_table_lookup(run->narrowed, result->check));
  return narrowed ? restated(result->violation, narrowed) : result->violation;
}
