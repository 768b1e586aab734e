#include "unit.h"

#include "analyze/queues/load.h"

enum {
    MOST_WORKERS = 4,
    VISITS = 40,
    LONGEST_NS = 2000
};

/* Each task goes to the worker that is free first. Returns the time that they queue for in all. */
static int64_t serve(visit_vector *visits, uint64_t workers)
{
    int64_t free_ns[VISITS] = {0};
    int64_t queued_ns = 0;
    VECTOR_EACH(visit, visits) {
        int64_t *first = free_ns;
        for (uint64_t worker = 0; worker < workers; worker++)
            first = free_ns[worker] < *first ? &free_ns[worker] : first;
        visit->begin_ns = max_i64(*first, visit->ready_ns);
        *first = visit->end_ns = visit->begin_ns + visit->running_ns;
        queued_ns += visit->begin_ns - visit->ready_ns;
    }
    return queued_ns;
}

static struct pool_log random_log(uint64_t *seed, uint32_t workers)
{
    struct pool_log log = {0};
    int64_t now_ns = 0;
    for (task_id task = 0; task < VISITS; task++) {
        now_ns += random_below(seed, 8);
        vector_push(&log.visits,
                    (struct visit){task, now_ns, .running_ns = 1 + random_below(seed, 20)});
    }
    serve(&log.visits, workers);
    VECTOR_EACH(visit, &log.visits) {
        vector_push(&log.engaged, visit->begin_ns);
        vector_push(&log.freed, visit->end_ns);
    }
    for (uint32_t worker = 0; worker < workers; worker++) {
        vector_push(&log.hired, 0);
        vector_push(&log.retired, LONGEST_NS);
    }
    return log;
}

static struct pool_load load_by_looking(const visit_vector *visits, uint32_t workers)
{
    struct pool_load load = {0};
    for (int64_t now_ns = 0; now_ns < LONGEST_NS; now_ns++) {
        uint64_t queued = 0, busy = 0;
        VECTOR_EACH(visit, visits) {
            queued += visit->ready_ns <= now_ns && now_ns < visit->begin_ns;
            busy += visit->begin_ns <= now_ns && now_ns < visit->end_ns;
        }
        load.saturated_ns += queued && busy == workers;
        load.queued_ns += (double)queued;
        load.most_queued = queued > load.most_queued ? queued : load.most_queued;
        load.most_in_hand = queued + busy > load.most_in_hand ? queued + busy : load.most_in_hand;
    }
    return load;
}

TEST(the_load_and_the_size_are_those_found_the_slow_way)
{
    for (uint64_t round = 1; round <= 100; round++) {
        uint64_t seed = round;
        uint32_t workers = 1 + random_below(&seed, MOST_WORKERS);
        struct pool_logs logs = {0};
        vector_push(&logs.pools, random_log(&seed, workers));
        struct pool_log *log = logs.pools.items;
        struct pool_load slow = load_by_looking(&log->visits, workers);
        struct pool_load fast = pool_load_of(log);
        assert_int_equal(fast.workers, workers);
        assert_int_equal(fast.saturated_ns, slow.saturated_ns);
        assert_int_equal((int64_t)fast.queued_ns, (int64_t)slow.queued_ns);
        assert_int_equal(fast.most_queued, slow.most_queued);
        assert_int_equal(fast.most_in_hand, slow.most_in_hand);

        uint32_t allowed_ns = random_below(&seed, 100);
        uint64_t fewest = 1;
        while (serve(&log->visits, fewest) > allowed_ns)
            fewest++;
        assert_int_equal(workers_needed(&log->visits, 1, VISITS, allowed_ns), fewest);
        pool_logs_free(&logs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_load_and_the_size_are_those_found_the_slow_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
