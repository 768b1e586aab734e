/* The directory that a run is recorded into. */
#pragma once

#include "launch/job_directory.h"

struct destination {
    char *path; /* as the user will name it */
    /* Absolute. On a network file system, where mapped files are slow and fragile, this is a local
     * directory until destination_collect(). */
    char *live_path;
    bool is_staged;
    uint64_t run; /* in a job, as launch/job_directory.h names it */
};

/* Makes `wanted`, or with NULL the next free PROGRAM.N.strand. What is already there is replaced
 * only with `force`, and only if it is a recording. The ranks of a job all get the same one. */
bool destination_create(struct destination *destination, const char *wanted, const char *program,
                        bool force, const struct launched_rank *rank, struct error *error);
/* Under TMPDIR, for a recording that is not kept. */
bool destination_create_temporary(struct destination *destination, struct error *error);
bool destination_collect(const struct destination *destination, struct error *error);
/* For a run that recorded nothing, or nothing to keep. */
void destination_remove(const struct destination *destination);
void destination_free(struct destination *destination);
