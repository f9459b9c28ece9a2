// The inside of a session.
#pragma once

#include "analysis/simulate/random_steps.h"
#include "analysis/simulate/session.h"

struct Session {
  Simulator *simulator;
  Dice *dice;
  CellParser *parser;
  Arena *memory; // of the run
  Trace *trace;
  LIST(Num) times; // at each row
};

// From now on the simulator's steps go into `trace`, which lasts as long as the arena.
void session_keep_history(Session *session, Arena *arena);
