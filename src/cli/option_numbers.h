/* Options whose values are numbers. Each leaves its result alone if the option was not given, and
 * returns false after a usage message. */
#pragma once

#include "cli/verb.h"

#include <stdint.h>

typedef VECTOR(uint32_t) count_vector;

/* Whole numbers from 1 to `most`, with commas between. The caller frees the vector in any case. */
bool option_counts(const struct invocation *invocation, const char *name, uint32_t most,
                   count_vector *counts);
bool option_count(const struct invocation *invocation, const char *name, uint32_t most,
                  uint32_t *count);
/* A finite number that is at least `least`. */
bool option_real(const struct invocation *invocation, const char *name, double least,
                 double *value);
