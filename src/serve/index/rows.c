#include "serve/index/rows.h"

#include "base/heap.h"

/* The rows of one depth of one thread. */
struct lanes {
    uint32_t first_row;
    int64_t first_end_ns;
    min_heap others; /* by their ends */
};

typedef VECTOR(struct lanes) lanes_vector;

static uint32_t add_row(struct rows *rows, struct row row)
{
    vector_push(&rows->rows, row);
    return (uint32_t)rows->rows.count - 1;
}

static inline struct lanes *lanes_at(struct rows *rows, lanes_vector *by_depth, thread_id thread,
                                     uint32_t depth)
{
    while (by_depth->count <= depth) {
        uint32_t row = add_row(rows, (struct row){thread, (uint32_t)by_depth->count, 0});
        vector_push(by_depth, (struct lanes){.first_row = row, .first_end_ns = INT64_MIN});
    }
    return &by_depth->items[depth];
}

static inline uint32_t take_lane(struct rows *rows, struct lanes *lanes, int64_t begin_ns,
                                 int64_t end_ns)
{
    if (lanes->first_end_ns <= begin_ns) {
        lanes->first_end_ns = end_ns;
        return lanes->first_row;
    }
    struct row further = rows->rows.items[lanes->first_row];
    further.lane = (uint32_t)lanes->others.count + 1;
    uint32_t row = lanes->others.count && lanes->others.items[0].key <= begin_ns
                       ? heap_pop(&lanes->others).value
                       : add_row(rows, further);
    heap_push(&lanes->others, end_ns, row);
    return row;
}

static void place_slices(struct rows *rows, const struct trace *trace)
{
    const struct slices *slices = &trace->slices;
    lanes_vector *by_thread = memory_zeroed(trace->threads.count, sizeof *by_thread);
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        lanes_at(rows, &by_thread[thread], thread, 0);
    vector_prepare(&rows->by_slice, slices->count);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        thread_id thread = slices->thread[slice];
        int64_t begin_ns = slices->begin_ns[slice];
        rows->by_slice.items[slice] =
            slices->kind[slice] == SLICE_WITHDRAWN
                ? NO_ID
                : take_lane(rows, lanes_at(rows, &by_thread[thread], thread, slices->depth[slice]),
                            begin_ns, begin_ns + slices->duration_ns[slice]);
    }
    for (thread_id thread = 0; thread < trace->threads.count; thread++) {
        VECTOR_EACH(lanes, &by_thread[thread])
            vector_free(&lanes->others);
        vector_free(&by_thread[thread]);
    }
    free(by_thread);
}

struct numbered_row {
    struct row row;
    uint32_t number;
};

static int compare_threads(const struct trace *trace, thread_id left, thread_id right)
{
    const struct thread *a = &trace->threads.items[left], *b = &trace->threads.items[right];
    if (a->process != b->process)
        return COMPARE(a->process, b->process);
    if (a->executor != b->executor)
        return strverscmp(trace_text(trace, a->executor), trace_text(trace, b->executor));
    return COMPARE(left, right);
}

static int from_top_to_bottom(const void *left, const void *right, void *trace)
{
    const struct row *a = left, *b = right;
    if (a->thread != b->thread)
        return compare_threads(trace, a->thread, b->thread);
    return a->depth != b->depth ? COMPARE(a->depth, b->depth) : COMPARE(a->lane, b->lane);
}

static void sort_rows(struct rows *rows, const struct trace *trace)
{
    size_t count = rows->rows.count;
    struct numbered_row *sorted = memory_zeroed(count, sizeof *sorted);
    uint32_t *new_numbers = memory_zeroed(count, sizeof *new_numbers);
    for (uint32_t row = 0; row < count; row++)
        sorted[row] = (struct numbered_row){rows->rows.items[row], row};
    qsort_r(sorted, count, sizeof *sorted, from_top_to_bottom, (void *)trace);
    for (uint32_t row = (uint32_t)count; row--;) {
        rows->rows.items[row] = sorted[row].row;
        new_numbers[sorted[row].number] = row;
        vector_cover(&rows->by_thread, sorted[row].row.thread);
        rows->by_thread.items[sorted[row].row.thread] = row;
    }
    VECTOR_EACH(row, &rows->by_slice)
        *row = *row == NO_ID ? NO_ID : new_numbers[*row];
    free(sorted);
    free(new_numbers);
}

struct rows rows_of(const struct trace *trace)
{
    struct rows rows = {0};
    place_slices(&rows, trace);
    sort_rows(&rows, trace);
    return rows;
}

void rows_archive(struct archive *archive, struct rows *rows)
{
    archive_vector(archive, &rows->rows);
    archive_vector(archive, &rows->by_slice);
    archive_vector(archive, &rows->by_thread);
}
