#include "load/taskflow_profile.h"

#include "format/taskflow_profile.h"
#include "load/import/file.h"
#include "load/recording/directory.h"
#include "load/recording/recording.h"

#include <unistd.h>

#define ADVICE "For edges and source lines, build every file with -include strandprof/taskflow.hpp."

struct contents {
    bool has_header; /* some code that was built with it ran */
    bool has_more;   /* than one program with plain threads, and a script around it */
};

static struct contents contents_of(const struct recording *recording)
{
    struct contents contents = {0};
    size_t process_count = 0;
    VECTOR_EACH(index, &recording->processes) {
        process_count += !index->header.exec_count;
        VECTOR_EACH(record, &index->records) {
            if (record->kind != RECORD_NOTE || record->number[0] != RECORDED_RUNTIME)
                continue;
            contents.has_header |= strcmp(record->text[0], TASKFLOW_RUNTIME_NAME) == 0;
            contents.has_more |= strcmp(record->text[0], "threads") != 0;
        }
    }
    contents.has_more |= process_count > 2;
    return contents;
}

static bool load_profile(struct trace *trace, const struct recording *recording,
                         const char *profile, const struct load_options *options,
                         struct error *error)
{
    if (!import_file(trace, profile, options, error))
        return false;
    trace->command =
        string_intern(&trace->strings, vector_last(&recording->processes).header.program);
    trace_add_note(trace, NOTE_CAVEAT,
                   "This is Taskflow's own profile, taken with " ENV_TASKFLOW_PROFILE ". " ADVICE);
    return true;
}

static void note_profile(struct trace *trace, const char *profile, bool has_header)
{
    trace_add_note(trace, NOTE_EDGES_UNSEEN,
                   "%s, so its workers count as plain threads. " ADVICE
                   " Its tasks, taken with " ENV_TASKFLOW_PROFILE ", are in %s.",
                   has_header ? "strandprof/taskflow.hpp failed to attach to an executor"
                              : "A Taskflow executor was built without strandprof/taskflow.hpp",
                   profile);
}

static bool load_with_profile(struct trace *trace, const char *path, const char *profile,
                              const struct load_options *options, struct error *error)
{
    struct recording recording;
    bool ok = recording_open(&recording, path, error);
    struct contents contents = contents_of(&recording);
    if (ok && recording.processes.count && !contents.has_more) {
        ok = load_profile(trace, &recording, profile, options, error);
    } else if (ok) {
        ok = recording_load(trace, path, options, error);
        note_profile(trace, profile, contents.has_header);
    }
    recording_close(&recording);
    return ok;
}

bool load_recording_or_its_profile(struct trace *trace, const char *path,
                                   const struct load_options *options, struct error *error)
{
    char *profile = memory_printf("%s/" TASKFLOW_PROFILE_NAME, path);
    bool ok = access(profile, F_OK) == 0 ? load_with_profile(trace, path, profile, options, error)
                                         : recording_load(trace, path, options, error);
    free(profile);
    return ok;
}
