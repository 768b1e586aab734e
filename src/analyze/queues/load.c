#include "analyze/queues/load.h"

#include "base/heap.h"

enum change {
    HIRED,
    RETIRED,
    ENGAGED,
    FREED,
    ARRIVED,
    BEGUN,
    ENDED,
    CHANGE_COUNT
};

/* How many changes of each kind have happened, which is also where each list has been read to. */
typedef size_t tally[CHANGE_COUNT];

static int64_t excess(const tally seen, enum change rise, enum change fall)
{
    return max_i64((int64_t)seen[rise] - (int64_t)seen[fall], 0);
}

static void pass_time(struct pool_load *load, const tally seen, int64_t ns)
{
    int64_t workers = excess(seen, HIRED, RETIRED);
    int64_t busy = excess(seen, ENGAGED, FREED);
    int64_t queued = excess(seen, ARRIVED, BEGUN);
    bool is_saturated = queued && workers && busy >= workers;
    load->saturated_ns += is_saturated ? ns : 0;
    load->queued_ns += (double)queued * (double)ns;
    load->queued_while_saturated_ns += is_saturated ? (double)queued * (double)ns : 0;
    load->busy_ns += (double)busy * (double)ns;
}

static void note_peaks(struct pool_load *load, const tally seen)
{
    load->workers = (uint32_t)max_i64(load->workers, excess(seen, HIRED, RETIRED));
    load->most_busy = (uint32_t)max_i64(load->most_busy, excess(seen, ENGAGED, FREED));
    load->most_queued = (uint64_t)max_i64((int64_t)load->most_queued, excess(seen, ARRIVED, BEGUN));
    load->most_in_hand =
        (uint64_t)max_i64((int64_t)load->most_in_hand, excess(seen, ARRIVED, ENDED));
}

static struct pool_load sweep(size_vector *const times[CHANGE_COUNT])
{
    int64_t now_ns = times[ARRIVED]->items[0];
    int64_t end_ns = vector_last(times[ENDED]);
    struct pool_load load = {.period_ns = end_ns - now_ns, .workers = 1};
    for (tally seen = {0}; now_ns < end_ns;) {
        int64_t next_ns = end_ns;
        for (enum change change = 0; change < CHANGE_COUNT; change++) {
            const size_vector *list = times[change];
            while (seen[change] < list->count && list->items[seen[change]] <= now_ns)
                seen[change]++;
            if (seen[change] < list->count)
                next_ns = min_i64(next_ns, list->items[seen[change]]);
        }
        note_peaks(&load, seen);
        pass_time(&load, seen, next_ns - now_ns);
        now_ns = next_ns;
    }
    return load;
}

struct pool_load pool_load_of(struct pool_log *pool)
{
    size_vector arrived = {0}, begun = {0}, ended = {0};
    VECTOR_EACH(visit, &pool->visits) {
        vector_push(&arrived, max_i64(visit->ready_ns, 0));
        vector_push(&begun, max_i64(visit->begin_ns, 0));
        vector_push(&ended, max_i64(visit->end_ns, 0));
    }
    size_vector *const times[CHANGE_COUNT] = {
        &pool->hired, &pool->retired, &pool->engaged, &pool->freed, &arrived, &begun, &ended};
    for (enum change change = 0; change < CHANGE_COUNT; change++)
        sizes_sort(times[change]);
    struct pool_load load = arrived.count ? sweep(times) : (struct pool_load){0};
    vector_free(&arrived);
    vector_free(&begun);
    vector_free(&ended);
    return load;
}

static int by_arrival(const void *left, const void *right)
{
    const struct visit *a = left;
    const struct visit *b = right;
    return a->ready_ns != b->ready_ns ? COMPARE(a->ready_ns, b->ready_ns)
                                      : COMPARE(a->task, b->task);
}

static double queued_ns_with(const visit_vector *visits, uint64_t workers)
{
    min_heap free_at = {0};
    double queued_ns = 0;
    VECTOR_EACH(visit, visits) {
        int64_t begin_ns = free_at.count < workers
                               ? visit->ready_ns
                               : max_i64(visit->ready_ns, heap_pop(&free_at).key);
        queued_ns += (double)(begin_ns - visit->ready_ns);
        heap_push(&free_at, begin_ns + visit->running_ns, 0);
    }
    vector_free(&free_at);
    return queued_ns;
}

uint64_t workers_needed(visit_vector *visits, uint64_t fewest, uint64_t most, double allowed_ns)
{
    vector_sort(visits, by_arrival);
    while (fewest < most) {
        uint64_t middle = fewest + (most - fewest) / 2;
        if (queued_ns_with(visits, middle) <= allowed_ns)
            most = middle;
        else
            fewest = middle + 1;
    }
    return fewest;
}
