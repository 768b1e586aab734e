#include "cli/models.h"

#include "base/block_files.h"
#include "cli/reading.h"
#include "load/stamp.h"
#include "model/graph_store.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SMALLEST_CACHED_BYTES = 1 << 20,
    /* The model of a file is worth writing if it is smaller than the file by this much. That of
     * JSON is, and that of a compact binary format, which loads about as fast, is not. */
    WORTHWHILE_SHRINKING = 2,
    SMALLEST_SLOW_FILE_BYTES = 32 << 20,
};

static void explain_bus_error(int signal)
{
    (void)signal;
    static const char message[] =
        "strandprof: cannot use a mapped file, perhaps as its disk is full; set XDG_CACHE_HOME to "
        "a larger one, or STRANDPROF_CACHE_GB to 0\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILURE);
}

static int open_spill_file(size_t bytes)
{
    int file = cache_open_scratch_file(bytes);
    if (file >= 0)
        signal(SIGBUS, explain_bus_error);
    return file;
}

void spill_large_models(size_t memory_bytes)
{
    blocks_spill_beyond(memory_bytes, open_spill_file);
}

struct cache_key model_cache_key(const char *path)
{
    bool is_cached = reads_traces_as_they_are() && trace_bytes(path) >= SMALLEST_CACHED_BYTES;
    return (struct cache_key){path, is_cached ? trace_stamp(path) : 0};
}

struct graph_sink *intake_start(struct intake *intake, bool wants_profile)
{
    intake->store = graph_store_start();
    intake->fold = wants_profile ? parallelism_start() : NULL;
    intake->both = graph_tee_of(intake->store, wants_profile ? intake->fold : intake->store);
    return wants_profile ? &intake->both.sink : intake->store;
}

void intake_finish(struct intake *intake, struct graph *graph, struct parallelism_profile *profile)
{
    *graph = graph_store_finish(intake->store);
    if (intake->fold)
        *profile = parallelism_finish(intake->fold);
}

bool load_model(struct whole_model *model, const char *path, struct model_needs needs,
                bool shows_progress, struct error *error)
{
    *model = (struct whole_model){0};
    struct intake intake = {0};
    struct load_options options = {.graph =
                                       needs.graph ? intake_start(&intake, needs.profile) : NULL,
                                   .keep_slices = needs.slices,
                                   .slices_for_frames = needs.slices_for_frames,
                                   .metric = needs.metric};
    bool ok =
        (shows_progress ? read_trace : read_trace_silently)(&model->trace, path, options, error);
    if (needs.graph)
        intake_finish(&intake, &model->graph, &model->profile);
    return ok;
}

/* A model that was read with its graph may say more, of merged runs and of other hosts' clocks. */
static bool is_same_without_graph(const struct trace *trace)
{
    return !trace->merged_runs && !trace->job.ranks;
}

static bool fetch_part(struct whole_model *model, struct cache_key key, const char *part,
                       struct model_needs needs)
{
    if (!cache_fetch(key, part, whole_model_archive, model))
        return false;
    struct trace *trace = &model->trace;
    /* A profile has at least the row of the whole program. */
    if ((needs.profile && trace->has_graph && !model->profile.sites.count) ||
        (!needs.graph && model->graph.strands.count && !is_same_without_graph(trace))) {
        whole_model_free(model);
        return false;
    }
    return true;
}

static const char *part_for(struct model_needs needs)
{
    return !needs.slices ? GRAPH_MODEL_PART : needs.graph ? WHOLE_MODEL_PART : SLICES_MODEL_PART;
}

/* Writing a model takes about as long as building it from a recording, unless it is in files. */
static bool is_worth_keeping(struct whole_model *model, const char *path)
{
    struct stat status;
    return blocks_have_spilled() ||
           (stat(path, &status) == 0 && status.st_size >= SMALLEST_SLOW_FILE_BYTES &&
            archive_measure(whole_model_archive, model) <=
                (uint64_t)status.st_size / WORTHWHILE_SHRINKING);
}

bool read_model(struct whole_model *model, const char *path, struct model_needs needs,
                struct error *error)
{
    *model = (struct whole_model){0};
    char *found = find_trace(path, error);
    if (!found)
        return false;
    struct cache_key key = needs.metric ? (struct cache_key){0} : model_cache_key(found);
    bool is_cached = fetch_part(model, key, part_for(needs), needs) ||
                     fetch_part(model, key, WHOLE_MODEL_PART, needs);
    bool ok = is_cached || load_model(model, found, needs, true, error);
    if (ok && !is_cached && key.stamp && is_worth_keeping(model, found) &&
        trace_stamp(found) == key.stamp)
        cache_keep(key, part_for(needs), whole_model_archive, model);
    free(found);
    return ok;
}
