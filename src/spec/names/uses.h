// Records where each name is written.
#pragma once

#include "spec/builder.h"

void note_use(Builder *builder, const char *name, Span span, bool declares);
// Notes every name in a formula but the parameters and the words of the language.
void note_uses(Builder *builder, const Formula *formula, NameList parameters);
// Notes the declared names in a text that is no formula, or one with an error.
void note_words(Builder *builder, Span text);
