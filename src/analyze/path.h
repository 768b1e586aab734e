/* The critical path, as steps through the source. */
#pragma once

#include "analyze/workload.h"

/* All the path's strands of one stretch. */
struct path_step {
    stretch_id stretch;
    uint32_t cycle; /* steps that take turns share a number from 1; others have 0 */
    uint64_t count;
    int64_t cost;
    bool splits; /* more threads would share most of it */
};

struct critical_path {
    int64_t span;
    uint64_t strands;
    VECTOR(struct path_step) steps; /* as they first come, without those that cost nothing */
};

struct critical_path critical_path_of(const struct workload *workload);
void critical_path_free(struct critical_path *path);
