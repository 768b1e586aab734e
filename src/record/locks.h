/* Lock hold times. Taking a lock writes no event: it adds to a total for its caller, and the totals
 * are written when the strand ends. Waiting for a lock is a pause like any other. */
#pragma once

#include "record/thread.h"

/* Added to a lock that others may hold at the same time, so that its hold time limits nothing. */
#define LOCK_SHARED (UINT64_C(1) << 63)

/* `lock` is any non-zero number below LOCK_SHARED that names the lock, usually its address. */
SPR_EXPORT void spr_lock_acquired(struct spr_thread *thread, uint64_t lock, const void *caller,
                                  const struct spr_site_kind *kind);
/* A lock that this thread is not known to hold is ignored. */
SPR_EXPORT void spr_lock_released(struct spr_thread *thread, uint64_t lock);

/* The rest is for checkpoints. */

static inline bool locks_pending(const struct spr_thread *thread)
{
    return thread->held_count | thread->used_totals;
}

/* Whether the totals can be written without the delay of defining a site. */
bool locks_have_sites(const struct spr_thread *thread);
/* Locks that are still held count up to now, and start again. */
void locks_write_totals(struct spr_thread *thread, uint64_t now_ticks);
/* Takes that many of the ticks before now off the locks that are held. */
void locks_discount(struct spr_thread *thread, uint64_t now_ticks, uint64_t ticks);
