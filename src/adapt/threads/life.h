/* A thread that the program creates is a task, from its start to its last destructor. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* Whether the calling thread is such a task. */
bool thread_is_task(void);

/* The key that the thread signals at its end, or 0. Ask before joining it: after that, its handle
 * may be another thread's. */
uint64_t thread_end_key(pthread_t handle);
