/* Turns the names of counters into what the recorder opens, and tries them first. */
#pragma once

#include "base/error.h"

/* `names` is separated by commas. Returns the value of ENV_COUNTERS, to free; or NULL, with the
 * reason why this machine or this user cannot measure them all at once. */
char *counters_prepare(const char *names, struct error *error);

/* Whether that one counter could be measured, and if not, why. */
bool counter_is_available(const char *name, struct error *error);
