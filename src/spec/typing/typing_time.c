// The forms that look at two states or at the clock, and where each of them may stand.
#include "spec/names/units.h"
#include "spec/typing/typer.h"

// The functions here report a form that is out of place and then type it all the same, so that
// the names in it are checked too.
static void check_looking_back(Typer *typer, const Formula *formula) {
  if (typer->site->kind == SITE_CONSTANT)
    typer_refuse(typer, "not-constant", formula,
                 "this is about a step of a run, but a constant is needed here");
  if (typer->site->kind == SITE_CONDITION && typer->builder->spec->event_driven)
    typer_refuse(typer, "looks-back", formula,
                 "in an event-driven specification a condition table speaks of one state, and "
                 "cannot look back; use an event table");
}

static void check_prime(Typer *typer, View view, const Formula *prime) {
  SiteKind site = typer->site->kind;
  if (site == SITE_CONSTANT)
    check_looking_back(typer, prime);
  else if (site == SITE_CONDITION || site == SITE_TRANSITION || site == SITE_REQUIREMENT)
    typer_refuse(typer, "misplaced-prime", prime,
                 "%s has no primes: a bare name is the current value, and prev(x) the one before",
                 site == SITE_REQUIREMENT ? "a requirements table" : "a table of conditions");
  else if (view.inside)
    typer_refuse(typer, "misplaced-prime", prime, "a prime cannot stand inside %s", view.inside);
}

static const Expression *negated(Typer *typer, const Formula *source, const Expression *operand) {
  return expression_unary(typer->arena, EXPRESSION_NOT, TYPE_BOOL, source, operand);
}

static const Expression *type_event(Typer *typer, View view, const Formula *event) {
  view = (View){.scope = view.scope, .inside = "an event", .in_event = true};
  const Expression *now = event->kind == FORMULA_CHANGE
                              ? type_node(typer, view, event->operands[0])
                              : type_operands(typer, view, event, TYPE_BOOL)[0];
  const Expression *before = expression_prev(typer->arena, event, now);
  if (event->kind == FORMULA_CHANGE)
    return negated(typer, event, make_equality(typer, event, before, now));
  if (event->kind == FORMULA_RISE)
    before = negated(typer, event, before);
  else
    now = negated(typer, event, now);
  return expression_binary(typer->arena, EXPRESSION_AND, TYPE_BOOL, event, before, now);
}

static const Expression *type_when(Typer *typer, View view, const Formula *when) {
  const Expression *sides[2];
  for (size_t i = 0; i < 2; i++, view.old = view.in_when = true)
    sides[i] = require_type(typer, when->operands[i], type_node(typer, view, when->operands[i]),
                            TYPE_BOOL);
  Expression *both = expression_make(typer->arena, EXPRESSION_AND, TYPE_BOOL, when, sides, 2);
  both->traits |= TRAIT_LOOKS_BACK;
  return both;
}

const Expression *type_step(Typer *typer, View view, const Formula *formula) {
  const Expression *step;
  if (formula->kind == FORMULA_PRIME) {
    check_prime(typer, view, formula);
    step = type_node(typer, (View){.scope = view.scope, .inside = "another prime"},
                     formula->operands[0]);
  } else {
    check_looking_back(typer, formula);
    if (formula->kind == FORMULA_WHEN)
      return type_when(typer, view, formula);
    step = type_event(typer, view, formula);
  }
  return expression_marked(typer->arena, step, TRAIT_LOOKS_BACK | TRAIT_EVENT);
}

static const Expression *type_prev(Typer *typer, View view, const Formula *call) {
  check_looking_back(typer, call);
  if (typer->primed)
    typer_refuse(typer, "primes-and-prev", call,
                 "one formula cannot use both primes and prev: write x' and x, or x and prev(x)");
  else if (view.old && g_hash_table_add(typer->builder->reviewed, (gpointer)call))
    diagnose_warning(typer->builder->diagnostics, "prev-of-old", formula_place(call), "%s",
                     view.in_when
                         ? "WHEN already looks at the old state, so prev looks two steps back"
                         : "in an event table a bare name is already the old value, so "
                           "prev(x) is the same as x; the new value is x'");
  View current = view;
  current.old = current.in_when = false;
  const Expression *before =
      expression_prev(typer->arena, call, type_node(typer, current, call->operands[0]));
  return view.in_when ? as_viewed(typer, view, before) : before;
}

static const Expression *type_duration(Typer *typer, View view, const Formula *call) {
  View inner = {.scope = view.scope, .inside = "a duration"};
  const Expression *condition = type_operands(typer, inner, call, TYPE_BOOL)[0];
  return as_viewed(typer, view,
                   expression_unary(typer->arena, EXPRESSION_DURATION, TYPE_REAL, call, condition));
}

// Whether the row has modes for `after` or `Inmode` to speak of.
static bool check_modes(Typer *typer, const Formula *formula) {
  typer->reads_site = true;
  if (!typer->site->mode_class && typer->site->kind != SITE_DEFINITION)
    typer_refuse(typer, "needs-mode", formula,
                 "'%s' speaks of a row's modes, so it needs a table with a mode column",
                 formula->name);
  return typer->site->mode_class && typer->site->mode_class->type.values;
}

