// The report of `diff` for scripts.
#include "emit/diff/report.h"

#include "emit/report/json.h"

static json_t *change_json(const Change *change) {
  return json_pack("{ss so so? so? so sb}", "change", change->what, "name", json_text(change->name),
                   "old", json_text(change->texts[OLD]), "new", json_text(change->texts[NEW]),
                   "message", json_text(change->message), "decisive", change->decisive);
}

static json_t *side_json(const Blame *blame, Age age) {
  json_t *rows = json_array();
  FOR_EACH (row, blame->rows[age]) {
    json_t *object = json_pack("{so so}", "id", json_text(row->id), "text", json_text(row->text));
    if (row->cell)
      json_set_place(object, row->cell->place);
    json_array_append_new(rows, object);
  }
  return json_pack("{ss* so ss*}", "value", blame->values[age], "rows", rows, "remark",
                   blame->remarks[age]);
}

static json_t *witness_json(const Witness *witness) {
  json_t *causes = json_array();
  FOR_EACH (blame, witness->blames)
    json_array_append_new(causes, json_pack("{ss* sI so so}", "variable", blame->name, "step",
                                            (json_int_t)blame->step, "old", side_json(blame, OLD),
                                            "new", side_json(blame, NEW)));
  TraceView view = witness_view(witness);
  return json_pack("{ss sI sb so so so}", "run_of", age_name(witness->of), "steps",
                   (json_int_t)trace_steps(witness->trace), "shortest", witness->shortest,
                   "together_with", json_texts(witness->companions), "causes", causes, "trace",
                   trace_json(&view));
}

static json_t *aspect_json(const Aspect *aspect) {
  json_t *object = json_pack("{ss ss sb ss* ss*}", "name", aspect->name, "verdict",
                             likeness_name(aspect_likeness(aspect)), "searched", aspect->searched,
                             "allows", aspect_allows(aspect), "reason", aspect->reason);
  if (aspect->witness)
    json_object_update_new(object, witness_json(aspect->witness));
  return object;
}

json_t *diff_json(const Diff *diff) {
  json_t *changes = json_array(), *outputs = json_array();
  json_t *object = json_pack("{ss so so}", "verdict", likeness_name(diff_likeness(diff)), "changes",
                             changes, "outputs", outputs);
  json_object_set_new(object, "edited", json_texts(diff->edited));
  FOR_EACH (change, diff->changes)
    json_array_append_new(changes, change_json(change));
  FOR_EACH (aspect, diff->aspects)
    if (aspect->kind == ASPECT_OUTPUT)
      json_array_append_new(outputs, aspect_json(aspect));
    else
      json_object_set_new(object, aspect->name, aspect_json(aspect));
  return object;
}
