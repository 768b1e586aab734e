/* What a thread is in the middle of: all that a reader needs in order to start at this point of its
 * stream. The recorder keeps it up to date, also while it is stopped, and writes it at the head of
 * some chunks. A reader brings it forward from there with the same function. */
#pragma once

#include "format/event.h"

/* Deeper tasks and regions are only counted, and longer names are cut. */
enum {
    SITUATION_TASKS = 128,
    SITUATION_REGIONS = 128,
    SITUATION_NAME_BYTES = 128,
    SITUATION_MAX_BYTES = 48 << 10,
    SITUATION_WORKING = PAUSE_REASON_COUNT, /* an activity; the others are enum pause_reason */
};

enum open_task_flag {
    OPEN_MEMBER = 1,
    OPEN_NODE = 2, /* `id` is its graph's */
    OPEN_NAMED = 4,
    OPEN_PLUMBING = 8,
    OPEN_DIVISIBLE = 16,
    OPEN_IN_LOOP = 32,
    OPEN_IN_PIECE = 64,
    OPEN_HAS_TEAM = 128, /* that it created, and has not joined yet */
};

struct situation_name {
    char text[SITUATION_NAME_BYTES];
};

struct open_task {
    uint64_t id;
    /* The unions let a task begin with three stores. */
    union {
        struct {
            uint32_t count; /* of its suspensions; for a member, its family's weight */
            uint32_t site;  /* 0 unless TASK_IS said */
        };
        uint64_t count_and_site;
    };
    union {
        struct {
            uint32_t outer_regions;
            uint8_t outer_activity, flags, create_flags, groups;
        };
        uint64_t state;
    };
    uint32_t steps, loop_site; /* of a member: the barriers and loops that it has met */
    uint64_t team;
    uint64_t team_site;
    uint64_t padding[2]; /* to a power of two */
};

struct open_region {
    uint32_t site;
    uint32_t number; /* the low bits of its place among the stream's regions */
};

/* Zero up to `tasks` is a thread that has done nothing. Task 0 is the thread itself. */
struct situation {
    uint32_t depth, region_depth;
    uint64_t regions_begun;
    uint16_t label; /* a text slot plus 1, until something takes it */
    uint8_t activity, role;
    bool is_in_call;
    uint32_t call_site; /* of the latest call that talks to other ranks */
    struct situation_name thread_name, executor;
    struct open_task tasks[SITUATION_TASKS + 1];
    struct open_region regions[SITUATION_REGIONS + 1];
    struct situation_name task_names[SITUATION_TASKS + 1], region_names[SITUATION_REGIONS + 1];
    struct situation_name texts[TEXT_SLOTS];
};

/* Marks the site of a region that has a name of its own. */
#define REGION_IS_NAMED (UINT32_C(1) << 31)

void situation_reset(struct situation *situation);
/* Writes a SITUATION event of at most SITUATION_MAX_BYTES, and returns its end. */
uint8_t *situation_put_event(uint8_t *out, struct situation *situation);
/* From that event's text. VARINT_MAX_BYTES after `end` must be readable. */
bool situation_decode(const uint8_t *in, const uint8_t *end, struct situation *situation);

#define SITUATION_INLINE __attribute__((always_inline)) static inline

SITUATION_INLINE uint32_t situation_task_index(uint32_t depth)
{
    return depth < SITUATION_TASKS ? depth : SITUATION_TASKS;
}

SITUATION_INLINE uint32_t situation_region_index(uint32_t depth)
{
    return depth < SITUATION_REGIONS ? depth : SITUATION_REGIONS;
}

SITUATION_INLINE struct open_task *situation_task(struct situation *situation)
{
    return &situation->tasks[situation_task_index(situation->depth)];
}

static inline void situation_set_name(struct situation_name *name, const char *text, size_t length)
{
    length = !text ? 0 : length < SITUATION_NAME_BYTES ? length : SITUATION_NAME_BYTES - 1;
    if (length)
        memcpy(name->text, text, length);
    name->text[length] = '\0';
}

SITUATION_INLINE struct open_task *situation_push(struct situation *situation, uint64_t id,
                                                  uint64_t count, uint8_t flags)
{
    situation->depth++;
    struct open_task *task = situation_task(situation);
    task->id = id;
    task->count_and_site = (uint32_t)count;
    task->state =
        situation->region_depth | (uint64_t)situation->activity << 32 | (uint64_t)flags << 40;
    situation->activity = SITUATION_WORKING;
    return task;
}

SITUATION_INLINE void situation_pop(struct situation *situation)
{
    if (__builtin_expect(!situation->depth, 0))
        return;
    const struct open_task *task = situation_task(situation);
    situation->activity = task->outer_activity;
    situation->region_depth = task->outer_regions;
    situation->depth--;
}

SITUATION_INLINE void situation_begin_region(struct situation *situation, uint32_t site)
{
    uint32_t index = situation_region_index(situation->region_depth++);
    if (__builtin_expect(situation->label, 0)) {
        situation->region_names[index] = situation->texts[situation->label - 1];
        situation->label = 0;
        site |= REGION_IS_NAMED;
    }
    situation->regions[index] = (struct open_region){site, (uint32_t)++situation->regions_begun};
}

/* A region that came with a resumed task is not found, and then nothing ends. */
static inline void situation_end_region_of(struct situation *situation, uint32_t number)
{
    uint32_t outer = situation_task(situation)->outer_regions;
    for (uint32_t depth = situation->region_depth; depth > outer; depth--)
        if (depth > SITUATION_REGIONS || situation->regions[depth - 1].number == number) {
            situation->region_depth = depth - 1;
            return;
        }
}