static const Expression *type_after(Typer *typer, View view, const Formula *call) {
  check_looking_back(typer, call);
  const Expression *delay = type_operands(typer, view, call, TYPE_REAL)[0];
  review_seconds(typer->builder, delay);
  if (!check_modes(typer, call))
    return typer_invalid(typer, call);
  Expression *after = expression_unary(typer->arena, EXPRESSION_AFTER, TYPE_BOOL, call, delay);
  after->symbol = typer->site->mode_class;
  return after;
}

const Expression *in_modes(Arena *arena, const Formula *source, const Symbol *mode_class,
                           IndexList modes) {
  const Expression *current = expression_variable(arena, source, mode_class);
  ExpressionList tests = {0};
  FOR_EACH (mode, modes) {
    Expression *value = expression_constant(arena, TYPE_ENUMERATION, source, num_int(*mode));
    value->values = current->values;
    LIST_PUSH(arena, tests,
              expression_binary(arena, EXPRESSION_EQUAL, TYPE_BOOL, source, current, value));
  }
  return expression_join(arena, tests.count ? EXPRESSION_OR : EXPRESSION_AND, tests);
}

static const Expression *type_inmode(Typer *typer, View view, const Formula *name) {
  if (!check_modes(typer, name))
    return typer_invalid(typer, name);
  if (!view.in_event)
    return typer_refuse(typer, "needs-event", name,
                        "Inmode stands only in an event: @T(Inmode) or @F(Inmode)");
  const Site *site = typer->site;
  Expression *inside = expression_marked(
      typer->arena, in_modes(typer->arena, name, site->mode_class, site->modes), TRAIT_INMODE);
  inside->source = name;
  return inside;
}

static const Expression *type_advance(Typer *typer, View view, const Formula *name) {
  Builder *builder = typer->builder;
  if (!builder->sample_times.count)
    return as_viewed(typer, view,
                     expression_make(typer->arena, EXPRESSION_ADVANCE, TYPE_REAL, name, NULL, 0));
  if (!resolve_sample_time(builder))
    return typer_invalid(typer, name);
  Num seconds = builder->spec->sample_time;
  Expression *constant = expression_constant(
      typer->arena, num_is_integer(seconds) ? TYPE_INT : TYPE_REAL, name, seconds);
  constant->traits |= TRAIT_TIMED;
  return constant;
}

// Where `Tau` is declared, `tau` is a slip for it and not the clock.
static bool is_declared_in_any_case(const Spec *spec, const char *word) {
  g_autofree char *upper = g_ascii_strup(word, -1), *lower = g_ascii_strdown(word, -1);
  g_autofree char *capital = g_strdup_printf("%c%s", *upper, lower + 1);
  const char *spellings[] = {upper, lower, capital};
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
    const Symbol *symbol = spec_find(spec, spellings[i]);
    if (symbol && (symbol->kind == SYMBOL_CONSTANT || symbol_is_variable(symbol)))
      return true;
  }
  return false;
}

static bool is_clock(const Typer *typer, const char *name) {
  const Spec *spec = typer->builder->spec;
  // In a .rt file `t` is an ordinary name, so one that is not declared is a mistake.
  bool is_rt = spec->document->format == FORMAT_RT;
  if (same_word(name, "tau") || (!is_rt && same_word(name, "time")))
    return !is_declared_in_any_case(spec, name);
  return !is_rt && !strcmp(name, "t");
}

static const Expression *type_time_name(Typer *typer, View view, const Formula *name) {
  if (is_clock(typer, name->name))
    return as_viewed(typer, view,
                     expression_make(typer->arena, EXPRESSION_CLOCK, TYPE_REAL, name, NULL, 0));
  if (!strcmp(name->name, "dt") && typer->builder->spec->document->format != FORMAT_RT)
    return type_advance(typer, view, name);
  if (same_word(name->name, "Inmode"))
    return type_inmode(typer, view, name);
  if (!same_word(name->name, "isStartup"))
    return NULL;
  // It names the step itself, so it is the same wherever bare names are old.
  check_looking_back(typer, name);
  return expression_make(typer->arena, EXPRESSION_STARTUP, TYPE_BOOL, name, NULL, 0);
}

const Expression *type_time(Typer *typer, View view, const Formula *formula) {
  static const struct {
    const char *name;
    const Expression *(*type)(Typer *typer, View view, const Formula *call);
  } functions[] = {{"prev", type_prev},
                   {"duration", type_duration},
                   {"dur", type_duration},
                   {"after", type_after}};
  for (size_t i = 0; formula->kind == FORMULA_CALL && i < G_N_ELEMENTS(functions); i++)
    if (same_word(formula->name, functions[i].name))
      return check_arguments(typer, formula, 1, 1) ? functions[i].type(typer, view, formula)
                                                   : typer_invalid(typer, formula);
  return type_time_name(typer, view, formula);
}
