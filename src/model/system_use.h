/* What the profiled processes took of the machine, measured from outside them. A measurement covers
 * the time since the one before, and is three samples with these names, in this order. */
#pragma once

#include <stdbool.h>
#include <string.h>

#define SYSTEM_SAMPLE_PREFIX "system: "
/* From 0 to 100% of the usable cores. */
#define SAMPLE_CPU_USER SYSTEM_SAMPLE_PREFIX "user CPU %"
#define SAMPLE_CPU_KERNEL SYSTEM_SAMPLE_PREFIX "kernel CPU %"
#define SAMPLE_SWITCHES SYSTEM_SAMPLE_PREFIX "context switches per 100 ms"

static inline bool is_system_sample(const char *name)
{
    return strncmp(name, SYSTEM_SAMPLE_PREFIX, strlen(SYSTEM_SAMPLE_PREFIX)) == 0;
}
