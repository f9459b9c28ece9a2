#include "base/num.h"

#include <gmp.h>
#include <inttypes.h>

struct BigNum {
  mpq_t value; // read-only: its limbs are in an arena
};

_Static_assert(sizeof(long) == sizeof(int64_t), "GMP's long must hold an inline number");

static void load(mpq_t out, Num a) {
  mpq_init(out);
  if (a.denominator)
    mpq_set_si(out, a.numerator, (unsigned long)a.denominator);
  else
    mpq_set(out, a.big->value);
}

static bool fits_inline(const mpz_t value) {
  return mpz_fits_slong_p(value) && mpz_get_si(value) != INT64_MIN;
}

static void freeze(Arena *arena, mpz_t out, const mpz_t value) {
  size_t size = mpz_size(value);
  mp_limb_t *limbs = arena_copy(arena, mpz_limbs_read(value), size * sizeof(mp_limb_t));
  mpz_roinit_n(out, limbs, mpz_sgn(value) * (mp_size_t)size);
}

// Takes `value` over.
static Num store(Arena *arena, mpq_t value) {
  Num result = {.denominator = 0};
  if (fits_inline(mpq_numref(value)) && fits_inline(mpq_denref(value))) {
    result.numerator = mpz_get_si(mpq_numref(value));
    result.denominator = mpz_get_si(mpq_denref(value));
  } else {
    struct BigNum *big = ARENA_NEW(arena, struct BigNum);
    freeze(arena, mpq_numref(big->value), mpq_numref(value));
    freeze(arena, mpq_denref(big->value), mpq_denref(value));
    result.big = big;
  }
  mpq_clear(value);
  return result;
}

static Num apply(Arena *arena, void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), Num a, Num b) {
  mpq_t left, right;
  load(left, a);
  load(right, b);
  operation(left, left, right);
  mpq_clear(right);
  return store(arena, left);
}

static bool is_inline(__int128 value) {
  return value > INT64_MIN && value <= INT64_MAX;
}

static bool reduce(__int128 numerator, __int128 denominator, Num *result) {
  if (!is_inline(numerator) || !is_inline(denominator))
    return false;
  int64_t top = (int64_t)numerator, bottom = (int64_t)denominator;
  int64_t divisor = bottom;
  for (int64_t rest = bottom == 1 ? 0 : ABS(top); rest;) {
    int64_t next = divisor % rest;
    divisor = rest;
    rest = next;
  }
  *result = divisor == 1 ? (Num){.numerator = top, .denominator = bottom}
                         : (Num){.numerator = top / divisor, .denominator = bottom / divisor};
  return true;
}

int num_compare_slowly(Num a, Num b) {
  if (a.denominator && b.denominator) {
    __int128 left = (__int128)a.numerator * b.denominator;
    __int128 right = (__int128)b.numerator * a.denominator;
    return (left > right) - (left < right);
  }
  mpq_t left, right;
  load(left, a);
  load(right, b);
  int order = mpq_cmp(left, right);
  mpq_clears(left, right, NULL);
  return (order > 0) - (order < 0);
}

int num_sign(Num a) {
  return a.denominator ? (a.numerator > 0) - (a.numerator < 0) : mpq_sgn(a.big->value);
}

bool num_is_integer(Num a) {
  return a.denominator ? a.denominator == 1 : mpz_cmp_ui(mpq_denref(a.big->value), 1) == 0;
}

uint64_t num_hash(Num a) {
  uint64_t top = a.denominator ? (uint64_t)a.numerator : mpz_get_ui(mpq_numref(a.big->value));
  return top * 0x9E3779B97F4A7C15U + (uint64_t)a.denominator;
}

double num_to_double(Num a) {
  return a.denominator ? (double)a.numerator / (double)a.denominator : mpq_get_d(a.big->value);
}

size_t num_digits(Num a) {
  if (a.denominator)
    return 0;
  return MAX(mpz_sizeinbase(mpq_numref(a.big->value), 10),
             mpz_sizeinbase(mpq_denref(a.big->value), 10));
}

Num num_keep(Arena *arena, Num a) {
  if (a.denominator)
    return a;
  mpq_t value;
  load(value, a);
  return store(arena, value);
}

Num num_add(Arena *arena, Num a, Num b) {
  Num sum;
  if (a.denominator && b.denominator &&
      reduce((__int128)a.numerator * b.denominator + (__int128)b.numerator * a.denominator,
             (__int128)a.denominator * b.denominator, &sum))
    return sum;
  return apply(arena, mpq_add, a, b);
}

Num num_subtract(Arena *arena, Num a, Num b) {
  return num_add(arena, a, num_negate(arena, b));
}

Num num_multiply(Arena *arena, Num a, Num b) {
  Num product;
  if (a.denominator && b.denominator &&
      reduce((__int128)a.numerator * b.numerator, (__int128)a.denominator * b.denominator,
             &product))
    return product;
  return apply(arena, mpq_mul, a, b);
}

Num num_negate(Arena *arena, Num a) {
  if (a.denominator)
    return (Num){.numerator = -a.numerator, .denominator = a.denominator};
  return apply(arena, mpq_sub, num_int(0), a);
}

Num num_abs(Arena *arena, Num a) {
  return num_sign(a) < 0 ? num_negate(arena, a) : a;
}

Num num_divide(Arena *arena, Num a, Num b) {
  if (num_is_zero(b))
    return b;
  if (!b.denominator)
    return apply(arena, mpq_div, a, b);
  Num inverse = {.numerator = num_sign(b) * b.denominator, .denominator = ABS(b.numerator)};
  return num_multiply(arena, a, inverse);
}

Num num_div(Arena *arena, Num a, Num b) {
  return num_floor(arena, num_divide(arena, a, b));
}

