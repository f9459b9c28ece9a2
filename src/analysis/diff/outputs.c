// Which variables are compared.
#include "analysis/diff/changes.h"
#include "base/reach.h"

// By a variable's index: whether it is, or is read on the way to, one of the roots.
static const bool *feeding(Arena *arena, const Spec *spec, IndexList roots) {
  IndexList *reads = ARENA_ARRAY(arena, IndexList, spec->variables.count + 1);
  FOR_EACH (edge, spec->dependencies)
    LIST_PUSH(arena, reads[edge->reader->index], (uint32_t)edge->read->index);
  bool *feeds = ARENA_ARRAY(arena, bool, spec->variables.count + 1);
  FOR_EACH (root, roots)
    mark_reachable(reads, *root, feeds);
  return feeds;
}

static IndexList controlled_of(Arena *arena, const Spec *spec) {
  IndexList controlled = {0};
  FOR_EACH (variable, spec->variables)
    if ((*variable)->kind == SYMBOL_CONTROLLED)
      LIST_PUSH(arena, controlled, (uint32_t)(*variable)->index);
  return controlled;
}

static bool *named_outputs(Arena *arena, const Revision *revision, NameList only) {
  bool *wanted = ARENA_ARRAY(arena, bool, revision->width);
  FOR_EACH (variable, revision->spec->variables)
    FOR_EACH (glob, only)
      wanted[revision_find(revision, (*variable)->name)] |=
          !symbol_is_input(*variable) && g_pattern_match_simple(*glob, (*variable)->name);
  return wanted;
}

// A mode class that no controlled variable needs is there for its own sake, and so is every term
// where nothing is controlled. One that has no partner is no loss if it only serves the others.
static bool *usual_outputs(Arena *arena, const Revision *revision, bool with_terms) {
  bool *wanted = ARENA_ARRAY(arena, bool, revision->width);
  const bool *serves = feeding(arena, revision->spec, controlled_of(arena, revision->spec));
  IndexList compared = {0};
  FOR_EACH (variable, revision->spec->variables) {
    SymbolKind kind = (*variable)->kind;
    VariableId id = revision_find(revision, (*variable)->name);
    wanted[id] = kind == SYMBOL_CONTROLLED || (kind == SYMBOL_TERM && with_terms) ||
                 (kind == SYMBOL_MODE_CLASS && !serves[(*variable)->index]);
    if (wanted[id] && revision->partners[id] != NO_VARIABLE)
      LIST_PUSH(arena, compared, (uint32_t)(*variable)->index);
  }
  serves = feeding(arena, revision->spec, compared);
  FOR_EACH (variable, revision->spec->variables) {
    VariableId id = revision_find(revision, (*variable)->name);
    if ((*variable)->kind != SYMBOL_CONTROLLED && revision->partners[id] == NO_VARIABLE)
      wanted[id] &= !serves[(*variable)->index];
  }
  return wanted;
}

Outputs choose_outputs(Arena *arena, const Revision revisions[2], NameList only) {
  Outputs outputs = {0};
  bool with_terms = !controlled_of(arena, revisions[OLD].spec).count &&
                    !controlled_of(arena, revisions[NEW].spec).count;
  for (Age age = OLD; age <= NEW; age++)
    outputs.wanted[age] = only.count ? named_outputs(arena, &revisions[age], only)
                                     : usual_outputs(arena, &revisions[age], with_terms);
  for (VariableId id = 0; id < revisions[NEW].width; id++) {
    VariableId partner = revisions[NEW].partners[id];
    if (partner != NO_VARIABLE && (outputs.wanted[NEW][id] || outputs.wanted[OLD][partner]))
      LIST_PUSH(arena, outputs.compared, id);
  }
  return outputs;
}
