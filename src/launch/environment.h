/* The environment that a program is started with: ours, and what loads the recorder into it. */
#pragma once

#include "base/error.h"
#include "base/vector.h"

/* "NAME=value" strings, and a NULL after them. */
struct environment {
    VECTOR(char *) entries;
};

/* Free the environment whether or not this succeeds. */
bool environment_for_recording(struct environment *environment, const char *recording_path,
                               struct error *error);
/* Has Taskflow's own profiler write into the recording. It holds every task in memory until exit.
 */
void environment_ask_taskflow(struct environment *environment, const char *recording_path);
void environment_set(struct environment *environment, const char *name, const char *value);
void environment_free(struct environment *environment);
