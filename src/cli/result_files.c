#include "cli/result_files.h"

#include <errno.h>
#include <sys/stat.h>

static bool is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return path && other_path && stat(path, &one) == 0 && stat(other_path, &other) == 0 &&
           S_ISREG(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

bool result_spares_trace(const char *path, const char *trace_path, struct error *error)
{
    return !is_same_file(path, trace_path) ||
           error_set(error, "%s is the trace itself; write the result somewhere else", path);
}

bool result_make_directory(const char *path, struct error *error)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           error_from_errno(error, "cannot create %s", path);
}

FILE *result_open(const char *path, struct error *error)
{
    FILE *file = path ? fopen(path, "we") : stdout;
    if (!file)
        error_from_errno(error, "%s", path);
    return file;
}

bool result_close(FILE *file, const char *path, struct error *error)
{
    bool failed = ferror(file);
    return !path || (fclose(file) == 0 && !failed) || error_from_errno(error, "%s", path);
}
