#include "load/recording/coverage.h"

#include "base/numbers.h"
#include "load/recording/stream_cut.h"

/* About 36 years, so that differences of times from a damaged file cannot overflow. */
static int64_t since(int64_t origin_ns, uint64_t time_ns)
{
    const uint64_t most_ns = UINT64_C(1) << 60;
    return time_ns < (uint64_t)origin_ns             ? 0
           : time_ns - (uint64_t)origin_ns < most_ns ? (int64_t)(time_ns - (uint64_t)origin_ns)
                                                     : (int64_t)most_ns;
}

bool recording_is_unbroken(const struct recording *recording)
{
    const struct control *control = &recording->control;
    VECTOR_EACH(process, &recording->processes)
        if (process->is_running || process->header.ending == ENDING_SNAPSHOT)
            return false;
    return control->period_count == 1 && !control->settings.delay_ns &&
           control->periods[0].end_ns == NEVER_NS && !control->kept_from_ns;
}

static bool find_process_end(const struct recording *recording, const struct process_index *index,
                             int64_t origin_ns, int64_t *end_ns, struct error *error)
{
    const struct control *control = &recording->control;
    const struct process_header *header = &index->header;
    *end_ns = since(origin_ns, header->first_clock.monotonic_ns);
    if (index->is_running) {
        *end_ns = since(origin_ns, recording->read_at_ns);
        return true;
    }
    if (header->ending != ENDING_NONE && header->end_ns) {
        *end_ns = since(origin_ns, header->end_ns);
        return true;
    }
    if (header->ending == ENDING_NONE && header->pid == recording->processes.items[0].header.pid)
        *end_ns = max_i64(*end_ns, since(origin_ns, control->alive_ns));
    for (size_t first = 0; first < index->chunks.count;) {
        struct chunk_run run = stream_at(index, first);
        int64_t last_ns;
        if (!stream_last_ns(&run, &last_ns, error))
            return false;
        *end_ns = max_i64(*end_ns, since(origin_ns, (uint64_t)last_ns));
        /* A thread that the cap stopped was cut off just before the period's end. */
        if (control->limit_reached && control->period_count &&
            run.chunks[run.count - 1].header.has_stopped)
            *end_ns = max_i64(
                *end_ns, since(origin_ns, control->periods[control->period_count - 1].end_ns) + 1);
        first += run.count;
    }
    return true;
}

static bool explain_lack(const struct recording *recording, struct error *error)
{
    bool is_running = false;
    VECTOR_EACH(process, &recording->processes)
        is_running |= process->is_running;
    if (recording->control.limit_reached)
        return error_set(error, "%s: nothing was recorded: there was no room", recording->path);
    if (recording->control.period_count)
        return error_set(error, "%s: holds no stretch of the run whole; --keep-last is too small",
                         recording->path);
    return error_set(error, "%s: nothing was recorded: %s", recording->path,
                     is_running ? "recording has not started yet; see strandprof start"
                                : "the program ended before recording started");
}

bool coverage_of(struct coverage *coverage, const struct recording *recording, struct error *error)
{
    int64_t origin_ns = recording_origin_ns(recording);
    *coverage = (struct coverage){.origin_ns = origin_ns};
    VECTOR_EACH(index, &recording->processes) {
        vector_push(&coverage->process_ends_ns, 0);
        if (!find_process_end(recording, index, origin_ns, &vector_last(&coverage->process_ends_ns),
                              error))
            return false;
        coverage->end_ns = max_i64(coverage->end_ns, vector_last(&coverage->process_ends_ns));
    }
    const struct control *control = &recording->control;
    int64_t kept_from_ns = since(origin_ns, control->kept_from_ns);
    for (uint32_t i = 0; i < control->period_count; i++) {
        struct time_window window = {
            max_i64(since(origin_ns, control->periods[i].begin_ns), kept_from_ns),
            min_i64(since(origin_ns, control->periods[i].end_ns), coverage->end_ns)};
        if (window.from_ns >= window.to_ns)
            continue;
        vector_push(&coverage->periods, (struct covered_period){i + 1, window});
        kept_from_ns = window.to_ns;
    }
    return coverage->periods.count || explain_lack(recording, error);
}

void coverage_free(struct coverage *coverage)
{
    vector_free(&coverage->periods);
    vector_free(&coverage->process_ends_ns);
}

void coverage_note(struct trace *trace, const struct recording *recording)
{
    const struct control *control = &recording->control;
    double cap = (double)control->settings.max_bytes / (1 << 20);
    if (control->limit_reached == LIMIT_SIZE)
        trace_add_note(trace, NOTE_INCOMPLETE,
                       "recording stopped at its size cap of %.4g%c, which --max-size sets",
                       cap < 1024 ? cap : cap / 1024, cap < 1024 ? 'M' : 'G');
    else if (control->limit_reached)
        trace_add_note(trace, NOTE_INCOMPLETE, "recording stopped before the disk could fill");
}
