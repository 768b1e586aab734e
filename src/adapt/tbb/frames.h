/* The oneTBB tasks that a thread is inside. A resumable task takes its whole call stack along to
 * another thread, with the tasks that wait beneath it, so nothing here keeps hold of a thread. */
#pragma once

#include "adapt/tbb/task_types.h"
#include "record/tasks.h"

struct reduction_node;

struct tbb_frame {
    uint64_t id;
    uint32_t suspensions, site;
    struct tbb_task *task;
    const struct task_type *type;
    const struct tbb_context *context; /* NULL if no task can be a part of this one's construct */
    struct reduction_node *node;       /* the next on its way up */
    uint64_t node_key;
    const void *allocations[2]; /* its last, and the one before */
    bool is_first_split, has_awaited_sibling;

    /* While it runs. */
    bool was_in_runtime;
    const char *stack;
    struct tbb_frame *outer, *inner;
};

struct tbb_stack {
    struct tbb_frame *top;
    uint32_t depth;
};

extern SPR_THREAD_LOCAL struct tbb_stack tbb_stack;

/* `frame->stack` must lie between the task's own stack frames and those beneath it. */
SPR_INLINE void tbb_frame_enter(struct spr_thread *thread, struct tbb_frame *frame)
{
    frame->outer = tbb_stack.top;
    tbb_stack.top = frame;
    tbb_stack.depth++;
    frame->was_in_runtime = SPR_UNLIKELY(frame->suspensions)
                                ? spr_start_task(thread, EVENT_RESUME, frame->id,
                                                 frame->suspensions % SUSPENSION_MODULUS, 0)
                                : spr_begin(thread, frame->id);
}

/* As call_site_define(), for no frame beneath the running task. */
uint32_t tbb_define_call_site(struct tbb_call call, uint64_t key, const struct spr_site_kind *kind,
                              struct spr_source source);

SPR_INLINE uint32_t tbb_call_site(struct tbb_call call, const struct spr_site_kind *kind)
{
    uint64_t key = memo_key(call.origin.caller, kind);
    uint32_t site = call_site_find(call.origin, key);
    return SPR_UNLIKELY(!site) ? tbb_define_call_site(call, key, kind, (struct spr_source){0})
                               : site;
}

/* `code` is END or SUSPEND. */
void tbb_frame_leave(struct tbb_frame *frame, enum event_code code);
/* For a cleanup attribute: ends the frame. */
void tbb_frame_end(struct tbb_frame *frame);

/* Suspends the tasks that the thread was inside, and resumes `top` and those beneath it, paused. */
void tbb_switch_stack(struct spr_thread *thread, struct tbb_frame *top);

/* A stay in the library, after which the caller goes on as it was. */
struct tbb_visit {
    struct tbb_frame *top;
    bool was_in_runtime;
    uint64_t key;                      /* what the caller follows from then on, or 0 */
    const struct tbb_context *context; /* the same, for tasks that have no key of their own */
};

SPR_INLINE struct tbb_visit tbb_visit_begin(const struct spr_thread *thread)
{
    return (struct tbb_visit){.top = tbb_stack.top, .was_in_runtime = thread->in_runtime};
}

void tbb_visit_end(const struct tbb_visit *visit);

/* The visit ends with the block, also if an exception leaves it. */
#define TBB_VISIT(visit, thread)                                                                   \
    __attribute__((cleanup(tbb_visit_end), unused)) struct tbb_visit visit = tbb_visit_begin(thread)

/* Whether any task was enrolled with its context as the key. */
extern atomic_bool tbb_contexts_are_keys;
