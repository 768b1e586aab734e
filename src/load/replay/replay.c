#include "load/replay/replay.h"

#include "load/replay/dispatch.h"
#include "load/replay/edges.h"
#include "load/replay/entry.h"
#include "load/replay/messages.h"
#include "load/replay/own_use.h"
#include "load/replay/rounds.h"
#include "load/replay/strands.h"
#include "load/replay/task_facts.h"
#include "load/replay/tasks.h"
#include "load/replay/waits.h"
#include "model/gc_pauses.h"

#include <inttypes.h>

/* What feeds the cursor with the same index. */
struct feed {
    struct stream stream;
    uint64_t piece_offset, piece_round;
    uint32_t next_of_process; /* plus 1 */
    bool is_starved, has_ended;
};

struct process_feeds {
    uint32_t first; /* plus 1 */
    uint32_t unended;
    bool is_closed;
};

struct builder {
    struct replay replay;
    struct graph_sink ignore;
    int64_t origin_ns;
    VECTOR(struct feed) feeds;
    VECTOR(struct process_feeds) processes;
    struct map feed_by_stream; /* plus 1 */
    struct map open_by_pid;    /* how many of its images are not closed */
    uint64_t round, given_bytes, done_bytes;
    bool wants_round;
};

struct builder *replay_start(struct trace *trace, int64_t origin_monotonic_ns,
                             const struct load_options *options)
{
    struct builder *builder = memory_zeroed(1, sizeof *builder);
    builder->ignore = graph_sink_ignoring_all();
    builder->origin_ns = origin_monotonic_ns;
    builder->replay = (struct replay){.trace = trace,
                                      .options = options,
                                      .sink = options->graph ? options->graph : &builder->ignore};
    return builder;
}

void replay_set_window(struct builder *builder, struct time_window window)
{
    builder->replay.is_partial = true;
    builder->replay.part = (struct replay_part){
        window, .middle_ns = window.from_ns + (window.to_ns - window.from_ns) / 2};
}

void replay_set_situation(struct builder *builder, const struct situation *situation)
{
    vector_last(&builder->replay.cursors).situation = situation;
}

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
    return process;
}

void replay_add_process(struct builder *builder, const struct replay_input *input)
{
    struct replay *replay = &builder->replay;
    process_id id = (process_id)replay->processes.count;
    bool will_move = replay->processes.count == replay->processes.capacity;
    vector_push(&replay->processes, process_of(input, id, builder->origin_ns));
    vector_push(&builder->processes, (struct process_feeds){0});
    uint32_t pid = input->index->header.pid;
    map_put(&builder->open_by_pid, pid, map_get(&builder->open_by_pid, pid) + 1);
    if (will_move)
        VECTOR_EACH(cursor, &replay->cursors)
            cursor->process =
                &replay->processes.items[replay->trace->threads.items[cursor->thread].process];

    struct process *process = &replay->trace->processes.items[id];
    process->begin_ns = process->end_ns = vector_last(&replay->processes).first_ns;
}

static void add_cursor(struct builder *builder, process_id id, const struct chunk_header *first)
{
    struct replay *replay = &builder->replay;
    struct replay_process *process = &replay->processes.items[id];
    /* Not known before a process's first event. */
    uint32_t millitick = process->input->index->header.event_cost_millitick;
    process->event_cost_ns = min_i64((ticks_to_ns(process, millitick) + 500) / 1000, INT32_MAX);

    struct cursor cursor = {.process = process,
                            .thread = (thread_id)replay->trace->threads.count,
                            .regions_begun = region_number(first->stream, 0),
                            .last_task = first->last_task,
                            .dimension_slice = NO_ID};
    pass_ticks(&cursor, (uint64_t)max_i64((int64_t)(first->base_ticks - process->first_ticks), 0));
    edges_start(replay, &cursor);
    vector_push(&replay->trace->threads,
                (struct thread){.process = id, .tid = first->tid, .begin_ns = cursor.now_ns});
    vector_push(&replay->cursors, cursor);

    struct process_feeds *feeds = &builder->processes.items[id];
    vector_push(&builder->feeds, (struct feed){.stream.id = first->stream,
                                               .next_of_process = feeds->first,
                                               .is_starved = true});
    feeds->first = (uint32_t)builder->feeds.count;
    feeds->unended++;
}

