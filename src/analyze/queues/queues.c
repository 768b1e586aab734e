#include "analyze/queues/queues.h"

#include "analyze/queues/arrivals.h"
#include "model/machine.h"

enum {
    /* Waking a worker takes tens of microseconds, however many there are. */
    HARMLESS_WAIT_NS = 200000,
    /* A pool of the right size adds a tenth to its tasks' time. */
    AIM_ONE_IN = 10,
};

static const double CORES_FULL = 0.9;

struct samples_of_times {
    site_id site;
    size_vector queued, running;
};

static void add_sample(struct samples_of_times *samples, const struct visit *visit)
{
    vector_push(&samples->queued, visit->begin_ns - visit->ready_ns);
    vector_push(&samples->running, visit->running_ns);
}

/* Frees the samples. */
static struct task_times times_of(struct samples_of_times *samples)
{
    struct task_times times = {distribution_of(&samples->queued),
                               distribution_of(&samples->running)};
    vector_free(&samples->queued);
    vector_free(&samples->running);
    return times;
}

static void judge(struct pool *pool, struct pool_log *log, double cores)
{
    const struct task_times *times = &pool->times;
    const struct pool_load *load = &pool->load;
    if (times->queued.mean <= fmax(times->running.mean / 2, HARMLESS_WAIT_NS))
        pool->verdict = POOL_KEEPS_UP;
    else if (load->queued_while_saturated_ns < load->queued_ns / 2)
        pool->verdict = POOL_SLOW_TO_START;
    else if (pool->lock_share > 1.0 / 3)
        pool->verdict = POOL_LOCKED;
    else if (cores && load->workers * pool->cpu_share >= cores * CORES_FULL)
        pool->verdict = POOL_LACKS_CORES;
    else
        pool->verdict = POOL_TOO_SMALL;
    if (pool->verdict != POOL_TOO_SMALL)
        return;
    double cores_allow = cores && pool->cpu_share ? ceil(cores / pool->cpu_share) : INFINITY;
    pool->usable_workers =
        (uint64_t)fmax(fmin((double)load->most_in_hand, cores_allow), load->workers + 1);
    pool->needed_workers = workers_needed(&log->visits, load->workers + 1, pool->usable_workers,
                                          times->running.total / AIM_ONE_IN);
}

/* As when a producer waits for room in a bounded queue. */
static bool stays_full(const struct pool_load *load)
{
    return load->queued_ns > (double)load->most_queued * (double)load->period_ns * 2 / 3;
}

static struct pool pool_of(const struct trace *trace, struct pool_log *log, const uint8_t *origins)
{
    struct samples_of_times samples = {0};
    size_vector latencies = {0};
    size_t by_origin[ORIGIN_BLOCKED_GATEWAY + 1] = {0};
    VECTOR_EACH(visit, &log->visits) {
        add_sample(&samples, visit);
        vector_push(&latencies, visit->end_ns - visit->ready_ns);
        by_origin[origins ? origins[visit->task] : ORIGIN_PROGRAM]++;
    }
    struct pool pool = {log->process, log->name, .times = times_of(&samples), pool_load_of(log),
                        .latency = distribution_of(&latencies)};
    vector_free(&latencies);
    pool.cpu_share =
        fmin(ratio(log->work_ns, rounded_size(pool.times.running.total) - log->preempted_ns), 1);
    pool.lock_share = ratio(log->lock_wait_ns, rounded_size(pool.times.running.total));
    size_t from_outside = by_origin[ORIGIN_BLOCKED_GATEWAY] +
                          (stays_full(&pool.load) ? 0 : by_origin[ORIGIN_PAUSED_GATEWAY]);
    if (from_outside > log->visits.count / 2)
        judge(&pool, log, trace_usable_cores(trace));
    return pool;
}

