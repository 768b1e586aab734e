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
/* A whole number. 0, whether given or the default, stands for no limit and becomes SIZE_MAX. */
bool option_limit(const struct invocation *invocation, const char *name, size_t *limit);
/* A finite number that is at least `least`. */
bool option_real(const struct invocation *invocation, const char *name, double least,
                 double *value);

/* "1.5s", in ns, us, ms, s, m or h. Only 0 needs no unit. This one takes the option's text. */
bool option_time(const struct verb *verb, const char *name, const char *text, int64_t *ns);
/* "16M", in bytes or in K, M, G or T, each 1,024 of the one before. At least 256K. */
bool option_size(const struct invocation *invocation, const char *name, uint64_t *bytes);
