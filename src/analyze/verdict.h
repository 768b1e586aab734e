/* What work and span allow us to conclude. What the graph cannot show never becomes a confident
 * verdict. */
#pragma once

#include "analyze/parallelism.h"
#include "model/trace.h"

enum {
    AMPLE_PARALLELISM = 256
};

/* How the figure for parallelism relates to the truth. */
enum bound {
    BOUND_EXACT,
    BOUND_AT_LEAST, /* divisible strands, or a span too short to measure */
    BOUND_AT_MOST,  /* edges that could not be seen */
    BOUND_NEITHER,  /* as scheduled in this run, or bounded from both sides at once */
};

enum conclusion {
    CONCLUSION_NOTHING_PARALLEL, /* no task, team or thread was recorded */
    CONCLUSION_LIMITED,          /* cores beyond `useful_cores` will not help */
    CONCLUSION_AMPLE,            /* the graph is not what limits it */
    CONCLUSION_OPEN,             /* the recording cannot say how far it scales */
};

struct verdict {
    enum conclusion conclusion;
    enum bound bound;
    double parallelism;
    double useful_cores; /* even with every divisible strand split perfectly */
    bool divisible;      /* much of the critical path would split with more threads */
    bool below_noise;    /* the span is so short that interrupts decide it */
    bool complete;
};

struct verdict verdict_of(const struct trace *trace, const struct parallelism_profile *profile);

/* Some children were not recorded, and the rest leaves much of the run unexplained. */
bool lacks_much_work(const struct trace *trace);

/* Whether work / span is no limit on the program: its edges are this run's alone, or some of its
 * work is missing, or waiting counts as work. */
bool is_unjudgeable(const struct trace *trace);

/* A span below this says more about interrupts than about the program. */
int64_t noise_floor(const struct trace *trace);
