/* A thread's recording state, and the hot path that appends one event to it.
 *
 * Nothing here locks, allocates, blocks a signal or changes errno. A `struct spr_thread` is for its
 * own thread alone, and a task that may have moved must ask for it again. What the recorder exports
 * to the adapters starts with spr_, to stay clear of the program's own symbols. */
#pragma once

#include "format/layout.h"
#include "format/situation.h"
#include "record/clock.h"
#include "record/module.h"

#define SPR_EXPORT __attribute__((visibility("default")))
#define SPR_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
#define SPR_INLINE __attribute__((always_inline)) static inline
#define SPR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

enum {
    LOCK_TOTALS = 32,
    HELD_LOCKS = 16,
    STOPPED_EVENTS_BETWEEN_LOOKS = 1024,
};

struct spr_site_kind;

struct lock_total {
    const void *caller;
    const struct spr_site_kind *kind;
    uint64_t lock; /* 0 once the caller has taken several */
    uint64_t count, held_ticks;
};

struct held_lock {
    uint64_t lock, since_ticks;
    const void *caller;
    const struct spr_site_kind *kind;
};

/* What the clocks and the scheduler said at the last checkpoint. */
struct checkpoint {
    uint64_t ticks, monotonic_ns, cpu_ns, runnable_ns;
    long voluntary_switches;
};

enum thread_phase {
    PHASE_RECORDING,
    PHASE_STOPPING, /* at its next timed event */
    PHASE_STOPPED,
};

/* All zero in the child of a fork, which sends every event down the slow path. */
struct spr_thread {
    uint8_t *cursor;
    uintptr_t timed_limit, limit; /* timed events flush first, since they can account for it */
    struct chunk_header *chunk;
    uint64_t last_ticks;     /* of the last timed event */
    uint64_t deadline_ticks; /* 0 sends the next timed event down the slow path */
    uint64_t next_task, task_limit, last_task;
    uint64_t last_region, innermost_region; /* the second is 0 when in doubt */
    uint32_t gap_ticks;
    bool use_processor_clock;
    bool reads_processor; /* the same, but false while stopped, so that one test serves for both */
    uint8_t phase;
    bool names_tasks; /* as they begin, since the reader may not see them created */
    bool busy;        /* inside the recorder: a signal handler's events are dropped */
    bool in_runtime;  /* adapters of what runtimes are built on keep silent */

    const _Atomic uint32_t *period_count; /* on the control page */
    uint32_t period;                      /* what that was when last looked at */
    uint32_t stopped_events;

    uint32_t held_count, used_totals; /* the second is a bit mask */
    uint64_t last_lock_ticks;
    struct held_lock held[HELD_LOCKS];
    struct lock_total totals[LOCK_TOTALS];

    struct checkpoint checkpoint;
    struct thread_counters *counters; /* NULL unless some are measured */
    clockid_t cpu_clock;
    unsigned exit_rounds;
    atomic_bool in_use;
    struct spr_thread *next;
    uint64_t text_hashes[TEXT_SLOTS];
    struct module module; /* of the last site that this thread defined */
    struct situation situation;
};

SPR_EXPORT extern SPR_THREAD_LOCAL struct spr_thread *spr_current;

/* Starts this thread's stream, and the recorder too if need be. NULL if nothing is recorded. */
SPR_EXPORT struct spr_thread *spr_adopt(enum thread_role role);
SPR_EXPORT bool spr_prepare_timed(struct spr_thread *thread, uint64_t *now_ticks);
SPR_EXPORT bool spr_make_room(struct spr_thread *thread);
SPR_EXPORT void spr_count_dropped(void);

SPR_INLINE struct spr_thread *spr_self_as(enum thread_role role_if_new)
{
    struct spr_thread *thread = spr_current;
    return SPR_UNLIKELY(!thread) ? spr_adopt(role_if_new) : thread;
}

SPR_INLINE struct spr_thread *spr_self(void)
{
    return spr_self_as(ROLE_PROGRAM);
}

