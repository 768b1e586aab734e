/* Why the ranks of a job waited. A wait is charged to the code that the late rank ran meanwhile;
 * and for as long as that rank was itself waiting, to the code that it waited for. */
#pragma once

#include "analyze/workload.h"

/* These add up to the time of the threads that talk to other ranks. */
enum rank_use {
    RANK_OWN,           /* outside the calls */
    RANK_WAITING,       /* for a rank that was late */
    RANK_COMMUNICATING, /* in the calls, with nobody late */
    RANK_SETTING_UP,
    RANK_USE_COUNT
};

struct late_code {
    stretch_id code;
    int64_t waited_ns; /* summed over those that it kept waiting */
    uint64_t times;
    uint32_t ranks; /* on which it was late */
    uint32_t worst_rank;
    int64_t worst_ns; /* that rank's part */
};

struct rank_times {
    uint32_t rank;
    string_id host;
    int64_t work_ns, waited_ns, late_ns; /* the last is what others waited for it */
};

struct lateness {
    int64_t use_ns[RANK_USE_COUNT];
    VECTOR(struct late_code) codes;  /* the worst first */
    VECTOR(struct rank_times) ranks; /* those that were recorded, in order */
};

/* The workload's costs must be times. */
struct lateness lateness_of(const struct workload *workload);
void lateness_free(struct lateness *lateness);

/* Without the start and the end, which take as long in a short run as in a long one. */
static inline int64_t lateness_running_ns(const struct lateness *lateness)
{
    return lateness->use_ns[RANK_OWN] + lateness->use_ns[RANK_WAITING] +
           lateness->use_ns[RANK_COMMUNICATING];
}
