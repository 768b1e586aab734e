#include "load/recording/directory.h"

#include "base/numbers.h"
#include "format/taskflow_profile.h"
#include "load/recording/capture.h"
#include "load/recording/clocks.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>

static bool matches(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, 0) == 0;
}

bool recording_owns_name(const char *name)
{
    return matches(name, "*" PROCESS_FILE_SUFFIX) || matches(name, "*" RUN_FILE_SUFFIX) ||
           matches(name, "*" CONTROL_FILE_SUFFIX) || matches(name, "*" RING_FILE_SUFFIX) ||
           matches(name, SYMBOLS_FILE_NAME) || matches(name, MERGED_FILE_NAME) ||
           matches(name, TASKFLOW_PROFILE_NAME) || matches(name, JOB_FILE_NAME) ||
           matches(name, "*" RANK_FILE_SUFFIX);
}

static int64_t rank_order(const struct process_index *process)
{
    return job_has_rank(&process->header.job) ? (int64_t)process->header.job.rank : -1;
}

static int64_t start_ns(const struct process_index *process)
{
    return (int64_t)process->header.first_clock.monotonic_ns;
}

int64_t recording_origin_ns(const struct recording *recording)
{
    int64_t origin_ns = INT64_MAX;
    VECTOR_EACH(process, &recording->processes)
        origin_ns = min_i64(origin_ns, start_ns(process));
    return origin_ns;
}

static int compare_processes(const void *left, const void *right)
{
    const struct process_index *a = left;
    const struct process_index *b = right;
    int order = COMPARE(rank_order(a), rank_order(b));
    order = order ? order : COMPARE(start_ns(a), start_ns(b));
    return order ? order : strverscmp(a->path, b->path);
}

static bool add_file(struct recording *recording, const char *name, struct error *error)
{
    if (matches(name, "*" RUN_FILE_SUFFIX))
        vector_push(&recording->run_paths, memory_printf("%s/%s", recording->path, name));
    if (!matches(name, "*" PROCESS_FILE_SUFFIX))
        return true;

    char *path = memory_printf("%s/%s", recording->path, name);
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size == 0) {
        recording->empty_files++;
        free(path);
        return true;
    }
    vector_push(&recording->processes, (struct process_index){0});
    return process_index_open(&vector_last(&recording->processes), path, error);
}

/* Each peer gets about as many bytes, and whole ranks. */
static void share_out(struct recording *recording, uint32_t peer, uint32_t peers)
{
    vector_sort(&recording->processes, compare_processes);
    uint64_t total_bytes = 0;
    VECTOR_EACH(process, &recording->processes)
        total_bytes += process->file_bytes;
    uint64_t earlier_bytes = 0;
    uint64_t reader = 0;
    VECTOR_EACH(process, &recording->processes) {
        if (earlier_bytes && rank_order(process) != rank_order(process - 1))
            reader = (earlier_bytes + process->file_bytes / 2) / (total_bytes / peers + 1);
        earlier_bytes += process->file_bytes;
        process->is_others = reader != peer;
    }
}

bool recording_open(struct recording *recording, const char *path, struct error *error)
{
    return recording_open_share(recording, path, 0, 1, error);
}

bool recording_open_share(struct recording *recording, const char *path, uint32_t peer,
                          uint32_t peers, struct error *error)
{
    *recording = (struct recording){.path = path};
    DIR *directory = recording->directory = opendir(path);
    if (!directory)
        return error_from_errno(error, "%s", path);
    flock(dirfd(directory), LOCK_SH);
    bool ok = true;
    for (struct dirent *entry; ok && (entry = readdir(directory));)
        ok = add_file(recording, entry->d_name, error);
    if (peers > 1)
        share_out(recording, peer, peers);
    ok = ok && recording_capture(recording, error);
    recording->clocks = clocks_align(recording);
    VECTOR_EACH(process, &recording->processes) {
        uint64_t whole_ns = (uint64_t)start_ns(process) + (uint64_t)process->whole_after_ns;
        if (process->whole_after_ns && whole_ns > recording->control.kept_from_ns)
            recording->control.kept_from_ns = whole_ns;
    }
    vector_sort(&recording->processes, compare_processes);
    return ok;
}

void recording_close(struct recording *recording)
{
    if (recording->directory)
        closedir(recording->directory);
    VECTOR_EACH(process, &recording->processes)
        process_index_free(process);
    VECTOR_EACH(path, &recording->run_paths)
        free(*path);
    VECTOR_EACH(copy, &recording->copies)
        vector_free(copy);
    vector_free(&recording->copies);
    vector_free(&recording->processes);
    vector_free(&recording->run_paths);
}

bool process_still_runs(const struct process_header *header)
{
    struct utsname system;
    char text[512];
    snprintf(text, sizeof text, "/proc/%u/stat", header->pid);
    FILE *file = uname(&system) == 0 && strcmp(system.nodename, header->host) == 0
                     ? fopen(text, "re")
                     : NULL;
    if (!file)
        return false;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);

    /* The state is the first field after the name, and the start time the twentieth. */
    const char *field = strrchr(text, ')');
    if (!field || strncmp(field, ") Z", 3) == 0)
        return false;
    for (int i = 0; field && i < 20; i++)
        field = strchr(field + 1, ' ');
    return field && strtoull(field, NULL, 10) == header->start_time;
}

bool recording_is_being_written(const struct recording *recording)
{
    VECTOR_EACH(index, &recording->processes)
        if (index->is_running)
            return true;
    return false;
}
