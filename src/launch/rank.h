/* Whether this process is one of several that mpirun or srun has started together. */
#pragma once

#include "base/peers.h"

enum rank_launcher {
    LAUNCHER_OPEN_MPI,
    LAUNCHER_PMI, /* MPICH's, and those that speak to it */
    LAUNCHER_SLURM,
};

struct launched_rank {
    uint32_t rank, ranks; /* both 0 for a process that was started by itself */
    uint64_t job;         /* the same in all its ranks, and seldom in another job's */
    enum rank_launcher launcher;
};

struct launched_rank rank_from_environment(void);

/* Whether the launcher started this very process. A rank's script or program may run commands that
 * the other ranks do not. */
bool rank_is_this_process(const struct launched_rank *rank);

/* Joins the other ranks, through the MPI that goes with the launcher. False if there is none. */
bool rank_join_peers(const struct launched_rank *rank, struct peers *peers);
