// What the command line of `scruple edit` says about analysis.
#pragma once

#include "spec/spec.h"

typedef struct {
  SpecOptions spec;
  double timeout;
  unsigned jobs;
} Settings;
