/* What a Java thread is in the middle of. Each hook that opens something pushes one stay, even if
 * it records nothing, and the hook that closes it pops one. The stack belongs to the Java thread,
 * so it moves with a virtual one. */
#pragma once

#include "adapt/jvm/places.h"

/* java.lang.StrandprofRecorder has the first six too. */
enum stay_kind {
    STAY_PASSING,
    STAY_SCHEDULING,
    STAY_HIRING, /* a pool is starting a thread */
    STAY_JOINING,
    STAY_WAITING,
    STAY_LOCKING,
    STAY_SUBMITTING,
    STAY_TASK,
};

struct stay {
    uint8_t kind;
    bool has_paused; /* the task beneath, which was working */
    bool was_in_runtime, is_counted;
    bool has_signalled, is_in_monitor;
    place_id mark; /* to put back */
    place_id place;
    uint32_t outer_task; /* as java_thread.running */
    uint32_t suspensions;
    uint64_t task, object;
    const struct kind *class_kind;
};

struct java_thread {
    struct stay *stays;
    uint32_t count, capacity;
    uint32_t running;  /* the position after its innermost task, or 0 */
    uint64_t last_key; /* that the running task has signalled or awaited */
    uint64_t pool_key; /* of the pool that it works for */
    uint64_t end_key;
    uint64_t stage_keys[3]; /* what the task that it is about to submit follows */
    uint64_t locking_since_ns;
    bool is_hired, is_service, is_mounted;
    struct java_thread *carrier;
    struct stay birth; /* its own task, until it begins */
    uint32_t site;     /* of that task */
};

extern SPR_THREAD_LOCAL struct java_thread *java_current;

/* The calling Java thread, or NULL if it is unknown or is doing the agent's own work. */
SPR_INLINE struct java_thread *java_self(void)
{
    return spr_current && !spr_current->busy ? java_current : NULL;
}

/* The same, but an unknown thread is one of the JVM's own from now on. */
struct java_thread *java_adopt(void);

SPR_INLINE struct java_thread *java_self_or_adopt(void)
{
    struct java_thread *self = java_self();
    return SPR_UNLIKELY(!self) ? java_adopt() : self;
}

/* Doubles the stack. Without memory for that, the thread is recorded no further. */
bool stays_grow(struct java_thread *self);

/* NULL if `self` is. The pointer lasts until the next push. */
SPR_INLINE struct stay *stay_push(struct java_thread *self, enum stay_kind kind)
{
    if (!self || (SPR_UNLIKELY(!self->stays || self->count == self->capacity) && !stays_grow(self)))
        return NULL;
    struct stay *stay = &self->stays[self->count++];
    *stay = (struct stay){.kind = (uint8_t)kind};
    return stay;
}

SPR_INLINE struct stay *stay_top(struct java_thread *self)
{
    return self && self->count ? &self->stays[self->count - 1] : NULL;
}

SPR_INLINE struct stay *running_task(struct java_thread *self)
{
    return self->running ? &self->stays[self->running - 1] : NULL;
}

SPR_INLINE enum pause_reason stay_pause_reason(const struct stay *stay)
{
    return stay->kind == STAY_LOCKING                                 ? PAUSE_LOCK
           : stay->kind == STAY_WAITING || stay->kind == STAY_JOINING ? PAUSE_WAIT
                                                                      : PAUSE_RUNTIME;
}

/* A fork/join task of a library has no line of its own, and forks and joins at that of its root. */
SPR_INLINE place_id place_of_fork_or_join(JNIEnv *jni, struct java_thread *self, place_id mark)
{
    const struct stay *task = running_task(self);
    unsigned flags = task ? task->class_kind->flags : 0;
    return mark                                              ? mark
           : flags & KIND_LIBRARY && flags & CLASS_FORK_JOIN ? task->place
                                                             : place_on_stack(jni);
}
