// Specifications written in a test's own text. Tables are Markdown with no outer bars and no line
// of dashes, and a blank line between them:
//
//     "Input | Type\n"
//     "door | bool\n\n"
#pragma once

#include "spec/spec.h"
#include "support/test.h"
#include "system/system.h"

// It may have errors. `options` may be NULL.
Spec *test_spec_with(Arena *arena, const char *tables, const SpecOptions *options);
Spec *test_spec(Arena *arena, const char *tables);
// Fails the test if the specification has an error.
System *test_system(Arena *arena, const char *tables);
// The whole Markdown for such tables.
const Source *test_source(Arena *arena, const char *path, const char *tables);
// NULL if there is none.
const Check *test_find_check(const System *system, const char *id);

// From real Markdown, which has to last as long as the arena. It may have errors.
Spec *test_markdown_spec(Arena *arena, const char *markdown);
System *test_random_system(Arena *arena, uint32_t seed);
