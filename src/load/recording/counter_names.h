/* The names under which counters are recorded. */
#pragma once

#include <stdbool.h>

/* TaskProf's counters, in the order of their numbers. */
enum {
    TASKPROF_COUNTERS = 12
};

extern const char *const taskprof_counter_names[TASKPROF_COUNTERS];

/* The number of the one that the text names or numbers, or -1. */
int taskprof_counter(const char *text);

/* Case does not matter, nor - against _, and a number stands for TaskProf's name. */
bool counter_names_match(const char *a, const char *b);
