/* oneTBB is handed a proxy in place of each task, which records the task around its methods. */
#pragma once

#include "adapt/tbb/frames.h"

/* Records the task's creation, leaves the caller paused, and returns what to give the library.
 * `context` may be NULL. `wait` is what will wait for the task, or NULL if the call does not say.
 * `site` is 0 unless it is not the call's. */
struct tbb_task *tbb_wrap(struct tbb_call call, struct tbb_task *task,
                          const struct tbb_context *context, const struct tbb_wait *wait,
                          uint32_t site);
