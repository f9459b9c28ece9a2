#include "analysis/explain/causes.h"

static void push_deciding_operands(Arena *arena, TraceStep *step, Term term, TermList *pending) {
  TermNode node = term_node(step->machine->terms, term);
  if (node.op == OP_IF) {
    bool taken = substitute(step->values, node.operands[0]) == TERM_TRUE;
    LIST_PUSH(arena, *pending, node.operands[taken ? 1 : 2]);
    LIST_PUSH(arena, *pending, node.operands[0]);
    return;
  }
  for (uint32_t i = 0; (node.op == OP_AND || node.op == OP_OR) && i < node.count; i++)
    if (substitute(step->values, node.operands[i]) == term_bool(node.op == OP_OR)) {
      LIST_PUSH(arena, *pending, node.operands[i]);
      return;
    }
  for (uint32_t i = node.op >= OP_NOT ? node.count : 0; i-- > 0;)
    LIST_PUSH(arena, *pending, node.operands[i]);
}

IndexList step_causes(Arena *arena, TraceStep *step, TermList roots) {
  g_autoptr(Arena) scratch = arena_new();
  IndexMap *seen = index_map_new(scratch);
  bool *listed = ARENA_ARRAY(scratch, bool, step->machine->variables.count);
  IndexList causes = {0};
  TermList formulas = {0}, pending = {0};
  FOR_EACH (root, roots)
    LIST_PUSH(scratch, formulas, *root);
  for (size_t i = 0; i < formulas.count; i++) {
    LIST_PUSH(scratch, pending, formulas.items[i]);
    while (pending.count) {
      Term part = pending.items[--pending.count];
      if (!index_map_add(seen, part))
        continue;
      push_deciding_operands(scratch, step, part, &pending);
      TermNode node = term_node(step->machine->terms, part);
      if (node.op != OP_OLD && node.op != OP_NEW)
        continue;
      if (!listed[node.index])
        LIST_PUSH(arena, causes, node.index);
      listed[node.index] = true;
      if (node.op == OP_NEW && machine_variable(step->machine, node.index)->next)
        LIST_PUSH(scratch, formulas, machine_variable(step->machine, node.index)->next);
    }
  }
  return causes;
}
