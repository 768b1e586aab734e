#include "model/trace.h"

#include "base/heap.h"
#include "base/numbers.h"

#include <stdarg.h>
#include <stdio.h>

void trace_init(struct trace *trace)
{
    *trace = (struct trace){0};
    vector_push(&trace->sites, (struct site){0});
}

void trace_archive(struct archive *archive, struct trace *trace)
{
    archive_value(archive, trace); /* so every part that has pointers must follow */
    string_table_archive(archive, &trace->strings);
    archive_vector(archive, &trace->sites);
    map_archive(archive, &trace->site_by_hash);
    archive_vector(archive, &trace->processes);
    archive_vector(archive, &trace->threads);
    archive_vector(archive, &trace->notes);
    archive_vector(archive, &trace->counters);
    archive_vector(archive, &trace->gc_pauses);
    archive_vector(archive, &trace->job.unmodelled);
    archive_vector(archive, &trace->job.holdups);
    archive_vector(archive, &trace->job.call_kinds);
    archive_vector(archive, &trace->objects);
    slices_archive(archive, &trace->slices);
    dimensions_archive(archive, &trace->dimensions);
    samples_archive(archive, &trace->samples);
}

void trace_free(struct trace *trace)
{
    trace_archive(ARCHIVE_FREEING, trace);
}

/* One line may be compiled into several functions, as a template's is. */
static struct site identity_of(struct site site)
{
    if (site.line)
        site.function = 0;
    return site;
}

site_id trace_intern_site(struct trace *trace, struct site site)
{
    struct site identity = identity_of(site);
    uint64_t key = hash_bytes(0, &identity, sizeof identity);
    for (site_id id; (id = map_get(&trace->site_by_hash, key)); key++) {
        struct site other = identity_of(trace->sites.items[id]);
        if (memcmp(&identity, &other, sizeof other) == 0)
            return id;
    }
    site_id id = (site_id)trace->sites.count;
    vector_push(&trace->sites, site);
    map_put(&trace->site_by_hash, key, id);
    return id;
}

void trace_add_note(struct trace *trace, enum note_kind kind, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    struct note added = {kind, string_intern(&trace->strings, text)};
    VECTOR_EACH(note, &trace->notes)
        if (note->kind == kind && note->text == added.text)
            return;
    vector_push(&trace->notes, added);
}

bool trace_has_note(const struct trace *trace, enum note_kind kind)
{
    VECTOR_EACH(note, &trace->notes)
        if (note->kind == kind)
            return true;
    return false;
}

void thread_times_add(struct thread_times *times, const struct thread_times *more, int sign)
{
    times->work_ns += sign * more->work_ns;
    times->runtime_ns += sign * more->runtime_ns;
    times->wait_ns += sign * more->wait_ns;
    times->lock_wait_ns += sign * more->lock_wait_ns;
    times->blocked_ns += sign * more->blocked_ns;
    times->preempted_ns += sign * more->preempted_ns;
    times->recorder_ns += sign * more->recorder_ns;
}

uint32_t trace_peak_threads(const struct trace *trace)
{
    enum {
        STARTS,
        ENDS
    };
    min_heap changes = {0};
    VECTOR_EACH(thread, &trace->threads) {
        if (thread->is_service)
            continue;
        heap_push(&changes, thread->begin_ns, STARTS);
        heap_push(&changes, thread->end_ns, ENDS);
    }
    uint32_t alive = 0;
    uint32_t peak = 0;
    while (changes.count) {
        alive = heap_pop(&changes).value == STARTS ? alive + 1 : alive - 1;
        peak = alive > peak ? alive : peak;
    }
    vector_free(&changes);
    return peak;
}

size_t trace_host_count(const struct trace *trace)
{
    struct map hosts = {0};
    VECTOR_EACH(process, &trace->processes)
        map_put(&hosts, process->host, 1);
    size_t count = hosts.count;
    map_free(&hosts);
    return count;
}

bool trace_has_plain_ranks(const struct trace *trace)
{
    enum {
        HELPERS_ONE_IN = 10
    };
    if (!trace_is_job(trace))
        return false;
    int64_t *most_ns = memory_zeroed(trace->processes.count, sizeof *most_ns);
    int64_t work_ns = 0;
    int64_t helpers_ns = 0;
    VECTOR_EACH(thread, &trace->threads) {
        int64_t *most = &most_ns[thread->process];
        work_ns += thread->times.work_ns;
        helpers_ns += min_i64(*most, thread->times.work_ns);
        *most = max_i64(*most, thread->times.work_ns);
    }
    free(most_ns);
    return helpers_ns <= work_ns / HELPERS_ONE_IN;
}

bool site_marks_frames(const struct trace *trace, site_id site)
{
    return strcmp(trace_text(trace, trace->sites.items[site].type), "frame") == 0;
}

bool trace_marks_frames(const struct trace *trace)
{
    for (site_id site = 0; site < trace->sites.count; site++)
        if (site_marks_frames(trace, site))
            return true;
    return false;
}
