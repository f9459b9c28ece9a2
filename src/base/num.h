// Exact rationals. Every value is one: false and true are 0 and 1, and a value of an enumeration
// is its position. Those that fit 64 bits are inline; the rest live in the arena passed in.
#pragma once

#include "base/arena.h"

typedef struct {
  union {
    int64_t numerator; // never INT64_MIN
    const struct BigNum *big;
  };
  int64_t denominator; // positive and in lowest terms, or 0 when `big` holds the number
} Num;

static inline Num num_int(int64_t value) {
  return (Num){.numerator = value, .denominator = 1};
}

// An integer whose value is `numerator`.
static inline bool num_is_small_int(Num a) {
  return a.denominator == 1;
}

static inline bool num_is_zero(Num a) {
  return a.denominator == 1 && a.numerator == 0;
}

int num_compare_slowly(Num a, Num b);

// -1, 0 or 1.
static inline int num_compare(Num a, Num b) {
  if (a.denominator == b.denominator && a.denominator)
    return (a.numerator > b.numerator) - (a.numerator < b.numerator);
  return num_compare_slowly(a, b);
}

static inline bool num_equal(Num a, Num b) {
  if (a.denominator != b.denominator)
    return false;
  return a.denominator ? a.numerator == b.numerator : num_compare_slowly(a, b) == 0;
}

int num_sign(Num a);
bool num_is_integer(Num a);
uint64_t num_hash(Num a);
double num_to_double(Num a);
// Of its numerator or denominator, whichever has more; it may be one too many. 0 if it is inline.
size_t num_digits(Num a);
// Moves a large number into `arena`, so that it outlives the one it was made in.
Num num_keep(Arena *arena, Num a);

Num num_add(Arena *arena, Num a, Num b);
Num num_subtract(Arena *arena, Num a, Num b);
Num num_multiply(Arena *arena, Num a, Num b);
Num num_negate(Arena *arena, Num a);
Num num_abs(Arena *arena, Num a);
// The three divisions give 0 for a zero divisor. `div` and `mod` round toward minus infinity.
Num num_divide(Arena *arena, Num a, Num b);
Num num_div(Arena *arena, Num a, Num b);
Num num_mod(Arena *arena, Num a, Num b);
Num num_floor(Arena *arena, Num a);
Num num_ceiling(Arena *arena, Num a);
Num num_numerator(Arena *arena, Num a);
Num num_denominator(Arena *arena, Num a);

// Reads all of "12", "-0.25", ".5", "1e-3" or "1/3". Exponents stop at NUM_LARGEST_EXPONENT.
enum { NUM_LARGEST_EXPONENT = 1000 };
bool num_parse(Arena *arena, const char *text, size_t size, Num *result);
// A decimal where that is exact, else "1/3".
void num_append(GString *out, Num a);
const char *num_text(Arena *arena, Num a);
// "12" or "-1/4", never a decimal.
const char *num_fraction_text(Arena *arena, Num a);
