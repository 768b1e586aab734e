/* Slices as TFProf has them: in rows, one for each executor, worker and level. Marks and async
 * slices are left out. Threads of one process and pool make one executor, and a track is a worker.
 */
#pragma once

#include "model/trace.h"

struct tfprof_row {
    uint32_t worker, level; /* a worker's levels count from 0, with no gap */
    const slice_id *slices; /* in order of time */
    size_t count;
};

struct tfprof_executor {
    VECTOR(struct tfprof_row) rows; /* by worker, then by level; never empty */
};

struct tfprof_rows {
    VECTOR(struct tfprof_executor) executors;
    slice_id *slices;
};

struct tfprof_rows tfprof_rows_of(const struct trace *trace);
void tfprof_rows_free(struct tfprof_rows *rows);
