// What MATLAB's operators and functions mean, written in our language.
#pragma once

#include "read/simulink/matlab.h"

// In our language, from loosest to tightest.
typedef enum { TIE_OR, TIE_AND, TIE_NOT, TIE_COMPARISON, TIE_SUM, TIE_PRODUCT, TIE_ATOM } Tie;

typedef enum { VALUE_REAL, VALUE_WHOLE, VALUE_BOOL, VALUE_ANY } ValueKind;

typedef struct {
  const char *text;
  Tie tie;
  ValueKind kind;
  const MatlabInteger *integer; // a whole value that has none is a double, such as `3`
  MatlabSymbol *symbol;         // if it is a symbol, now or a step earlier
  const char *refusal;          // why it, or a part of it, cannot be translated
} Value;

Value value_refused(const char *reason);
Value value_of_name(Matlab *matlab, const char *name);
Value value_as_bool(Matlab *matlab, Value a);
Value value_as_number(Matlab *matlab, Value a);
Value value_not(Matlab *matlab, Value a);
Value value_negate(Matlab *matlab, Value a);
Value value_binary(Matlab *matlab, const char *sign, Value a, Value b);
Value value_call(Matlab *matlab, const char *name, const Value *operands, size_t count);
