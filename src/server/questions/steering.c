#include "server/questions/steering.h"

#include <string.h>

#include "server/encoding.h"
#include "server/questions/moment.h"

typedef LIST(Assignment) AssignmentList;

// NULL, or why it was refused.
typedef const char *Action(Steering *steering, Arena *scratch, const json_t *question);

static int64_t current_step(const Steering *steering) {
  return session_simulator(steering->session)->step;
}

static void forget_future(Steering *steering) {
  arena_reset(steering->future_arena);
  steering->future_csv = NULL;
  steering->future = NULL;
}

static const char *keep_notices(Steering *steering, Arena *scratch, const char *refusal) {
  NoticeList notices = session_notices(steering->session);
  FOR_EACH (notice, notices) {
    Notice kept = *notice;
    kept.message = arena_strdup(scratch, notice->message);
    LIST_PUSH(scratch, steering->notices, kept);
  }
  return refusal;
}

static AssignmentList assignments_of(Arena *scratch, const json_t *question) {
  AssignmentList assignments = {0};
  const char *name;
  json_t *value;
  json_object_foreach(json_object_get(question, "values"), name, value) {
    if (json_is_string(value))
      LIST_PUSH(scratch, assignments, (Assignment){name, json_string_value(value)});
  }
  return assignments;
}

static const char *restart(Steering *steering, Arena *scratch, const json_t *question) {
  AssignmentList values = assignments_of(scratch, question);
  const char *refusal = session_restart(steering->session, scratch, values.items, values.count);
  if (!refusal)
    forget_future(steering);
  return keep_notices(steering, scratch, refusal);
}

static const char *step_to(Steering *steering, Arena *scratch, const char *name, Num value) {
  Assignment assignment = {name, num_text(scratch, value)};
  return session_step(steering->session, scratch, &assignment, 1);
}

// The most whole units, short of `most`, by which one step can move the input; perhaps 0.
static int64_t longest_stride(Steering *steering, Arena *scratch, const char *name, Num from,
                              int64_t direction, int64_t most) {
  int64_t allowed = 0, refused = most, step = current_step(steering);
  while (refused - allowed > 1) {
    int64_t stride = allowed + (refused - allowed) / 2;
    bool taken =
        !step_to(steering, scratch, name, num_add(scratch, from, num_int(direction * stride)));
    *(taken ? &allowed : &refused) = stride;
    if (taken)
      session_back_to(steering->session, step);
  }
  return allowed;
}

// Assumptions often bound how fast a quantity changes. A slider that is dragged further than that
// takes the quantity there in as many steps as it needs.
static const char *slide(Steering *steering, Arena *scratch, Assignment goal, const char *refusal) {
  VariableId id = system_find_variable(steering->system, goal.name);
  Num target;
  if (id == NO_VARIABLE || !num_parse(scratch, goal.value, strlen(goal.value), &target))
    return refusal;
  const Variable *variable = machine_variable(steering->system->machine, id);
  if (!sort_is_number(variable->domain.sort) || !domain_contains(&variable->domain, target) ||
      (variable->domain.sort == SORT_INT && !num_is_integer(target)))
    return refusal;
  Num from = num_keep(scratch, session_simulator(steering->session)->state[id]);
  Num change = num_subtract(scratch, target, from);
  Num distance = num_ceiling(scratch, num_abs(scratch, change));
  int64_t direction = num_sign(change);
  int64_t stride = num_is_small_int(distance) ? longest_stride(steering, scratch, goal.name, from,
                                                               direction, distance.numerator)
                                              : 0;
  if (!stride)
    return refusal;
  Num first = num_add(scratch, from, num_int(direction * stride));
  int64_t repeats = (distance.numerator - 1) / stride - 1;
  refusal = keep_notices(steering, scratch, step_to(steering, scratch, goal.name, first));
  if (!refusal && repeats)
    refusal = keep_notices(steering, scratch, session_repeat(steering->session, scratch, repeats));
  return refusal ? refusal
                 : keep_notices(steering, scratch, step_to(steering, scratch, goal.name, target));
}

