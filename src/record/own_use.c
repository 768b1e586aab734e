#include "record/own_use.h"

#include "record/process.h"

#include <sys/resource.h>

static const uint64_t NEVER = UINT64_MAX;

/* NEVER also while a thread is reading, and so has `last` to itself. */
static _Atomic uint64_t due_ns = UINT64_MAX;
static uint64_t last[EVENT_MAX_OPERANDS];

static uint64_t microseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec;
}

static struct event take_reading(uint64_t now_ns)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    const uint64_t totals[] = {now_ns / 1000, microseconds(usage.ru_utime),
                               microseconds(usage.ru_stime),
                               (uint64_t)(usage.ru_nvcsw + usage.ru_nivcsw)};
    struct event event = {.code = EVENT_USE};
    for (size_t i = 0; i < EVENT_MAX_OPERANDS; i++) {
        event.operand[i] = totals[i] - last[i];
        last[i] = totals[i];
    }
    due_ns = now_ns + OWN_USE_PERIOD_NS;
    return event;
}

bool spr_reads_own_use(void)
{
    return !process_has_adapters();
}

void own_use_restart(void)
{
    if (spr_reads_own_use())
        take_reading(clock_read_ns(CLOCK_MONOTONIC));
}

bool own_use_read(uint64_t now_ns, struct event *event)
{
    uint64_t due = atomic_load_explicit(&due_ns, memory_order_relaxed);
    if (now_ns < due || !atomic_compare_exchange_strong(&due_ns, &due, NEVER))
        return false;
    *event = take_reading(now_ns);
    return true;
}
