/* The steps that every kind of wait and wake-up between threads shares. Each call accepts a NULL
 * thread, and then records nothing. */
#pragma once

#include "adapt/call_sites/call_sites.h"
#include "adapt/threads/callers.h"

/* Ends with paused_call_end(). */
void wait_begin(struct paused_call *call, struct spr_thread *thread, struct call_origin origin,
                const struct spr_site_kind *kind);

/* Signals the object, and pauses for the call that wakes its waiters. Ends the same way. */
void wake_begin(struct paused_call *call, struct spr_thread *thread, struct call_origin origin,
                const struct spr_site_kind *kind, const void *object, enum signal_mode mode);

/* Another object may take its address. */
void object_forget(struct spr_thread *thread, const void *object);

enum {
    OBJECT_SLOT_BITS = 10,
    OBJECT_SLOTS = 1 << OBJECT_SLOT_BITS
};

/* For small tables that remember something about recent objects. */
static inline size_t object_slot(const void *object)
{
    return (size_t)(((uintptr_t)object * HASH_GOLDEN) >> (64 - OBJECT_SLOT_BITS));
}
