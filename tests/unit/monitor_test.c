// Runs monitors on endless words, with one free Boolean for each atom.
#include "run/evaluator.h"
#include "spec/logic/automaton.h"
#include "support/patterns.h"
#include "support/test.h"
#include "system/monitor.h"

typedef struct {
  Arena *arena;
  Machine *machine;
  const Monitor *monitor;
  size_t atom_count;
  IndexList guesses;
  Evaluator *evaluators[2]; // by phase
} Rig;

static Rig rig_new(Arena *arena, const Claim *claim, bool event_driven) {
  Machine *machine = machine_new(arena);
  machine->event_driven = event_driven;
  Property property = {.id = "P", .claim = claim};
  FOR_EACH (atom, claim->atoms) {
    VariableId id = machine_add_variable(machine, atom->text, ROLE_INPUT,
                                         terms_domain(machine->terms, SORT_BOOL));
    Term value = machine_variable(machine, id)->new;
    LIST_PUSH(arena, property.atoms, (Condition){value, value});
  }
  Rig rig = {arena, machine, monitor_add(&(System){.machine = machine}, &property),
             .atom_count = claim->atoms.count};
  TermList watched = {0};
  for (VariableId id = 0; id < machine->variables.count; id++) {
    LIST_PUSH(arena, watched, machine_variable(machine, id)->new);
    if (machine_variable(machine, id)->role == ROLE_CHOICE)
      LIST_PUSH(arena, rig.guesses, id);
  }
  LIST_PUSH(arena, watched, rig.monitor->failure.at_start);
  rig.evaluators[PHASE_START] =
      evaluator_new(arena, machine, PHASE_START, watched.items, watched.count);
  LIST_LAST(watched) = rig.monitor->failure.on_step;
  LIST_PUSH(arena, watched, rig.monitor->starvation.stay);
  FOR_EACH (term, rig.monitor->starvation.recur)
    LIST_PUSH(arena, watched, *term);
  rig.evaluators[PHASE_STEP] =
      evaluator_new(arena, machine, PHASE_STEP, watched.items, watched.count);
  return rig;
}

static const Num *read_letter(const Rig *rig, const Num *old, const bool *letter,
                              unsigned guesses) {
  Num *new = ARENA_ARRAY(rig->arena, Num, rig->machine->variables.count);
  for (size_t i = 0; i < rig->machine->variables.count; i++)
    new[i] = num_int(i >= 1 && i <= rig->atom_count && letter[i - 1]);
  for (size_t i = 0; i < rig->guesses.count; i++)
    new[rig->guesses.items[i]] = num_int(guesses >> i & 1);
  evaluator_run(rig->evaluators[old ? PHASE_STEP : PHASE_START], rig->arena, old, new);
  for (VariableId id = 0; id < rig->machine->variables.count; id++)
    assert_true(domain_contains(&machine_variable(rig->machine, id)->domain, new[id]));
  return new;
}

// The graph of the monitor's states beside the word's positions, with the steps that can starve.
typedef struct {
  const Rig *rig;
  LIST(struct Node {
    const Num *state;
    size_t position;
  }) nodes;
  Automaton starving;
  bool fails;
} Search;

static bool same_memories(const Machine *machine, const Num *a, const Num *b) {
  for (VariableId id = 0; id < machine->variables.count; id++)
    if (machine_variable(machine, id)->role == ROLE_DEFINED && !num_equal(a[id], b[id]))
      return false;
  return true;
}

static uint32_t node_at(Search *search, const Num *state, size_t position) {
  FOR_EACH (node, search->nodes)
    if (node->position == position && same_memories(search->rig->machine, node->state, state))
      return (uint32_t)(node - search->nodes.items);
  LIST_PUSH(search->rig->arena, search->nodes, (struct Node){state, position});
  return (uint32_t)search->nodes.count - 1;
}

