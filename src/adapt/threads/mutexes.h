/* Hold times of the program's locks. */
#pragma once

#include "adapt/libc/paused_call.h"
#include "record/locks.h"

extern const struct spr_site_kind mutex_site;

/* Also for a call that passes unrecorded, since the lock may have been taken by one that did not.
 */
SPR_INLINE void lock_releasing(const volatile void *lock)
{
    struct spr_thread *thread = spr_current;
    if (thread && thread->held_count)
        spr_lock_released(thread, (uintptr_t)lock);
}
