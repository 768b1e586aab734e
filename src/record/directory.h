/* Which directory a process records into. Paths come back absolute, in PATH_MAX bytes. A failure is
 * told on standard error, since nothing else would tell the user. */
#pragma once

#include <stdbool.h>

/* `wanted` is the value of STRANDPROF. If that holds another run's recording, takes the next free
 * name; if it is empty, a temporary one. Leaves the choice in the environment, for descendants. */
bool directory_for_run(const char *wanted, char *path);
/* A temporary one. */
bool directory_for_now(char *path);

/* Whether this very process made a temporary directory, and so has to remove it. */
bool directory_is_temporary(void);
void directory_remove(const char *path);
