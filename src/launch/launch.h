/* One recorded run of a program, from start to finish. */
#pragma once

#include "format/control.h"
#include "launch/rank.h"
#include "load/load.h"

struct launch_options {
    char *const *command; /* the program and its arguments, and then NULL */
    const char *output;   /* NULL for the next free default name */
    struct control_settings limits;
    bool force;
    bool stacks;          /* record calling contexts */
    const char *counters; /* names separated by commas, or NULL */
    uint32_t threads;     /* to ask for, as launch/thread_count.h does; or 0 */
    bool online;          /* launch_and_load() reads while the program runs, and not after it */
    struct launched_rank rank; /* only for launch() */
};

struct launch_result {
    bool program_ran; /* even if recording it failed */
    bool is_last;     /* of its job's ranks to finish, or not in a job */
    int wait_status;
    char *recording_path; /* the caller's to free; NULL on failure */
};

bool launch(const struct launch_options *options, struct launch_result *result,
            struct error *error);

/* Loads the run, and keeps no recording. `trace` is fresh from trace_init(). */
bool launch_and_load(const struct launch_options *options, struct trace *trace,
                     const struct load_options *load_options, struct launch_result *result,
                     struct error *error);
