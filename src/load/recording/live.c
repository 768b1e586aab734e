#include "load/recording/live.h"

#include "base/numbers.h"
#include "load/recording/description.h"
#include "load/recording/growing_file.h"

#include <dirent.h>
#include <fnmatch.h>
#include <unistd.h>

enum {
    ROUND_BYTES = 4 << 20,   /* of one file, so that the caller is not kept waiting */
    RELEASE_BYTES = 4 << 20, /* at once, since releasing holds up the program's writes */
    RATE_INTERVAL_NS = 50000000,
    LAST_TRIES = 200,
    LAST_TRY_US = 500,
};

struct live_process {
    process_id id;
    struct growing_file file;
    struct replay_input input;
    bool is_closed;
    char *path; /* until the recording has its index */
};

typedef VECTOR(struct live_process *) process_vector;

struct live {
    struct trace *trace;
    const struct load_options *options;
    struct recording recording;
    struct symbols *symbols;
    struct builder *builder;
    struct string_table known_names;
    process_vector found;  /* and not yet given to the builder */
    process_vector active; /* given, and not yet done with */
    process_vector done;
    VECTOR(byte_vector) record_bytes; /* the symbols point into them */
    struct clock_pair rate;           /* so many ticks in so many nanoseconds */
    bool is_behind, has_failed;
    struct error error;
};

struct live *live_start(struct trace *trace, const char *path, const struct load_options *options)
{
    struct live *live = memory_zeroed(1, sizeof *live);
    live->trace = trace;
    live->options = options;
    live->recording.path = path;
    live->symbols = symbols_open(path, &live->error);
    live->has_failed = !live->symbols;
    return live;
}

static void look_at_file(struct live *live, const char *name)
{
    if (!recording_owns_name(name) || string_find(&live->known_names, name))
        return;
    struct live_process process = {.path = memory_printf("%s/%s", live->recording.path, name)};
    if (fnmatch("*" PROCESS_FILE_SUFFIX, name, 0) != 0) {
        if (fnmatch("*" RUN_FILE_SUFFIX, name, 0) == 0)
            vector_push(&live->recording.run_paths, memory_copy_text(process.path));
        free(process.path);
    } else if (growing_file_open(&process.file, process.path)) {
        vector_push(&live->found, memory_zeroed(1, sizeof process));
        *vector_last(&live->found) = process;
    } else {
        live->recording.empty_files++;
        free(process.path);
        return;
    }
    string_intern(&live->known_names, name);
}

static int by_start(const void *left, const void *right)
{
    const struct live_process *a = *(struct live_process *const *)left;
    const struct live_process *b = *(struct live_process *const *)right;
    int order =
        COMPARE(a->file.header->first_clock.monotonic_ns, b->file.header->first_clock.monotonic_ns);
    return order ? order : strverscmp(a->path, b->path);
}

static bool find_files(struct live *live)
{
    DIR *directory = opendir(live->recording.path);
    if (!directory)
        return error_from_errno(&live->error, "%s", live->recording.path);
    live->recording.empty_files = 0;
    for (struct dirent *entry; (entry = readdir(directory));)
        look_at_file(live, entry->d_name);
    closedir(directory);
    vector_sort(&live->found, by_start);
    return true;
}

static struct clock_pair interval_of(const struct process_header *header)
{
    struct clock_pair later = header->later_clocks[header->later_clock_index % 2];
    return later.ticks > header->first_clock.ticks
               ? (struct clock_pair){later.ticks - header->first_clock.ticks,
                                     later.monotonic_ns - header->first_clock.monotonic_ns}
               : (struct clock_pair){0};
}

/* A process's ticks are converted at one rate throughout, so that has to be well measured first.
 * The processes of one machine all have the same. */
static bool knows_tick_rate(struct live *live)
{
    bool needs_rate = false;
    VECTOR_EACH(process, &live->found) {
        const struct process_header *header = (*process)->file.header;
        if (header->clock_kind != CLOCK_KIND_PROCESSOR)
            continue;
        needs_rate = true;
        struct clock_pair interval = interval_of(header);
        if (interval.monotonic_ns >= RATE_INTERVAL_NS && interval.ticks > live->rate.ticks)
            live->rate = interval;
    }
    return !needs_rate || live->rate.ticks;
}

static void give_to_builder(struct live *live, struct live_process *process)
{
    struct recording *recording = &live->recording;
    process->id = (process_id)recording->processes.count;
    vector_push(
        &recording->processes,
        (struct process_index){.path = process->path, .scanned_bytes = PROCESS_HEADER_BYTES});
    struct process_index *index = &vector_last(&recording->processes);
    struct process_header *header = &index->header;
    memcpy(header, process->file.header, sizeof *header);
    header->host[sizeof header->host - 1] = header->program[sizeof header->program - 1] = '\0';
    if (interval_of(header).ticks < live->rate.ticks)
        header->later_clocks[header->later_clock_index % 2] =
            (struct clock_pair){header->first_clock.ticks + live->rate.ticks,
                                header->first_clock.monotonic_ns + live->rate.monotonic_ns};

    if (!live->builder)
        live->builder = replay_start(live->trace, recording_origin_ns(recording), live->options);
    process->input = describe_process(live->trace, index);
    replay_add_process(live->builder, &process->input);
    vector_push(&live->active, process);
}

static void give_found_to_builder(struct live *live)
{
    VECTOR_EACH(process, &live->found)
        give_to_builder(live, *process);
    live->found.count = 0;
    VECTOR_EACH(process, &live->active)
        (*process)->input.index = &live->recording.processes.items[(*process)->id];
}

