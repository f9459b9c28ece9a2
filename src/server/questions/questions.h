// What the page may ask about a draft. A question is a JSON object whose "topic" chooses the
// function that answers it.
#pragma once

#include "server/child.h"
#include "server/document/draft_spec.h"
#include "server/settings.h"
#include "system/system.h"

typedef struct {
  Arena *arena; // lasts through all questions
  const Draft *draft;
  const Settings *settings;
  DraftSpec loaded;
  struct Steering *steering;
} Inquiry;

// `scratch` lasts until the answer is sent. A refusal is {"error": reason}.
typedef json_t *Answerer(Inquiry *inquiry, Arena *scratch, const json_t *question);

// Until the channel is closed.
void answer_questions(const Draft *draft, const Settings *settings, Channel *channel);
