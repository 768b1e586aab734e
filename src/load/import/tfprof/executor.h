/* What TFProf's three formats share: executors, whose workers ran tasks at levels of nesting. */
#pragma once

#include "load/import/import.h"

#include <endian.h>

/* One executor while it is being read. Its threads are the trace's last ones. */
struct executor {
    struct import *import;
    thread_id first_thread;
    struct map thread_by_worker; /* plus one */
};

struct executor executor_begin(struct import *import);
thread_id executor_worker(struct executor *executor, uint32_t worker);
/* Its workers are taken to live from `origin_ns` until its last task ends. */
void executor_end(struct executor *executor, const char *name, int64_t origin_ns);
void executor_end_numbered(struct executor *executor, uint64_t number, int64_t origin_ns);

static inline bool task_times_are_valid(int64_t begin_ns, int64_t end_ns)
{
    return begin_ns >= 0 && begin_ns <= end_ns && end_ns <= MAX_TIME_NS;
}

static inline void add_task(struct import *import, thread_id worker, uint32_t level, site_id site,
                            int64_t begin_ns, int64_t end_ns)
{
    slice_id slice = import_add_slice(import, worker, site, begin_ns, end_ns - begin_ns);
    import->trace->slices.depth[slice] = level + 1;
}

/* The binary formats are little-endian. */
static inline uint64_t take_number(struct input *input, size_t bytes)
{
    uint64_t number = 0;
    memcpy(&number, input->next, bytes);
    input->next += bytes;
    return le64toh(number);
}

/* Nothing may follow the last executor of a binary file. */
bool read_end_of_executors(struct input *input);
