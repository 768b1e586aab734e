#include "model/gc_pauses.h"

#include "base/numbers.h"

static int by_process_and_time(const void *left, const void *right)
{
    const struct gc_pause *a = left;
    const struct gc_pause *b = right;
    return a->process != b->process ? COMPARE(a->process, b->process)
                                    : COMPARE(a->begin_ns, b->begin_ns);
}

void gc_pauses_order(struct trace *trace)
{
    vector_sort(&trace->gc_pauses, by_process_and_time);
    int64_t total_ns = 0;
    VECTOR_EACH(pause, &trace->gc_pauses) {
        pause->earlier_ns = total_ns;
        total_ns += min_i64(pause->end_ns - pause->begin_ns, INT64_MAX - total_ns);
    }
}

/* The length of the pauses in the list up to that time of that process. */
static int64_t paused_until(const struct trace *trace, process_id process, int64_t time_ns)
{
    const struct gc_pause wanted = {.process = process, .begin_ns = time_ns};
    size_t after = 0;
    for (size_t limit = trace->gc_pauses.count; after < limit;) {
        size_t middle = after + (limit - after) / 2;
        if (by_process_and_time(&trace->gc_pauses.items[middle], &wanted) < 0)
            after = middle + 1;
        else
            limit = middle;
    }
    if (!after)
        return 0;
    const struct gc_pause *last = &trace->gc_pauses.items[after - 1];
    int64_t end_ns = last->process == process ? min_i64(last->end_ns, time_ns) : last->end_ns;
    return last->earlier_ns + min_i64(end_ns - last->begin_ns, INT64_MAX - last->earlier_ns);
}

int64_t gc_total_ns(const struct trace *trace)
{
    return paused_until(trace, NO_ID, INT64_MAX);
}

int64_t gc_overlap_ns(const struct trace *trace, thread_id thread, int64_t begin_ns, int64_t end_ns)
{
    process_id process = trace->threads.items[thread].process;
    return max_i64(paused_until(trace, process, end_ns) - paused_until(trace, process, begin_ns),
                   0);
}
