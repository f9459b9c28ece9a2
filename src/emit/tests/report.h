// What `scruple tests` says: the matrix from row to goal to test, the mutants, and a summary.
#pragma once

#include "analysis/testing/goals.h"
#include "analysis/testing/mutation.h"
#include "emit/text/page.h"

#define MATRIX_HEADER "table,row,place,criterion,goal,status,test,step,formula\n"
#define MUTANTS_HEADER "place,cell,mutant,fate,test,step,property\n"

// "test-001.csv" for the first.
const char *test_file_name(Arena *arena, size_t test);
// The same for the run that shows a mutant to differ, by its position.
const char *witness_file_name(Arena *arena, size_t judgement);

const char *matrix_csv(Arena *arena, const System *system, const TestGoals *goals);
const char *mutants_csv(Arena *arena, Judgements judgements);

void print_coverage(Page *page, const System *system, const TestGoals *goals, Suite suite);
void print_mutation(Page *page, Judgements judgements);
