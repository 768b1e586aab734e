#include "load/replay/replay.h"

#include "load/replay/dispatch.h"
#include "load/replay/strands.h"
#include "load/replay/tasks.h"
#include "load/replay/waits.h"

#include <inttypes.h>

static struct replay_process process_of(const struct replay_input *input, process_id id,
                                        int64_t origin_ns)
{
    const struct process_header *header = &input->index->header;
    struct clock_pair first = header->first_clock;
    struct clock_pair later = header->later_clocks[header->later_clock_index % 2];
    struct replay_process process = {
        .input = input,
        .id = id,
        .first_ns = (int64_t)((first.monotonic_ns - (uint64_t)origin_ns) % (UINT64_C(1) << 60)),
        .first_ticks = first.ticks,
        .ns_per_tick_32 = UINT64_C(1) << 32,
    };
    if (header->clock_kind == CLOCK_KIND_PROCESSOR && later.ticks > first.ticks)
        process.ns_per_tick_32 =
            (uint64_t)(((unsigned __int128)(later.monotonic_ns - first.monotonic_ns) << 32) /
                       (later.ticks - first.ticks));
    process.event_cost_ns =
        min_i64((ticks_to_ns(&process, header->event_cost_millitick) + 500) / 1000, INT32_MAX);
    return process;
}

static void add_cursors(struct replay *replay, struct replay_process *process)
{
    struct trace *trace = replay->trace;
    VECTOR_EACH(chunk, &process->input->index->chunks) {
        if (chunk->header.sequence) {
            vector_last(&replay->cursors).last_chunk = chunk;
            continue;
        }
        struct cursor cursor = {.process = process,
                                .thread = (thread_id)trace->threads.count,
                                .dimension_slice = NO_ID,
                                .chunk = chunk,
                                .last_chunk = chunk};
        pass_ticks(&cursor, (uint64_t)max_i64(
                                (int64_t)(chunk->header.base_ticks - process->first_ticks), 0));
        vector_push(&trace->threads, (struct thread){.process = process->id,
                                                     .tid = chunk->header.tid,
                                                     .begin_ns = cursor.now_ns});
        vector_push(&replay->cursors, cursor);
        make_ready(replay, &vector_last(&replay->cursors));
    }
    trace->processes.items[process->id].begin_ns = process->first_ns;
    trace->processes.items[process->id].end_ns = process->first_ns;
}

static bool read_chunk(struct cursor *cursor, struct error *error)
{
    const struct chunk_header *header = &cursor->chunk->header;
    if (!cursor->buffer) {
        size_t longest = cursor->chunk == cursor->last_chunk ? header->length : CHUNK_MAX_BYTES;
        cursor->buffer = memory_zeroed(1, longest + EVENT_MAX_BYTES);
    }
    cursor->at = cursor->buffer;
    cursor->end = cursor->buffer + header->length;
    cursor->next_task = header->next_task;
    cursor->last_task = header->last_task;
    return process_index_read_events(cursor->process->input->index, cursor->chunk, cursor->buffer,
                                     error);
}

static void free_cursor(struct cursor *cursor)
{
    free(cursor->buffer);
    cursor->buffer = NULL;
    vector_free(&cursor->beneath);
    vector_free(&cursor->lock_uses);
    vector_free(&cursor->texts);
}

static void end_stream(struct replay *replay, struct cursor *cursor)
{
    const struct chunk_header *header = &cursor->chunk->header;
    if (header->tail_length == header->length && cursor->activity == ACTIVITY_WORK) {
        int64_t tail_ns = (int64_t)(header->tail_ns % (UINT64_C(1) << 56));
        cursor->on_cpu_ns[ACTIVITY_WORK] += tail_ns;
        cursor->now_ns += tail_ns;
    }
    end_remaining_tasks(replay, cursor);

    struct trace *trace = replay->trace;
    struct thread *thread = &trace->threads.items[cursor->thread];
    struct process *process = &trace->processes.items[thread->process];
    thread->end_ns = cursor->now_ns;
    thread->times = thread_times_of(cursor, thread->begin_ns);
    process->end_ns = max_i64(process->end_ns, thread->end_ns);
    trace->elapsed_ns = max_i64(trace->elapsed_ns, thread->end_ns);
    free_cursor(cursor);
}

