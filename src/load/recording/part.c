#include "load/recording/part.h"

#include "base/numbers.h"
#include "load/recording/coverage.h"
#include "load/recording/description.h"
#include "load/recording/piece_streams.h"
#include "model/clip.h"
#include "model/gc_pauses.h"

enum {
    HARMLESS_ONE_IN = 50
};

struct part {
    struct trace *trace;
    struct recording *recording;
    struct replay_input *inputs;
    struct load_options options; /* with the sink that clips */
    struct coverage coverage;
    VECTOR(struct time_window) windows;
    VECTOR(struct covered_period) periods; /* that they lie in */

    __typeof__((struct trace){0}.threads) threads;
    __typeof__((struct trace){0}.gc_pauses) gc_pauses;
    struct map thread_by_stream; /* plus 1 */
    int64_t start_ns;            /* of the next piece */
    bool has_entered;            /* some stream was started in its middle */
};

static bool choose_windows(struct part *part, struct time_window wanted, struct error *error)
{
    VECTOR_EACH(period, &part->coverage.periods) {
        struct time_window window = {max_i64(period->window.from_ns, wanted.from_ns),
                                     min_i64(period->window.to_ns, wanted.to_ns)};
        if (window.from_ns < window.to_ns) {
            vector_push(&part->windows, window);
            vector_push(&part->periods, *period);
        }
    }
    if (part->windows.count)
        return true;
    VECTOR_EACH(period, &part->coverage.periods)
        vector_push(&part->windows, period->window);
    char *text = windows_text(part->windows.items, part->windows.count);
    error_set(error, "%s: nothing lies between --from and --to: it holds %s", part->recording->path,
              text);
    free(text);
    return false;
}

static thread_id thread_for(struct part *part, const struct piece_stream *stream)
{
    if (!stream->is_in_window)
        return NO_ID;
    uint64_t key = (uint64_t)stream->process << 32 | stream->rest.chunks.items[0].header.stream;
    if (!map_get(&part->thread_by_stream, key)) {
        vector_push(&part->threads, (struct thread){.begin_ns = INT64_MAX});
        map_put(&part->thread_by_stream, key, (uint32_t)part->threads.count);
    }
    return map_get(&part->thread_by_stream, key) - 1;
}

static int64_t moved(struct clip_piece piece, int64_t time_ns)
{
    return window_offset_ns(piece.window, time_ns) + piece.start_ns;
}

static void merge_threads(struct part *part, struct clip_piece piece)
{
    struct trace *trace = part->trace;
    for (thread_id id = 0; id < trace->threads.count; id++) {
        if (piece.threads[id] == NO_ID)
            continue;
        struct thread thread = trace->threads.items[id];
        struct thread *earlier = &part->threads.items[piece.threads[id]];
        thread.begin_ns = min_i64(moved(piece, thread.begin_ns), earlier->begin_ns);
        thread.end_ns = moved(piece, thread.end_ns);
        thread_times_add(&thread.times, &earlier->times, 1);
        thread.communication_ns += earlier->communication_ns;
        thread.setup_ns += earlier->setup_ns;
        thread.absent_ns += earlier->absent_ns;
        *earlier = thread;
    }
    trace->threads.count = 0;
}

static void merge_gc_pauses(struct part *part, struct clip_piece piece)
{
    VECTOR_EACH(pause, &part->trace->gc_pauses) {
        struct gc_pause inside = {pause->process, moved(piece, pause->begin_ns),
                                  moved(piece, pause->end_ns), 0};
        if (inside.begin_ns < inside.end_ns)
            vector_push(&part->gc_pauses, inside);
    }
    vector_free(&part->trace->gc_pauses);
}

static void install_gc_pauses(struct part *part)
{
    vector_free(&part->trace->gc_pauses);
    part->trace->gc_pauses = part->gc_pauses;
    gc_pauses_order(part->trace);
}

