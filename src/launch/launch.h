/* One recorded run of a program, from start to finish. */
#pragma once

#include "base/error.h"

struct launch_options {
    char *const *command; /* the program and its arguments, and then NULL */
    const char *output;   /* NULL for the next free default name */
    bool force;
    const char *counters; /* names separated by commas, or NULL */
};

struct launch_result {
    bool program_ran; /* even if recording it failed */
    int wait_status;
    char *recording_path; /* the caller's to free; NULL on failure */
};

bool launch(const struct launch_options *options, struct launch_result *result,
            struct error *error);
