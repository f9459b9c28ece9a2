// cmocka, after the headers that it needs, and helpers that all unit tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/num.h"

// "3", "-0.25" or "1/3"; fails the test on anything else.
Num test_number(Arena *arena, const char *text);
// An environment variable's number, for longer runs of a test than the usual.
unsigned test_setting(const char *name, unsigned usual);
