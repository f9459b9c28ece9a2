#include "engine/scout/records.h"

#include "base/hash.h"
#include "engine/prove/relevance.h"

typedef struct {
  VariableId variable;
  IndexList modes;
} Counter;

typedef struct {
  uint64_t key;
  const Counter *counter;
  int direction;
  Num value;
  const Node *holder;
  size_t row;      // of the holder
  bool is_waiting; // to be challenged
} Record;

struct Records {
  Arena *arena;
  const Machine *machine;
  LIST(Counter) counters;
  GHashTable *by_key;
  LIST(Record *) waiting; // each has been here at least once
  size_t challenged;      // of those
};

Records *records_new(Arena *arena, const Machine *machine, IndexList counters) {
  Records *records = ARENA_NEW(arena, Records);
  *records = (Records){arena, machine, .by_key = arena_table(arena, g_int64_hash, g_int64_equal)};
  FOR_EACH (id, counters)
    LIST_PUSH(arena, records->counters, {*id, modes_read_by(arena, machine, *id)});
  return records;
}

static uint64_t key_of(const Counter *counter, int direction, const Num *state) {
  uint64_t key = hash_mix(counter->variable, direction > 0);
  FOR_EACH (mode, counter->modes)
    key = hash_mix(key, num_hash(state[*mode]));
  return key;
}

static void take_change(Records *records, const Counter *counter, const Node *node, size_t row) {
  const Num *old = row ? node->rows[row - 1].values : node->parent->state,
            *new = node->rows[row].values;
  Num value = new[counter->variable];
  int direction = num_compare(value, old[counter->variable]);
  if (!direction)
    return;
  uint64_t key = key_of(counter, direction, new);
  Record *record = g_hash_table_lookup(records->by_key, &key);
  if (record && num_compare(value, record->value) != direction)
    return;
  if (!record) {
    record = ARENA_NEW(records->arena, Record);
    *record = (Record){.key = key, .counter = counter, .direction = direction};
    g_hash_table_insert(records->by_key, &record->key, record);
  }
  if (!record->is_waiting)
    LIST_PUSH(records->arena, records->waiting, record);
  record->value = value;
  record->holder = node;
  record->row = row;
  record->is_waiting = true;
}

static bool is_at_its_end(const Records *records, const Record *record) {
  const Domain *domain = &machine_variable(records->machine, record->counter->variable)->domain;
  return record->direction > 0 ? domain->has_high && num_equal(record->value, domain->high)
                               : domain->has_low && num_equal(record->value, domain->low);
}

static const Node *start_of_movement(const Record *record) {
  VariableId id = record->counter->variable;
  const Node *node = record->holder;
  if (record->row + 1 < node->row_count)
    node = node->parent;
  while (node->parent &&
         num_compare(node->state[id], node->parent->state[id]) == record->direction &&
         key_of(record->counter, record->direction, node->parent->state) == record->key)
    node = node->parent;
  return node;
}

void records_take(Records *records, const Node *node) {
  for (size_t row = 0; node->parent && row < node->row_count; row++)
    FOR_EACH (counter, records->counters)
      take_change(records, counter, node, row);
}

const Node *records_challenge(Records *records) {
  while (records->challenged < records->waiting.count) {
    Record *record = records->waiting.items[records->challenged++];
    record->is_waiting = false;
    if (!is_at_its_end(records, record))
      return start_of_movement(record);
  }
  return NULL;
}

bool records_challenge_is_met(const Records *records) {
  return records->waiting.items[records->challenged - 1]->is_waiting;
}

static bool stays_above(const Record *record, Num floor) {
  for (const Node *node = record->holder->parent; node; node = node->parent)
    if (num_compare(node->state[record->counter->variable], floor) < 0)
      return false;
  return true;
}

const Trace *records_next_peak(const Records *records, VariableId counter, Num *height) {
  const Record *peak = NULL;
  FOR_EACH (entry, records->waiting) {
    const Record *record = *entry;
    if (record->counter->variable == counter && record->direction > 0 &&
        num_compare(record->value, *height) > 0 && stays_above(record, *height) &&
        (!peak || start_of_movement(record)->steps < start_of_movement(peak)->steps))
      peak = record;
  }
  if (!peak)
    return NULL;
  *height = peak->value;
  Trace *run = path_between(records->arena, records->machine->variables.count, NULL, peak->holder);
  run->rows.count -= peak->holder->row_count - 1 - peak->row;
  return run;
}
