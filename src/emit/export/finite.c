// Whether a model fits a language of finite types.
#include "base/index_map.h"
#include "emit/export/writer.h"
#include "system/bounds.h"
#include "system/term_walk.h"

typedef struct {
  const Terms *terms;
  IndexMap *seen;
  int64_t allowed, largest;
  const char *lack; // of the latest term
} Survey;

// NULL if such values fit.
static const char *survey_values(Survey *survey, Sort sort, Bounds bounds) {
  if (sort == SORT_REAL)
    return "real numbers";
  if (!bounds_are_finite(bounds))
    return "unbounded integers";
  int64_t size = MAX(ABS(bounds.low), ABS(bounds.high));
  survey->largest = MAX(survey->largest, size);
  return size > survey->allowed ? "integers of that size" : NULL;
}

static bool surveyed(void *context, Term term) {
  return index_map_has(((Survey *)context)->seen, term);
}

static void survey_term(void *context, Term term) {
  Survey *survey = context;
  index_map_add(survey->seen, term);
  TermNode node = term_node(survey->terms, term);
  if (!survey->lack)
    survey->lack = survey_values(survey, node.sort, node.bounds);
}

static VariableId real_clock(const Model *model) {
  FOR_EACH (id, model->variables) {
    const Variable *variable = machine_variable(model->machine, *id);
    if (variable->role == ROLE_CLOCK && variable->domain.sort == SORT_REAL)
      return *id;
  }
  return NO_VARIABLE;
}

int64_t largest_integer(const Model *model, const char *language, int64_t largest,
                        Diagnostics *diagnostics) {
  Survey survey = {model->machine->terms, index_map_new(model->arena), .allowed = largest};
  size_t errors = diagnostics->error_count;
  VariableId clock = real_clock(model);
  if (clock != NO_VARIABLE) {
    diagnose_error(diagnostics, "inexpressible", model_place(model, clock),
                   "%s cannot express a clock that advances by any amount: it has no real "
                   "numbers; give a Sample time, as with --set 'Sample time=100 ms'",
                   language);
    return -1;
  }
  FOR_EACH (id, model->variables) {
    const Variable *variable = machine_variable(model->machine, *id);
    const char *lack =
        survey_values(&survey, variable->domain.sort, bounds_of_domain(&variable->domain));
    if (lack)
      diagnose_error(diagnostics, "inexpressible", model_place(model, *id),
                     "%s cannot express `%s`: it has no %s", language, variable->name, lack);
  }
  // Formulas that read such a variable would only repeat the news.
  if (diagnostics->error_count > errors)
    return -1;
  const char *blamed = NULL;
  FOR_EACH (part, model->terms) {
    survey.lack = NULL;
    term_visit(survey.terms, part->term, surveyed, survey_term, &survey);
    if (!survey.lack || part->owner == blamed)
      continue;
    blamed = part->owner;
    diagnose_error(diagnostics, "inexpressible", part->place,
                   "%s cannot express the arithmetic in %s: it has no %s", language, part->owner,
                   survey.lack);
  }
  return blamed ? -1 : survey.largest;
}