static bool take_news(struct live *live, struct live_process *process, uint64_t most_bytes,
                      bool has_stopped, bool *is_current)
{
    struct process_index *index = &live->recording.processes.items[process->id];
    if (!growing_file_update(&process->file, index, most_bytes, has_stopped, is_current,
                             &live->error))
        return false;
    live->is_behind |= !has_stopped && index->scanned_bytes < process->file.settled_bytes;
    describe_records(live->trace, &process->input, live->symbols, live->options->metric);
    if (index->records.count) {
        vector_push(&live->record_bytes, index->record_bytes);
        index->record_bytes = (byte_vector){0};
    }
    VECTOR_EACH(chunk, &index->chunks)
        if (chunk->header.kind == CHUNK_EVENTS)
            replay_add_chunk(live->builder, process->id, chunk);
    index->chunks.count = 0;
    return true;
}

static void give_buffers(struct live *live, const struct live_process *process)
{
    VECTOR_EACH(buffer, &process->file.buffers)
        if ((*buffer)->copy.is_usable)
            replay_add_buffer(live->builder, process->id, &(*buffer)->copy);
}

static bool close_process(struct live *live, struct live_process *process)
{
    bool is_current = false;
    for (int tries = 0; !is_current && tries < LAST_TRIES; tries++) {
        if (tries > 1)
            usleep(LAST_TRY_US);
        const struct process_header *header = &process->input.index->header;
        bool has_stopped = header->stop_errno || !process_still_runs(header);
        if (!take_news(live, process, UINT64_MAX, has_stopped, &is_current))
            return false;
    }
    give_buffers(live, process);
    replay_close_process(live->builder, process->id);
    process->is_closed = true;
    return true;
}

/* A process in another namespace, or whose first thread has exited, only seems to be gone. */
static bool has_ended(const struct live_process *process)
{
    return process->file.header->ending != ENDING_NONE &&
           !process_still_runs(&process->input.index->header);
}

static void free_process(struct live_process *process)
{
    growing_file_close(&process->file);
    vector_free(&process->input.sites);
    free(process);
}

static void release_consumed(struct live *live)
{
    size_t kept = 0;
    VECTOR_EACH(active, &live->active) {
        struct live_process *process = *active;
        struct process_index *index = &live->recording.processes.items[process->id];
        if (replay_is_done_with(live->builder, process->id)) {
            unlink(index->path);
            growing_file_close(&process->file);
            vector_free(&index->chunks);
            vector_free(&index->records);
            vector_push(&live->done, process);
            continue;
        }
        live->active.items[kept++] = process;
        growing_file_report_progress(&process->file, index);
        if (index->scanned_bytes > process->file.released_bytes + RELEASE_BYTES) {
            uint64_t needed = replay_needed_offset(live->builder, process->id);
            growing_file_release(&process->file, index->path,
                                 needed < index->scanned_bytes ? needed : index->scanned_bytes);
        }
    }
    live->active.count = kept;
}

static bool run_round(struct live *live)
{
    if (!find_files(live))
        return false;
    if (knows_tick_rate(live))
        give_found_to_builder(live);
    if (!live->builder)
        return true;

    enum arrival arrival = live->found.count ? ARRIVED_SOME : ARRIVED_SO_FAR;
    VECTOR_EACH(active, &live->active) {
        struct live_process *process = *active;
        bool is_current = true;
        if (process->is_closed)
            continue;
        if (has_ended(process) ? !close_process(live, process)
                               : !take_news(live, process, ROUND_BYTES, false, &is_current))
            return false;
        give_buffers(live, process);
        arrival = is_current ? arrival : ARRIVED_SOME;
    }
    if (!replay_advance(live->builder, arrival, &live->error))
        return false;
    live->is_behind |= arrival == ARRIVED_SO_FAR && replay_wants_round(live->builder);
    release_consumed(live);
    return true;
}

bool live_consume(struct live *live)
{
    live->is_behind = false;
    live->has_failed = live->has_failed || !run_round(live);
    return live->is_behind && !live->has_failed;
}

static bool run_last_round(struct live *live)
{
    if (!find_files(live))
        return false;
    give_found_to_builder(live);
    if (!live->builder)
        return explain_emptiness(live->trace, &live->recording, &live->error);
    VECTOR_EACH(process, &live->active)
        if (!(*process)->is_closed && !close_process(live, *process))
            return false;
    return check_metric(live->trace, live->recording.path, live->options->metric, &live->error) &&
           replay_advance(live->builder, ARRIVED_ALL, &live->error);
}

static void free_processes(process_vector *processes)
{
    VECTOR_EACH(process, processes)
        free_process(*process);
    vector_free(processes);
}

bool live_finish(struct live *live, struct error *error)
{
    bool ok = !live->has_failed && run_last_round(live);
    if (live->builder)
        replay_finish(live->builder);
    ok = ok && describe_ending(live->trace, &live->recording, &live->error);
    if (!ok)
        *error = live->error;

    if (live->symbols)
        symbols_close(live->symbols, &(struct error){0});
    VECTOR_EACH(process, &live->found)
        free((*process)->path);
    free_processes(&live->found);
    free_processes(&live->active);
    free_processes(&live->done);
    VECTOR_EACH(bytes, &live->record_bytes)
        vector_free(bytes);
    vector_free(&live->record_bytes);
    string_table_free(&live->known_names);
    recording_close(&live->recording);
    free(live);
    return ok;
}
