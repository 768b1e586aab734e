#include "record/directory.h"

#include "record/process_file.h"
#include "record/system_file.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

static pid_t temporary_owner;

static bool complain(const char *path)
{
    dprintf(STDERR_FILENO, "strandprof: cannot record into %s: %m\n", path);
    return false;
}

static bool started_with(pid_t pid, const char *value)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/environ", pid);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    static const char prefix[] = ENV_RECORDING "=";
    char *entry = NULL;
    bool found = false;
    for (size_t capacity = 0; !found && getdelim(&entry, &capacity, '\0', file) > 0;)
        found = strncmp(entry, prefix, strlen(prefix)) == 0 &&
                strcmp(entry + strlen(prefix), value) == 0;
    free(entry);
    fclose(file);
    return found;
}

/* A run is named after the process that STRANDPROF was set for. That may be a shell or a launcher,
 * which records nothing itself and so cannot tell its children that they belong together. */
static void name_run(const char *wanted, char *name, size_t capacity)
{
    struct utsname system;
    uname(&system);
    pid_t pid = getpid();
    do {
        char text[512];
        snprintf(text, sizeof text, "/proc/%d/stat", pid);
        system_file_read(text, text, sizeof text);
        const char *fields = strrchr(text, ')');
        snprintf(name, capacity, "%s-%d-%llu" RUN_FILE_SUFFIX, system.nodename, pid,
                 (unsigned long long)system_file_field(fields, 20));
        pid = (pid_t)system_file_field(fields, 2);
    } while (pid && started_with(pid, wanted));
}

static bool is_dots(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static bool is_empty(DIR *directory)
{
    for (struct dirent *entry; (entry = readdir(directory));)
        if (!is_dots(entry->d_name))
            return false;
    return true;
}

enum claim {
    CLAIM_MADE,
    CLAIM_SHARED, /* another process of this run made it */
    CLAIM_TAKEN,
    CLAIM_FAILED
};

static enum claim leave_run_file(DIR *directory, const char *run_name)
{
    const struct file_signature signature = {FILE_MAGIC, FORMAT_VERSION, 0};
    if (!within_size_limit(sizeof signature))
        return CLAIM_FAILED;
    int file = openat(dirfd(directory), run_name,
                      O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC | SYSTEM_FILE_MARK, 0600);
    if (file < 0)
        return errno == EEXIST ? CLAIM_SHARED : CLAIM_FAILED;
    bool written = system_file_write(file, &signature, sizeof signature, 0);
    system_file_close(file);
    return written ? CLAIM_MADE : CLAIM_FAILED;
}

static enum claim claim(const char *path, const char *run_name)
{
    DIR *directory = mkdir(path, 0700) == 0 || errno == EEXIST ? opendir(path) : NULL;
    if (!directory)
        return CLAIM_FAILED;
    enum claim result = CLAIM_TAKEN;
    if (is_empty(directory))
        result = leave_run_file(directory, run_name);
    else if (faccessat(dirfd(directory), run_name, F_OK, 0) == 0)
        result = CLAIM_SHARED;
    closedir(directory);
    return result;
}

static bool claim_free_name(const char *wanted, char *path)
{
    char run_name[128];
    name_run(wanted, run_name, sizeof run_name);
    size_t stem = strlen(wanted);
    while (stem > 1 && wanted[stem - 1] == '/')
        stem--;
    size_t suffix = strlen(RECORDING_SUFFIX);
    if (stem > suffix && strncmp(wanted + stem - suffix, RECORDING_SUFFIX, suffix) == 0)
        stem -= suffix;

    char numbered[PATH_MAX];
    const char *name = wanted;
    enum claim result;
    for (unsigned number = 2; (result = claim(name, run_name)) == CLAIM_TAKEN; number++) {
        if (snprintf(numbered, PATH_MAX, "%.*s.%u" RECORDING_SUFFIX, (int)stem, wanted, number) >=
            PATH_MAX) {
            errno = ENAMETOOLONG;
            return complain(wanted);
        }
        name = numbered;
    }
    if (result == CLAIM_FAILED || !realpath(name, path))
        return complain(name);
    if (result == CLAIM_MADE && name != wanted)
        dprintf(STDERR_FILENO, "strandprof: %s exists, so this run goes into %s\n", wanted, name);
    return true;
}

bool directory_for_run(const char *wanted, char *path)
{
    system_file_start();
    const char *joined = getenv(ENV_JOINED);
    if (*wanted && joined && strcmp(joined, wanted) == 0)
        return realpath(wanted, path);
    if (!(*wanted ? claim_free_name(wanted, path) : directory_for_now(path)))
        return false;
    setenv(ENV_RECORDING, path, 1);
    setenv(ENV_JOINED, path, 1);
    return true;
}

bool directory_for_now(char *path)
{
    system_file_start();
    const char *parent = secure_getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/strandprof.XXXXXX", parent);
    if (!mkdtemp(pattern) || !realpath(pattern, path))
        return complain(parent);
    temporary_owner = getpid();
    return true;
}

bool directory_is_temporary(void)
{
    return temporary_owner && temporary_owner == getpid();
}

void directory_remove(const char *path)
{
    DIR *directory = opendir(path);
    if (!directory)
        return;
    for (struct dirent *entry; (entry = readdir(directory));)
        if (!is_dots(entry->d_name))
            unlinkat(dirfd(directory), entry->d_name, 0);
    closedir(directory);
    rmdir(path);
}
