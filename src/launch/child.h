/* Runs a program as if nothing stood between it and whoever started us. */
#pragma once

#include "base/error.h"
#include "launch/processors.h"
#include "launch/use_sampler.h"

struct child {
    const char *path;
    char *const *arguments, *const *environment;
    const struct cpu_mask *cpus; /* NULL for ours */
    struct use_sampler *sampler;
};

/* Something to do now and then while the program runs. It returns true to be called again at once.
 */
struct child_chore {
    bool (*run)(void *context);
    void *context;
};

/* Passes on the signals that other processes send us. Fails only if the program did not start.
 * `chore` may be NULL. */
bool child_run(const struct child *program, const struct child_chore *chore, int *wait_status,
               struct error *error);

/* Returns the child's exit status, or dies of the signal that killed it. */
int child_imitate_ending(int wait_status);