static void clip_holdups(struct job_facts *job, size_t first, struct clip_piece piece)
{
    size_t kept = first;
    for (size_t i = first; i < job->holdups.count; i++) {
        struct holdup holdup = job->holdups.items[i];
        if (holdup.asked_ns > piece.window.from_ns && holdup.sent_ns < piece.window.to_ns &&
            piece.threads[holdup.sender] != NO_ID && piece.threads[holdup.receiver] != NO_ID)
            job->holdups.items[kept++] =
                (struct holdup){piece.threads[holdup.sender], piece.threads[holdup.receiver],
                                moved(piece, holdup.sent_ns), moved(piece, holdup.asked_ns)};
    }
    job->holdups.count = kept;
}

/* Dimensions name objects by their place, so they all stay. */
static void clip_objects(struct trace *trace, size_t first, struct clip_piece piece)
{
    for (size_t i = first; i < trace->objects.count; i++) {
        struct task_object *object = &trace->objects.items[i];
        object->thread = piece.threads[object->thread] == NO_ID ? 0 : piece.threads[object->thread];
        if (object->slice != NO_ID && trace->slices.kind[object->slice] == SLICE_WITHDRAWN)
            object->slice = NO_ID;
    }
}

static bool replay_streams(struct part *part, struct time_window window,
                           const piece_stream_vector *streams, struct error *error)
{
    struct builder *builder = replay_start(part->trace, part->coverage.origin_ns, &part->options);
    replay_set_window(builder, window);
    for (process_id id = 0; id < part->recording->processes.count; id++) {
        struct replay_input *input = &part->inputs[id];
        input->end_ns = part->coverage.process_ends_ns.items[id];
        input->outlives_window = input->end_ns > window.to_ns || input->index->is_running ||
                                 input->index->header.ending == ENDING_SNAPSHOT;
        replay_add_process(builder, input);
    }
    VECTOR_EACH(stream, streams) {
        VECTOR_EACH(chunk, &stream->rest.chunks)
            replay_add_chunk(builder, stream->process, chunk);
        replay_set_situation(builder, stream->rest.situation);
        part->has_entered |= stream->rest.situation != NULL;
    }
    for (process_id id = 0; id < part->recording->processes.count; id++)
        replay_close_process(builder, id);
    bool ok = replay_advance(builder, ARRIVED_ALL, error);
    replay_finish(builder);
    return ok;
}

static bool load_piece(struct part *part, size_t number, struct error *error)
{
    struct trace *trace = part->trace;
    struct time_window window = part->windows.items[number];
    piece_stream_vector streams = {0};
    bool ok = piece_streams_find(&streams, part->recording, &part->coverage,
                                 &part->periods.items[number], window, error);
    thread_id *threads = memory_zeroed(streams.count, sizeof *threads);
    for (size_t i = 0; ok && i < streams.count; i++)
        threads[i] = thread_for(part, &streams.items[i]);
    struct clip_piece piece = {window, part->start_ns, threads, .ends_are_timely = true,
                               .has_sequel = number + 1 < part->windows.count};
    size_t slices = trace->slices.count;
    size_t holdups = trace->job.holdups.count;
    size_t objects = trace->objects.count;
    clip_sink_begin_piece(part->options.graph, piece);
    ok = ok && replay_streams(part, window, &streams, error);
    if (ok) {
        clip_slices(trace, (slice_id)slices, piece);
        clip_holdups(&trace->job, holdups, piece);
        clip_objects(trace, objects, piece);
        merge_threads(part, piece);
        merge_gc_pauses(part, piece);
    }
    part->start_ns += window.to_ns - window.from_ns;
    free(threads);
    piece_streams_free(&streams);
    return ok;
}

static void install_threads(struct part *part)
{
    struct trace *trace = part->trace;
    vector_free(&trace->threads);
    trace->threads = part->threads;
    if (!trace->threads.count)
        trace->slices.count = trace->objects.count = 0;
    VECTOR_EACH(process, &trace->processes)
        process->begin_ns = process->end_ns = 0;
    VECTOR_EACH(thread, &trace->threads) {
        struct process *process = &trace->processes.items[thread->process];
        process->begin_ns =
            process->end_ns ? min_i64(process->begin_ns, thread->begin_ns) : thread->begin_ns;
        process->end_ns = max_i64(process->end_ns, thread->end_ns);
    }
}

