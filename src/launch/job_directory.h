/* How the launchers of one job's ranks share a recording. They have only its directory in common,
 * take no lock, and never wait for each other, since any of them may be killed or absent. */
#pragma once

#include "base/error.h"
#include "launch/rank.h"

enum job_claim {
    JOB_JOINED,
    JOB_UNCLAIMED, /* no job has said that the directory is its own */
    JOB_OTHER,     /* another has; or this one, for an earlier run */
    JOB_CHANGED,   /* meanwhile: try again */
    JOB_FAILED,    /* see errno */
};

/* Enters the rank if the directory is being recorded by its job. Sets `run` to the name of the
 * run that it has joined, or that would follow the one that is there. */
enum job_claim job_directory_join(const char *path, const struct launched_rank *rank,
                                  uint64_t *run);
/* Says that the directory is that run's. Unless it `replaces`, another claim stays. */
bool job_directory_claim(const char *path, const struct launched_rank *rank, uint64_t run,
                         bool replaces);
/* Whether the file is a claim, or one that another rank is just making. */
bool job_directory_is_claim(const char *name);
/* Whether it says that a rank has joined a run, or left it. */
bool job_directory_is_entry(const char *name);

/* Counts the rank as finished. True for exactly one, once all have. */
bool job_directory_leave(const char *path, const struct launched_rank *rank, uint64_t run);
