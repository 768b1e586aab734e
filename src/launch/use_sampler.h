/* Measures the CPU use and context switches of a process and its descendants, through /proc. */
#pragma once

#include "load/recording/use_records.h"

#include <sys/types.h>

/* Starts zero-filled. */
struct use_sampler {
    use_vector measurements;
    bool is_paused; /* it keeps none */

    int64_t last_ns, due_ns;
    uint64_t user_ticks, kernel_ticks;
    struct map switches_by_thread;
};

/* Measures if that is due, and returns the nanoseconds until it next is. The first call, just after
 * the process has started, only sets the clock going. */
int64_t use_sampler_poll(struct use_sampler *sampler, pid_t process);
void use_sampler_free(struct use_sampler *sampler);
