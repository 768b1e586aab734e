#include "launch/rank.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "format/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef openmpi_JOIN
#define openmpi_JOIN NULL
#endif
#ifndef mpich_JOIN
#define mpich_JOIN NULL
#endif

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

/* Among the zero-ended words in a process's file: of the word after the first that starts with
 * `prefix`. 0 if there is no such word. */
static uint64_t hash_after_word(pid_t pid, const char *file_name, const char *prefix)
{
    char path[48];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, file_name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    char *word = NULL;
    size_t capacity = 0;
    bool is_found = false;
    while (!is_found && getdelim(&word, &capacity, '\0', file) > 0)
        is_found = strncmp(word, prefix, strlen(prefix)) == 0;
    uint64_t hash =
        is_found ? hash_text(0, getdelim(&word, &capacity, '\0', file) > 0 ? word : "") | 1 : 0;
    free(word);
    fclose(file);
    return hash;
}

/* MPICH's mpiexec names its job nowhere in the environment. The process at the other end of PMI_FD
 * has the address of mpiexec among its arguments, on every host. */
static uint64_t hash_of_mpiexec_address(void)
{
    struct ucred peer;
    socklen_t length = sizeof peer;
    if (getsockopt((int)number_in("PMI_FD"), SOL_SOCKET, SO_PEERCRED, &peer, &length) != 0)
        return 0;
    return hash_after_word(peer.pid, "cmdline", "--control-port");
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
        for (const char *const *name = variables[launcher].job; *name; name++) {
            const char *value = getenv(*name);
            job = hash_text(job, value ? value : "");
        }
        return (struct launched_rank){(uint32_t)rank, (uint32_t)ranks, job, launcher};
    }
    return (struct launched_rank){0};
}

bool rank_is_this_process(const struct launched_rank *rank)
{
    char *entry = memory_printf("%s=", variables[rank->launcher].rank);
    bool is_inherited = hash_after_word(getppid(), "environ", entry);
    free(entry);
    return rank->ranks && !is_inherited;
}

bool rank_join_peers(const struct launched_rank *rank, struct peers *peers)
{
    peers_joiner *const joiners[] = {
        [LAUNCHER_OPEN_MPI] = openmpi_JOIN,
        [LAUNCHER_PMI] = mpich_JOIN,
        [LAUNCHER_SLURM] = getenv("PMIX_RANK") ? openmpi_JOIN : NULL,
    };
    if (!joiners[rank->launcher] || !joiners[rank->launcher](peers))
        return false;
    if (peers->count != rank->ranks)
        peers->leave();
    return peers->count == rank->ranks;
}
