/* Places are lines of the Java program, and kinds are its classes. Both last as long as the
 * process, and together they make the recorder's sites. */
#pragma once

#include "adapt/jvm/agent.h"
#include "record/task_facts.h"

/* 0 is unknown. */
typedef uint32_t place_id;

enum {
    PLACE_BITS = 20
};

/* Beside enum site_trait. java.lang.StrandprofKind works them out. */
enum kind_flag {
    KIND_TRAITS = 0xff,
    KIND_LIBRARY = 1 << 8,
    KIND_DIVISIBLE = 1 << 9,
    KIND_LAMBDA = 1 << 10,
    KIND_WORKER = 1 << 11,
    KIND_SERVICE = 1 << 12,
    KIND_VIRTUAL = 1 << 13,
};

struct kind {
    unsigned flags;
    place_id home; /* where a lambda is written */
    char name[];
};

extern const struct spr_site_kind task_site, thread_site, wait_site, lock_site;

uint32_t site_define(struct spr_thread *thread, const void *identity,
                     const struct spr_site_kind *type, place_id place, const struct kind *kind);

/* `kind` may be NULL. */
SPR_INLINE uint32_t site_of(struct spr_thread *thread, const struct spr_site_kind *type,
                            place_id place, const struct kind *kind)
{
    const void *identity = (const void *)(uintptr_t)((uintptr_t)kind + ((uint64_t)place << 44));
    uint32_t site = identity ? site_find(identity, type) : 0;
    return SPR_UNLIKELY(!site && identity) ? site_define(thread, identity, type, place, kind)
                                           : site;
}

/* The application's innermost frame on this thread, or 0. It takes a microsecond or more, which is
 * the recorder's own time. */
place_id place_on_stack(JNIEnv *jni);
/* The same for a thread that is entering a monitor. */
place_id place_of_monitor(JNIEnv *jni);

uint32_t place_line(place_id id);

void record_stack(JNIEnv *jni, struct spr_thread *thread, enum context_moment moment);

SPR_INLINE void record_stack_if_wanted(JNIEnv *jni, struct spr_thread *thread,
                                       enum context_moment moment)
{
    if (SPR_UNLIKELY(agent.wants_stacks))
        record_stack(jni, thread, moment);
}
