// What the abstractions share: copying the parts of a machine that they leave alone.
#pragma once

#include "system/abstraction.h"
#include "system/term_walk.h"

typedef struct {
  Arena *arena;
  Abstraction *result;
  Substitution *down; // concrete terms to abstract ones
} Abstracting;

Abstracting abstracting_begin(Arena *arena, const Machine *concrete);
// Adds the counterpart of a concrete variable, in order from VARIABLE_STARTED on. With its own
// domain it stands for that variable in `down`; with another, that is the caller's to arrange.
Variable *abstracting_declare(Abstracting *self, VariableId concrete, const Domain *domain);
// Gives a counterpart the concrete variable's definitions.
void abstracting_define(Abstracting *self, VariableId abstract);
void abstracting_constrain(Abstracting *self, const Constraint *concrete, Term at_start,
                           Term on_step);
// `idle` says when a step may have no input that moves, besides when the concrete machine allows
// it.
Abstraction *abstracting_end(Abstracting *self, Term idle, const Condition *conditions,
                             size_t count);
