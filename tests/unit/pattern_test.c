#include <string.h>

#include "spec/claim/claim_meaning.h"
#include "spec/logic/automaton.h"
#include "support/patterns.h"
#include "support/test.h"

static void for_all_sentences(void (*test)(Arena *arena, const Claim *claim)) {
  g_autoptr(Arena) arena = arena_new();
  NameList sentences = all_sentences(arena);
  FOR_EACH (sentence, sentences) {
    g_autoptr(Arena) scratch = arena_new();
    test(scratch, test_claim(scratch, *sentence));
  }
}

static void compare_with_intervals(Arena *arena, const Claim *claim) {
  WordList words = test_words(arena, claim->atoms.count, 9, 300);
  const Temporal *ltl = claim_ltl(claim);
  FOR_EACH (word, words)
    if (temporal_holds(claim->store, ltl, *word) != pattern_holds_directly(&claim->pattern, *word))
      fail_msg("%s, on word %td", claim->cell->text, word - words.items);
}

static void ltl_agrees_with_the_intervals(G_GNUC_UNUSED void **state) {
  for_all_sentences(compare_with_intervals);
}

enum { STATES = 5, ALL_STATES = (1 << STATES) - 1, MOST_ATOMS = 16 };

// Sets of states are bits. State 0 is the first.
typedef struct {
  unsigned successors[STATES];
  unsigned atoms[MOST_ATOMS];
} Model;

static Model random_model(GRand *random) {
  Model model = {0};
  for (int i = 0; i < STATES; i++)
    for (int edge = 0; edge < 2; edge++)
      model.successors[i] |= 1U << g_rand_int_range(random, MAX(0, i - edge * STATES), STATES);
  for (int i = 0; i < MOST_ATOMS; i++)
    model.atoms[i] =
        g_rand_int(random) & ALL_STATES & (g_rand_boolean(random) ? g_rand_int(random) : ~0U);
  return model;
}

static unsigned all_lead_to(const Model *model, unsigned states) {
  unsigned sources = 0;
  for (int i = 0; i < STATES; i++)
    sources |= (model->successors[i] & ~states ? 0U : 1U) << i;
  return sources;
}

static unsigned all_until(const Model *model, bool weak, unsigned a, unsigned b) {
  unsigned states = weak ? ALL_STATES : 0;
  for (int i = 0; i <= STATES; i++)
    states = b | (a & all_lead_to(model, states));
  return states;
}

// Patterns use A alone, so an operator on time can be read as its A form.
static unsigned ctl_states(const Model *model, const Temporal *part, unsigned a, unsigned b) {
  switch (part->op) {
  case TEMPORAL_FALSE:
    return 0;
  case TEMPORAL_TRUE:
    return ALL_STATES;
  case TEMPORAL_ATOM:
    return model->atoms[part->atom];
  case TEMPORAL_NOT:
    return ALL_STATES & ~a;
  case TEMPORAL_AND:
    return a & b;
  case TEMPORAL_OR:
    return a | b;
  case TEMPORAL_IMPLIES:
    return (ALL_STATES & ~a) | b;
  case TEMPORAL_NEXT:
    return all_lead_to(model, a);
  case TEMPORAL_EVENTUALLY:
    return all_until(model, false, ALL_STATES, a);
  case TEMPORAL_ALWAYS:
    return all_until(model, true, a, 0);
  case TEMPORAL_UNTIL:
  case TEMPORAL_WEAK_UNTIL:
    return all_until(model, part->op == TEMPORAL_WEAK_UNTIL, a, b);
  default:
    assert_int_equal(part->op, TEMPORAL_ALL_PATHS);
    return a;
  }
}

static bool ctl_holds(Arena *arena, const Model *model, TemporalList parts) {
  unsigned *states = ARENA_ARRAY(arena, unsigned, LIST_LAST(parts)->number + 1);
  FOR_EACH (each, parts) {
    const Temporal *part = *each;
    states[part->number] = ctl_states(model, part, part->left ? states[part->left->number] : 0,
                                      part->right ? states[part->right->number] : 0);
  }
  return states[LIST_LAST(parts)->number] & 1;
}

static bool accepts_a_run(Arena *arena, const Automaton *automaton, const Model *model) {
  Automaton product = {.state_count = automaton->state_count * STATES + 1};
  bool *reached = ARENA_ARRAY(arena, bool, product.state_count);
  IndexList queue = {0};
  LIST_PUSH(arena, queue, 0);
  reached[0] = true;
  for (size_t i = 0; i < queue.count; i++) {
    uint32_t from = queue.items[i], at = from % STATES;
    uint64_t letter = 0;
    for (int atom = 0; atom < MOST_ATOMS; atom++)
      letter |= (uint64_t)(model->atoms[atom] >> at & 1) << atom;
    FOR_EACH (edge, automaton->edges) {
      if (edge->from != from / STATES || (edge->high & ~letter) || (edge->low & letter))
        continue;
      for (unsigned rest = model->successors[at]; rest; rest &= rest - 1) {
        uint32_t to = edge->to * STATES + (uint32_t)__builtin_ctz(rest);
        LIST_PUSH(arena, product.edges, (Edge){from, to, .put_off = edge->put_off});
        if (!reached[to])
          LIST_PUSH(arena, queue, to);
        reached[to] = true;
      }
    }
  }
  automaton_trim(&product);
  return product.state_count > 0;
}

