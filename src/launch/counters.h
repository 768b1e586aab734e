/* Turns the names of counters into what the recorder opens, and tries them first. */
#pragma once

#include "base/error.h"

/* `names` is separated by commas. Returns the value of ENV_COUNTERS, to free; or NULL, with the
 * reason why this machine or this user cannot measure them all at once. */
char *counters_prepare(const char *names, struct error *error);

/* The counter of Java's bytecodes among them, as ENV_BYTECODES has it, or an empty text. */
const char *counters_of_bytecodes(const char *names);

/* Whether that one counter could be measured, and if not, why. */
bool counter_is_available(const char *name, struct error *error);
