// The state of finding the uses of names, and what one formula adds to it.
#pragma once

#include "analysis/infer/name_uses.h"

// An argument of a definition may be a variable or a value.
typedef enum { WANT_ARGUMENT, WANT_ANY, WANT_BOOL, WANT_NUMBER, WANT_WHOLE } Expectation;

typedef struct {
  Arena *arena;
  const Spec *spec;
  Diagnostics ignored;
  GHashTable *by_name;
  GHashTable *mode_classes; // a mode to the first class that was seen to have it
  NameList parameters;      // of the definition that is being read
  bool in_condition_table;
  size_t unnamed_classes;
  // From an earlier survey, of the names that no table sets: a value to the first that is compared
  // with it, and such a name to all its values.
  GHashTable *compared_with, *values_of;
  NameUses uses;
} Survey;

// Its record, which is made if there is none.
NameUse *survey_name(Survey *survey, const char *name);
// `formula` may be NULL.
void survey_formula(Survey *survey, const Formula *formula, Expectation want);
// `left` is compared with the formula, or is given it as a value.
void survey_pairing(Survey *survey, NameUse *left, const Formula *formula);
// Marks what a postcondition sets, which is taken to stand on the left, and after any `=>`.
void survey_demand(Survey *survey, const Formula *formula);
// Whether the value is whole if the variable was.
bool stays_whole(const Formula *value, const char *variable);