static const char *step(Steering *steering, Arena *scratch, const json_t *question) {
  AssignmentList values = assignments_of(scratch, question);
  const char *refusal = session_step(steering->session, scratch, values.items, values.count);
  if (refusal && values.count == 1)
    return slide(steering, scratch, values.items[0], refusal);
  return keep_notices(steering, scratch, refusal);
}

static const char *let_time_pass(Steering *steering, Arena *scratch, const json_t *question) {
  const char *text = text_member(question, "seconds");
  Num seconds;
  if (!seconds_parse(scratch, text, &seconds) || num_sign(seconds) <= 0)
    return "Give the time as a number of seconds, above zero.";
  return keep_notices(steering, scratch, session_wait(steering->session, scratch, seconds));
}

static const char *take_random_steps(Steering *steering, Arena *scratch, const json_t *question) {
  int64_t steps = integer_member(question, "steps", 1);
  return keep_notices(steering, scratch, session_random(steering->session, scratch, steps));
}

static const char *load_csv(Steering *steering, Arena *scratch, const char *csv) {
  const Source source = {"scenario", csv, strlen(csv)};
  return session_load(steering->session, scratch, &source);
}

static const char *load(Steering *steering, Arena *scratch, const json_t *question) {
  forget_future(steering);
  return keep_notices(steering, scratch, load_csv(steering, scratch, text_member(question, "csv")));
}

static const char *seek(Steering *steering, Arena *scratch, const json_t *question) {
  int64_t goal = MAX(integer_member(question, "step", 0), 0);
  if (!steering->future) {
    steering->future_csv = session_save(steering->session, steering->future_arena);
    steering->future = trace_copy(steering->future_arena, session_trace(steering->session));
  }
  if (goal > current_step(steering))
    keep_notices(steering, scratch, load_csv(steering, scratch, steering->future_csv));
  if (goal < current_step(steering)) {
    steering->notices.count = 0;
    session_back_to(steering->session, goal);
  }
  return NULL;
}

static const struct {
  const char *name;
  Action *run;
  bool steps; // any step that it takes replaces the future
} actions[] = {
    {"restart", restart, false}, {"load", load, false},         {"seek", seek, false},
    {"step", step, true},        {"wait", let_time_pass, true}, {"random", take_random_steps, true},
};

static const char *act(Steering *steering, Arena *scratch, const json_t *question) {
  int64_t before = current_step(steering);
  steering->notices = (NoticeList){0};
  for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
    if (!g_str_equal(text_member(question, "action"), actions[i].name))
      continue;
    const char *refusal = actions[i].run(steering, scratch, question);
    if (actions[i].steps && current_step(steering) != before)
      forget_future(steering);
    return refusal;
  }
  return NULL;
}

static const char *start(Inquiry *inquiry) {
  Arena *arena = inquiry->arena;
  System *system = system_build(arena, inquiry->loaded.spec);
  const char *refusal = NULL;
  Session *session =
      session_new(arena, system, (SimulatorOptions){.seed = g_random_int()}, &refusal);
  if (session) {
    inquiry->steering = ARENA_NEW(arena, Steering);
    *inquiry->steering = (Steering){system, session, .future_arena = arena_child(arena)};
  }
  return refusal;
}

json_t *answer_simulate(Inquiry *inquiry, Arena *scratch, const json_t *question) {
  const char *refusal = inquiry->steering ? NULL : start(inquiry);
  Steering *steering = inquiry->steering;
  if (!steering)
    return encode_refusal("%s", refusal);
  if (g_str_equal(text_member(question, "action"), "save"))
    return json_pack("{ss}", "csv",
                     steering->future ? steering->future_csv
                                      : session_save(steering->session, scratch));
  refusal = act(steering, scratch, question);
  json_t *answer =
      encode_moment(&inquiry->loaded, scratch, steering, json_object_get(question, "plotted"));
  json_object_set_new(answer, "refusal", json_text(refusal));
  return answer;
}
