#include "engine/bdd/buttons.h"

static void mark_reads(const Symbolic *symbolic, const Move *move, size_t *read) {
  FOR_EACH (cluster, move->clusters)
    diagram_mark_support(cluster->relation, read, true);
  for (size_t i = 0; i < symbolic->condition_count; i++)
    diagram_mark_support(move->labels[i], read, true);
}

bool symbolic_find_buttons(Symbolic *symbolic) {
  g_autoptr(Arena) scratch = arena_new();
  const Machine *machine = symbolic->machine;
  const Digit **digit_of = ARENA_ARRAY(scratch, const Digit *, machine->variables.count);
  FOR_EACH (digit, symbolic->digits)
    if (digit->old >= 0 && machine_variable(machine, digit->variable)->domain.sort == SORT_BOOL)
      digit_of[digit->variable] = digit;
  size_t *read_by_others = ARENA_ARRAY(scratch, size_t, symbolic->variable_count + 1);
  const Digit none = {.old = (int)symbolic->variable_count};
  FOR_EACH (move, symbolic->moves) {
    const Digit *own =
        move->mover != NO_VARIABLE && digit_of[move->mover] ? digit_of[move->mover] : &none;
    size_t before = read_by_others[own->old];
    mark_reads(symbolic, move, read_by_others);
    read_by_others[own->old] = before;
  }
  BDD *all = &symbolic->start.forget_new;
  FOR_EACH (move, symbolic->moves) {
    const Digit *own = move->mover == NO_VARIABLE ? NULL : digit_of[move->mover];
    if (!own || read_by_others[own->old])
      continue;
    move->forget_new = bdd_ithvar(own->new);
    move->forget_old = bdd_ithvar(own->old);
    hold(all, bdd_and(*all, move->forget_new));
  }
  return *all != bddtrue;
}
