/* Recordings written by hand, for what no program here can be made to produce at will. */
#include "unit.h"

#include "analyze/parallelism.h"
#include "base/numbers.h"
#include "format/event.h"
#include "load/load.h"
#include "load/recording/control_page.h"
#include "load/recording/run_facts.h"
#include "model/gc_pauses.h"

#include <stdio.h>

static _Alignas(CHUNK_ALIGNMENT) uint8_t file[1 << 20];
static size_t file_bytes;
static struct chunk_header *chunk;
static struct control control;
static use_vector launchers_use;

enum {
    RUN_END_NS = 10000 /* as the header has it, which only a part of a run goes by */
};

static void start_chunk(enum chunk_kind kind, uint32_t stream, uint32_t sequence)
{
    if (chunk)
        file_bytes += chunk->kind == CHUNK_BUFFER
                          ? CHUNK_MAX_BYTES
                          : round_up(sizeof *chunk + chunk->length, CHUNK_ALIGNMENT);
    chunk = (struct chunk_header *)(file + file_bytes);
    *chunk =
        (struct chunk_header){.kind = kind, .stream = stream, .sequence = sequence, .next_task = 1};
}

static void put(struct event event)
{
    uint8_t *events = (uint8_t *)(chunk + 1);
    chunk->length = (uint32_t)(event_encode(events + chunk->length, &event) - events);
}

/* The event's name, the nanoseconds before it, and its operands. */
#define PUT(name, delta, ...) put((struct event){EVENT_##name, delta, {__VA_ARGS__}, NULL})

static void start_file(uint32_t event_cost_ns)
{
    memset(file, 0, sizeof file);
    *(struct process_header *)file =
        (struct process_header){.signature = {FILE_MAGIC, FORMAT_VERSION, 0},
                                .event_cost_millitick = event_cost_ns * 1000,
                                .ending = ENDING_EXIT,
                                .end_ns = RUN_END_NS};
    control = (struct control){
        {FILE_MAGIC, FORMAT_VERSION, 0}, .period_count = 1, .periods = {{0, NEVER_NS}}};
    vector_free(&launchers_use);
    file_bytes = PROCESS_HEADER_BYTES;
    chunk = NULL;
    start_chunk(CHUNK_EVENTS, 0, 0);
    PUT(THREAD, 0, ROLE_PROGRAM);
}

struct outcome {
    bool ok, complete;
    uint64_t tasks;
    int64_t work, span;
    struct thread_times times;
};

/* Frees the path. */
static void write_file(char *path, const void *bytes, size_t count)
{
    FILE *out = fopen(path, "wb");
    assert_int_equal(fwrite(bytes, 1, count, out), count);
    fclose(out);
    free(path);
}

static bool load_into(struct trace *trace, const struct load_options *options)
{
    start_chunk(CHUNK_EVENTS, 0, 0);
    char directory[] = "/tmp/replay_test.XXXXXX";
    assert_non_null(mkdtemp(directory));
    write_file(memory_printf("%s/one" PROCESS_FILE_SUFFIX, directory), file, file_bytes);
    write_file(control_page_path(directory, ""), &control, sizeof control);
    struct error error;
    struct run_facts facts = {.program = "one", .rank = NO_ID, .use = &launchers_use};
    assert_true(run_facts_write(directory, &facts, &error));

    trace_init(trace);
    bool ok = trace_load(trace, directory, options, &error);
    assert_int_equal(remove_tree(directory), 0);
    return ok;
}

static struct trace load_window(int64_t from_ns, int64_t to_ns)
{
    struct trace trace;
    assert_true(
        load_into(&trace, &(struct load_options){.window = {from_ns, to_ns}, .keep_slices = true}));
    return trace;
}

static struct outcome load_file(void)
{
    struct trace trace;
    struct load_options options = {.graph = parallelism_start(), .keep_slices = true};
    bool ok = load_into(&trace, &options);
    struct parallelism_profile profile = parallelism_finish(options.graph);
    struct outcome outcome = {.ok = ok,
                              .complete = !trace_has_note(&trace, NOTE_INCOMPLETE),
                              .tasks = trace.task_count,
                              .work = profile.work,
                              .span = profile.span};
    if (trace.threads.count)
        outcome.times = trace.threads.items[0].times;
    parallelism_free(&profile);
    trace_free(&trace);
    return outcome;
}

/* Creates the next task and runs it at once. */
static void put_task(uint16_t work_ns)
{
    PUT(CREATE, 0, 0, CREATE_COUNTED);
    PUT(BEGIN, 0, zigzag_encode(1));
    PUT(END, work_ns, 0);
    PUT(CONTINUE, 0, 0);
}

