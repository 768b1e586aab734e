#include "launch/pruning.h"

#include "load/recording/directory.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

typedef VECTOR(struct process_index) index_vector;

/* Of a process that was killed, as far as its header tells. */
static uint64_t end_of(const struct process_header *header)
{
    return header->end_ns ? header->end_ns
                          : header->later_clocks[header->later_clock_index % 2].monotonic_ns;
}

static int latest_first(const void *left, const void *right)
{
    return COMPARE(end_of(&((const struct process_index *)right)->header),
                   end_of(&((const struct process_index *)left)->header));
}

static index_vector list_processes(DIR *directory, const char *path)
{
    struct utsname system;
    uname(&system);
    index_vector found = {0};
    for (struct dirent *entry; (entry = readdir(directory));) {
        if (fnmatch("*" PROCESS_FILE_SUFFIX, entry->d_name, 0) != 0)
            continue;
        struct process_index index;
        if (process_index_open(&index, memory_printf("%s/%s", path, entry->d_name),
                               &(struct error){0}) &&
            index.header.first_clock.monotonic_ns &&
            strcmp(index.header.host, system.nodename) == 0)
            vector_push(&found, index);
        else
            process_index_free(&index);
    }
    vector_sort(&found, latest_first);
    return found;
}

static bool lived_unrecorded(const struct control *control, const struct process_header *header)
{
    for (uint32_t i = 0; i < control->period_count && i < CONTROL_PERIODS; i++)
        if (control->periods[i].end_ns >= header->first_clock.monotonic_ns &&
            (!header->end_ns || control->periods[i].begin_ns <= header->end_ns))
            return false;
    return true;
}

static void prune(struct control *control, const index_vector *processes)
{
    /* Times count from the first process, and a job needs all its ranks. */
    uint64_t origin_ns = NEVER_NS;
    VECTOR_EACH(index, processes)
        if (index->header.first_clock.monotonic_ns < origin_ns)
            origin_ns = index->header.first_clock.monotonic_ns;
    uint64_t kept_bytes = 0;
    VECTOR_EACH(index, processes) {
        const struct process_header *header = &index->header;
        if (header->first_clock.monotonic_ns == origin_ns || job_has_rank(&header->job) ||
            process_still_runs(header))
            continue;
        bool is_useless = lived_unrecorded(control, header);
        kept_bytes += is_useless ? 0 : index->file_bytes;
        bool is_old = control->settings.keep_bytes && kept_bytes > control->settings.keep_bytes;
        if (!is_useless && is_old && end_of(header) > control->kept_from_ns)
            control->kept_from_ns = end_of(header);
        if ((is_useless || is_old) && unlink(index->path) == 0)
            control->used_bytes -= index->file_bytes;
    }
}

void prune_ended_processes(const struct remote *remote)
{
    DIR *directory = opendir(remote->directory);
    if (!directory)
        return;
    if (flock(dirfd(directory), LOCK_EX | LOCK_NB) == 0) {
        index_vector processes = list_processes(directory, remote->directory);
        prune(remote->control, &processes);
        VECTOR_EACH(index, &processes)
            process_index_free(index);
        vector_free(&processes);
    }
    closedir(directory);
}
