#include "load/load.h"

#include "load/import/file.h"
#include "load/taskflow_profile.h"

#include <sys/stat.h>

bool trace_load(struct trace *trace, const char *path, const struct load_options *options,
                struct error *error)
{
    struct stat status;
    bool is_directory = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    trace->is_imported = !is_directory;
    return (is_directory ? load_recording_or_its_profile : import_file)(trace, path, options,
                                                                        error);
}
