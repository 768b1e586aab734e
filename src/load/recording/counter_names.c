#include "load/recording/counter_names.h"

#include <ctype.h>
#include <stdio.h>

const char *const taskprof_counter_names[TASKPROF_COUNTERS] = {
    "CYCLES",      "INSTRUCTIONS", "LOCAL_HITM",   "REMOTE_HITM", "LOCAL_DRAM",     "REMOTE_DRAM",
    "PAGE_FAULTS", "LLC_MISS",     "L1_M_REPLACE", "L1_EVICTION", "L1_REPLACEMENT", "FP_DIVIDE",
};

static int folded(char letter)
{
    return letter == '-' ? '_' : toupper((unsigned char)letter);
}

static bool spelt_alike(const char *a, const char *b)
{
    while (*a && folded(*a) == folded(*b))
        a++, b++;
    return !*a && !*b;
}

int taskprof_counter(const char *text)
{
    for (int number = 0; number < TASKPROF_COUNTERS; number++) {
        char digits[12];
        snprintf(digits, sizeof digits, "%d", number);
        if (spelt_alike(text, taskprof_counter_names[number]) || spelt_alike(text, digits))
            return number;
    }
    return -1;
}

bool counter_names_match(const char *a, const char *b)
{
    int number = taskprof_counter(a);
    return number < 0 ? spelt_alike(a, b) : number == taskprof_counter(b);
}
