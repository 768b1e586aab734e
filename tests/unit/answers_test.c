#include "analyze/frames/excerpt.h"
#include "analyze/path.h"
#include "analyze/report.h"
#include "base/numbers.h"
#include "model/gc_pauses.h"
#include "model/graph_store.h"
#include "tangle.h"
#include "unit.h"

enum {
    SEEDS = 200,
    ALL_FEATURES = TANGLE_DELAYS | TANGLE_LOCKS | TANGLE_DIVISIONS,
};

static const uint32_t core_counts[] = {1, 2, 3, 7, 64, 10000};

struct subject {
    struct trace trace;
    struct graph graph;
    struct workload workload;
};

/* Its strands all ran on the first of two threads. */
static void subject_start(struct subject *subject, struct graph graph)
{
    struct trace *trace = &subject->trace;
    trace_init(trace);
    subject->graph = graph;
    trace->elapsed_ns = graph.strands.end_ns[0];
    struct thread_times times = {0};
    for (strand_id strand = 0; strand < graph.strands.count; strand++) {
        trace->elapsed_ns = max_i64(trace->elapsed_ns, graph.strands.end_ns[strand]);
        times.work_ns += graph.strands.cost[strand];
        times.blocked_ns += graph.strands.blocked_ns[strand];
    }
    vector_cover(&trace->sites, TANGLE_SITES);
    vector_push(&trace->processes, (struct process){0});
    vector_push(&trace->threads, (struct thread){.end_ns = trace->elapsed_ns, .times = times});
    vector_push(&trace->threads, (struct thread){.end_ns = trace->elapsed_ns});
    subject->workload = workload_of(trace, &subject->graph);
}

static void subject_free(struct subject *subject)
{
    workload_free(&subject->workload);
    graph_free(&subject->graph);
    trace_free(&subject->trace);
}

static struct scaling predict(const struct subject *subject)
{
    return scale_predict(&subject->workload, core_counts, COUNT_OF(core_counts));
}

TEST(no_prediction_beats_the_bounds)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct subject subject;
        subject_start(&subject, tangle_graph(seed, seed % (ALL_FEATURES + 1)));
        const struct workload *workload = &subject.workload;
        struct scaling scaling = predict(&subject);
        VECTOR_EACH(prediction, &scaling.predictions) {
            assert_true(prediction->elapsed * prediction->cores >= workload->work);
            assert_true(prediction->elapsed >= workload->firm_span);
            assert_true(prediction->elapsed >= hottest_hold_ns(&workload->locks));
            assert_true(prediction->elapsed >= workload->span || workload->split_work);
        }
        scaling_free(&scaling);
        subject_free(&subject);
    }
}

TEST(the_schedule_is_greedy)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct subject subject;
        subject_start(&subject, tangle_graph(seed, TANGLE_DELAYS));
        const struct workload *workload = &subject.workload;
        int64_t span = workload->burdened_span;
        struct scaling scaling = predict(&subject);
        VECTOR_EACH(prediction, &scaling.predictions)
            assert_true(prediction->elapsed - workload->outside_ns <=
                        (workload->burden - span) / prediction->cores + span);
        assert_int_equal(scaling.one_core - workload->outside_ns, workload->burden);
        assert_int_equal(vector_last(&scaling.predictions).elapsed - workload->outside_ns, span);
        scaling_free(&scaling);
        subject_free(&subject);
    }
}

TEST(a_large_graph_is_estimated_within_one_percent)
{
    struct graph_sink *sink = graph_store_start();
    uint64_t seed = 1;
    for (uint32_t task = 0; task < 150000; task++) {
        sink->task_created(sink, &(struct new_task){.handle = 1, .flags = TASK_COUNTED});
        struct strand strand = {.task = 1, .cost = 1 + random_below(&seed, 1000)};
        sink->strand(sink, &strand, 1 + task % 500);
        sink->task_ended(sink, 1);
    }
    struct subject subject;
    subject_start(&subject, graph_store_finish(sink));
    struct scaling scaling = predict(&subject);
    struct schedule_plan plan = schedule_plan_of(&subject.workload);
    VECTOR_EACH(prediction, &scaling.predictions)
        assert_in_range(100 * schedule_length(&plan, prediction->cores, NULL),
                        99 * prediction->elapsed, 101 * prediction->elapsed);
    schedule_plan_free(&plan);
    scaling_free(&scaling);
    subject_free(&subject);
}

