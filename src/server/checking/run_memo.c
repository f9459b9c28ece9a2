#include "server/checking/run_memo.h"

#include <string.h>

#include "server/encoding.h"

const char *run_memo_write(Arena *arena, const Machine *machine, const Trace *trace) {
  json_t *rows = json_array(), *columns = json_object();
  FOR_EACH (row, trace->rows)
    json_array_append_new(rows, json_pack("{sI sI}", "step", (json_int_t)row->step, "period",
                                          (json_int_t)row->period));
  for (VariableId id = 0; id < trace->width; id++) {
    json_t *values = json_array();
    FOR_EACH (row, trace->rows)
      json_array_append_new(values, json_string(num_fraction_text(arena, row->values[id])));
    json_object_set_new(columns, machine_variable(machine, id)->name, values);
  }
  g_autoptr(json_t) memo = json_pack("{so so}", "rows", rows, "columns", columns);
  return arena_own(arena, json_dumps(memo, JSON_COMPACT), free);
}

static Num value_of(Arena *arena, const json_t *columns, const Variable *variable, size_t row) {
  const char *text =
      json_string_value(json_array_get(json_object_get(columns, variable->name), row));
  Num value;
  return text && num_parse(arena, text, strlen(text), &value) ? value
                                                              : domain_default(&variable->domain);
}

const Trace *run_memo_read(Arena *arena, const Machine *machine, const char *memo) {
  g_autoptr(json_t) parsed = json_loads(memo, 0, NULL);
  const json_t *rows = json_object_get(parsed, "rows");
  const json_t *columns = json_object_get(parsed, "columns");
  Trace *trace = trace_new(arena, machine->variables.count);
  Num *state = ARENA_ARRAY(arena, Num, trace->width);
  for (size_t i = 0; i < json_array_size(rows); i++) {
    for (VariableId id = 0; id < trace->width; id++)
      state[id] = value_of(arena, columns, machine_variable(machine, id), i);
    const json_t *row = json_array_get(rows, i);
    trace_append(arena, trace, integer_member(row, "step", 0), integer_member(row, "period", 0),
                 state);
  }
  return trace;
}