/* A cursor gives way after each chunk, so that threads stay close in time and few tasks are alive.
 */
static bool run_cursors(struct replay *replay, uint64_t total_bytes, struct error *error)
{
    uint64_t done_bytes = 0;
    while (replay->ready.count || replay->waiting.count) {
        if (!replay->ready.count)
            force_earliest_waiter(replay);
        struct cursor *cursor = &replay->cursors.items[heap_pop(&replay->ready).value];
        if (!cursor->is_waiting && !read_chunk(cursor, error))
            return false;

        enum dispatch_result result = dispatch_events(replay, cursor);
        if (result == DISPATCH_MALFORMED)
            return error_set(error, "%s: damaged at byte %" PRIu64 ": no event starts there",
                             cursor->process->input->index->path,
                             cursor->chunk->offset + sizeof(struct chunk_header) +
                                 (uint64_t)(cursor->at - cursor->buffer));
        if (result == DISPATCH_WAITING)
            continue;

        done_bytes += cursor->chunk->header.length;
        if (replay->options->progress)
            replay->options->progress((double)done_bytes / (double)total_bytes);
        if (cursor->chunk == cursor->last_chunk) {
            end_stream(replay, cursor);
        } else {
            cursor->chunk++;
            make_ready(replay, cursor);
        }
    }
    return true;
}

static void free_replay(struct replay *replay)
{
    VECTOR_EACH(cursor, &replay->cursors)
        free_cursor(cursor);
    VECTOR_EACH(process, &replay->processes) {
        map_free(&process->startable);
        free(process->last_tickets);
    }
    vector_free(&replay->cursors);
    vector_free(&replay->processes);
    vector_free(&replay->ready);
    vector_free(&replay->waiting);
    pool_free(&replay->tasks);
    pool_free(&replay->gates);
    pool_free(&replay->links);
    pool_free(&replay->regions);
    pool_free(&replay->dependences);
    pool_free(&replay->objects);
    map_free(&replay->waiters);
    map_free(&replay->dependence_by_key);
    map_free(&replay->object_by_key);
    map_free(&replay->gather_by_key);
    map_free(&replay->labelled_sites);
}

/* An idle thread writes nothing more, though it lives until its process ends. */
static void extend_idle_threads(struct replay *replay)
{
    VECTOR_EACH(cursor, &replay->cursors) {
        struct thread *thread = &replay->trace->threads.items[cursor->thread];
        int64_t end_ns = replay->trace->processes.items[thread->process].end_ns;
        if (cursor->event.code != EVENT_THREAD_END) {
            thread->times.wait_ns += end_ns - thread->end_ns;
            thread->end_ns = end_ns;
        }
    }
}

bool replay_run(struct trace *trace, const struct replay_input *inputs, size_t input_count,
                int64_t origin_monotonic_ns, const struct load_options *options,
                struct error *error)
{
    struct graph_sink ignore = graph_sink_ignoring_all();
    struct replay replay = {
        .trace = trace, .options = options, .sink = options->graph ? options->graph : &ignore};
    uint64_t total_bytes = 0;
    for (process_id id = 0; id < input_count; id++) {
        vector_push(&replay.processes, process_of(&inputs[id], id, origin_monotonic_ns));
        total_bytes += inputs[id].index->event_bytes;
    }
    VECTOR_EACH(process, &replay.processes)
        add_cursors(&replay, process);

    bool ok = run_cursors(&replay, total_bytes, error);
    discard_leftover_tasks(&replay);
    extend_idle_threads(&replay);
    free_replay(&replay);
    return ok;
}
