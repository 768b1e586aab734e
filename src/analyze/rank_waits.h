/* Where a rank waited for another. */
#pragma once

#include "analyze/workload.h"

struct rank_wait {
    strand_id strand; /* that came after it */
    strand_id late;   /* the other rank's, whose end it lasted until */
    int64_t length_ns;
};

typedef VECTOR(struct rank_wait) rank_wait_vector;

/* In the order of their strands. The caller frees the vector. */
rank_wait_vector rank_waits_of(const struct workload *workload);
