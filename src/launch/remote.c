#include "launch/remote.h"

#include "load/recording/control_page.h"
#include "load/recording/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

static bool map_page(struct remote *remote, const char *path, struct error *error)
{
    int descriptor = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor < 0)
        return error_from_errno(error, "%s", path);
    struct stat status;
    bool ok = fstat(descriptor, &status) == 0 || error_from_errno(error, "%s", path);
    ok = ok && (status.st_uid == geteuid() ||
                error_set(error, "%s is another user's, who alone can control it", path));
    ok = ok && (status.st_size >= CONTROL_BYTES || error_set(error, "%s: cut short", path));
    void *page =
        ok ? mmap(NULL, CONTROL_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0) : NULL;
    ok = ok && (page != MAP_FAILED || error_from_errno(error, "%s", path));
    close(descriptor);
    if (!ok)
        return false;
    remote->control = page;
    char *copy = memory_copy_text(path);
    remote->directory = memory_copy_text(dirname(copy));
    free(copy);
    return signature_check(&remote->control->signature, path, error);
}

bool remote_open_directory(struct remote *remote, const char *directory, struct error *error)
{
    struct utsname system;
    uname(&system);
    char *path = control_page_path(directory, system.nodename);
    bool ok = map_page(remote, path, error);
    free(path);
    return ok;
}

/* The first line of the process's file that ends so, without its newline; or NULL, with errno 0 if
 * there is no such line. The caller frees it. */
static char *find_line(pid_t pid, const char *name, const char *ending)
{
    char *path = memory_printf("/proc/%d/task/%d/%s", pid, pid, name);
    FILE *file = fopen(path, "re");
    free(path);
    if (!file)
        return NULL;
    char *line = NULL;
    bool is_found = false;
    for (size_t capacity = 0; !is_found && getline(&line, &capacity, file) > 0;) {
        size_t length = strcspn(line, "\n");
        line[length] = '\0';
        is_found = length >= strlen(ending) && strcmp(line + length - strlen(ending), ending) == 0;
    }
    fclose(file);
    if (!is_found)
        free(line);
    errno = 0;
    return is_found ? line : NULL;
}

/* The shell's $! is the launcher, whose only child is the program. */
static pid_t program_of(pid_t pid)
{
    char *name = find_line(pid, "comm", program_invocation_short_name);
    char *children = name ? find_line(pid, "children", " ") : NULL;
    pid_t program = children ? (pid_t)strtol(children, NULL, 10) : pid;
    free(children);
    free(name);
    return program;
}

bool remote_open_process(struct remote *remote, pid_t pid, struct error *error)
{
    char *mapping = find_line(program_of(pid), "maps", CONTROL_FILE_SUFFIX);
    bool ok;
    if (mapping && strchr(mapping, '/'))
        ok = map_page(remote, strchr(mapping, '/'), error);
    else if (errno == ENOENT)
        ok = error_set(error, "there is no process %d", pid);
    else if (errno)
        ok = error_set(error, "process %d is not yours to control: %s", pid, strerror(errno));
    else
        ok = error_set(error,
                       "process %d has no recording; start the program with: strandprof run "
                       "--stopped PROGRAM",
                       pid);
    free(mapping);
    return ok &&
           (!remote->control->settings.is_online ||
            error_set(error, "process %d runs under --online, which keeps no recording", pid));
}

void remote_close(struct remote *remote)
{
    if (remote->control)
        munmap(remote->control, CONTROL_BYTES);
    free(remote->directory);
    *remote = (struct remote){0};
}

/* A thread notices the start only at its next event, and has to know how much it has run since. */
static void note_cpu_clocks(const struct process_index *index)
{
    int descriptor = open(index->path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0)
        return;
    VECTOR_EACH(offset, &index->buffers) {
        struct chunk_header buffer;
        bool is_stopped =
            pread(descriptor, &buffer, sizeof buffer, (off_t)*offset) == sizeof buffer &&
            buffer.has_stopped;
        uint64_t cpu_ns = is_stopped ? thread_cpu_ns(index->header.pid, buffer.tid) : 0;
        if (cpu_ns && pwrite(descriptor, &cpu_ns, sizeof cpu_ns,
                             (off_t)(*offset + offsetof(struct chunk_header, tail_ns))) < 0)
            break;
    }
    close(descriptor);
}

bool remote_start(const struct remote *remote, bool *changed, struct error *error)
{
    struct control *control = remote->control;
    *changed = false;
    if (control_is_on(control, monotonic_now_ns()))
        return true;
    if (control->limit_reached)
        return error_set(error, "%s has reached its size cap, so it cannot be started again",
                         remote->directory);
    if (control->period_count >= CONTROL_PERIODS)
        return error_set(error, "%s has been started %d times, which is the most",
                         remote->directory, CONTROL_PERIODS);
    struct recording recording;
    recording_open(&recording, remote->directory, &(struct error){0});
    VECTOR_EACH(index, &recording.processes)
        if (index->is_running)
            note_cpu_clocks(index);
    *changed = control_start(control, monotonic_now_ns());
    recording_close(&recording);
    return true;
}

bool remote_stop(const struct remote *remote)
{
    struct control *control = remote->control;
    /* A start that was still to come is called off. */
    bool was_due = !control->period_count && control->start_due_ns != NEVER_NS;
    control->start_due_ns = NEVER_NS;
    return control_stop(control, monotonic_now_ns()) || was_due;
}
