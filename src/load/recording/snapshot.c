#include "load/recording/snapshot.h"

#include "base/numbers.h"
#include "load/recording/control_page.h"
#include "load/recording/coverage.h"
#include "load/recording/recording.h"
#include "load/recording/stream_cut.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 4096,
    SEARCH_STEPS = 16,
};

struct snapshot {
    struct recording recording;
    struct coverage coverage;
    int64_t from_ns;    /* on the monotonic clock */
    const char *target; /* NULL while the size is only being measured */
    FILE *file;
    uint64_t file_bytes, total_bytes;
    byte_vector events;
};

static bool open_file(struct snapshot *snapshot, const char *name, struct error *error)
{
    snapshot->file_bytes = 0;
    if (!snapshot->target)
        return true;
    char *path = memory_printf("%s/%s", snapshot->target, name);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    snapshot->file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    bool ok = snapshot->file || error_from_errno(error, "cannot write %s", path);
    free(path);
    return ok;
}

static void put(struct snapshot *snapshot, const void *bytes, size_t length)
{
    snapshot->file_bytes += length;
    if (snapshot->file && length)
        fwrite(bytes, 1, length, snapshot->file);
}

static bool close_file(struct snapshot *snapshot, bool ok, struct error *error)
{
    snapshot->total_bytes += round_up(snapshot->file_bytes, BLOCK_BYTES);
    FILE *file = snapshot->file;
    snapshot->file = NULL;
    if (!file)
        return ok;
    bool failed = ferror(file);
    failed |= fclose(file) != 0;
    return ok && (!failed || error_from_errno(error, "cannot write into %s", snapshot->target));
}

static void put_chunk(struct snapshot *snapshot, struct chunk_header header, enum chunk_kind kind)
{
    static const char padding[CHUNK_ALIGNMENT];
    header.kind = kind;
    put(snapshot, &header, sizeof header);
    put(snapshot, snapshot->events.items, header.length);
    put(snapshot, padding, round_up(header.length, CHUNK_ALIGNMENT) - header.length);
}

static bool put_stream(struct snapshot *snapshot, const struct chunk_run *run, int64_t alive_ns,
                       struct error *error)
{
    int64_t end_ns;
    struct stream_rest rest = {0};
    bool ok = stream_end_ns(run, snapshot->from_ns, alive_ns, &end_ns, error) &&
              (end_ns < snapshot->from_ns || stream_cut(run, snapshot->from_ns, &rest, error));
    VECTOR_EACH(chunk, &rest.chunks) {
        vector_reserve(&snapshot->events, chunk->header.length);
        ok = ok &&
             (!snapshot->file || chunk_read(run->index, chunk, 0, snapshot->events.items, error));
        put_chunk(snapshot, chunk->header, CHUNK_EVENTS);
    }
    stream_rest_free(&rest);
    return ok;
}

static void put_header(struct snapshot *snapshot, const struct process_index *index, uint64_t bytes)
{
    union {
        char bytes[PROCESS_HEADER_BYTES];
        struct process_header header;
    } page = {{0}};
    memcpy(&page.header, &index->header, sizeof page.header);
    page.header.allocated_bytes = page.header.written_bytes = bytes;
    page.header.unfinished_appends = 0;
    page.header.lost_events = index->lost_events;
    if (index->is_running && index->header.ending == ENDING_NONE) {
        page.header.ending = ENDING_SNAPSHOT;
        page.header.end_ns = snapshot->recording.read_at_ns;
    }
    put(snapshot, &page, sizeof page);
}

static bool put_process(struct snapshot *snapshot, size_t number, struct error *error)
{
    const struct process_index *index = &snapshot->recording.processes.items[number];
    const struct coverage *coverage = &snapshot->coverage;
    int64_t alive_ns = coverage->origin_ns + coverage->process_ends_ns.items[number];
    /* The first names the program, and the earliest is what times count from. */
    if (alive_ns < snapshot->from_ns && number && !job_has_rank(&index->header.job) &&
        (int64_t)index->header.first_clock.monotonic_ns != coverage->origin_ns)
        return true;
    if (!open_file(snapshot, basename(index->path), error))
        return false;
    put_header(snapshot, index, 0);
    VECTOR_EACH(record, &index->records) {
        snapshot->events.count = 0;
        records_append(&snapshot->events, record);
        put_chunk(snapshot, (struct chunk_header){.length = (uint32_t)snapshot->events.count},
                  CHUNK_RECORDS);
    }
    bool ok = true;
    for (size_t first = 0; ok && first < index->chunks.count;) {
        struct chunk_run run = stream_at(index, first);
        ok = put_stream(snapshot, &run, alive_ns, error);
        first += run.count;
    }
    uint64_t bytes = snapshot->file_bytes;
    if (snapshot->file && fseek(snapshot->file, 0, SEEK_SET) == 0)
        put_header(snapshot, index, bytes);
    snapshot->file_bytes = bytes;
    return close_file(snapshot, ok, error);
}

static bool is_rewritten(const char *name)
{
    return fnmatch("*" PROCESS_FILE_SUFFIX, name, 0) == 0 ||
           fnmatch("*" RING_FILE_SUFFIX, name, 0) == 0;
}

