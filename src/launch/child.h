/* Runs a program as if nothing stood between it and whoever started us. */
#pragma once

#include "base/error.h"

/* Passes on the signals that other processes send us. Fails only if the program did not start. */
bool child_run(const char *path, char *const *arguments, char *const *environment, int *wait_status,
               struct error *error);

/* Returns the child's exit status, or dies of the signal that killed it. */
int child_imitate_ending(int wait_status);
