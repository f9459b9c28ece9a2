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
  bool is_waiting; // to be challenged
} Record;

struct Records {
  Arena *arena;
  const Machine *machine;
  LIST(Counter) counters;
  GHashTable *by_key;
  LIST(Record *) waiting;
  size_t challenged; // of those
};

Records *records_new(Arena *arena, const Machine *machine, IndexList counters) {
  Records *records = ARENA_NEW(arena, Records);
  *records = (Records){arena, machine, .by_key = arena_table(arena, g_int64_hash, g_int64_equal)};
  FOR_EACH (id, counters)
    LIST_PUSH(arena, records->counters, {*id, modes_read_by(arena, machine, *id)});
  return records;
}

static void take_change(Records *records, const Counter *counter, const Node *node, const Num *old,
                        const Num *new) {
  Num value = new[counter->variable];
  int direction = num_compare(value, old[counter->variable]);
  if (!direction)
    return;
  uint64_t key = hash_mix(counter->variable, direction > 0);
  FOR_EACH (mode, counter->modes)
    key = hash_mix(key, num_hash(new[*mode]));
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
  record->is_waiting = true;
}

static bool is_at_its_end(const Records *records, const Record *record) {
  const Domain *domain = &machine_variable(records->machine, record->counter->variable)->domain;
  return record->direction > 0 ? domain->has_high && num_equal(record->value, domain->high)
                               : domain->has_low && num_equal(record->value, domain->low);
}

static const Node *start_of_movement(const Record *record) {
  VariableId id = record->counter->variable;
  const Node *node = record->holder->parent;
  while (node->parent && num_compare(node->state[id], node->parent->state[id]) == record->direction)
    node = node->parent;
  return node;
}

void records_take(Records *records, const Node *node) {
  for (size_t row = 0; node->parent && row < node->row_count; row++)
    FOR_EACH (counter, records->counters)
      take_change(records, counter, node, row ? node->rows[row - 1].values : node->parent->state,
                  node->rows[row].values);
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