TEST(the_steps_of_the_path_add_up_to_the_span)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct subject subject;
        subject_start(&subject, tangle_graph(seed, ALL_FEATURES));
        struct critical_path path = critical_path_of(&subject.workload);
        int64_t cost = 0;
        uint64_t strands = 0;
        VECTOR_EACH(step, &path.steps) {
            cost += step->cost;
            strands += step->count;
        }
        assert_int_equal(cost, subject.workload.span);
        assert_int_equal(strands, path.strands);
        critical_path_free(&path);
        subject_free(&subject);
    }
}

/* For each stretch of time between two ends, counts the strands that are ready or running. */
static int64_t slow_nothing_ready_ns(const struct subject *subject, int64_t cores)
{
    const struct strands *strands = &subject->graph.strands;
    int64_t *ready_ns = memory_zeroed(strands->count, sizeof(int64_t));
    for (strand_id strand = 0; strand < strands->count; strand++) {
        struct strand_list predecessors = graph_predecessors(&subject->graph, strand);
        ready_ns[strand] = predecessors.count ? 0 : strands->begin_ns[strand];
        VECTOR_EACH(earlier, &predecessors)
            ready_ns[strand] = max_i64(ready_ns[strand], strands->end_ns[*earlier]);
    }
    int64_t idle_ns = 0;
    for (int64_t now_ns = 0, next_ns; now_ns < subject->trace.elapsed_ns; now_ns = next_ns) {
        int64_t active = 0;
        next_ns = subject->trace.elapsed_ns;
        for (strand_id strand = 0; strand < strands->count; strand++) {
            active += ready_ns[strand] <= now_ns && now_ns < strands->end_ns[strand];
            if (strands->end_ns[strand] > now_ns)
                next_ns = min_i64(next_ns, ready_ns[strand] > now_ns ? ready_ns[strand]
                                                                     : strands->end_ns[strand]);
        }
        idle_ns += max_i64(cores - active, 0) * (next_ns - now_ns);
    }
    free(ready_ns);
    return idle_ns;
}

TEST(the_cores_time_adds_up_and_idle_time_matches_a_slow_count)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct subject subject;
        subject_start(&subject, tangle_graph(seed, 0));
        struct overhead overhead = overhead_of(&subject.workload);
        struct core_time time = core_time_of(&subject.workload, &overhead);
        int64_t total_ns = 0;
        for (enum core_use use = 0; use < CORE_USE_COUNT; use++)
            total_ns += time.use_ns[use];
        assert_int_equal(total_ns, 2 * subject.trace.elapsed_ns);
        int64_t idle_ns = time.use_ns[CORE_NOTHING_READY];
        assert_int_equal(idle_ns, slow_nothing_ready_ns(&subject, 2));

        int64_t charged_ns = 0;
        VECTOR_EACH(cause, &time.causes)
            charged_ns += cause->amount;
        assert_in_range(idle_ns - charged_ns, 0, subject.graph.stretches.count);
        core_time_free(&time);
        overhead_free(&overhead);
        subject_free(&subject);
    }
}

TEST(what_if_ends_and_agrees_with_the_profile_of_its_costs)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct subject subject;
        subject_start(&subject, tangle_graph(seed, ALL_FEATURES));
        struct whatif whatif = whatif_search(
            &subject.workload, (struct whatif_options){1 + (double)(seed % 4), 1e9, .cores = 4});
        assert_int_not_equal(whatif.ending, WHATIF_REACHED);
        int64_t span = whatif.before.span;
        VECTOR_EACH(region, &whatif.regions) {
            assert_in_range(region->after.span, 0, span);
            assert_in_range(region->alone.span, region->after.span, whatif.before.span);
            span = region->after.span;
        }
        struct graph_sink *fold = parallelism_start();
        graph_feed(&subject.graph, whatif.costs.items, fold);
        struct parallelism_profile profile = parallelism_finish(fold);
        assert_int_equal(profile.span, span);
        parallelism_free(&profile);
        whatif_free(&whatif);
        subject_free(&subject);
    }
}

static const int64_t MS = 1000000;

/* One thread runs three strands of 100 ms in a row, and a collector stops it for the first 10, 20
 * and 30 ms of them. The last two are frames. */
