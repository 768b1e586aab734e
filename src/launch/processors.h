/* The processors that a program started from here may use. */
#pragma once

#include "load/recording/run_facts.h"

#include <sched.h>

struct cpu_mask {
    cpu_set_t sets[8];
};

struct cpu_mask processors_allowed(void);
/* For this thread, and those that it starts from now on. */
void processors_allow(const struct cpu_mask *mask);

/* `root` is put before /proc and /sys: it is "" except in tests. */
struct machine processors_describe(const char *root, const struct cpu_mask *mask);

/* At most `count` of the mask's processors, on as many cores and as few sockets as can be. */
struct cpu_mask processors_choose(const char *root, const struct cpu_mask *mask, uint32_t count);