/* Returns false inside a signal handler that interrupted the recorder. */
SPR_INLINE bool spr_enter(struct spr_thread *thread)
{
    if (SPR_UNLIKELY(thread->busy)) {
        spr_count_dropped();
        return false;
    }
    thread->busy = true;
    atomic_signal_fence(memory_order_seq_cst);
    return true;
}

SPR_INLINE void spr_leave(struct spr_thread *thread)
{
    atomic_signal_fence(memory_order_seq_cst);
    thread->busy = false;
}

/* Between spr_enter() and spr_leave(). A timed event's delta is the caller's to fill in. */
SPR_INLINE void spr_append(struct spr_thread *thread, const struct event *event)
{
    struct chunk_header *chunk = thread->chunk;
    uint8_t *end = event_encode(thread->cursor, event);
    thread->cursor = end;
    atomic_store_explicit(&chunk->length, (uint32_t)(end - (uint8_t *)(chunk + 1)),
                          memory_order_release);
}

SPR_INLINE void spr_append_untimed(struct spr_thread *thread, struct event event)
{
    if (!SPR_UNLIKELY((uintptr_t)thread->cursor >= thread->limit) ||
        (thread->phase != PHASE_STOPPED && spr_make_room(thread)))
        spr_append(thread, &event);
    situation_apply(&thread->situation, &event, thread->last_task, thread->next_task);
}

SPR_INLINE bool spr_stays_stopped(struct spr_thread *thread)
{
    return thread->phase == PHASE_STOPPED &&
           atomic_load_explicit(thread->period_count, memory_order_relaxed) == thread->period &&
           ++thread->stopped_events % STOPPED_EVENTS_BETWEEN_LOOKS;
}

/* Returns whether the event is to be written. */
SPR_INLINE bool spr_stamp(struct spr_thread *thread, struct event *event)
{
    uint64_t now;
    if (__builtin_expect(thread->reads_processor, 1))
        now = clock_read_processor();
    else if (spr_stays_stopped(thread))
        return false;
    else
        now = clock_read_ticks(thread->use_processor_clock);
    if (SPR_UNLIKELY(now - thread->last_ticks > thread->gap_ticks ||
                     now >= thread->deadline_ticks ||
                     (uintptr_t)thread->cursor >= thread->timed_limit)) {
        uint64_t later = now;
        if (!spr_prepare_timed(thread, &later))
            return false;
        now = later;
    }
    event->delta_ticks = (uint16_t)(now - thread->last_ticks);
    thread->last_ticks = now;
    return true;
}

SPR_INLINE void spr_append_timed(struct spr_thread *thread, struct event event)
{
    if (spr_stamp(thread, &event))
        spr_append(thread, &event);
    situation_apply(&thread->situation, &event, thread->last_task, thread->next_task);
}

SPR_INLINE void spr_emit_event(struct spr_thread *thread, struct event event)
{
    if (!spr_enter(thread))
        return;
    if (event_shape_of(event.code).timed)
        spr_append_timed(thread, event);
    else
        spr_append_untimed(thread, event);
    spr_leave(thread);
}

/* Writes a timed event at the time of the last one, which spares a reading of the clock. */
SPR_INLINE void spr_emit_at_once(struct spr_thread *thread, struct event event)
{
    if (spr_enter(thread)) {
        spr_append_untimed(thread, event);
        spr_leave(thread);
    }
}

/* spr_emit(thread, EVENT_PAUSE, site, reason): the code, and then its operands. */
#define spr_emit(thread, ...) SPR_EMIT_(thread, __VA_ARGS__, 0)
#define SPR_EMIT_(thread, event_code, ...)                                                         \
    spr_emit_event(thread, spr_event(event_code, (uint64_t[EVENT_MAX_OPERANDS + 1]){__VA_ARGS__}))

SPR_INLINE struct event spr_event(enum event_code code, const uint64_t *operand)
{
    return (struct event){.code = code,
                          .operand = {operand[0], operand[1], operand[2], operand[3]}};
}
