/* What the command says on standard error: one line each, after its name. */
#pragma once

#include "cli/verb.h"

__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

/* These two return the exit status that goes with the message. */
int fail(const struct error *error);
__attribute__((format(printf, 2, 3))) int usage_error(const struct verb *verb, const char *format,
                                                      ...);
