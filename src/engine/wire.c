// line      = target cleared tightened method ("-" | "r" run | "i" invariant)
// run       = count (step period value*)*
// invariant = root (term op (sort value | count operand*))*
#include "engine/wire.h"

#include <inttypes.h>

static void put(GString *line, int64_t number) {
  g_string_append_printf(line, "%" PRId64 " ", number);
}

static void put_value(GString *line, Num value) {
  num_append(line, value);
  g_string_append_c(line, ' ');
}

static void put_run(GString *line, const Trace *run) {
  put(line, run ? (int64_t)run->rows.count : 0);
  for (size_t i = 0; run && i < run->rows.count; i++) {
    const TraceRow *row = &run->rows.items[i];
    put(line, row->step);
    put(line, row->period);
    for (size_t column = 0; column < run->width; column++)
      put_value(line, row->values[column]);
  }
}

static void put_invariant(GString *line, Terms *terms, Term invariant, Term shared) {
  g_autoptr(Arena) scratch = arena_new();
  TermList cone = terms_cone(scratch, terms, &invariant, 1);
  put(line, invariant);
  FOR_EACH (term, cone) {
    if (*term < shared)
      continue;
    TermNode node = term_node(terms, *term);
    g_assert(!op_is_leaf(node.op));
    put(line, *term);
    put(line, node.op);
    put(line, node.op == OP_CONSTANT ? node.sort : node.count);
    if (node.op == OP_CONSTANT)
      put_value(line, *node.value);
    for (uint32_t i = 0; i < node.count; i++)
      put(line, node.operands[i]);
  }
}

void wire_write(GString *line, Problem *problem, const Target *target, Term shared) {
  put(line, target - problem->targets.items);
  put(line, target->cleared);
  put(line, target->tightened);
  put(line, target->method);
  g_string_append(line, target->invariant ? "i " : target->reached ? "r " : "- ");
  if (target->invariant)
    put_invariant(line, problem->machine->terms, target->invariant, shared);
  else if (target->reached)
    put_run(line, target->run);
  g_string_append_c(line, '\n');
}

typedef struct {
  Arena *arena;
  const char *at;
  Term shared;
  IndexMap *own; // the worker's terms to this side's
} Reader;

static Num take_value(Reader *reader) {
  size_t size = strcspn(reader->at, " ");
  Num value = num_int(0);
  bool parsed = num_parse(reader->arena, reader->at, size, &value);
  g_assert(parsed);
  reader->at += size + 1;
  return value;
}

static int64_t take(Reader *reader) {
  return take_value(reader).numerator;
}

static Term own_term(const Reader *reader, Term term) {
  return term < reader->shared ? term : index_map_get(reader->own, term);
}

static Trace *take_run(Reader *reader, size_t width) {
  Trace *run = trace_new(reader->arena, width);
  for (int64_t rows = take(reader); rows > 0; rows--) {
    int64_t step = take(reader), period = take(reader);
    Num *values = ARENA_ARRAY(reader->arena, Num, width);
    for (size_t column = 0; column < width; column++)
      values[column] = take_value(reader);
    LIST_PUSH(reader->arena, run->rows, {step, period, values});
  }
  return run;
}

static Term take_invariant(Reader *reader, Terms *terms) {
  Term root = (Term)take(reader);
  while (*reader->at) {
    Term theirs = (Term)take(reader);
    Op op = (Op)take(reader);
    uint32_t detail = (uint32_t)take(reader);
    TermList operands = {0};
    while (op != OP_CONSTANT && operands.count < detail)
      LIST_PUSH(reader->arena, operands, own_term(reader, (Term)take(reader)));
    Term own = op == OP_CONSTANT ? term_constant(terms, detail, take_value(reader))
                                 : term_apply(terms, op, operands.items, operands.count);
    index_map_set(reader->own, theirs, own);
  }
  return own_term(reader, root);
}

void wire_read(Problem *problem, const char *line, Term shared) {
  g_autoptr(Arena) arena = arena_new();
  Reader reader = {arena, line, shared, index_map_new(arena)};
  Target *target = &problem->targets.items[take(&reader)];
  problem_clear(problem, target, take(&reader));
  target->tightened |= (unsigned)take(&reader);
  Method method = (Method)take(&reader);
  char kind = *reader.at;
  reader.at += 2;
  if (kind == 'i')
    problem_prove(problem, target, method, take_invariant(&reader, problem->machine->terms));
  else if (kind == 'r')
    problem_reach(problem, target, method, take_run(&reader, problem->machine->variables.count));
}
