#include "load/recording/shared.h"

#include "base/numbers.h"
#include "load/recording/coverage.h"
#include "load/recording/description.h"
#include "load/recording/recording.h"

/* What only the peer that read a file knows of it. */
struct file_facts {
    process_id process;
    int64_t begin_ns, end_ns;
    uint64_t lost_events;
    bool has_gaps;
};

/* All that one peer has learnt, but for its slices. */
struct outline {
    struct error error;
    bool has_failed, is_unfit;
    uint64_t recording; /* tells it from others */
    struct trace trace;
    VECTOR(struct file_facts) files;
    string_ids dimensions;
};

static void outline_archive(struct archive *archive, void *structure)
{
    struct outline *outline = structure;
    archive_value(archive, outline);
    trace_archive(archive, &outline->trace);
    archive_vector(archive, &outline->files);
    archive_vector(archive, &outline->dimensions);
}

static string_id carry(struct trace *into, const struct trace *from, string_id text)
{
    return string_intern(&into->strings, trace_text(from, text));
}

/* Returns the new id of each site. */
static site_ids carry_sites(struct trace *into, const struct trace *from)
{
    site_ids ids = {0};
    vector_push(&ids, 0);
    for (site_id id = 1; id < from->sites.count; id++) {
        struct site site = from->sites.items[id];
        string_id *texts[] = {&site.type,     &site.name,    &site.file,
                              &site.function, &site.address, &site.inlined_in};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            *texts[i] = carry(into, from, *texts[i]);
        vector_push(&ids, trace_intern_site(into, site));
    }
    return ids;
}

static void carry_threads_and_notes(struct trace *into, const struct trace *from)
{
    VECTOR_EACH(thread, &from->threads) {
        vector_push(&into->threads, *thread);
        vector_last(&into->threads).name = carry(into, from, thread->name);
        vector_last(&into->threads).executor = carry(into, from, thread->executor);
    }
    VECTOR_EACH(note, &from->notes)
        trace_add_note(into, note->kind, "%s", trace_text(from, note->text));
    into->elapsed_ns = max_i64(into->elapsed_ns, from->elapsed_ns);
    into->task_count += from->task_count;
    into->damage.unfinished_tasks += from->damage.unfinished_tasks;
    into->damage.stray_ends += from->damage.stray_ends;
    into->damage.missing_ends += from->damage.missing_ends;
}

struct meeting_of_peers {
    struct trace *trace;
    struct recording *recording;
    struct share *share;
    struct outline own;
    struct map known_dimensions;
    struct error *error;
    bool has_failed;
};

/* The trace gives up what it will get back from the outlines, in the peers' order. */
static void draw_outline(struct meeting_of_peers *meeting)
{
    struct trace *trace = meeting->trace;
    struct outline *own = &meeting->own;
    const struct recording *recording = meeting->recording;
    own->recording =
        hash_combine(recording->processes.count, (uint64_t)recording_origin_ns(recording));
    site_ids ids = carry_sites(&own->trace, trace);
    vector_free(&ids);
    carry_threads_and_notes(&own->trace, trace);
    trace->threads.count = trace->notes.count = trace->task_count = 0;
    trace->damage = (struct damage){0};

    for (process_id id = 0; id < recording->processes.count; id++) {
        const struct process_index *index = &recording->processes.items[id];
        const struct process *process = &trace->processes.items[id];
        if (!index->is_others)
            vector_push(&own->files, (struct file_facts){id, process->begin_ns, process->end_ns,
                                                         index->lost_events, index->has_gaps});
    }
    for (size_t row = 0; row < trace->dimensions.count; row++) {
        string_id name = trace->dimensions.name[row];
        if (!map_get(&meeting->known_dimensions, name)) {
            map_put(&meeting->known_dimensions, name, 1);
            vector_push(&own->dimensions, carry(&own->trace, trace, name));
        }
    }
}

static void take_files(struct meeting_of_peers *meeting, const struct outline *outline)
{
    VECTOR_EACH(file, &outline->files) {
        struct process_index *index = &meeting->recording->processes.items[file->process];
        struct process *process = &meeting->trace->processes.items[file->process];
        index->lost_events = file->lost_events;
        index->has_gaps = file->has_gaps;
        process->begin_ns = file->begin_ns;
        process->end_ns = file->end_ns;
    }
}

static void take_outline(void *context, const void *structure, uint32_t peer)
{
    struct meeting_of_peers *meeting = context;
    const struct outline *outline = structure;
    struct trace *trace = meeting->trace;
    struct share *share = meeting->share;
    if (!meeting->has_failed && outline->has_failed)
        *meeting->error = outline->error;
    else if (!meeting->has_failed && outline->recording != meeting->own.recording)
        error_set(meeting->error, "%s is not the same recording for all ranks",
                  meeting->recording->path);
    meeting->has_failed |= outline->has_failed || outline->recording != meeting->own.recording;
    if (meeting->has_failed)
        return;
    share->is_unfit |= outline->is_unfit;

    if (peer == share->peers.index) {
        share->first_thread = (thread_id)trace->threads.count;
        share->end_thread = share->first_thread + (thread_id)outline->trace.threads.count;
    }
    vector_push(&share->sites_of_peers, carry_sites(trace, &outline->trace));
    carry_threads_and_notes(trace, &outline->trace);
    take_files(meeting, outline);
    VECTOR_EACH(name, &outline->dimensions) {
        string_id id = carry(trace, &outline->trace, *name);
        if (!map_get(&meeting->known_dimensions, id))
            vector_push(&share->absent_dimensions, id);
        map_put(&meeting->known_dimensions, id, 1);
    }
}

bool recording_load_share(struct trace *trace, const char *path, struct share *share,
                          struct error *error)
{
    struct recording recording;
    struct meeting_of_peers meeting = {trace, &recording, share, .error = error};
    trace_init(&meeting.own.trace);
    bool ok =
        recording_open_share(&recording, path, share->peers.index, share->peers.count, error) &&
        recording_load_processes(trace, &recording, &(struct load_options){.keep_slices = true},
                                 part_replay_whole, error);
    meeting.own.is_unfit = ok && !recording_is_unbroken(&recording);
    meeting.has_failed = meeting.own.has_failed = !ok;
    if (ok)
        draw_outline(&meeting);
    else
        meeting.own.error = *error;
    peers_exchange(
        &share->peers,
        &(struct contribution){outline_archive, sizeof meeting.own, take_outline, &meeting},
        &meeting.own);
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        trace->slices.thread[slice] += share->first_thread;
    trace->share = share;
    ok = !meeting.has_failed && describe_ending(trace, &recording, error);
    outline_archive(ARCHIVE_FREEING, &meeting.own);
    map_free(&meeting.known_dimensions);
    recording_close(&recording);
    return ok;
}