static void start_with_pauses(struct subject *subject, struct frames *frames)
{
    struct graph_sink *sink = graph_store_start();
    sink->task_created(sink, &(struct new_task){.handle = 1, .flags = TASK_THREAD});
    for (int64_t i = 0; i < 3; i++) {
        struct strand strand = {.task = 1,
                                .cost = (90 - 10 * i) * MS,
                                .begin_ns = 100 * i * MS,
                                .end_ns = 100 * (i + 1) * MS,
                                .blocked_ns = 10 * (i + 1) * MS};
        sink->strand(sink, &strand, 1);
    }
    sink->task_ended(sink, 1);
    subject_start(subject, graph_store_finish(sink));
    const struct strands *strands = &subject->graph.strands;
    for (strand_id strand = 0; strand < strands->count; strand++) {
        int64_t begin_ns = strands->begin_ns[strand];
        vector_push(
            &subject->trace.gc_pauses,
            (struct gc_pause){0, begin_ns, .end_ns = begin_ns + strands->blocked_ns[strand]});
        vector_push(&frames->by_strand, strand);
        if (strand)
            vector_push(&frames->list,
                        (struct frame){.begin_ns = begin_ns, .end_ns = strands->end_ns[strand]});
    }
    gc_pauses_order(&subject->trace);
}

TEST(an_excerpt_has_only_the_pauses_of_its_frames)
{
    struct subject subject;
    struct frames frames = {0};
    start_with_pauses(&subject, &frames);
    struct graph_sink *sink = graph_store_start();
    frames_excerpt(&subject.trace, &subject.workload, &frames, 1, 2, sink);
    struct graph excerpt = graph_store_finish(sink);
    assert_int_equal(gc_total_ns(&subject.trace), 50 * MS);
    assert_int_equal(subject.trace.gc_pauses.count, 2);
    assert_int_equal(gc_overlap_ns(&subject.trace, 0, 0, 100 * MS), 20 * MS);
    assert_int_equal(gc_overlap_ns(&subject.trace, 0, 100 * MS, 200 * MS), 30 * MS);
    graph_free(&excerpt);
    frames_free(&frames);
    subject_free(&subject);
}

/* A chain of threads, each made by the last and at a site of its own, as commands are. */
static void feed_commands(struct graph_sink *sink, uint32_t count)
{
    for (uint32_t number = 1; number <= count; number++) {
        sink->task_created(sink,
                           &(struct new_task){number, number - 1, number, .flags = TASK_THREAD});
        struct strand strand = {number, number - 1, .cost = 1, .begin_ns = number - 1,
                                .end_ns = number};
        sink->strand(sink, &strand, 1);
    }
    for (uint32_t number = 1; number <= count; number++)
        sink->task_ended(sink, number);
}

/* These two are so large that they would not end if their cost grew with the square. */

TEST(the_profile_takes_a_million_nested_sites)
{
    const uint32_t count = 1000000;
    struct graph_sink *fold = parallelism_start();
    feed_commands(fold, count);
    struct parallelism_profile profile = parallelism_finish(fold);
    assert_int_equal(profile.sites.count, count + 1);
    VECTOR_EACH(row, &profile.sites)
        assert_int_equal(row->work, row->site ? count + 1 - row->site : count);
    parallelism_free(&profile);
}

TEST(the_report_takes_very_many_commands)
{
    const uint32_t count = 200000;
    struct trace trace;
    trace_init(&trace);
    trace.elapsed_ns = count;
    vector_cover(&trace.sites, count);
    vector_push(&trace.processes, (struct process){0});
    for (uint32_t i = 0; i < count; i++)
        vector_push(&trace.threads,
                    (struct thread){.begin_ns = i, .end_ns = i + 1, .times.work_ns = 1});
    struct graph_sink *sink = graph_store_start();
    feed_commands(sink, count);
    struct graph graph = graph_store_finish(sink);
    struct workload workload = workload_of(&trace, &graph);
    struct report report =
        report_of(&workload, &(struct parallelism_profile){count, count, .firm_span = count});
    assert_int_equal(report.core_time.use_ns[CORE_WORK], count);
    assert_int_equal(report.fixes.count, 0);
    report_free(&report);
    workload_free(&workload);
    graph_free(&graph);
    trace_free(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_prediction_beats_the_bounds),
        cmocka_unit_test(the_schedule_is_greedy),
        cmocka_unit_test(a_large_graph_is_estimated_within_one_percent),
        cmocka_unit_test(the_steps_of_the_path_add_up_to_the_span),
        cmocka_unit_test(the_cores_time_adds_up_and_idle_time_matches_a_slow_count),
        cmocka_unit_test(what_if_ends_and_agrees_with_the_profile_of_its_costs),
        cmocka_unit_test(an_excerpt_has_only_the_pauses_of_its_frames),
        cmocka_unit_test(the_profile_takes_a_million_nested_sites),
        cmocka_unit_test(the_report_takes_very_many_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
