#include "record/clock.h"

#include "format/layout.h"
#include "record/system_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    GAP_NS = 20000
};

#if defined(__aarch64__)
#define PROCESSOR_CLOCK_SOURCE "arch_sys_counter\n"

static uint32_t processor_gap_ticks(void)
{
    uint64_t hertz;
    __asm__("mrs %0, cntfrq_el0" : "=r"(hertz));
    return (uint32_t)(hertz * GAP_NS / 1000000000);
}
#else
#define PROCESSOR_CLOCK_SOURCE "tsc\n"

/* Measuring the rate would delay every process, and any TSC makes this 10 to 50 µs. */
static uint32_t processor_gap_ticks(void)
{
    return 50000;
}
#endif

struct clock_choice clock_choose(void)
{
    const char *wanted = getenv(ENV_CLOCK);
    char source[32];
    system_file_read("/sys/devices/system/clocksource/clocksource0/current_clocksource", source,
                     sizeof source);
    if ((wanted && strcmp(wanted, "monotonic") == 0) || strcmp(source, PROCESSOR_CLOCK_SOURCE) != 0)
        return (struct clock_choice){false, GAP_NS};
    return (struct clock_choice){true, processor_gap_ticks()};
}
