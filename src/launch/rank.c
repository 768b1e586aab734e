#include "launch/rank.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "format/job.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

/* The innermost first: mpirun may run inside a Slurm step. */
static const struct {
    const char *rank, *ranks, *job[3];
} variables[] = {
    [LAUNCHER_OPEN_MPI] = {"OMPI_COMM_WORLD_RANK",
                           "OMPI_COMM_WORLD_SIZE",
                           {"PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports"}},
    [LAUNCHER_PMI] = {"PMI_RANK", "PMI_SIZE", {"PMI_JOBID", "SLURM_JOB_ID"}},
    /* A batch script has SLURM_PROCID and SLURM_NTASKS too, but only a step has its own count. */
    [LAUNCHER_SLURM] = {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", {"SLURM_JOB_ID", "SLURM_STEP_ID"}},
};

/* Negative unless the variable holds a number. */
static long number_in(const char *name)
{
    const char *text = getenv(name);
    char *end;
    long number = text ? strtol(text, &end, 10) : -1;
    return text && *text && !*end ? number : -1;
}

/* MPICH's mpiexec names its job nowhere in the environment. The process at the other end of PMI_FD
 * has the address of mpiexec among its arguments, on every host. */
static uint64_t hash_of_mpiexec_address(void)
{
    struct ucred peer;
    socklen_t length = sizeof peer;
    if (getsockopt((int)number_in("PMI_FD"), SOL_SOCKET, SO_PEERCRED, &peer, &length) != 0)
        return 0;
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/cmdline", peer.pid);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    char *argument = NULL;
    size_t capacity = 0;
    uint64_t hash = 0;
    for (bool is_next = false; !hash && getdelim(&argument, &capacity, '\0', file) > 0;) {
        hash = is_next ? hash_text(0, argument) : 0;
        is_next = strcmp(argument, "--control-port") == 0;
    }
    free(argument);
    fclose(file);
    return hash;
}

struct launched_rank rank_from_environment(void)
{
    for (enum rank_launcher launcher = 0; launcher < COUNT_OF(variables); launcher++) {
        long rank = number_in(variables[launcher].rank);
        long ranks = number_in(variables[launcher].ranks);
        if (rank < 0 || rank >= ranks || ranks > JOB_MOST_RANKS)
            continue;
        /* With srun --pty, only the first task has a shell to type commands into. */
        if (ranks == 1 || (launcher != LAUNCHER_OPEN_MPI && getenv("SLURM_PTY_PORT") &&
                           !getenv("MPI_LOCALRANKID")))
            break;
        uint64_t job = (uint64_t)ranks + (launcher == LAUNCHER_PMI ? hash_of_mpiexec_address() : 0);
        for (const char *const *name = variables[launcher].job; *name; name++)
            job = hash_text(job, getenv(*name) ? getenv(*name) : "");
        return (struct launched_rank){(uint32_t)rank, (uint32_t)ranks, job, launcher};
    }
    return (struct launched_rank){0};
}
