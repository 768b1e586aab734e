#include "render/export/tfprof_rows.h"

#include "render/export/layout.h"

enum {
    /* A pool's thread with an id below this is taken to have its number in the pool for one. */
    MAX_KEPT_WORKER = 1024
};

struct worker {
    uint32_t executor, tid, track;
    bool is_in_pool;
    uint32_t levels;
};

typedef VECTOR(struct worker) worker_vector;

static bool is_task(const struct slices *slices, slice_id slice)
{
    enum slice_kind kind = slices->kind[slice];
    return kind != SLICE_MARK && kind != SLICE_WITHDRAWN && kind != SLICE_ASYNC;
}

static int by_executor_and_tid(const void *left, const void *right)
{
    const struct worker *a = left;
    const struct worker *b = right;
    int order = COMPARE(a->executor, b->executor);
    order = order ? order : COMPARE(a->tid, b->tid);
    return order ? order : COMPARE(a->track, b->track);
}

static worker_vector workers_of(const struct trace *trace, const struct layout *layout)
{
    uint32_t *levels = memory_zeroed(layout->tracks.count, sizeof *levels);
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        if (is_task(&trace->slices, slice) &&
            levels[layout->track_by_slice[slice]] <= layout->depth_by_slice[slice])
            levels[layout->track_by_slice[slice]] = layout->depth_by_slice[slice] + 1;

    worker_vector workers = {0};
    struct map executor_by_pool = {0};
    for (uint32_t track = 0; track < layout->tracks.count; track++) {
        if (!levels[track])
            continue;
        const struct thread *thread = &trace->threads.items[layout->tracks.items[track].thread];
        uint64_t pool = (uint64_t)thread->process << 32 | thread->executor;
        if (!map_get(&executor_by_pool, pool))
            map_put(&executor_by_pool, pool, (uint32_t)executor_by_pool.count + 1);
        vector_push(&workers, (struct worker){map_get(&executor_by_pool, pool) - 1, thread->tid,
                                              track, thread->executor, levels[track]});
    }
    map_free(&executor_by_pool);
    free(levels);
    vector_sort(&workers, by_executor_and_tid);
    return workers;
}

/* Sorts the slices by row, and returns where each row ends among them. */
static uint32_t *sort_by_row(slice_id *sorted, const struct trace *trace,
                             const struct layout *layout, const worker_vector *workers)
{
    uint32_t *first_rows = memory_zeroed(layout->tracks.count, sizeof *first_rows);
    uint32_t row_count = 0;
    VECTOR_EACH(worker, workers) {
        first_rows[worker->track] = row_count;
        row_count += worker->levels;
    }
    uint32_t *next = memory_zeroed(row_count + 1, sizeof *next);
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        if (is_task(&trace->slices, slice))
            next[first_rows[layout->track_by_slice[slice]] + layout->depth_by_slice[slice] + 1]++;
    for (uint32_t row = 0; row < row_count; row++)
        next[row + 1] += next[row];
    for (slice_id slice = 0; slice < trace->slices.count; slice++) {
        uint32_t row = first_rows[layout->track_by_slice[slice]] + layout->depth_by_slice[slice];
        if (is_task(&trace->slices, slice))
            sorted[next[row]++] = slice;
    }
    free(first_rows);
    return next;
}

struct tfprof_rows tfprof_rows_of(const struct trace *trace)
{
    struct layout layout = layout_of(trace);
    worker_vector workers = workers_of(trace, &layout);
    struct tfprof_rows rows = {.slices = memory_zeroed(trace->slices.count, sizeof(slice_id))};
    uint32_t *ends = sort_by_row(rows.slices, trace, &layout, &workers);
    const uint32_t *end = ends;
    uint32_t begin = 0;
    VECTOR_EACH(worker, &workers) {
        vector_cover(&rows.executors, worker->executor);
        struct tfprof_executor *executor = &rows.executors.items[worker->executor];
        uint32_t number = executor->rows.count ? vector_last(&executor->rows).worker + 1 : 0;
        if (worker->is_in_pool && worker->tid > number && worker->tid < MAX_KEPT_WORKER)
            number = worker->tid;
        for (uint32_t level = 0; level < worker->levels; level++, begin = *end++)
            vector_push(&executor->rows,
                        (struct tfprof_row){number, level, rows.slices + begin, *end - begin});
    }
    free(ends);
    vector_free(&workers);
    layout_free(&layout);
    return rows;
}

void tfprof_rows_free(struct tfprof_rows *rows)
{
    VECTOR_EACH(executor, &rows->executors)
        vector_free(&executor->rows);
    vector_free(&rows->executors);
    free(rows->slices);
}