TEST(a_chunk_flushed_in_part_is_read_once_from_its_buffer)
{
    start_file(0);
    start_chunk(CHUNK_EVENTS, 0, 1);
    put_task(7);
    memset((uint8_t *)(chunk + 1) + 4, 0, chunk->length - 4);
    start_chunk(CHUNK_BUFFER, 0, 1);
    put_task(7);
    struct outcome outcome = load_file();
    assert_true(outcome.ok && outcome.complete);
    assert_int_equal(outcome.tasks, 1);
    assert_int_equal(outcome.work, 7);
}

TEST(a_missing_chunk_ends_its_stream)
{
    start_file(0);
    put_task(7);
    start_chunk(CHUNK_EVENTS, 0, 2);
    put_task(100);
    struct outcome outcome = load_file();
    assert_false(outcome.complete);
    assert_int_equal(outcome.work, 7);
}

TEST(absence_and_the_recorder_are_not_work)
{
    start_file(10);
    PUT(CHECKPOINT, 0, 1000000, 300000, 200000, 5000);
    put_task(110);
    put_task(4);
    struct outcome outcome = load_file();
    assert_int_equal(outcome.work, 500100);
    assert_int_equal(outcome.times.preempted_ns, 300000);
    assert_int_equal(outcome.times.blocked_ns, 200000);
    assert_int_equal(outcome.times.recorder_ns, 5014);
}

TEST(a_dependence_on_all_memory_orders_every_address)
{
    start_file(0);
    const uint64_t uses[][2] = {
        {8, DEPEND_READ}, {16, DEPEND_WRITE}, {0, DEPEND_WRITE_ALL}, {24, DEPEND_READ}};
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        PUT(DEPEND, 0, uses[i][0], uses[i][1]);
        put_task((uint16_t)(1 << i));
    }
    assert_int_equal(load_file().span, 2 + 4 + 8);
}

TEST(a_join_waits_for_an_end_that_is_written_later)
{
    start_file(0);
    PUT(CREATE, 0, 0, CREATE_COUNTED);
    PUT(JOIN_CHILDREN, 1, 0);
    PUT(TICK, 5, 0);
    start_chunk(CHUNK_EVENTS, 1, 0);
    PUT(THREAD, 0, ROLE_WORKER);
    PUT(BEGIN, 900, zigzag_encode(1));
    PUT(END, 30, 0);
    assert_int_equal(load_file().span, 35);
}

TEST(any_sequence_of_events_loads)
{
    for (uint64_t round = 0; round < 400; round++) {
        uint64_t seed = round << 32;
        start_file(0);
        for (uint32_t stream = 1; stream <= 3; stream++) {
            for (int i = 0; i < 300; i++) {
                struct event event = {.code = 1 + random_below(&seed, EVENT_CODE_COUNT - 1),
                                      .delta_ticks = (uint16_t)random_below(&seed, 50),
                                      .text = "0123456789abcdef0123456789abcdef"};
                for (int operand = 0; operand < EVENT_MAX_OPERANDS; operand++)
                    event.operand[operand] = random_below(&seed, random_below(&seed, 4) ? 4 : 32);
                put(event);
            }
            start_chunk(CHUNK_EVENTS, stream, 0);
            PUT(THREAD, 0, ROLE_WORKER);
        }
        struct outcome outcome = load_file();
        assert_true(outcome.ok);
        assert_in_range(outcome.span, 0, outcome.work);
    }
}

/* Only [1000, 2000) and [5000, 6000) are recorded. */
static void keep_two_periods(void)
{
    control.period_count = 2;
    control.periods[0] = (struct period){1000, 2000};
    control.periods[1] = (struct period){5000, 6000};
}

/* A service thread pauses for [200, 400), [800, 1100), [1500, 1600) and [5900, 6300). */
static void start_file_with_gc_pauses(void)
{
    start_file(0);
    start_chunk(CHUNK_RECORDS, 0, 0);
    uint8_t *bytes = (uint8_t *)(chunk + 1);
    struct record site = {RECORD_SITE, {[SITE_ID] = 1}, {[SITE_TYPE] = GC_PAUSE_TYPE}};
    chunk->length = (uint32_t)(record_encode(bytes, &site) - bytes);
    start_chunk(CHUNK_EVENTS, 1, 0);
    PUT(THREAD, 0, ROLE_SERVICE);
    const uint16_t gaps_and_lengths[][2] = {{200, 200}, {400, 300}, {400, 100}, {4300, 400}};
    for (size_t i = 0; i < COUNT_OF(gaps_and_lengths); i++) {
        PUT(REGION_BEGIN, gaps_and_lengths[i][0], 1);
        PUT(REGION_END, gaps_and_lengths[i][1], 0);
    }
}

