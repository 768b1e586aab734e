#include "launch/destination.h"

#include "load/recording/directory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

typedef VECTOR(char *) name_vector;

static bool list_files(const char *path, name_vector *names)
{
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    for (struct dirent *entry; (entry = readdir(directory));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            vector_push(names, memory_copy_text(entry->d_name));
    closedir(directory);
    return true;
}

static void free_names(name_vector *names)
{
    VECTOR_EACH(name, names)
        free(*name);
    vector_free(names);
}

static bool is_content(const char *name)
{
    return !job_directory_is_claim(name) && !job_directory_is_entry(name);
}

/* Those that are chosen, or all. Another rank may be removing them too. */
static bool remove_files(const char *directory, const name_vector *names,
                         bool (*is_chosen)(const char *name), struct error *error)
{
    bool ok = true;
    VECTOR_EACH(name, names) {
        char *path = memory_printf("%s/%s", directory, *name);
        ok = ok && ((is_chosen && !is_chosen(*name)) || unlink(path) == 0 || errno == ENOENT ||
                    error_from_errno(error, "cannot remove %s", path));
        free(path);
    }
    return ok;
}

/* What one launcher asks of a directory that exists. */
struct taking {
    const char *path;
    bool force;
    const struct launched_rank *rank;
    uint64_t *run;
    bool is_occupied; /* why it failed, so that another name may do */
};

static bool clear_out(struct taking *taking, const name_vector *names, bool is_listed,
                      struct error *error)
{
    const char *path = taking->path;
    bool is_recording = is_listed;
    VECTOR_EACH(name, names)
        is_recording &= recording_owns_name(*name);
    taking->is_occupied = !is_recording || (names->count && !taking->force);
    if (!is_recording)
        return error_set(error, "%s exists and is not a recording; choose another name", path);
    if (taking->is_occupied)
        return error_set(error, "%s exists; choose another name, or replace it with --force", path);
    return remove_files(path, names, taking->rank->ranks ? is_content : NULL, error) &&
           (access(path, W_OK) == 0 || error_from_errno(error, "cannot write to %s", path));
}

/* A job claims a directory before it puts anything there. So what was listed before the claim was
 * found missing is not its own. An earlier run's entries go last: until the claim is made, they
 * keep the other ranks from joining that run. */
static bool take_directory(struct taking *taking, struct error *error)
{
    const char *path = taking->path;
    const struct launched_rank *rank = taking->rank;
    enum job_claim claim = rank->ranks ? job_directory_join(path, rank, taking->run) : JOB_OTHER;
    for (bool ok = true; claim != JOB_JOINED && claim != JOB_FAILED;) {
        name_vector names = {0};
        bool is_listed = list_files(path, &names);
        claim = rank->ranks ? job_directory_join(path, rank, taking->run) : JOB_OTHER;
        if (claim == JOB_UNCLAIMED || claim == JOB_OTHER)
            ok = clear_out(taking, &names, is_listed, error) &&
                 (!rank->ranks || job_directory_claim(path, rank, *taking->run, names.count) ||
                  error_from_errno(error, "cannot write to %s", path)) &&
                 (!rank->ranks || remove_files(path, &names, job_directory_is_entry, error));
        free_names(&names);
        if (!ok || !rank->ranks)
            return ok;
    }
    return claim == JOB_JOINED || error_from_errno(error, "cannot write to %s", path);
}

static bool make_directory(struct destination *destination, const char *wanted, const char *program,
                           bool force, const struct launched_rank *rank, struct error *error)
{
    for (unsigned number = 1;; number++) {
        destination->path =
            wanted ? memory_copy_text(wanted)
                   : memory_printf("%.200s.%u" RECORDING_SUFFIX, basename(program), number);
        bool is_new = mkdir(destination->path, 0700) == 0;
        if (!is_new && errno != EEXIST)
            return error_from_errno(error, "cannot create %s", destination->path);
        struct taking taking = {destination->path, wanted && force, rank, &destination->run,
                                .is_occupied = !wanted && !rank->ranks};
        if ((wanted || rank->ranks) ? take_directory(&taking, error) : is_new)
            return true;
        if (wanted || !taking.is_occupied)
            return false;
        free(destination->path);
    }
}

static bool is_on_network(const char *path)
{
    enum {
        LUSTRE_MAGIC = 0x0bd00bd0,
        GPFS_MAGIC = 0x47504653,
        BEEGFS_MAGIC = 0x19830326
    };
    struct statfs system;
    return statfs(path, &system) == 0 &&
           (system.f_type == NFS_SUPER_MAGIC || system.f_type == LUSTRE_MAGIC ||
            system.f_type == GPFS_MAGIC || system.f_type == BEEGFS_MAGIC);
}

static char *temporary_template(void)
{
    const char *local = getenv("TMPDIR");
    return memory_printf("%s/strandprof.XXXXXX", local && *local ? local : P_tmpdir);
}

/* Frees `live`. errno says why, if it was not made. */
static bool set_live_path(struct destination *destination, char *live, bool is_made,
                          struct error *error)
{
    destination->live_path = is_made ? realpath(live, NULL) : NULL;
    if (!destination->live_path)
        error_from_errno(error, "cannot create %s", live);
    free(live);
    return destination->live_path;
}

/* Two levels deep, since a descendant that outlives the run would make a single level again. */
bool destination_create_temporary(struct destination *destination, struct error *error)
{
    *destination = (struct destination){.path = temporary_template()};
    if (!mkdtemp(destination->path))
        return error_from_errno(error, "cannot create %s", destination->path);
    char *live = memory_printf("%s/online", destination->path);
    return set_live_path(destination, live, mkdir(live, 0700) == 0, error);
}

bool destination_create(struct destination *destination, const char *wanted, const char *program,
                        bool force, const struct launched_rank *rank, struct error *error)
{
    *destination = (struct destination){0};
    if (!make_directory(destination, wanted, program, force, rank, error))
        return false;
    destination->is_staged = is_on_network(destination->path);
    char *live =
        destination->is_staged ? temporary_template() : memory_copy_text(destination->path);
    return set_live_path(destination, live, !destination->is_staged || mkdtemp(live), error);
}

static bool copy_file(const struct destination *destination, const char *name, struct error *error)
{
    char *from_path = memory_printf("%s/%s", destination->live_path, name);
    char *to_path = memory_printf("%s/%s", destination->path, name);
    int from = open(from_path, O_RDONLY | O_CLOEXEC);
    int to = open(to_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    ssize_t sent = from < 0 || to < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(to, from, NULL, 1 << 30);
    bool ok = (sent == 0 && fsync(to) == 0) ||
              error_from_errno(error, "the recording stays in %s: cannot write %s",
                               destination->live_path, to_path);
    close(from);
    close(to);
    free(from_path);
    free(to_path);
    return ok;
}

static void remove_directory(const char *path)
{
    name_vector names = {0};
    list_files(path, &names);
    remove_files(path, &names, NULL, &(struct error){0});
    free_names(&names);
    rmdir(path);
}

bool destination_collect(const struct destination *destination, struct error *error)
{
    if (!destination->is_staged)
        return true;
    name_vector names = {0};
    bool ok = list_files(destination->live_path, &names) ||
              error_from_errno(error, "%s", destination->live_path);
    VECTOR_EACH(name, &names)
        ok = ok && copy_file(destination, *name, error);
    free_names(&names);
    if (ok)
        remove_directory(destination->live_path);
    return ok;
}

void destination_remove(const struct destination *destination)
{
    remove_directory(destination->live_path);
    rmdir(destination->path);
}

void destination_free(struct destination *destination)
{
    free(destination->path);
    free(destination->live_path);
}