static void end_starvation(struct builder *builder, uint32_t index)
{
    if (builder->feeds.items[index].is_starved)
        make_ready(&builder->replay, &builder->replay.cursors.items[index]);
    builder->feeds.items[index].is_starved = false;
}

/* NULL for a stream that has ended, or whose start is missing. */
static struct stream *stream_for(struct builder *builder, process_id process,
                                 const struct chunk_header *header)
{
    uint64_t key = (uint64_t)process << 32 | header->stream;
    uint32_t number = map_get(&builder->feed_by_stream, key);
    if (!number && header->sequence == 0 && header->length) {
        add_cursor(builder, process, header);
        number = (uint32_t)builder->feeds.count;
        map_put(&builder->feed_by_stream, key, number);
    }
    if (!number || builder->feeds.items[number - 1].has_ended)
        return NULL;
    end_starvation(builder, number - 1);
    return &builder->feeds.items[number - 1].stream;
}

void replay_add_chunk(struct builder *builder, process_id process, const struct chunk_entry *chunk)
{
    struct stream *stream = stream_for(builder, process, &chunk->header);
    if (stream)
        stream_add_chunk(stream, chunk);
    builder->given_bytes += chunk->header.length;
}

void replay_add_buffer(struct builder *builder, process_id process,
                       const struct buffer_copy *buffer)
{
    struct stream *stream = stream_for(builder, process, &buffer->header);
    if (stream)
        stream->buffer = buffer;
}

void replay_close_process(struct builder *builder, process_id process)
{
    builder->processes.items[process].is_closed = true;
    uint32_t pid = builder->replay.trace->processes.items[process].pid;
    uint32_t open = map_take(&builder->open_by_pid, pid) - 1;
    if (open)
        map_put(&builder->open_by_pid, pid, open);
    for (uint32_t number = builder->processes.items[process].first; number;
         number = builder->feeds.items[number - 1].next_of_process)
        end_starvation(builder, number - 1);
}

static bool read_piece(struct builder *builder, struct cursor *cursor, struct feed *feed,
                       struct error *error)
{
    struct piece piece;
    if (!stream_read_piece(&feed->stream, cursor->process->input->index, &piece, error))
        return false;
    cursor->at = piece.begin;
    cursor->end = piece.end;
    if (piece.starts_chunk) {
        cursor->next_task = feed->stream.last_header.next_task;
        cursor->last_task = feed->stream.last_header.last_task;
    }
    feed->piece_offset = piece.offset;
    feed->piece_round = builder->round;
    builder->done_bytes += (uint64_t)(piece.end - piece.begin);
    if (builder->replay.options->progress && builder->done_bytes <= builder->given_bytes)
        builder->replay.options->progress((double)builder->done_bytes /
                                          (double)builder->given_bytes);
    return true;
}

static void free_cursor(struct cursor *cursor)
{
    vector_free(&cursor->beneath);
    vector_free(&cursor->lock_uses);
    vector_free(&cursor->texts);
    vector_free(&cursor->call.needs);
}

static void end_thread(struct replay *replay, struct cursor *cursor)
{
    end_remaining_tasks(replay, cursor, true);
    struct trace *trace = replay->trace;
    struct thread *thread = &trace->threads.items[cursor->thread];
    struct process *process = &trace->processes.items[thread->process];
    thread->end_ns = cursor->now_ns;
    thread->times = thread_times_of(cursor, thread->begin_ns);
    process->end_ns = max_i64(process->end_ns, thread->end_ns);
    trace->elapsed_ns = max_i64(trace->elapsed_ns, thread->end_ns);
}

static void end_stream(struct builder *builder, struct cursor *cursor, struct feed *feed)
{
    struct replay *replay = &builder->replay;
    if (cursor->activity == ACTIVITY_WORK) {
        int64_t tail_ns = (int64_t)(stream_tail_ns(&feed->stream) % (UINT64_C(1) << 56));
        cursor->on_cpu_ns[ACTIVITY_WORK] += tail_ns;
        cursor->now_ns += tail_ns;
        edges_cross(replay, cursor, (struct passed_time){.gap_ns = tail_ns, .on_cpu_ns = tail_ns});
    }
    (replay->is_partial ? edges_end_stream : end_thread)(replay, cursor);
    free_cursor(cursor);
    stream_free(&feed->stream);
    feed->has_ended = true;
    builder->processes.items[cursor->process->id].unended--;
}

