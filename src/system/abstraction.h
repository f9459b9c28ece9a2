// SCR's abstractions: smaller machines that can do all that a machine can, and perhaps more. So
// what an abstraction cannot reach is unreachable, but its runs may be unreal.
#pragma once

#include "system/cuts.h"
#include "system/machine.h"

typedef struct {
  VariableId variable; // of the concrete machine
  Term value;          // over the concrete machine's OP_NEW
  // Of a number that became the position of its interval: how many of these it has passed.
  CutList cuts;
} Origin;

typedef struct {
  const Machine *concrete;
  Machine *machine;
  LIST(Origin) origins;  // for each of its variables
  Condition *conditions; // those that were given, in its terms
  bool exact;            // each of its steps can be taken from every state that it stands for
} Abstraction;

// Each of these keeps what the conditions read, and gives NULL if it finds nothing to replace. The
// machine should be a slice, since whatever else reads an input stands in the way.

// Replaces each input that is compared only with constants by the interval that it lies in. Its
// assumptions may do more with it, and then say which intervals can follow which.
Abstraction *abstract_intervals(Arena *arena, const Machine *machine, const Condition *conditions,
                                size_t count);
// Replaces each monitored input of few values that alone feeds only one variable by that variable,
// which becomes an input that can change as its table allows.
Abstraction *abstract_inputs(Arena *arena, const Machine *machine, const Condition *conditions,
                             size_t count);
// Writes out each real variable that is a formula of the current values of variables that are not.
Abstraction *abstract_derived(Arena *arena, const Machine *machine, const Condition *conditions,
                              size_t count);

// Gives a range to each integer that a table defines without one, and lets the condition hold at
// its ends too. This is only a guess, so all that is found with it has to be checked.
Abstraction *guess_ranges(Arena *arena, const Machine *machine, Condition condition);

bool machine_is_finite(const Machine *machine, const Condition *conditions, size_t count);
// Writes out derived reals, and takes intervals. If that is not finite, gives its skeleton, in
// which each comparison of infinite numbers is a free Boolean with no origin. NULL if nothing
// changes.
Abstraction *abstract_to_finite(Arena *arena, const Machine *machine, const Condition *conditions,
                                size_t count);

// Each origin's `value`.
Term *abstraction_values(Arena *arena, const Abstraction *abstraction);
// A term over the abstraction's OP_NEW, said of the concrete machine.
Term abstraction_lift(const Abstraction *abstraction, Term term);
