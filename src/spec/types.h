// The types of variables and constants.
#pragma once

#include "base/num.h"
#include "base/words.h"

// Enumerations with the same values in the same order are one.
typedef struct {
  const char *name; // of the first type or mode class that has these values; may be NULL
  NameList values;
  GHashTable *positions; // a value's name to its place in `values`; NULL for a short list
} ValueSet;

typedef enum { TYPE_UNKNOWN, TYPE_BOOL, TYPE_INT, TYPE_REAL, TYPE_ENUMERATION } TypeKind;

typedef struct {
  TypeKind kind; // TYPE_UNKNOWN only after an error
  const ValueSet *values;
  bool ranged;
  Num low, high;
} Type;

static inline bool type_is_number(TypeKind type) {
  return type == TYPE_INT || type == TYPE_REAL;
}

// The set with these values, which is made and added to `known` if that has none.
ValueSet *value_set_of(Arena *arena, GHashTable *known, NameList values);
// False if it has no such value.
bool value_set_find(const ValueSet *set, const char *name, size_t *position);
// "Off, On", cut short if it is long.
const char *values_in_brief(Arena *arena, const ValueSet *set);
// "2", or "2.0" for a real.
const char *typed_number_text(Arena *arena, TypeKind type, Num number);
// "bool", "0..5" or "Off, On".
const char *type_text(Arena *arena, const Type *type);
