#include "emit/export/writer.h"

#include "base/resource.h"
#include "emit/text/comment.h"

static const char *atom_code(void *context, Term term) {
  const Writer *writer = context;
  TermNode node = term_node(writer->terms, term);
  if (op_is_leaf((Op)node.op))
    return (node.op == OP_OLD ? writer->olds : writer->news)[node.index];
  if (node.op != OP_CONSTANT)
    return NULL;
  if (node.sort >= SORT_FIRST_ENUMERATION)
    return writer->values[node.sort].items[node.value->numerator];
  if (node.sort == SORT_INT && writer->integer_prefix && num_sign(*node.value) >= 0)
    return arena_printf(writer->arena, "%s%s", writer->integer_prefix,
                        num_text(writer->arena, *node.value));
  return NULL;
}

static const char *claim_cased(Writer *writer, const char *wanted, bool capital) {
  if (!writer->dialect->cased)
    return identifier_claim(writer->identifiers, wanted);
  char *name = identifier_spelling(writer->arena, wanted);
  name[0] = (capital ? g_ascii_toupper : g_ascii_tolower)(name[0]);
  return identifier_claim(writer->identifiers, name);
}

const char *writer_claim(Writer *writer, const char *wanted) {
  return claim_cased(writer, wanted, false);
}

static void name_values(Writer *writer, Sort sort, GHashTable *shared) {
  FOR_EACH (value, terms_enumeration(writer->terms, sort)->values) {
    const char *name = writer->dialect->shared_values ? g_hash_table_lookup(shared, *value) : NULL;
    if (!name)
      name = claim_cased(writer, *value, true);
    g_hash_table_insert(shared, (char *)*value, (char *)name);
    LIST_PUSH(writer->arena, writer->values[sort], name);
  }
}

// An enumeration can be in use with no variable of its type, in a comparison of two `if`s.
static void name_enumerations(Writer *writer) {
  Arena *arena = writer->arena;
  const Model *model = writer->model;
  size_t sort_count = SORT_FIRST_ENUMERATION + writer->terms->enumerations.count;
  writer->sort_names = ARENA_ARRAY(arena, const char *, sort_count);
  writer->values = ARENA_ARRAY(arena, NameList, sort_count);
  GHashTable *shared = arena_table(arena, g_str_hash, g_str_equal);
  TermList cone = model_cone(model);
  FOR_EACH (term, cone) {
    TermNode node = term_node(writer->terms, *term);
    if (node.sort < SORT_FIRST_ENUMERATION || writer->sort_names[node.sort])
      continue;
    LIST_PUSH(arena, writer->sorts, node.sort);
    name_values(writer, node.sort, shared);
    const char *name = terms_enumeration(writer->terms, node.sort)->name;
    const Variable *first =
        op_is_leaf((Op)node.op) ? machine_variable(model->machine, node.index) : NULL;
    if (first && (!name || g_str_equal(name, first->name)))
      name = arena_printf(arena, "%s_type", first->name);
    writer->sort_names[node.sort] = writer_claim(writer, name ? name : "choices");
  }
}

static void name_variables(Writer *writer, bool hidden) {
  FOR_EACH (id, writer->model->variables) {
    const Variable *variable = machine_variable(writer->model->machine, *id);
    if (variable->hidden == hidden)
      writer->names[*id] = writer_claim(writer, variable->name);
  }
}

static const char *dialect_text(const Writer *writer, const char *name) {
  return resource_text(arena_printf(writer->arena, "resources/export/%s", name));
}

static void write_head(Writer *writer) {
  FOR_EACH (remark, writer->model->remarks)
    write_comment(writer, *remark);
  g_string_append(writer->out, dialect_text(writer, writer->dialect->usage));
  write_blank(writer);
}

Writer *writer_new(const Model *model, const ToolDialect *dialect, GString *out) {
  Arena *arena = model->arena;
  Writer *writer = ARENA_NEW(arena, Writer);
  *writer = (Writer){arena, model, model->machine->terms, dialect, .out = out};
  writer->spellings = arena_table(arena, g_str_hash, g_str_equal);
  writer->identifiers = identifiers_new(arena, dialect_text(writer, dialect->words));
  writer->printer = printer_new(arena, writer->terms, dialect->language, atom_code, writer);
  writer->names = ARENA_ARRAY(arena, const char *, model->machine->variables.count);
  writer->olds = writer->news = writer->names;
  name_variables(writer, false);
  name_enumerations(writer);
  writer->claims = ARENA_ARRAY(arena, const char *, model->assertions.count);
  for (size_t i = 0; i < model->assertions.count; i++)
    writer->claims[i] = writer_claim(writer, model->assertions.items[i].id);
  name_variables(writer, true);
  write_head(writer);
  return writer;
}

