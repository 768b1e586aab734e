#include "load/recording/savings.h"

#include "base/numbers.h"

#include <unistd.h>

bool savings_write(const char *recording_path, struct merge_summary summary,
                   const struct saving *savings, size_t count, struct error *error)
{
    size_t length = sizeof summary + count * sizeof *savings;
    byte_vector bytes = {block_grow(NULL, 0, length), length, length};
    memcpy(bytes.items, &summary, sizeof summary);
    if (count)
        memcpy(bytes.items + sizeof summary, savings, count * sizeof *savings);
    char *path = memory_printf("%s/" MERGED_FILE_NAME, recording_path);
    bool ok = record_file_write(path, &bytes, error);
    free(path);
    vector_free(&bytes);
    return ok;
}

static bool decode(struct savings *savings, const byte_vector *bytes)
{
    struct saving saving;
    if (bytes->count < sizeof savings->summary ||
        (bytes->count - sizeof savings->summary) % sizeof saving)
        return false;
    memcpy(&savings->summary, bytes->items, sizeof savings->summary);
    for (size_t at = sizeof savings->summary; at < bytes->count; at += sizeof saving) {
        memcpy(&saving, bytes->items + at, sizeof saving);
        if (saving.ns)
            map_put(&savings->ns_by_key, saving.key,
                    saving.ns < UINT32_MAX ? (uint32_t)saving.ns : UINT32_MAX);
    }
    return true;
}

bool savings_read(struct savings *savings, const char *recording_path, struct error *error)
{
    byte_vector bytes = {0};
    char *path = memory_printf("%s/" MERGED_FILE_NAME, recording_path);
    bool ok = access(path, F_OK) != 0 ||
              (record_file_read(path, &bytes, error) &&
               (decode(savings, &bytes) ||
                error_set(error, "%s: cut short; remove it to read the first run alone", path)));
    free(path);
    vector_free(&bytes);
    return ok;
}

static int64_t take_saving_off(void *context, struct strand_keys keys, int64_t cost)
{
    const struct savings *savings = context;
    return max_i64(cost - map_get(&savings->ns_by_key, saving_key(keys.place, cost)), 0);
}

struct graph_sink *savings_apply(struct savings *savings, struct trace *trace,
                                 struct graph_sink *next)
{
    uint32_t runs = (uint32_t)savings->summary.runs;
    double unmatched_percent = 100 * ratio(savings->summary.unmatched_work, savings->summary.work);
    if (unmatched_percent < 1) {
        trace->merged_runs = runs;
        trace_add_note(trace, NOTE_CAVEAT, "Each strand's cost is its least in %u runs.", runs);
    } else {
        trace_add_note(trace, NOTE_CAVEAT,
                       "The %u runs made different graphs, so %.0f%% of the work is as the first "
                       "run measured it.",
                       runs, unmatched_percent);
    }
    return savings->sink = recosting_start(trace, take_saving_off, savings, next);
}

void savings_free(struct savings *savings)
{
    if (savings->sink)
        recosting_free(savings->sink);
    map_free(&savings->ns_by_key);
}
