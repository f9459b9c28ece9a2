// All the questions with one leader, and the search for their answers.
#pragma once

#include "analysis/diff/product.h"
#include "engine/engine.h"

typedef struct {
  Product *product;
  unsigned jobs;
  Engine *engine;
  IndexList outputs, edited; // the follower's
  LIST(Goal) goals;          // their owners are aspects
} Round;

// It has no outputs and no goals yet.
Round round_of(Product *product, unsigned jobs);
// The condition of an output's goal: product_differ, in a form that guides a search.
Condition round_differ(const Round *round, VariableId output);
// Fills in the goals.
void round_search(Round *round, Deadline deadline);
