/* Gives each thread its state and buffer, and takes them back for reuse when it exits. */
#pragma once

#include <limits.h>
#include <stddef.h>

/* The round of a thread's key destructors in which its stream ends. Code that is built with
 * ThreadSanitizer cannot run in the last. */
#ifdef __SANITIZE_THREAD__
#define LAST_EXIT_ROUND (PTHREAD_DESTRUCTOR_ITERATIONS - 1)
#else
#define LAST_EXIT_ROUND PTHREAD_DESTRUCTOR_ITERATIONS
#endif

/* Zero-filled memory that is zero again in a fork's child, or NULL. */
void *wiped_on_fork(size_t bytes);

void thread_list_start(void);
/* The calling thread records no more, not even its own end. */
void thread_list_leave(void);
/* In a fork's child, whose only thread is the caller. */
void thread_list_restart(void);
/* Recording is about to start: tells each stopped thread what its CPU clock reads. */
void thread_list_note_cpu_clocks(void);
/* Brings every thread's time up to the present, because the process is about to end. */
void thread_list_account_for_all(void);