static void add_classes(struct queues *queues, const struct workload *workload,
                        const struct pool_log *log, uint32_t pool)
{
    VECTOR(struct samples_of_times) classes = {0};
    struct map by_name = {0};
    VECTOR_EACH(visit, &log->visits) {
        site_id site = workload->graph->tasks.site[visit->task];
        string_id name = workload->trace->sites.items[site].name;
        uint64_t key = name ? name : (uint64_t)site << 32;
        if (!map_get(&by_name, key)) {
            vector_push(&classes, (struct samples_of_times){.site = site});
            map_put(&by_name, key, (uint32_t)classes.count);
        }
        add_sample(&classes.items[map_get(&by_name, key) - 1], visit);
    }
    VECTOR_EACH(class, &classes)
        vector_push(&queues->classes, (struct queue_class){pool, class->site, times_of(class)});
    vector_free(&classes);
    map_free(&by_name);
}

struct judged_log {
    struct pool pool;
    const struct pool_log *log;
};

static int by_trouble(const void *left, const void *right)
{
    const struct pool *a = &((const struct judged_log *)left)->pool;
    const struct pool *b = &((const struct judged_log *)right)->pool;
    int order = COMPARE(min_i64(b->verdict, POOL_TOO_SMALL), min_i64(a->verdict, POOL_TOO_SMALL));
    if (!order && a->verdict >= POOL_TOO_SMALL)
        order = COMPARE(b->times.queued.total, a->times.queued.total);
    return order ? order : COMPARE(b->times.running.total, a->times.running.total);
}

static void mark_namesakes(struct queues *queues)
{
    struct map counts = {0};
    VECTOR_EACH(pool, &queues->pools)
        map_put(&counts, pool->name, map_get(&counts, pool->name) + 1);
    VECTOR_EACH(pool, &queues->pools)
        pool->has_namesake = map_get(&counts, pool->name) > 1;
    map_free(&counts);
}

static int by_pool_and_wait(const void *left, const void *right)
{
    const struct queue_class *a = left;
    const struct queue_class *b = right;
    int order = COMPARE(a->pool, b->pool);
    order = order ? order : COMPARE(b->times.queued.total, a->times.queued.total);
    return order ? order : COMPARE(a->site, b->site);
}

/* A batch job with a timer or a logger on the side is no service. */
static bool is_service(const struct workload *workload, const struct queues *queues,
                       const uint8_t *origins)
{
    double serving_ns = 0;
    VECTOR_EACH(pool, &queues->pools)
        serving_ns += pool->verdict == POOL_UNJUDGED ? 0 : pool->latency.total;
    const struct graph *graph = workload->graph;
    int64_t other_work = 0;
    for (strand_id strand = 0; origins && strand < graph->strands.count; strand++)
        if (!graph_is_junction(graph, strand) && !origins[graph->strands.task[strand]])
            other_work += graph->strands.cost[strand];
    return serving_ns &&
           (double)other_work < fmax(serving_ns, (double)workload->trace->elapsed_ns / 2);
}

/* Frees `origins`. */
static struct queues queues_given(const struct workload *workload, uint8_t *origins)
{
    struct pool_logs logs = pool_logs_of(workload);
    VECTOR(struct judged_log) judged = {0};
    VECTOR_EACH(log, &logs.pools)
        if (log->visits.count)
            vector_push(&judged, (struct judged_log){pool_of(workload->trace, log, origins), log});
    vector_sort(&judged, by_trouble);
    struct queues queues = {.never_ran = logs.never_ran, .unseen_arrivals = logs.unseen_arrivals};
    VECTOR_EACH(one, &judged) {
        add_classes(&queues, workload, one->log, (uint32_t)queues.pools.count);
        vector_push(&queues.pools, one->pool);
    }
    vector_sort(&queues.classes, by_pool_and_wait);
    mark_namesakes(&queues);
    queues.is_service = is_service(workload, &queues, origins);
    vector_free(&judged);
    pool_logs_free(&logs);
    free(origins);
    return queues;
}

struct queues queues_of(const struct workload *workload)
{
    return queues_given(workload, origins_of(workload));
}

struct queues service_queues_of(const struct workload *workload)
{
    uint8_t *origins = origins_of(workload);
    struct queues queues = origins ? queues_given(workload, origins) : (struct queues){0};
    if (!queues.is_service)
        queues_free(&queues);
    return queues;
}

void queues_free(struct queues *queues)
{
    vector_free(&queues->pools);
    vector_free(&queues->classes);
}
