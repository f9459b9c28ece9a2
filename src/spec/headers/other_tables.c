// Tells a table that is plainly something else from one of ours with a mistake in its header.
#include "spec/headers/table_header.h"

// What a cell shows of belonging to a specification, from least to most.
typedef enum { SIGN_NONE, SIGN_MENTION, SIGN_FORMULA, SIGN_EVENT } Sign;

static bool is_formal(const Spec *spec, Token token) {
  g_autofree char *text = g_strndup(span_start(token.span), token.span.length);
  return spec_find(spec, text) || token.kind == TOKEN_TRUE || token.kind == TOKEN_FALSE ||
         token_is_comparison(token);
}

static Sign sign_of_cell(const Spec *spec, const Cell *cell) {
  Span text = span_of_cell(cell);
  bool mention = false;
  FOR_EACH_TOKEN (token, text) {
    if (token.kind >= TOKEN_RISE && token.kind <= TOKEN_CHANGE)
      return SIGN_EVENT;
    mention = mention || is_formal(spec, token);
  }
  if (!mention)
    return SIGN_NONE;
  g_autoptr(Arena) scratch = arena_new();
  return formula_parse(scratch, text, DIALECT_PLAIN, &(Diagnostics){.arena = scratch})
             ? SIGN_FORMULA
             : SIGN_MENTION;
}

static bool shows(const Header *header, Sign least) {
  for (size_t i = 0; i < header->grid->row_count * header->grid->column_count; i++)
    if (sign_of_cell(header->spec, &header->grid->cells[i]) >= least)
      return true;
  return header->alone && least != SIGN_EVENT;
}

bool header_is_prose(const Header *header) {
  bool strange = false;
  for (size_t column = 0; column < header->grid->column_count; column++) {
    const Heading *heading = &header->headings[column];
    if (heading->subject.length || spec_find(header->spec, heading->cell->text))
      return false;
    strange |= heading->word == WORD_NONE;
  }
  bool both = header_has(header, WORD_PRECONDITION) && header_has(header, WORD_POSTCONDITION);
  return strange && header->spec->variables.count &&
         !shows(header, both ? SIGN_MENTION : SIGN_FORMULA);
}

static bool speaks_of_claims(const Header *header) {
  static const char *const stems[] = {"propert", "assumption", "fairness", "invariant",
                                      "assertion"};
  for (size_t column = 0; column < header->grid->column_count; column++)
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++)
      if (strstr(header->headings[column].text, stems[i]))
        return true;
  return false;
}

static bool states_claims(const Header *header) {
  const Grid *grid = header->grid;
  bool for_formulas = speaks_of_claims(header);
  for (size_t i = grid->column_count; i < grid->row_count * grid->column_count; i++) {
    const Cell *cell = &grid->cells[i];
    bool temporal = *cell->text == '{' || g_str_has_prefix(cell->text, "LTL:") ||
                    g_str_has_prefix(cell->text, "CTL:");
    // A lone word only refers to something, as in a table that traces hazards to properties.
    Span text = span_of_cell(cell);
    if ((temporal || for_formulas) && token_first(text).span.length < text.length &&
        sign_of_cell(header->spec, cell) >= (temporal ? SIGN_MENTION : SIGN_FORMULA))
      return true;
  }
  return false;
}

// Why a table with no known header still looks like part of a specification, or NULL.
static const char *suspicion(const Header *header) {
  if (header_has(header, WORD_OLD_MODE) || header_has(header, WORD_NEW_MODE))
    return "a mode transition table needs a column headed 'Event' or 'Condition'";
  if (header_has(header, WORD_FORMULA) && shows(header, SIGN_MENTION))
    return "a table of formulas begins with a column headed Property, Assumption, Fairness or "
           "Definition";
  if (states_claims(header))
    return "this table holds formulas; for them to count, head its columns 'Property' (or "
           "'Assumption' or 'Fairness') and 'Formula'";
  if (header_has(header, WORD_INITIAL) &&
      (header_has(header, WORD_TYPE) || header_has(header, WORD_MODE)))
    return "a table of variables begins with a column headed Monitored, Input, Controlled, "
           "Output, Term or Mode class";
  const Cell *last = header->headings[header->grid->column_count - 1].cell;
  Span name = heading_name(last);
  if (name.length && (heading_is_primed(name) ||
                      (spec_find(header->spec, last->text) && shows(header, SIGN_EVENT))))
    return "an event table needs a column headed 'Event'";
  return NULL;
}

void header_pass_over(const Header *header) {
  bool formal = shows(header, SIGN_MENTION);
  if (layout_refuse_incomplete(header->grid, header->headings, formal, header->diagnostics))
    return;
  for (size_t column = 0; column < header->grid->column_count; column++) {
    const Heading *heading = &header->headings[column];
    HeaderWord meant = heading_nearest(heading);
    if (meant >= WORD_CONDITION && heading->word == WORD_NONE &&
        !spec_find(header->spec, heading->cell->text) && shows(header, SIGN_FORMULA)) {
      heading_report_miss(heading, header->diagnostics);
      return;
    }
  }
  const char *reason = suspicion(header);
  const Cell *first = header->headings[0].cell;
  if (reason)
    diagnose_error(header->diagnostics, "unknown-header", first->place, "%s", reason);
  else
    diagnose_note(header->diagnostics, "other-table", first->place,
                  "the table headed '%s%s' is not part of the specification, and is passed over",
                  first->text, header->grid->column_count > 1 ? ", ..." : "");
}
