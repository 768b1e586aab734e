/* "Did you mean ...?" */
#pragma once

#include <stddef.h>

struct suggestion {
    const char *typed;
    const char *best; /* NULL while no candidate is close */
    size_t distance;
};

struct suggestion suggestion_for(const char *typed);
void suggestion_consider(struct suggestion *suggestion, const char *candidate);