/* Any other file is copied, but for what the control page says of the ring. */
static bool put_other_file(struct snapshot *snapshot, const char *name, struct error *error)
{
    char *path = memory_printf("%s/%s", snapshot->recording.path, name);
    FILE *source = fopen(path, "rbe");
    bool ok = source ? open_file(snapshot, name, error) : error_from_errno(error, "%s", path);
    free(path);
    if (ok && fnmatch("*" CONTROL_FILE_SUFFIX, name, 0) == 0) {
        struct control control = snapshot->recording.control;
        control.settings.keep_bytes = 0;
        control.kept_from_ns = (uint64_t)snapshot->from_ns;
        put(snapshot, &control, sizeof control);
    } else if (ok) {
        char bytes[BUFSIZ];
        while (!feof(source) && !ferror(source))
            put(snapshot, bytes, fread(bytes, 1, sizeof bytes, source));
    }
    if (source)
        fclose(source);
    return close_file(snapshot, ok, error);
}

static bool put_all(struct snapshot *snapshot, struct error *error)
{
    snapshot->total_bytes = BLOCK_BYTES;
    DIR *directory = opendir(snapshot->recording.path);
    if (!directory)
        return error_from_errno(error, "%s", snapshot->recording.path);
    bool ok = true;
    for (struct dirent *entry; ok && (entry = readdir(directory));)
        if (recording_owns_name(entry->d_name) && !is_rewritten(entry->d_name))
            ok = put_other_file(snapshot, entry->d_name, error);
    closedir(directory);
    for (size_t i = 0; ok && i < snapshot->recording.processes.count; i++)
        ok = put_process(snapshot, i, error);
    return ok;
}

static bool measure_from(struct snapshot *snapshot, int64_t from_ns, struct error *error)
{
    snapshot->from_ns = from_ns;
    return put_all(snapshot, error);
}

/* Finds the earliest start that fits. Names are never given up, even if they alone do not. */
static bool choose_start(struct snapshot *snapshot, struct error *error)
{
    const struct control *control = &snapshot->recording.control;
    uint64_t most_bytes = control->settings.keep_bytes;
    int64_t early_ns = (int64_t)control->kept_from_ns;
    snapshot->from_ns = early_ns;
    if (!most_bytes)
        return true;
    if (!measure_from(snapshot, early_ns, error))
        return false;
    if (snapshot->total_bytes <= most_bytes)
        return true;

    const struct coverage *coverage = &snapshot->coverage;
    early_ns = coverage->origin_ns + coverage->periods.items[0].window.from_ns;
    int64_t late_ns = coverage->origin_ns + vector_last(&coverage->periods).window.to_ns - 1;
    bool ok = measure_from(snapshot, late_ns, error);
    if (snapshot->total_bytes > most_bytes)
        most_bytes += snapshot->total_bytes;
    for (int step = 0; ok && step < SEARCH_STEPS; step++) {
        ok = measure_from(snapshot, early_ns + (late_ns - early_ns) / 2, error);
        *(snapshot->total_bytes <= most_bytes ? &late_ns : &early_ns) = snapshot->from_ns;
    }
    snapshot->from_ns = late_ns;
    return ok;
}

bool snapshot_write(const char *source, const char *target, struct error *error)
{
    struct snapshot snapshot = {0};
    bool ok = recording_open(&snapshot.recording, source, error) &&
              recording_look_up_symbols(&snapshot.recording, error) &&
              coverage_of(&snapshot.coverage, &snapshot.recording, error) &&
              choose_start(&snapshot, error);
    snapshot.target = target;
    ok = ok && put_all(&snapshot, error);
    vector_free(&snapshot.events);
    coverage_free(&snapshot.coverage);
    recording_close(&snapshot.recording);
    return ok;
}

static bool is_finished_ring(const char *path)
{
    struct recording recording;
    bool is_so = recording_open(&recording, path, &(struct error){0}) &&
                 recording.control.settings.keep_bytes && !recording_is_being_written(&recording);
    recording_close(&recording);
    return is_so;
}

/* Moves the draft's files up, or with `keeps` false removes them. */
static void resolve_draft(DIR *recording, const char *draft_path, bool keeps)
{
    DIR *draft = opendir(draft_path);
    if (!draft)
        return;
    for (struct dirent *entry; keeps && (entry = readdir(recording));)
        if (is_rewritten(entry->d_name) && faccessat(dirfd(draft), entry->d_name, F_OK, 0) != 0)
            unlinkat(dirfd(recording), entry->d_name, 0);
    for (struct dirent *entry; (entry = readdir(draft));) {
        if (keeps && recording_owns_name(entry->d_name))
            renameat(dirfd(draft), entry->d_name, dirfd(recording), entry->d_name);
        else
            unlinkat(dirfd(draft), entry->d_name, 0);
    }
    closedir(draft);
    rmdir(draft_path);
}

bool snapshot_settle(const char *path, struct error *error)
{
    DIR *directory = opendir(path);
    if (!directory)
        return error_from_errno(error, "%s", path);
    /* The ranks of a job may all end at once. */
    struct utsname system;
    uname(&system);
    char *control_path = control_page_path(path, system.nodename);
    int lock = open(control_path, O_RDWR | O_CLOEXEC);
    free(control_path);
    flock(lock, LOCK_EX);
    bool ok = true;
    if (is_finished_ring(path)) {
        char *draft = memory_printf("%s/draft.XXXXXX", path);
        ok = mkdtemp(draft) ? snapshot_write(path, draft, error)
                            : error_from_errno(error, "cannot create %s", draft);
        resolve_draft(directory, draft, ok);
        free(draft);
    }
    close(lock);
    closedir(directory);
    return ok;
}