/* What became of a process after the part's end is no fault in it. */
static void excuse_later_endings(struct part *part, struct time_window wanted)
{
    struct recording *recording = part->recording;
    int64_t to_ns = vector_last(&part->windows).to_ns;
    for (size_t i = 0; i < recording->processes.count; i++) {
        struct process_header *header = &recording->processes.items[i].header;
        if (header->ending != ENDING_NONE || part->coverage.process_ends_ns.items[i] <= to_ns)
            continue;
        header->ending = ENDING_SNAPSHOT;
        part->trace->part.ends_first |= header->pid == recording->processes.items[0].header.pid;
    }
    if (wanted.to_ns > vector_last(&part->coverage.periods).window.to_ns)
        coverage_note(part->trace, recording);
    /* Their other halves came before the start. */
    if (part->has_entered)
        part->trace->damage.stray_ends = part->trace->damage.unrecorded_children = 0;
}

static bool load_pieces(struct part *part, const struct load_options *options, struct error *error)
{
    struct trace *trace = part->trace;
    part->options = *options;
    part->options.graph = clip_sink_start(options->graph, part->windows.count > 1);
    bool ok = true;
    for (size_t i = 0; ok && i < part->windows.count; i++)
        ok = load_piece(part, i, error);
    struct clip_totals totals = clip_sink_finish(part->options.graph);
    trace->task_count = totals.task_count;
    /* A lost edge lengthens the span by no more than the time up to it. */
    if (trace->part.doubtful_ns > (options->metric ? 0 : totals.span / HARMLESS_ONE_IN))
        trace_add_note(trace, NOTE_EDGES_UNSEEN,
                       "Some tasks were under way before this part. What they waited for, and what "
                       "waited for them, is not known, so the span may be longer.");
    install_threads(part);
    install_gc_pauses(part);
    if (!ok)
        return false;
    excuse_later_endings(part, window_or_whole(options->window));
    /* The launcher's samples are those of the whole run until they are clipped. */
    trace->elapsed_ns = part->coverage.end_ns;
    if (!describe_ending(trace, part->recording, error))
        return false;
    clip_finish(trace, part->windows.items, part->windows.count);
    return true;
}

/* A --duration or a window may turn out to be longer than the run. */
static bool is_whole_run(const struct part *part)
{
    VECTOR_EACH(index, &part->recording->processes)
        if (index->is_running || index->header.ending == ENDING_SNAPSHOT)
            return false;
    return !part->recording->control.settings.delay_ns && !part->recording->control.limit_reached &&
           !part->windows.items[0].from_ns && part->windows.items[0].to_ns == part->coverage.end_ns;
}

bool part_replay_whole(struct trace *trace, struct recording *recording,
                       struct replay_input *inputs, const struct load_options *options,
                       struct error *error)
{
    struct builder *builder = replay_start(trace, recording_origin_ns(recording), options);
    for (process_id id = 0; id < recording->processes.count; id++) {
        replay_add_process(builder, &inputs[id]);
        VECTOR_EACH(chunk, &inputs[id].index->chunks)
            replay_add_chunk(builder, id, chunk);
        replay_close_process(builder, id);
    }
    bool ok = replay_advance(builder, ARRIVED_ALL, error);
    replay_finish(builder);
    return ok;
}

static bool load_whole(struct trace *trace, struct recording *recording,
                       struct replay_input *inputs, const struct load_options *options,
                       struct error *error)
{
    return part_replay_whole(trace, recording, inputs, options, error) &&
           describe_ending(trace, recording, error);
}

bool part_load(struct trace *trace, struct recording *recording, struct replay_input *inputs,
               const struct load_options *options, struct error *error)
{
    if (window_is_whole(options->window) && recording_is_unbroken(recording))
        return load_whole(trace, recording, inputs, options, error);
    struct part part = {.trace = trace, .recording = recording, .inputs = inputs};
    bool ok = coverage_of(&part.coverage, recording, error) &&
              choose_windows(&part, window_or_whole(options->window), error) &&
              (is_whole_run(&part) ? load_whole(trace, recording, inputs, options, error)
                                   : load_pieces(&part, options, error));
    coverage_free(&part.coverage);
    vector_free(&part.windows);
    vector_free(&part.periods);
    map_free(&part.thread_by_stream);
    return ok;
}
