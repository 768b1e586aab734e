/* How the launcher tells the recorder which counters to measure, and how both open one. */
#pragma once

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COUNTERS_MAX = 12,
    COUNTER_NAME_BYTES = 128,
    COUNTER_MAX_TEXT_BYTES = 5 * 17 + COUNTER_NAME_BYTES + 1,
};

/* Java's bytecodes, which the JVM agent counts as ENV_BYTECODES says: the application's, or the
 * JDK's too. */
#define COUNTER_BYTECODES "bytecodes"
#define COUNTER_ALL_BYTECODES "bytecodes+jdk"
#define ENV_BYTECODES "STRANDPROF_BYTECODES"

enum counter_mode {
    COUNT_IN_USER = 1,
    COUNT_IN_KERNEL = 2,
};

/* The first four are as in struct perf_event_attr. */
struct counter {
    uint64_t type, config, config1, config2;
    uint64_t modes;
    char name[COUNTER_NAME_BYTES]; /* has no semicolon */
};

/* As ENV_COUNTERS has it. Writes at most COUNTER_MAX_TEXT_BYTES, and returns the terminator. */
char *counter_encode(char *out, const struct counter *counter);
/* Returns the text after it, or NULL if there is no counter here. */
const char *counter_decode(const char *text, struct counter *counter);

/* The kernel has no instruction for reading its own events, such as page faults. They are opened to
 * write an empty sample each, so that the position in their ring buffer is their count. */
static inline bool counter_is_tallied(const struct counter *counter)
{
    return counter->type == PERF_TYPE_SOFTWARE && counter->config != PERF_COUNT_SW_CPU_CLOCK &&
           counter->config != PERF_COUNT_SW_TASK_CLOCK;
}

/* Counts the calling thread. Returns a descriptor that exec closes, or -1 with errno set. */
int counter_open(const struct counter *counter);
