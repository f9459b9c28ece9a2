// A specification: its grids understood as names, types, formulas and tables. After an error it
// still holds all that could be understood, with NULL or invalid expressions for the rest.
#pragma once

#include "spec/expression.h"

typedef enum {
  SYMBOL_CONSTANT,
  SYMBOL_TYPE,
  SYMBOL_VALUE, // of one or more enumerations; a mode too
  SYMBOL_DEFINITION,
  SYMBOL_MONITORED, // the variables, from here on
  SYMBOL_INPUT,
  SYMBOL_CONTROLLED,
  SYMBOL_TERM,
  SYMBOL_MODE_CLASS,
} SymbolKind;

// A cell of a column such as Description or Unit.
typedef struct {
  const char *heading;
  const Cell *cell;
} Note;

typedef LIST(Note) NoteList;
typedef struct Function Function;
typedef struct Layout Layout;

struct Symbol {
  SymbolKind kind;
  const char *name;
  Span declared;          // its name in the cell that (first) declares it
  const Cell *type_cell;  // Type, Values or Modes; NULL where it has none
  const Cell *value_cell; // Initial, Value or Formula; NULL where it has none
  const Cell *override;   // a constant's value from --set, or NULL
  const Layout *layout;   // of its dictionary; NULL for a value
  Symbol *namesake;       // of a value: the type that has the same name, or NULL
  NoteList notes;
  Type type;
  bool has_value; // a constant's value or a variable's Initial
  Num value;
  bool in_milliseconds;     // a constant's value is written so
  NameList parameters;      // of a definition
  const Formula *body;      // of a definition
  size_t index;             // of a variable, in the specification's `variables`
  const Function *function; // NULL for the environment's variables and those of requirements rows
  bool from_environment;    // an input, or a term or mode class computed from inputs alone
  bool follows_rows;        // its current value is, or depends on, an output of requirements rows
  bool used;                // some formula reads it
};

typedef LIST(Symbol *) SymbolList;

static inline bool symbol_is_variable(const Symbol *symbol) {
  return symbol->kind >= SYMBOL_MONITORED;
}

static inline bool symbol_is_input(const Symbol *symbol) {
  return symbol->kind == SYMBOL_MONITORED || symbol->kind == SYMBOL_INPUT;
}

// One that the requirements rows constrain, since no function table defines it.
static inline bool symbol_is_output(const Symbol *symbol) {
  return symbol->kind >= SYMBOL_CONTROLLED && !symbol->function;
}

// One place where a name is written, its declaration included.
typedef struct {
  const char *name;
  const Symbol *symbol; // NULL if it is not declared
  Span span;
  bool declares;
} Use;

// A table for `reader`, or a requirements row that constrains it, reads `name`.
typedef struct {
  const Symbol *reader;
  const char *name;
  const Symbol *read; // a variable, or NULL if the name is not declared
  bool old;           // it reads the value before the step
  bool in_circle;
  Span span; // the first place where it does
} Dependency;

// One case of a function table: a row, or a guard cell of a matrix.
typedef struct {
  const char *id; // the user's ID, or its position
  const char *text;
  const Cell *cell, *value_cell, *mode_cell;
  const Symbol *mode_class; // or NULL
  IndexList modes;          // the positions of those that it lists; none means all
  bool otherwise;           // its guard is `else`
  bool has_priority;
  Num priority;
  const Expression *guard; // NULL for `else`
  const Expression *value;
} Rule;

// A mode transition table counts as an event table, even one with conditions.
typedef enum { FUNCTION_CONDITION, FUNCTION_EVENT } FunctionKind;

// All the function tables of one variable.
struct Function {
  const Symbol *variable;
  FunctionKind kind;
  const Cell *cell; // where its first table names it
  LIST(Rule) rules;
};

#define NO_ROW SIZE_MAX

// A row of a requirements table.
typedef struct {
  const char *id;
  const char *text;
  const Cell *cell;
  size_t grid;    // its table, in the specification's `grids`
  size_t parent;  // in the specification's `rows`, or NO_ROW
  bool otherwise; // its precondition is `else`
  // Its own, without its parent's; `else` and a Duration are spelt out.
  const Expression *precondition;
  const Expression *postcondition;
  SymbolList outputs; // those whose current value the postcondition names
} Row;

typedef struct Claim Claim;

