/* Finds the counter that a spawned task will release, which spawn() is not told. Its address is the
 * key of the join: unlike a context, it is never shared between task groups or algorithms. */
#pragma once

#include "adapt/tbb/task_types.h"

/* Not for a part of the running task's construct. NULL if the task does not say. `pool` is the
 * calling thread's. */
const struct tbb_wait *tbb_waiter_of(const struct tbb_task *task, struct task_type *type,
                                     const struct tbb_context *context,
                                     const struct tbb_pool *pool);
