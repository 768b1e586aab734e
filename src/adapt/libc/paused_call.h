/* A call into libc that is not the task's work. The task also continues if the call never returns,
 * because the thread was cancelled or a signal handler jumped out of it. */
#pragma once

#include "record/tasks.h"

#include <pthread.h>

/* glibc's older form of pthread_cleanup_push: it needs no setjmp, and longjmp honours it too. */
// NOLINTBEGIN(bugprone-reserved-identifier)
void _pthread_cleanup_push(struct _pthread_cleanup_buffer *buffer, void (*routine)(void *),
                           void *argument);
void _pthread_cleanup_pop(struct _pthread_cleanup_buffer *buffer, int execute);
// NOLINTEND(bugprone-reserved-identifier)

/* Lives on the caller's stack. */
struct paused_call {
    struct spr_thread *thread; /* NULL if this call paused nothing */
    struct _pthread_cleanup_buffer cleanup;
};

/* The calling thread, if it has a stream and was not interrupted inside the recorder. Never starts
 * the recorder, so it is safe inside malloc, dlsym and signal handlers. */
SPR_INLINE struct spr_thread *recorded_thread(void)
{
    struct spr_thread *thread = spr_current;
    return thread && !thread->busy ? thread : NULL;
}

/* Pauses nothing if `thread` is NULL or has paused already. */
void paused_call_begin_at(struct paused_call *call, struct spr_thread *thread, uint32_t site,
                          enum pause_reason reason);
/* The same, at the site of a return address. */
void paused_call_begin(struct paused_call *call, struct spr_thread *thread, const void *caller,
                       const struct spr_site_kind *kind, enum pause_reason reason);
void paused_call_end(struct paused_call *call);