Num num_mod(Arena *arena, Num a, Num b) {
  if (num_is_zero(b))
    return b;
  return num_subtract(arena, a, num_multiply(arena, b, num_div(arena, a, b)));
}

Num num_floor(Arena *arena, Num a) {
  if (a.denominator)
    return num_int(a.numerator / a.denominator - (a.numerator % a.denominator < 0));
  mpq_t value;
  mpq_init(value);
  mpz_fdiv_q(mpq_numref(value), mpq_numref(a.big->value), mpq_denref(a.big->value));
  return store(arena, value);
}

Num num_ceiling(Arena *arena, Num a) {
  return num_negate(arena, num_floor(arena, num_negate(arena, a)));
}

Num num_numerator(Arena *arena, Num a) {
  return num_multiply(arena, a, num_denominator(arena, a));
}

Num num_denominator(Arena *arena, Num a) {
  if (a.denominator)
    return num_int(a.denominator);
  mpq_t value;
  mpq_init(value);
  mpq_set_z(value, mpq_denref(a.big->value));
  return store(arena, value);
}

static size_t count_digits(const char *text, const char *end) {
  size_t count = 0;
  while (text + count < end && g_ascii_isdigit(text[count]))
    count++;
  return count;
}

static Num parse_digits(Arena *arena, const char *digits, size_t count) {
  enum { INLINE_DIGITS = 18 };
  if (count <= INLINE_DIGITS) {
    int64_t value = 0;
    for (size_t i = 0; i < count; i++)
      value = 10 * value + (digits[i] - '0');
    return num_int(value);
  }
  mpq_t value;
  mpq_init(value);
  mpq_set_str(value, arena_strndup(arena, digits, count), 10);
  return store(arena, value);
}

static Num power_of_ten(Arena *arena, size_t exponent) {
  enum { INLINE_EXPONENT = 18 };
  if (exponent <= INLINE_EXPONENT) {
    int64_t power = 1;
    while (exponent--)
      power *= 10;
    return num_int(power);
  }
  mpq_t value;
  mpq_init(value);
  mpz_ui_pow_ui(mpq_numref(value), 10, exponent);
  return store(arena, value);
}

static bool take_sign(const char **at, const char *end) {
  return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

// suffix = "/" digits | ("e" | "E") sign? digits
static bool apply_suffix(Arena *arena, const char *at, const char *end, Num *value) {
  char mark = g_ascii_tolower(*at++);
  bool shrinks = mark == 'e' && take_sign(&at, end);
  size_t count = count_digits(at, end);
  if (!count || at + count != end)
    return false;
  Num operand = parse_digits(arena, at, count);
  if (mark == '/') {
    *value = num_divide(arena, *value, operand);
    return !num_is_zero(operand);
  }
  if (mark != 'e' || num_compare(operand, num_int(NUM_LARGEST_EXPONENT)) > 0)
    return false;
  Num scale = power_of_ten(arena, (size_t)operand.numerator);
  *value = (shrinks ? num_divide : num_multiply)(arena, *value, scale);
  return true;
}

// number = sign? digits? ("." digits?)? suffix?
bool num_parse(Arena *arena, const char *text, size_t size, Num *result) {
  const char *at = text, *end = text + size;
  bool negative = take_sign(&at, end);
  size_t whole = count_digits(at, end), decimals = 0;
  Num value = parse_digits(arena, at, whole);
  at += whole;
  if (at < end && *at == '.') {
    decimals = count_digits(++at, end);
    Num part = num_divide(arena, parse_digits(arena, at, decimals), power_of_ten(arena, decimals));
    value = num_add(arena, value, part);
    at += decimals;
  }
  if (whole + decimals == 0 || (at < end && !apply_suffix(arena, at, end, &value)))
    return false;
  *result = negative ? num_negate(arena, value) : value;
  return true;
}

const char *num_fraction_text(Arena *arena, Num a) {
  mpq_t value;
  load(value, a);
  size_t digits = mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10);
  char *text = mpq_get_str(arena_alloc(arena, digits + sizeof "-/"), 10, value);
  mpq_clear(value);
  return text;
}

// The decimal places that `a` needs, or -1 if its decimal never ends.
static long count_places(Num a) {
  mpq_t value;
  load(value, a);
  mpz_t five;
  mpz_init_set_ui(five, 5);
  mpz_ptr rest = mpq_denref(value);
  mp_bitcnt_t twos = mpz_scan1(rest, 0), fives = mpz_remove(rest, rest, five);
  long places = mpz_popcount(rest) == 1 ? (long)MAX(twos, fives) : -1;
  mpz_clear(five);
  mpq_clear(value);
  return places;
}

void num_append(GString *out, Num a) {
  if (num_is_small_int(a)) {
    g_string_append_printf(out, "%" PRId64, a.numerator);
    return;
  }
  g_autoptr(Arena) scratch = arena_new();
  long places = count_places(a);
  if (places <= 0) {
    g_string_append(out, num_fraction_text(scratch, a));
    return;
  }
  Num scaled = num_multiply(scratch, num_abs(scratch, a), power_of_ten(scratch, (size_t)places));
  const char *digits = num_fraction_text(scratch, scaled);
  if (num_sign(a) < 0)
    g_string_append_c(out, '-');
  for (long width = (long)strlen(digits); width <= places; width++)
    g_string_append_c(out, '0');
  g_string_append(out, digits);
  g_string_insert_c(out, (gssize)out->len - places, '.');
}

const char *num_text(Arena *arena, Num a) {
  g_autoptr(GString) text = g_string_new(NULL);
  num_append(text, a);
  return arena_strdup(arena, text->str);
}