static void compare_with_ctl(Arena *arena, const Claim *claim) {
  const Temporal *ctl = claim_ctl(claim);
  assert_true(!ctl == pattern_may_restart(&claim->pattern));
  const Automaton *violations = automaton_new(arena, claim->store, claim_ltl(claim), true);
  assert_non_null(violations);
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  TemporalList parts = ctl ? temporal_parts(arena, claim->store, ctl) : (TemporalList){0};
  for (int i = 0; ctl && i < 300; i++) {
    Model model = random_model(random);
    if (ctl_holds(arena, &model, parts) == accepts_a_run(arena, violations, &model))
      fail_msg("%s, on model %d", claim->cell->text, i);
  }
}

static void ctl_agrees_with_ltl_on_branching_models(G_GNUC_UNUSED void **state) {
  for_all_sentences(compare_with_ctl);
}

static bool holds_on(Arena *arena, const Claim *claim, Timeline timeline) {
  LIST(const bool *) letters = {0};
  FOR_EACH (moment, timeline.moments)
    LIST_PUSH(arena, letters, moment->holds);
  return temporal_holds(claim->store, claim_ltl(claim),
                        (Word){letters.items, letters.count, timeline.loop});
}

static Meaning meaning_with_true_timelines(Arena *arena, const Claim *claim) {
  Meaning meaning = claim_meaning(arena, claim);
  if (meaning.passing.moments.count && !holds_on(arena, claim, meaning.passing))
    fail_msg("%s fails on its passing timeline", claim->cell->text);
  if (meaning.failing.moments.count && holds_on(arena, claim, meaning.failing))
    fail_msg("%s holds on its failing timeline", claim->cell->text);
  return meaning;
}

// Read as raw LTL, the pattern is classified by its automata.
static void compare_classes(Arena *arena, const Claim *claim) {
  Meaning stated = meaning_with_true_timelines(arena, claim);
  Claim raw = *claim;
  raw.kind = CLAIM_LTL;
  raw.formula = claim_ltl(claim);
  Meaning found = meaning_with_true_timelines(arena, &raw);
  if (found.nature != NATURE_UNKNOWN && found.nature != stated.nature)
    fail_msg("%s is %s", claim->cell->text, nature_name(found.nature));
  assert_int_equal(stated.failing.moments.count > 0,
                   found.failing.moments.count > 0 || found.nature == NATURE_UNKNOWN);
}

static void classes_and_timelines_are_true(G_GNUC_UNUSED void **state) {
  for_all_sentences(compare_classes);
}

static void random_formulas_have_true_timelines_and_read_back(G_GNUC_UNUSED void **state) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int i = 0; i < 300; i++) {
    g_autoptr(Arena) arena = arena_new();
    const Claim *claim = test_claim(arena, random_ltl(arena, random, 4));
    Meaning meaning = meaning_with_true_timelines(arena, claim);
    assert_true(meaning.passing.moments.count + meaning.failing.moments.count > 0);
    const char *text = claim_text(arena, claim, claim->formula, SYNTAX_SCRUPLE);
    const Claim *again = test_claim(arena, arena_printf(arena, "LTL: %s", text));
    WordList words = test_words(arena, claim->atoms.count, 3, 20);
    FOR_EACH (word, words)
      assert_int_equal(temporal_holds(claim->store, claim->formula, *word),
                       temporal_holds(again->store, again->formula, *word));
  }
}

static void chains_are_cut_only_between_links(G_GNUC_UNUSED void **state) {
  g_autoptr(Arena) arena = arena_new();
  const Claim *claim = test_claim(
      arena, "{x in (A, B), then if a then b else c THEN athens} then {d} Precedes {e}.");
  const char *const links[] = {"x in (A, B)", "if a then b else c", "athens", "d", "e"};
  assert_int_equal(claim->atoms.count, G_N_ELEMENTS(links));
  for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
    assert_string_equal(claim->atoms.items[i].text, links[i]);
  assert_int_equal(claim->pattern.subject.count, 4);
}

static void atoms_stay_whole_where_their_parts_interact(G_GNUC_UNUSED void **state) {
  g_autoptr(Arena) arena = arena_new();
  const Claim *claim = test_claim(
      arena,
      "LTL: G (@T(a) => b) and G (x' > x or b) and F (x != 0 and 1 / x > 0) and F 1 < x < 3");
  const char *const atoms[] = {"@T(a)", "b", "x' > x or b", "x != 0 and 1 / x > 0", "1 < x < 3"};
  assert_int_equal(claim->atoms.count, G_N_ELEMENTS(atoms));
  for (size_t i = 0; i < G_N_ELEMENTS(atoms); i++)
    assert_non_null(strstr(claim->atoms.items[i].text, atoms[i]));
}

static void only_ctl_without_choices_counts_as_ltl(G_GNUC_UNUSED void **state) {
  g_autoptr(Arena) arena = arena_new();
  const Claim *claim = test_claim(arena, "CTL: AG (a => AX A[b U c])");
  assert_string_equal(claim_text(arena, claim, claim_ltl(claim), SYNTAX_SPOT),
                      "G (a -> X (b U c))");
  const char *const branching[] = {"CTL: AF AG a",  "CTL: AG a or AG b", "CTL: AG EF a",
                                   "CTL: not AG a", "CTL: AF AX a",      "CTL: AG a => AG b"};
  for (size_t i = 0; i < G_N_ELEMENTS(branching); i++)
    assert_null(claim_ltl(test_claim(arena, branching[i])));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ltl_agrees_with_the_intervals),
      cmocka_unit_test(ctl_agrees_with_ltl_on_branching_models),
      cmocka_unit_test(classes_and_timelines_are_true),
      cmocka_unit_test(random_formulas_have_true_timelines_and_read_back),
      cmocka_unit_test(chains_are_cut_only_between_links),
      cmocka_unit_test(atoms_stay_whole_where_their_parts_interact),
      cmocka_unit_test(only_ctl_without_choices_counts_as_ltl),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
