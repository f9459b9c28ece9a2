#include "cli/interrupt.h"

#include "cli/console.h"

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number) {
  (void)number;
  interrupted = 1;
}

const volatile sig_atomic_t *catch_interrupt(void) {
  if (!interrupted) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
  }
  return &interrupted;
}

void stop_working(void) {
  interrupted = 1;
}

bool gave_up(void) {
  if (interrupted)
    refuse("interrupted; nothing is written");
  return interrupted;
}
