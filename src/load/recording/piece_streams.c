#include "load/recording/piece_streams.h"

#include "base/heap.h"
#include "base/numbers.h"

enum {
    /* Replayed before a window, so that the tasks in it have their names, values and edges. It
     * takes a few hundredths of a second. */
    LEAST_RUN_UP_BYTES = 8 << 20
};

struct found_run {
    process_id process;
    struct chunk_run run;
};

typedef VECTOR(struct found_run) run_vector;

/* The chunks that the thread wrote without a stop, if they can reach into the period. */
static struct chunk_run run_for_period(struct chunk_run stream, uint32_t period)
{
    while (stream.count && stream.chunks[stream.count - 1].header.period > period)
        stream.count--;
    if (!stream.count)
        return stream;
    const struct chunk_header *last = &stream.chunks[stream.count - 1].header;
    for (; stream.chunks[0].header.period != last->period; stream.count--)
        stream.chunks++;
    return stream;
}

static run_vector find_runs(const struct recording *recording, uint32_t period, int64_t to_ns)
{
    run_vector runs = {0};
    for (process_id id = 0; id < recording->processes.count; id++) {
        const struct process_index *index = &recording->processes.items[id];
        for (size_t first = 0; first < index->chunks.count;) {
            struct chunk_run stream = stream_at(index, first);
            first += stream.count;
            struct chunk_run run = run_for_period(stream, period);
            if (run.count && chunk_begin_ns(&run, 0) < to_ns)
                vector_push(&runs, (struct found_run){id, run});
        }
    }
    return runs;
}

/* All times here are on the monotonic clock. */
static int64_t run_up_start_ns(const run_vector *runs, struct time_window window)
{
    min_heap latest_first = {0};
    int64_t window_bytes = 0;
    VECTOR_EACH(found, runs)
        for (size_t i = 0; i < found->run.count; i++) {
            int64_t begin_ns = chunk_begin_ns(&found->run, i);
            uint32_t bytes = found->run.chunks[i].header.length;
            if (begin_ns < window.from_ns)
                heap_push(&latest_first, ~begin_ns, bytes);
            else if (begin_ns < window.to_ns)
                window_bytes += bytes;
        }
    int64_t start_ns = 0;
    for (int64_t left = max_i64(LEAST_RUN_UP_BYTES, window_bytes / 4); latest_first.count;) {
        __auto_type chunk = heap_pop(&latest_first);
        if ((left -= chunk.value) < 0) {
            start_ns = ~chunk.key;
            break;
        }
    }
    vector_free(&latest_first);
    return start_ns;
}

/* `alive_ns` is its process's end. Leaves the stream without chunks if it is not needed. */
static bool cut_run(struct piece_stream *stream, struct chunk_run run, struct time_window window,
                    int64_t start_ns, int64_t alive_ns, struct error *error)
{
    int64_t end_ns;
    if (!stream_end_ns(&run, window.from_ns, alive_ns, &end_ns, error))
        return false;
    if (end_ns <= start_ns)
        return true;
    stream->is_in_window = end_ns > window.from_ns;
    /* One chunk more, since an event just after the window may let one inside it go on. */
    while (run.count > 2 && chunk_begin_ns(&run, run.count - 2) > window.to_ns)
        run.count--;
    return stream_cut(&run, start_ns, &stream->rest, error);
}

bool piece_streams_find(piece_stream_vector *streams, const struct recording *recording,
                        const struct coverage *coverage, const struct covered_period *period,
                        struct time_window window, struct error *error)
{
    int64_t origin_ns = coverage->origin_ns;
    window = (struct time_window){origin_ns + window.from_ns, origin_ns + window.to_ns};
    run_vector runs = find_runs(recording, period->number, window.to_ns);
    int64_t start_ns = max_i64(run_up_start_ns(&runs, window), origin_ns + period->window.from_ns);
    bool ok = true;
    for (size_t i = 0; ok && i < runs.count; i++) {
        const struct found_run *found = &runs.items[i];
        struct piece_stream stream = {.process = found->process};
        ok = cut_run(&stream, found->run, window, start_ns,
                     origin_ns + coverage->process_ends_ns.items[found->process], error);
        if (ok && stream.rest.chunks.count)
            vector_push(streams, stream);
        else
            stream_rest_free(&stream.rest);
    }
    vector_free(&runs);
    return ok;
}

void piece_streams_free(piece_stream_vector *streams)
{
    VECTOR_EACH(stream, streams)
        stream_rest_free(&stream->rest);
    vector_free(streams);
}
