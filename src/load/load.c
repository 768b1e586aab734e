#include "load/load.h"

#include "load/recording/recording.h"

#include <sys/stat.h>

bool trace_load(struct trace *trace, const char *path, const struct load_options *options,
                struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_from_errno(error, "%s", path);
    if (!S_ISDIR(status.st_mode))
        return error_set(error, "%s: not a trace; a recording is a directory that `run` made",
                         path);
    return recording_load(trace, path, options, error);
}