// An assumption, a fairness condition or a property.
typedef struct {
  const char *id;
  const Cell *id_cell, *cell;
  NoteList notes;
  const Claim *claim;        // of a property
  const Expression *formula; // NULL for a temporal property
  ExpressionList atoms;      // of a temporal property, in the claim's order
} Statement;

typedef LIST(Statement) StatementList;

typedef enum {
  GRID_OTHER,  // plainly not part of the specification
  GRID_BROKEN, // meant as part of it, but its header has an error
  GRID_CONSTANTS,
  GRID_TYPES,
  GRID_MONITORED,
  GRID_INPUTS,
  GRID_CONTROLLED,
  GRID_TERMS,
  GRID_MODE_CLASSES,
  GRID_DEFINITIONS,
  GRID_ASSUMPTIONS,
  GRID_FAIRNESS,
  GRID_PROPERTIES,
  GRID_SETTINGS,
  GRID_INCLUDES,
  GRID_CONDITIONS, // one case a row
  GRID_EVENTS,
  GRID_TRANSITIONS, // Old mode, New mode
  GRID_CONDITION_MATRIX,
  GRID_EVENT_MATRIX,
  GRID_REQUIREMENTS,
} GridKind;

typedef enum {
  COLUMN_NOTE,
  COLUMN_NAME, // a dictionary's first
  COLUMN_TYPE, // Type, Values or Modes
  COLUMN_INITIAL,
  COLUMN_FORMULA, // Formula, or a constant's or setting's Value
  COLUMN_ID,
  COLUMN_PRIORITY,
  COLUMN_MODE,   // also Old mode, and a matrix's first
  COLUMN_GUARD,  // Condition, Event or Precondition, and a matrix's others
  COLUMN_RESULT, // a variable's, or New mode
  COLUMN_DURATION,
  COLUMN_POSTCONDITION,
} ColumnRole;

typedef struct {
  ColumnRole role;
  // A guard's or postcondition's subject, or the name of a mode column's class or of a result's
  // variable. Its length is 0 where the header has none.
  Span subject;
} Column;

// Its cells leave out their subject, as under `Condition: level`.
static inline bool column_is_partial(const Column *column) {
  return (column->role == COLUMN_GUARD || column->role == COLUMN_POSTCONDITION) &&
         column->subject.length;
}

// A grid with what its header says it is.
struct Layout {
  const Grid *grid;
  const Document *document;
  GridKind kind;
  bool events;     // its guards are events
  Column *columns; // one for each of the grid's
};

typedef struct Spec {
  const Document *document;
  LIST(const Document *) included;
  Diagnostics diagnostics; // all about this specification; with an error it has no meaning
  LIST(Layout) grids;      // its own, then those included
  SymbolList symbols;      // in the order of their declarations
  SymbolList variables;
  GHashTable *names; // to symbols
  LIST(Use) uses;
  LIST(Dependency) dependencies;
  bool event_driven;
  bool timed; // some formula reads the clock
  bool has_sample_time;
  Num sample_time;
  const Cell *sample_time_override; // from --set, or NULL
  LIST(const Function *) functions; // each after those whose current values it reads
  bool has_requirements;            // it has a requirements table, if only an empty one
  LIST(Row) rows;
  StatementList assumptions, fairness, properties;
} Spec;

typedef LIST(Spec *) SpecList;

enum { SPEC_DEEPEST_INCLUDE = 32 };

typedef struct {
  NameList settings; // "NAME=VALUE" for a constant or the Sample time, as given to --set
  // Reads an included file in place of read_source, where set.
  const Source *(*read)(void *context, Arena *arena, const char *path, Place asked_at,
                        Diagnostics *diagnostics);
  void *context;
} SpecOptions;

// Never NULL. `options` may be NULL. The document has to outlive the specification.
Spec *spec_build(Arena *arena, const Document *document, const SpecOptions *options);
// The specifications of a file: always at least one, whose diagnostics include those of reading.
SpecList spec_load(Arena *arena, const char *path, const SpecOptions *options);
SpecList spec_load_source(Arena *arena, const Source *source, const SpecOptions *options);

static inline bool spec_has_errors(const Spec *spec) {
  return spec->diagnostics.error_count > 0;
}

// NULL if it is not declared.
Symbol *spec_find(const Spec *spec, const char *name);
// "constant", "mode class" and so on.
const char *symbol_kind_name(SymbolKind kind);
// "a constant", "an input" and so on.
const char *symbol_kind_phrase(SymbolKind kind);
