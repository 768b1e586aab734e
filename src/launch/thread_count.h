/* Asks a program to use a number of threads, whichever runtime it has. */
#pragma once

#include "launch/environment.h"
#include "launch/processors.h"

/* Sets the variables that runtimes read, narrows `cpus` to that many, and returns the command with
 * the count in place of each "{threads}". A count of 0 asks nothing. */
char **thread_count_ask(uint32_t count, char *const *command, struct environment *environment,
                        struct cpu_mask *cpus);
void thread_count_free(char **command);
