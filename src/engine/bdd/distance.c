#include "engine/bdd/distance.h"

#include "engine/bdd/search.h"

// A larger relation is not doubled again, but applied up to MOST_STRIDES times.
enum { LARGEST_DOUBLED = 10000, MOST_STRIDES = 256, MOST_DOUBLINGS = 60 };

// The states from which a move other than `omitted` takes such a step.
static BDD sources_without(Symbolic *symbolic, Steps last, const Move *omitted) {
  size_t mark = symbolic->diagrams->kept.count;
  BDD all = bddfalse;
  FOR_EACH (move, symbolic->moves)
    if (move != omitted)
      all = keep_only(symbolic->diagrams, mark,
                      bdd_or(all, move_preimage(symbolic, move, last, bddtrue)));
  return all;
}

// Goes back from the last step: `near` has the states that can come to it with `times` such moves.
static int64_t times_needed(Symbolic *symbolic, const Move *move, Steps last, int64_t enough) {
  Diagrams *diagrams = symbolic->diagrams;
  size_t outer = diagrams->kept.count;
  BDD starts = symbolic_starts(symbolic),
      before_last = move_preimage(symbolic, move, last, bddtrue);
  size_t mark = diagrams->kept.count;
  Search search = {.from = sources_without(symbolic, last, move),
                   .within = bddtrue,
                   .steps = ALL_STEPS,
                   .backward = true,
                   .omitted = move};
  int64_t times = 0;
  for (; times < enough; times++) {
    BDD near = search_run(symbolic, &search);
    if (diagrams_meet(near, starts) || diagrams_failed(diagrams))
      break;
    BDD further = keep(diagrams, bdd_or(near, move_preimage(symbolic, move, ALL_STEPS, near)));
    search.from = keep_only(diagrams, mark, bdd_or(further, before_last));
  }
  diagrams_release(diagrams, outer);
  return times;
}

int64_t steps_by_counting(Symbolic *symbolic, Steps last, const bool *counted, int64_t enough) {
  int64_t steps = 0;
  FOR_EACH (move, symbolic->moves)
    if (move->mover != NO_VARIABLE && counted[move->mover])
      steps += times_needed(symbolic, move, last, enough - steps);
  return steps;
}

struct Doubler {
  Symbolic *symbolic;
  BDD old_bits, spare_bits; // held
  bddPair *new_to_spare, *old_to_spare;
  LIST(BDD) powers; // held: the nth relates each state to those within 2^n steps of it
};

// That the remembered bits keep their values, but for those that the move, if any, changes.
static BDD unchanged(Symbolic *symbolic, const Move *move) {
  size_t mark = symbolic->diagrams->kept.count;
  BDD all = bddtrue;
  for (size_t i = symbolic->digits.count; i-- > 0;) {
    Digit digit = symbolic->digits.items[i];
    if (digit.old < 0 || (move && move->changes[digit.variable]))
      continue;
    BDD same = keep(symbolic->diagrams, bdd_biimp(bdd_ithvar(digit.old), bdd_ithvar(digit.new)));
    all = keep_only(symbolic->diagrams, mark, bdd_and(same, all));
  }
  return all;
}

Doubler *doubler_new(Symbolic *symbolic) {
  Diagrams *diagrams = symbolic->diagrams;
  bdd_setcacheratio(1); // composing meets the same pairs of nodes very often
  Doubler *doubler = ARENA_NEW(symbolic->arena, Doubler);
  *doubler = (Doubler){symbolic, bddtrue, bddtrue, bdd_newpair(), bdd_newpair(), {0}};
  size_t mark = diagrams->kept.count;
  BDD passing = bddtrue; // the bits that are not remembered
  FOR_EACH (digit, symbolic->digits) {
    if (digit->old < 0) {
      passing = keep(diagrams, bdd_and(passing, bdd_ithvar(digit->new)));
      continue;
    }
    hold(&doubler->old_bits, bdd_and(doubler->old_bits, bdd_ithvar(digit->old)));
    hold(&doubler->spare_bits, bdd_and(doubler->spare_bits, bdd_ithvar(digit->spare)));
    bdd_setpair(doubler->new_to_spare, digit->new, digit->spare);
    bdd_setpair(doubler->old_to_spare, digit->old, digit->spare);
  }
  BDD relation = unchanged(symbolic, NULL);
  FOR_EACH (move, symbolic->moves) {
    BDD steps = move_between(symbolic, move, ALL_STEPS, bddtrue, bddtrue);
    steps = keep(diagrams, bdd_relprod(steps, unchanged(symbolic, move), passing));
    relation = keep(diagrams, bdd_or(relation, steps));
  }
  LIST_PUSH(symbolic->arena, doubler->powers, bdd_addref(relation));
  diagrams_release(diagrams, mark);
  return doubler;
}

// Whether there is a power after the nth, which it makes if need be.
static bool has_next_power(Doubler *doubler, size_t n) {
  Diagrams *diagrams = doubler->symbolic->diagrams;
  BDD power = doubler->powers.items[n];
  if (n + 1 == doubler->powers.count && n < MOST_DOUBLINGS &&
      bdd_nodecount(power) <= LARGEST_DOUBLED) {
    size_t mark = diagrams->kept.count;
    BDD first = keep(diagrams, bdd_replace(power, doubler->new_to_spare));
    BDD second = keep(diagrams, bdd_replace(power, doubler->old_to_spare));
    LIST_PUSH(diagrams->arena, doubler->powers,
              bdd_addref(bdd_relprod(first, second, doubler->spare_bits)));
    diagrams_release(diagrams, mark);
  }
  return n + 1 < doubler->powers.count;
}

// Takes the states `*seen` 2^n steps further, unless that comes to one of `avoided`.
static bool stride(Doubler *doubler, size_t n, BDD *seen, BDD avoided) {
  Diagrams *diagrams = doubler->symbolic->diagrams;
  size_t mark = diagrams->kept.count;
  BDD image = keep(diagrams, bdd_relprod(*seen, doubler->powers.items[n], doubler->old_bits));
  BDD further = keep(diagrams, bdd_replace(image, doubler->symbolic->to_old));
  bool clear = !diagrams_meet(further, avoided) && !diagrams_failed(diagrams);
  if (clear)
    hold(seen, further);
  diagrams_release(diagrams, mark);
  return clear;
}

// The strides grow until one would come to a state before the last step, and then shrink.
int64_t steps_by_doubling(Doubler *doubler, Steps last, int64_t enough) {
  Symbolic *symbolic = doubler->symbolic;
  BDD before_last = symbolic_preimage(symbolic, last, bddtrue), seen = bddfalse;
  hold(&seen, symbolic_starts(symbolic));
  if (diagrams_meet(seen, before_last) || diagrams_failed(symbolic->diagrams))
    return 1;
  int64_t steps = 2; // one out of `seen`, and the last
  size_t n = 0;
  while (steps < enough && stride(doubler, n, &seen, before_last)) {
    steps += (int64_t)1 << n;
    if (has_next_power(doubler, n))
      n++;
    else if ((enough - steps) >> n > MOST_STRIDES)
      return steps;
  }
  while (n-- > 0 && steps < enough)
    steps += stride(doubler, n, &seen, before_last) ? (int64_t)1 << n : 0;
  return steps;
}
