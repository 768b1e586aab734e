/* The recorder's clocks. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

static inline uint64_t clock_read_ns(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t clock_read_processor(void)
{
#if defined(__x86_64__)
    return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#else
    return clock_read_ns(CLOCK_MONOTONIC);
#endif
}

static inline uint64_t clock_read_ticks(bool use_processor)
{
    return __builtin_expect(use_processor, 1) ? clock_read_processor()
                                              : clock_read_ns(CLOCK_MONOTONIC);
}

struct clock_choice {
    bool use_processor;
    uint32_t gap_ticks; /* about 20 µs: a longer silence may hide time off the CPU */
};

/* Takes the processor's counter only where the kernel trusts it too. */
struct clock_choice clock_choose(void);
