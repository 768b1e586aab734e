#include "load/import/nesting.h"

#include "base/numbers.h"

#include <inttypes.h>

struct open_slice {
    int64_t end_ns;
    slice_id slice;
    uint32_t level; /* as in `struct import` */
};

struct thread_nest {
    VECTOR(struct open_slice) open;
};

static bool encloses(const struct open_slice *outer, int64_t begin_ns, int64_t end_ns,
                     uint32_t level)
{
    if (end_ns > outer->end_ns)
        return false;
    return level ? outer->level < level : begin_ns < outer->end_ns;
}

/* Returns whether the slice overlaps one that does not enclose it. */
static bool close_before(struct slices *slices, struct thread_nest *nest, int64_t begin_ns,
                         int64_t end_ns, uint32_t level)
{
    bool overlaps = false;
    int64_t returned_ns = 0;
    while (nest->open.count && !encloses(&vector_last(&nest->open), begin_ns, end_ns, level)) {
        struct open_slice closed = vector_pop(&nest->open);
        int64_t lost_ns = max_i64(closed.end_ns - begin_ns, 0);
        slices->work_ns[closed.slice] += returned_ns - lost_ns;
        returned_ns = lost_ns;
        overlaps |= lost_ns > 0;
    }
    if (nest->open.count)
        slices->work_ns[vector_last(&nest->open).slice] += returned_ns;
    return overlaps;
}

static bool nest_slice(struct slices *slices, struct thread_nest *nest, slice_id slice,
                       uint32_t level)
{
    int64_t duration_ns = slices->duration_ns[slice];
    int64_t end_ns = slices->begin_ns[slice] + duration_ns;
    bool overlaps = close_before(slices, nest, slices->begin_ns[slice], end_ns, level);
    slice_id parent = nest->open.count ? vector_last(&nest->open).slice : NO_ID;
    slices->parent[slice] = parent;
    slices->depth[slice] = (uint32_t)nest->open.count;
    slices->work_ns[slice] = duration_ns;
    if (parent != NO_ID)
        slices->work_ns[parent] -= duration_ns;
    if (slices->kind[slice] != SLICE_MARK)
        vector_push(&nest->open, (struct open_slice){end_ns, slice, level});
    return overlaps;
}

static void add_up_threads(struct trace *trace)
{
    struct slices *slices = &trace->slices;
    uint64_t task_count = 0;
    for (slice_id slice = 0; slice < slices->count; slice++) {
        struct thread *thread = &trace->threads.items[slices->thread[slice]];
        if (thread->is_service) {
            slices->work_ns[slice] = 0;
            continue;
        }
        thread->times.work_ns += slices->work_ns[slice];
        task_count += slice_counts_as_task(trace, slice);
    }
    trace->task_count = task_count;
    VECTOR_EACH(thread, &trace->threads)
        thread->times.wait_ns = thread->end_ns - thread->begin_ns - thread->times.work_ns;
}

void nest_slices(struct import *import)
{
    struct trace *trace = import->trace;
    struct slices *slices = &trace->slices;
    struct thread_nest *nests = memory_zeroed(trace->threads.count, sizeof *nests);
    uint64_t overlapping = 0;
    for (slice_id slice = 0; slice < slices->count; slice++) {
        thread_id thread = slices->thread[slice];
        slices->begin_ns[slice] -= import->begin_ns;
        overlapping += nest_slice(slices, &nests[thread], slice,
                                  import->lacks_levels.items[thread] ? 0 : slices->depth[slice]);
    }
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        vector_free(&nests[thread].open);
    free(nests);

    add_up_threads(trace);
    if (overlapping)
        trace_add_note(trace, NOTE_CAVEAT,
                       "Slices that overlap an earlier one without nesting in it: %" PRIu64
                       ". Shared time is the later one's self time.",
                       overlapping);
}
