/* Starts other processes from a server that has many threads. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <sys/types.h>

/* NULL ends the words. It has no input, and writes to those two descriptors. Ctrl-C does not reach
 * one that is detached. Returns an errno value, or 0. */
int start_program(pid_t *child, const char *program, const char *const *words, int output,
                  int messages, bool is_detached);

typedef VECTOR(char) char_vector;

enum {
    MOST_OUTPUT_BYTES = 256 << 20
};

struct outcome_of_run {
    int exit_status; /* negative if it did not exit */
    char_vector output;
    char last_message[1024]; /* the last line of its standard error, or why it did not exit */
};

/* Runs this program again. It is killed once its output is past the limit, or when the other end of
 * `socket` closes; that may be -1. */
struct outcome_of_run run_own_program(const char *const *words, int socket);