TEST(a_part_has_its_own_gc_pauses_on_its_own_clock)
{
    start_file_with_gc_pauses();
    struct trace trace = load_window(1000, 2000);
    assert_int_equal(gc_total_ns(&trace), 200);
    assert_int_equal(trace.gc_pauses.count, 2);
    assert_int_equal(gc_overlap_ns(&trace, 0, 450, 550), 50);
    trace_free(&trace);

    start_file_with_gc_pauses();
    keep_two_periods();
    trace = load_window(0, 0);
    assert_int_equal(gc_total_ns(&trace), 300);
    assert_int_equal(gc_overlap_ns(&trace, 0, 1000, 1950), 50);
    trace_free(&trace);
}

TEST(a_task_that_outlasts_a_window_is_no_damage_though_it_is_awaited)
{
    start_file(0);
    PUT(ENROLL, 0, 8, 0);
    PUT(CREATE, 0, 0, CREATE_COUNTED);
    PUT(TICK, 5000, 0);
    PUT(AWAIT, 0, 8, AWAIT_CONSUME, 0);
    start_chunk(CHUNK_EVENTS, 1, 0);
    PUT(THREAD, 0, ROLE_WORKER);
    PUT(BEGIN, 0, zigzag_encode(1));
    /* Its end is so many chunks after the window that it is not read. */
    for (uint32_t sequence = 1; sequence <= 4; sequence++) {
        PUT(TICK, 1000, 0);
        start_chunk(CHUNK_EVENTS, 1, sequence);
        chunk->base_ticks = sequence * UINT64_C(1000);
    }
    PUT(END, 0, 0);
    struct trace trace = load_window(0, 500);
    assert_int_equal(trace.damage.unfinished_tasks, 0);
    assert_false(trace_has_note(&trace, NOTE_INCOMPLETE));
    trace_free(&trace);
}

/* One call to other ranks is asleep throughout [0, 1500), and another throughout [5200, 8000). */
static void start_file_with_calls(void)
{
    start_file(0);
    PUT(CALL, 0, 0, 0);
    PUT(CHECKPOINT, 0, 1500, 0, 1500, 0);
    PUT(RETURN, 0, 0);
    PUT(CALL, 3700, 0, 0);
    PUT(CHECKPOINT, 0, 2800, 0, 2800, 0);
    PUT(RETURN, 0, 0);
}

TEST(a_part_has_its_own_share_of_the_absence_in_calls)
{
    start_file_with_calls();
    struct trace trace = load_window(1000, 2000);
    assert_int_equal(trace.threads.items[0].communication_ns, 500);
    assert_int_equal(trace.threads.items[0].absent_ns, 500);
    trace_free(&trace);

    start_file_with_calls();
    keep_two_periods();
    trace = load_window(0, 0);
    assert_int_equal(trace.threads.items[0].communication_ns, 1300);
    assert_int_equal(trace.threads.items[0].absent_ns, 1300);
    trace_free(&trace);
}

TEST(a_part_has_the_launchers_samples_that_lie_in_it)
{
    start_file(0);
    for (int64_t ns = 500; ns < RUN_END_NS; ns += 1000)
        vector_push(&launchers_use, (struct use_measurement){ns, .switches = (double)ns});
    struct trace trace = load_window(1000, 2000);
    assert_int_equal(trace.samples.count, 3);
    assert_int_equal(trace.samples.time_ns[2], 500);
    assert_int_equal(trace.samples.value[2], 1500);
    trace_free(&trace);
}

TEST(a_dimension_takes_nothing_from_one_that_was_cut_off)
{
    start_file(0);
    keep_two_periods();
    PUT(MARK, 3000, 0);
    PUT(DIMENSION, 0, 0, VALUE_BOOLEAN, 1);
    PUT(TICK, 2500, 0);
    PUT(SUBMIT, 0, 0, 1);
    put_task(7);
    struct trace trace = load_window(0, 0);
    assert_int_equal(trace.dimensions.count, 1);
    assert_false(trace.dimensions.at_end[0]);
    trace_free(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chunk_flushed_in_part_is_read_once_from_its_buffer),
        cmocka_unit_test(a_missing_chunk_ends_its_stream),
        cmocka_unit_test(absence_and_the_recorder_are_not_work),
        cmocka_unit_test(a_dependence_on_all_memory_orders_every_address),
        cmocka_unit_test(a_join_waits_for_an_end_that_is_written_later),
        cmocka_unit_test(any_sequence_of_events_loads),
        cmocka_unit_test(a_part_has_its_own_gc_pauses_on_its_own_clock),
        cmocka_unit_test(a_task_that_outlasts_a_window_is_no_damage_though_it_is_awaited),
        cmocka_unit_test(a_part_has_its_own_share_of_the_absence_in_calls),
        cmocka_unit_test(a_part_has_the_launchers_samples_that_lie_in_it),
        cmocka_unit_test(a_dimension_takes_nothing_from_one_that_was_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