SITUATION_INLINE void situation_apply_to_task(struct situation *situation,
                                              const struct event *event, uint64_t next_task)
{
    struct open_task *task = situation_task(situation);
    switch (event->code) {
    case EVENT_CREATE:
        if (__builtin_expect(event->operand[1] & CREATE_TEAM, 0)) {
            task->flags |= OPEN_HAS_TEAM;
            task->team = next_task;
            task->team_site = event->operand[0];
        }
        break;
    case EVENT_TASK_IS:
        task->site = (uint32_t)event->operand[0];
        task->create_flags = (uint8_t)event->operand[1];
        break;
    case EVENT_PLUMBING:
        task->flags |= OPEN_PLUMBING;
        break;
    case EVENT_DIVISIBLE:
        task->flags = (task->flags & ~OPEN_DIVISIBLE) | (event->operand[0] ? OPEN_DIVISIBLE : 0);
        break;
    case EVENT_GROUP_BEGIN:
        task->groups++;
        break;
    case EVENT_GROUP_END:
        task->groups -= task->groups > 0;
        task->flags &= ~OPEN_HAS_TEAM;
        break;
    case EVENT_LOOP_BEGIN:
        task->steps++;
        task->loop_site = (uint32_t)event->operand[0];
        task->flags = (task->flags & ~(OPEN_DIVISIBLE | OPEN_IN_PIECE)) | OPEN_IN_LOOP |
                      (event->operand[1] ? OPEN_DIVISIBLE : 0);
        break;
    case EVENT_LOOP_PIECE:
        task->flags |= OPEN_IN_PIECE;
        break;
    case EVENT_BARRIER:
    case EVENT_LOOP_END:
        task->steps += event->code == EVENT_BARRIER;
        task->flags = (task->flags & ~(OPEN_IN_LOOP | OPEN_IN_PIECE)) | OPEN_DIVISIBLE;
        break;
    default:
        break;
    }
}

SITUATION_INLINE void situation_begin_node(struct situation *situation, const struct event *event)
{
    uint8_t flags = OPEN_NODE | (situation->label ? OPEN_NAMED : 0);
    situation_push(situation, event->operand[0], 0, flags)->site = (uint32_t)event->operand[1];
    if (situation->label)
        situation->task_names[situation_task_index(situation->depth)] =
            situation->texts[situation->label - 1];
    situation->label = 0;
}

/* `last_task` and `next_task` are the stream's, before the event. With a constant code, this
 * compiles to a few stores. */
SITUATION_INLINE void situation_apply(struct situation *situation, const struct event *event,
                                      uint64_t last_task, uint64_t next_task)
{
    const uint64_t *operand = event->operand;
    situation_apply_to_task(situation, event, next_task);
    switch (event->code) {
    case EVENT_THREAD:
        situation->role = (uint8_t)operand[0];
        situation->activity = operand[0] == ROLE_PROGRAM ? SITUATION_WORKING : PAUSE_WAIT;
        break;
    case EVENT_THREAD_NAME:
        situation_set_name(&situation->thread_name, event->text, operand[0]);
        break;
    case EVENT_EXECUTOR:
        situation->executor = situation->texts[operand[0] % TEXT_SLOTS];
        break;
    case EVENT_TEXT:
        situation_set_name(&situation->texts[operand[0] % TEXT_SLOTS], event->text, operand[1]);
        break;
    case EVENT_LABEL:
        situation->label = (uint16_t)(operand[0] % TEXT_SLOTS + 1);
        break;
    case EVENT_CREATE:
        situation->activity = PAUSE_RUNTIME;
        situation->label = 0;
        break;
    case EVENT_MARK:
        situation->label = 0;
        break;
    case EVENT_BEGIN:
        situation_push(situation, last_task + zigzag_decode(operand[0]), 0, 0);
        break;
    case EVENT_RESUME:
        situation_push(situation, last_task + zigzag_decode(operand[0]), operand[1], 0);
        break;
    case EVENT_BEGIN_MEMBER:
        situation_push(situation, last_task + zigzag_decode(operand[0]), operand[2],
                       OPEN_MEMBER | OPEN_DIVISIBLE)
            ->steps = 0;
        break;
    case EVENT_BEGIN_NODE:
        situation_begin_node(situation, event);
        break;
    case EVENT_END:
    case EVENT_SUSPEND:
        situation_pop(situation);
        break;
    case EVENT_PAUSE:
        situation->activity = (uint8_t)(operand[1] % PAUSE_REASON_COUNT);
        break;
    case EVENT_CONTINUE:
    case EVENT_JOIN_CHILDREN:
    case EVENT_GROUP_END:
    case EVENT_BARRIER:
    case EVENT_LOOP_PIECE:
    case EVENT_LOOP_END:
        situation->activity = SITUATION_WORKING;
        break;
    case EVENT_CALL:
        situation->call_site = (uint32_t)operand[0];
        __attribute__((fallthrough));
    case EVENT_CALL_AGAIN:
    case EVENT_RETURN:
        situation->is_in_call = event->code != EVENT_RETURN;
        situation->activity = situation->is_in_call ? PAUSE_WAIT : SITUATION_WORKING;
        break;
    case EVENT_REGION_BEGIN:
        situation_begin_region(situation, (uint32_t)operand[0]);
        break;
    case EVENT_REGION_END:
        situation->region_depth -= situation->region_depth > 0;
        break;
    case EVENT_REGION_END_OF:
        situation_end_region_of(situation, (uint32_t)operand[0]);
        break;
    default:
        break;
    }
}