const char *writer_type(const Writer *writer, Sort sort) {
  static const char *const basic[] = {"bool", "int", "real"};
  return sort < SORT_FIRST_ENUMERATION ? basic[sort] : writer->sort_names[sort];
}

const char **writer_spellings(const Writer *writer, const char *before, const char *after) {
  const Model *model = writer->model;
  char *form = arena_printf(writer->arena, "%sx%s", before, after);
  const char **spellings = g_hash_table_lookup(writer->spellings, form);
  if (spellings)
    return spellings;
  spellings = ARENA_ARRAY(writer->arena, const char *, model->machine->variables.count);
  g_hash_table_insert(writer->spellings, form, (void *)spellings);
  FOR_EACH (id, model->variables)
    spellings[*id] = arena_printf(writer->arena, "%s%s%s", before, writer->names[*id], after);
  return spellings;
}

void write_line(Writer *writer, const char *format, ...) {
  g_string_append_printf(writer->out, "%*s", 2 * writer->depth, "");
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(writer->out, format, arguments);
  va_end(arguments);
  g_string_append_c(writer->out, '\n');
}

void write_blank(Writer *writer) {
  const GString *out = writer->out;
  if (out->len > 1 && out->str[out->len - 2] != '\n')
    g_string_append_c(writer->out, '\n');
}

static const char *comment(const Writer *writer, const char *gap, const char *text) {
  return arena_printf(writer->arena, "%s%s%s%s", gap, writer->dialect->comment_opening,
                      comment_text(writer->arena, text, COMMENT_LINE),
                      writer->dialect->comment_closing);
}

void write_comment(Writer *writer, const char *text) {
  write_line(writer, "%s", comment(writer, "", text));
}

void write_claim_comment(Writer *writer, const Assertion *assertion) {
  if (assertion->text)
    write_comment(writer, arena_printf(writer->arena, "%s: %s", assertion->id, assertion->text));
}

const char *trailing_comment(const Writer *writer, const char *text) {
  return text ? comment(writer, "  ", text) : "";
}

const char *row_comment(const Writer *writer, const Case *row) {
  return trailing_comment(writer, row ? arena_printf(writer->arena, "row %s", row->id) : NULL);
}

const char *term_code(const Writer *writer, Term term) {
  return printer_text(writer->printer, term);
}

const char *logic_operand(const Writer *writer, Term term) {
  return printer_operand(writer->printer, term, SORT_BOOL, BINDS_LOGIC);
}

const char *value_operand(const Writer *writer, Term term, Sort sort) {
  return printer_operand(writer->printer, term, sort, BINDS_COMPARISON);
}

const char *number_code(const Writer *writer, Sort sort, Num value) {
  return value_operand(writer, term_constant(writer->terms, sort, value), sort);
}

const char *bounds_code(const Writer *writer, VariableId variable) {
  Domain domain = machine_variable(writer->model->machine, variable)->domain;
  if (!sort_is_number(domain.sort))
    return NULL;
  // A variable's own bounds would simplify to true, so a stand-in without them takes its name.
  Term value = term_fresh(writer->terms, terms_domain(writer->terms, domain.sort));
  printer_name(writer->printer, value, writer->news[variable]);
  Term within = term_within(writer->terms, value, &domain);
  return within == TERM_TRUE ? NULL : term_code(writer, within);
}

PartList writer_parts(Writer *writer, TermList roots) {
  TermList shared = printer_shared(writer->printer, roots.items, roots.count);
  PartList parts = {0};
  FOR_EACH (term, shared) {
    const char *wanted = arena_printf(writer->arena, "part%u", ++writer->part_count);
    Part part = {writer_claim(writer, wanted), term_code(writer, *term),
                 term_sort(writer->terms, *term)};
    printer_name(writer->printer, *term, part.name);
    LIST_PUSH(writer->arena, parts, part);
  }
  return parts;
}

const char *formula_code(Writer *writer, const Assertion *assertion, TemporalSyntax syntax,
                         Diagnostics *diagnostics) {
  NameList atoms = {0};
  FOR_EACH (atom, assertion->atoms)
    LIST_PUSH(writer->arena, atoms,
              printer_operand(writer->printer, *atom, SORT_BOOL, BINDS_PREFIX));
  const char *code = temporal_text(writer->arena, assertion->formula, syntax, atoms.items);
  if (!code)
    diagnose_error(diagnostics, "inexpressible", assertion->place,
                   "the formula of the property `%s` is too long to write out", assertion->id);
  return code;
}
