/* Sleep that is no delay. A thread that sleeps on a pipe, for a signal or in a polling loop is
 * waiting for the others' work, though no edge says so, and wakes sooner if they finish sooner.
 *
 * The recording does not tell such a sleep from one on a disk. It is taken for one as long as some
 * thread that hardly ever sleeps was at work, since the program was not held up meanwhile. */
#pragma once

#include "model/graph.h"
#include "model/trace.h"

struct onlookers {
    VECTOR(int64_t) waited_ns; /* the part of each strand's blocked time; empty if none has any */
    int64_t total_ns;
};

/* The caller frees the vector. */
struct onlookers onlookers_of(const struct trace *trace, const struct graph *graph);
