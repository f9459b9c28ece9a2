#include "server/questions/desk.h"

#include "server/questions/questions.h"

static void work(void *context, Channel *channel) {
  const Desk *desk = context;
  answer_questions(desk->draft, desk->settings, channel);
}

static void pass_on_first(Desk *desk) {
  child_send(desk->child, request_body(g_queue_peek_head(&desk->waiting)));
}

static void heard(void *context, json_t *answer) {
  Desk *desk = context;
  request_answer(g_queue_pop_head(&desk->waiting), HTTP_OK, json_incref(answer));
  if (desk->waiting.length)
    pass_on_first(desk);
}

static void ended(void *desk) {
  desk_dismiss(desk, "That could not be worked out, for lack of memory or through a fault in "
                     "Scruple. Your edits are safe.");
}

void desk_ask(Desk *desk, const Draft *draft, HttpRequest *request) {
  g_queue_push_tail(&desk->waiting, request);
  desk->draft = draft;
  if (!desk->child)
    desk->child = child_start((ChildJob){work, heard, ended, desk});
  if (!desk->child)
    ended(desk);
  else if (desk->waiting.length == 1)
    pass_on_first(desk);
}

void desk_dismiss(Desk *desk, const char *reason) {
  g_clear_pointer(&desk->child, child_stop);
  while (desk->waiting.length)
    request_refuse(g_queue_pop_head(&desk->waiting), HTTP_CONFLICT, reason);
}