static void add_step(Search *search, uint32_t from, Word word, unsigned guesses) {
  const Rig *rig = search->rig;
  struct Node node = search->nodes.items[from];
  const Num *new = read_letter(rig, node.state, word.letters[node.position], guesses);
  Edge edge = {
      .from = from,
      .to = node_at(search, new, node.position + 1 < word.length ? node.position + 1 : word.loop)};
  const Evaluator *step = rig->evaluators[PHASE_STEP];
  search->fails |= evaluator_holds(step, rig->monitor->failure.on_step);
  for (size_t i = 0; i < rig->monitor->starvation.recur.count; i++)
    edge.put_off |= (uint64_t)!evaluator_holds(step, rig->monitor->starvation.recur.items[i]) << i;
  if (evaluator_holds(step, rig->monitor->starvation.stay))
    LIST_PUSH(rig->arena, search->starving.edges, edge);
}

static bool monitor_rejects(const Rig *rig, Word word) {
  Search search = {.rig = rig};
  unsigned choices = 1U << rig->guesses.count;
  size_t second = word.length > 1 ? 1 : 0;
  for (unsigned guesses = 0; guesses < choices; guesses++) {
    // A sampled start state is not read, so any letter will do for it.
    bool read = rig->machine->event_driven;
    node_at(&search, read_letter(rig, NULL, word.letters[read ? 0 : word.length - 1], guesses),
            read ? second : 0);
    search.fails |= evaluator_holds(rig->evaluators[PHASE_START], rig->monitor->failure.at_start);
  }
  for (uint32_t from = 0; from < search.nodes.count && !search.fails; from++)
    for (unsigned guesses = 0; guesses < choices; guesses++)
      add_step(&search, from, word, guesses);
  search.starving.state_count = search.nodes.count;
  automaton_trim(&search.starving);
  return search.fails || search.starving.state_count > 0;
}

static void compare(const char *text, bool event_driven, size_t bits, size_t random_count) {
  enum { MOST_GUESSES = 4 };
  g_autoptr(Arena) arena = arena_new();
  const Claim *claim = test_claim(arena, text);
  Rig rig = rig_new(arena, claim, event_driven);
  assert_true(claim->kind == CLAIM_LTL || rig.guesses.count == 0);
  WordList words = rig.guesses.count <= MOST_GUESSES
                       ? test_words(arena, rig.atom_count, bits, random_count)
                       : (WordList){0};
  FOR_EACH (word, words) {
    bool holds = claim->kind == CLAIM_LTL ? temporal_holds(claim->store, claim->formula, *word)
                                          : pattern_holds_directly(&claim->pattern, *word);
    if (monitor_rejects(&rig, *word) == holds)
      fail_msg("%s, on word %td", text, word - words.items);
  }
}

static void pattern_monitors_agree_with_the_intervals(G_GNUC_UNUSED void **state) {
  g_autoptr(Arena) arena = arena_new();
  NameList sentences = all_sentences(arena);
  FOR_EACH (sentence, sentences) {
    compare(*sentence, true, 6, 600);
    compare(*sentence, false, 6, 100);
  }
}

static void formula_monitors_agree_with_the_definitions(G_GNUC_UNUSED void **state) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (int i = 0; i < 400; i++)
    compare(random_ltl(arena, random, 3 + i % 2), i % 3 != 0, 3, 25);
}

static void a_formula_with_a_large_automaton_is_watched_by_guessing(G_GNUC_UNUSED void **state) {
  const char *text = "LTL: G (a => X X X X X X X X b)";
  g_autoptr(Arena) arena = arena_new();
  Rig rig = rig_new(arena, test_claim(arena, text), true);
  assert_true(rig.monitor->guesses);
  assert_int_equal(rig.monitor->starvation.stay, TERM_FALSE);
  compare(text, true, 6, 20);
}

static void a_safety_formula_needs_no_endless_run_whatever_its_form(G_GNUC_UNUSED void **state) {
  g_autoptr(Arena) arena = arena_new();
  Rig rig = rig_new(arena, test_claim(arena, "LTL: F r => (not p U r)"), true);
  assert_false(rig.monitor->guesses);
  assert_int_equal(rig.monitor->starvation.stay, TERM_FALSE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(pattern_monitors_agree_with_the_intervals),
      cmocka_unit_test(formula_monitors_agree_with_the_definitions),
      cmocka_unit_test(a_formula_with_a_large_automaton_is_watched_by_guessing),
      cmocka_unit_test(a_safety_formula_needs_no_endless_run_whatever_its_form),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
