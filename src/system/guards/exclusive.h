// Which preconditions of requirements rows exclude each other, as far as their form shows.
#pragma once

#include "system/guards/partition.h"

// Like partition_guards with no gap, but it also sees that an `else` excludes its siblings.
Partition overlaps_among(Arena *arena, Terms *terms, TermList guards, const Term *results);

typedef LIST(TermList) TermGroups;

// Parts `items`, one for each guard, so that guards of different groups never hold together.
TermGroups exclusive_groups(Arena *arena, Terms *terms, TermList guards, TermList items);
