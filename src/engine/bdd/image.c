#include "engine/bdd/image.h"

typedef enum { FORWARD, BACKWARD, BOTH_ENDS } Direction;

static BDD product(Symbolic *symbolic, const Move *move, Steps steps, BDD set, Direction way) {
  Diagrams *diagrams = symbolic->diagrams;
  size_t mark = diagrams->kept.count;
  keep(diagrams, set);
  if (steps.label != ANY_STEP)
    set = keep(diagrams, bdd_and(set, move->labels[steps.label]));
  FOR_EACH (cluster, move->clusters) {
    BDD relation = steps.before_rows && cluster->rows ? bddtrue : cluster->relation;
    BDD done = way == FORWARD ? cluster->done_forward : cluster->done_backward;
    set = keep_only(diagrams, mark,
                    way == BOTH_ENDS ? bdd_and(set, relation) : bdd_relprod(set, relation, done));
  }
  if (!symbolic->forgetful)
    return set;
  g_assert(way != BOTH_ENDS);
  return keep_only(diagrams, mark,
                   bdd_exist(set, way == FORWARD ? move->forget_new : move->forget_old));
}

BDD move_image(Symbolic *symbolic, const Move *move, Steps steps, BDD from) {
  size_t mark = symbolic->diagrams->kept.count;
  BDD image = product(symbolic, move, steps, from, FORWARD);
  return keep_only(symbolic->diagrams, mark, bdd_replace(image, symbolic->to_old));
}

BDD move_preimage(Symbolic *symbolic, const Move *move, Steps steps, BDD to) {
  return product(symbolic, move, steps, bdd_replace(to, move->to_new), BACKWARD);
}

BDD move_between(Symbolic *symbolic, const Move *move, Steps steps, BDD from, BDD to) {
  BDD ends = bdd_and(from, keep(symbolic->diagrams, bdd_replace(to, move->to_new)));
  return product(symbolic, move, steps, ends, BOTH_ENDS);
}

static BDD by_any_move(Symbolic *symbolic, Steps steps, BDD set, Direction way) {
  size_t mark = symbolic->diagrams->kept.count;
  BDD all = keep(symbolic->diagrams, bddfalse);
  FOR_EACH (move, symbolic->moves) {
    BDD part = (way == FORWARD ? move_image : move_preimage)(symbolic, move, steps, set);
    all = keep_only(symbolic->diagrams, mark, bdd_or(all, part));
  }
  return all;
}

BDD symbolic_image(Symbolic *symbolic, Steps steps, BDD from) {
  return by_any_move(symbolic, steps, from, FORWARD);
}

BDD symbolic_preimage(Symbolic *symbolic, Steps steps, BDD to) {
  return by_any_move(symbolic, steps, to, BACKWARD);
}
