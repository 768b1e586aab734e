/* The files in a recording's directory. */
#pragma once

#include "format/control.h"
#include "load/recording/process_index.h"

#include <dirent.h>

struct recording {
    const char *path;
    DIR *directory; /* locked, so that the launcher removes no file meanwhile */
    VECTOR(struct process_index) processes; /* by rank, and then by when they started */
    VECTOR(char *) run_paths;
    struct control control;     /* of the first host */
    uint64_t read_at_ns;        /* on the monotonic clock: the end, for processes that still run */
    VECTOR(byte_vector) copies; /* of events that may have been written over since */
    size_t empty_files;         /* of processes that could not write even a header */
    size_t clocks;              /* that the ranks of a job had between them */
};

/* Close the recording whether or not this succeeds. */
bool recording_open(struct recording *recording, const char *path, struct error *error);
/* The same for one of several peers, which reads only the headers of the others' files. */
bool recording_open_share(struct recording *recording, const char *path, uint32_t peer,
                          uint32_t peers, struct error *error);
void recording_close(struct recording *recording);

/* When its first process started, on the monotonic clock: time 0 of the trace. */
int64_t recording_origin_ns(const struct recording *recording);

/* Whether a file of that name could be part of a recording. */
bool recording_owns_name(const char *name);

/* Whether the process is alive on this host now. */
bool process_still_runs(const struct process_header *header);
bool recording_is_being_written(const struct recording *recording);
