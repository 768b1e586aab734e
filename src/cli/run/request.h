/* What `run` was asked to do, and how the program's runs have gone so far. */
#pragma once

#include "cli/option_numbers.h"
#include "cli/reading.h"
#include "cli/taskprof_files.h"
#include "launch/launch.h"

#include <sys/types.h>

struct request {
    const struct invocation *invocation;
    struct output out;
    struct launch_options launch;
    const char *metric;
    const char *taskprof_directory; /* or NULL */
    char *counters;                 /* all that --counter and --metric name */
    bool quiet;
    uint32_t runs;
    count_vector threads;  /* rising */
    double factor, target; /* both 0 unless a what-if profile is wanted */

    uint32_t runs_made;
    int wait_status; /* of the latest */
    bool could_not_start;
    off_t input_offset;
};

/* Returns false after a usage message. Free the request either way. */
bool request_parse(struct request *request, const struct invocation *invocation);
void request_free(struct request *request);

/* Each makes one more run. A later run fails if it ends otherwise than the one before it did. */

/* Returns the recording's path, to free; or NULL. */
char *request_record(struct request *request, struct error *error);
/* Keeps no recording. `trace` is fresh from trace_init(). */
bool request_load(struct request *request, struct trace *trace, struct graph_sink *graph,
                  struct error *error);

/* Does nothing unless --taskprof was given. */
bool request_save_taskprof(const struct request *request, struct taskprof_findings findings,
                           struct error *error);

/* Call it after the last run. Whatever becomes of the report, the exit status is the program's. */
void request_prepare_to_print(void);

/* The ways of running, each in its own file. */
typedef bool run_mode(struct request *request, struct error *error);
run_mode run_recorded, run_online, run_online_whatif, run_sweep;
