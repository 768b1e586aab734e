/* How many slices there were and how long they took, by type, name, worker and executor. */
#pragma once

#include "analyze/dimensions/grouping.h"
#include "analyze/dimensions/spread.h"

struct summary_row {
    uint32_t subject;   /* one of the row's sites; by worker or executor, one of its threads */
    struct tally stats; /* of finished slices */
    int64_t work_ns;    /* by worker or executor, as are the workers */
    uint32_t workers;
    struct spread spread; /* of the total, by type or name */
};

typedef VECTOR(struct summary_row) summary_rows;

struct summary {
    struct tally all;
    uint64_t unfinished;
    uint32_t threads;                           /* that have a slice */
    double utilisation;                         /* the workers' work, over the time that they had */
    summary_rows by_type, by_name, by_executor; /* the largest total first */
    summary_rows by_rank;                       /* in order */
    struct spread work;                         /* over the ranks */
    summary_rows by_worker; /* every thread that is not a service thread, in order */
};

struct summary summary_of(const struct trace *trace);
void summary_free(struct summary *summary);
