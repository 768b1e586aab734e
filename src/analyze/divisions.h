/* What a runtime would do with divisible strands if it had another number of threads. */
#pragma once

#include "model/graph.h"
#include "model/trace.h"

enum division_kind {
    DIVISION_SPLITS,   /* its threads shared the work, and more threads would */
    DIVISION_ASSUMED,  /* a team in a run with one thread: a loop, or else serial code */
    DIVISION_LOPSIDED, /* one of a team did nearly all of it */
    DIVISION_ALONE,    /* a team of one, though there were more threads */
};

struct division {
    int64_t work;
    int64_t heaviest;   /* the most that one thread had to do */
    int64_t longest;    /* its longest strand */
    stretch_id stretch; /* of that strand */
    uint32_t threads;
    enum division_kind kind;
    bool is_team;  /* shared out once, with no stealing to even it out */
    bool has_loop; /* the runtime announced it as a loop */
};

/* Indexed by the strands' `division`. */
typedef VECTOR(struct division) division_vector;

division_vector divisions_of(const struct trace *trace, const struct graph *graph);

static inline bool division_splits(const struct division *division)
{
    return division->kind == DIVISION_SPLITS || division->kind == DIVISION_ASSUMED;
}

/* The heaviest thread's share over the mean, on that many cores. It is 1 on one core and what was
 * measured on the recorded count, and otherwise follows a loop whose iterations grow steadily. */
double division_imbalance(const struct division *division, uint32_t cores);
