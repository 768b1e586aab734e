/* Whether work arrives from outside the program.
 *
 * A gateway is a task that creates many others, and between them mostly waits for something that no
 * edge explains: a socket, a pipe, a timer. One that also waits for the results is just a program's
 * main loop, unless it is one of several such threads, each serving a client. */
#pragma once

#include "analyze/workload.h"

enum origin {
    ORIGIN_PROGRAM,
    ORIGIN_PAUSED_GATEWAY,  /* which may only have been waiting for room in the queue */
    ORIGIN_BLOCKED_GATEWAY, /* in I/O or sleep */
};

/* An enum origin for each task, or NULL if there is no gateway. The caller frees it. The workload's
 * costs must be times. */
uint8_t *origins_of(const struct workload *workload);