/* A cursor gives way after each piece, so that threads stay close in time and few tasks are alive.
 */
static bool take_turn(struct builder *builder, uint32_t index, struct error *error)
{
    struct cursor *cursor = &builder->replay.cursors.items[index];
    struct feed *feed = &builder->feeds.items[index];
    if (cursor->is_waiting || stream_has_piece(&feed->stream)) {
        if (!cursor->is_waiting && !read_piece(builder, cursor, feed, error))
            return false;
        enum dispatch_result result = dispatch_events(&builder->replay, cursor);
        if (result == DISPATCH_MALFORMED)
            return error_set(error, "%s: damaged at byte %" PRIu64 ": no event starts there",
                             cursor->process->input->index->path,
                             feed->piece_offset +
                                 (uint64_t)(cursor->at - feed->stream.events.items));
        if (result == DISPATCH_WAITING)
            return true;
    }
    if (stream_has_piece(&feed->stream))
        make_ready(&builder->replay, cursor);
    else if (cursor->event.code == EVENT_THREAD_END ||
             builder->processes.items[cursor->process->id].is_closed)
        end_stream(builder, cursor, feed);
    else
        feed->is_starved = true;
    return true;
}

/* A signal and a task's beginning are written before what they lead to. A task's end or a ticket
 * may be written any time later, and so may a parent's word that it has started a process. */
static bool may_come_late(const struct builder *builder, const struct cursor *cursor)
{
    enum wait_topic topic = wait_topic_of(cursor->wait_key);
    if (topic == WAIT_OTHER_RANK)
        return true;
    if (topic == WAIT_QUEUE)
        return map_get(&builder->open_by_pid, cursor->process->input->index->header.parent_pid);
    return !builder->processes.items[cursor->process->id].is_closed &&
           (!cursor->waits_in_vain || topic == WAIT_TICKET);
}

/* What cannot come late, and is not in a whole later round, never happened. */
static bool may_force(struct builder *builder, const struct cursor *cursor, enum arrival arrival)
{
    if (arrival == ARRIVED_ALL)
        return true;
    if (may_come_late(builder, cursor))
        return false;
    const struct feed *feed = &builder->feeds.items[cursor - builder->replay.cursors.items];
    builder->wants_round = feed->piece_round == builder->round;
    return arrival == ARRIVED_SO_FAR && !builder->wants_round;
}

bool replay_advance(struct builder *builder, enum arrival arrival, struct error *error)
{
    struct replay *replay = &builder->replay;
    builder->wants_round = false;
    if (replay->is_partial)
        enter_streams(replay);
    while (replay->ready.count || replay->waiting.count) {
        if (!replay->ready.count) {
            struct cursor *earliest = earliest_waiter(replay);
            if (!may_force(builder, earliest, arrival))
                break;
            force_waiter(replay, earliest);
        }
        if (!take_turn(builder, heap_pop(&replay->ready).value, error))
            return false;
    }
    builder->round++;
    return true;
}

bool replay_wants_round(const struct builder *builder)
{
    return builder->wants_round;
}

uint64_t replay_needed_offset(const struct builder *builder, process_id process)
{
    uint64_t offset = UINT64_MAX;
    for (uint32_t number = builder->processes.items[process].first; number;
         number = builder->feeds.items[number - 1].next_of_process) {
        uint64_t needed = stream_needed_offset(&builder->feeds.items[number - 1].stream);
        offset = needed < offset ? needed : offset;
    }
    return offset;
}

bool replay_is_done_with(const struct builder *builder, process_id process)
{
    return builder->processes.items[process].is_closed &&
           !builder->processes.items[process].unended;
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
    free_messages(replay);
    free_rounds(replay);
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

void replay_finish(struct builder *builder)
{
    (builder->replay.is_partial ? edges_finish : extend_idle_threads)(&builder->replay);
    discard_leftover_tasks(&builder->replay);
    finish_task_facts(&builder->replay);
    finish_own_use(&builder->replay);
    gc_pauses_order(builder->replay.trace);
    free_replay(&builder->replay);
    VECTOR_EACH(feed, &builder->feeds)
        stream_free(&feed->stream);
    vector_free(&builder->feeds);
    vector_free(&builder->processes);
    map_free(&builder->feed_by_stream);
    map_free(&builder->open_by_pid);
    free(builder);
}
