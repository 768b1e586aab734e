#include "load/recording/recording.h"

#include "load/recording/description.h"
#include "load/recording/job.h"
#include "load/recording/part.h"
#include "load/recording/savings.h"

bool recording_load_processes(struct trace *trace, struct recording *recording,
                              const struct load_options *options, process_loader *load,
                              struct error *error)
{
    if (!recording->processes.count)
        return explain_emptiness(trace, recording, error);
    struct symbols *symbols = symbols_open(recording->path, error);
    if (!symbols)
        return false;
    VECTOR(struct replay_input) inputs = {0};
    VECTOR_EACH(index, &recording->processes) {
        vector_push(&inputs, describe_process(trace, index));
        describe_records(trace, &vector_last(&inputs), symbols, options->metric);
    }
    /* A recording that cannot be written to still loads. */
    symbols_close(symbols, &(struct error){0});

    job_mark_launched(recording, inputs.items);
    struct load_options chosen = *options;
    chosen.keep_slices |= options->slices_for_frames && trace_marks_frames(trace);
    bool ok = check_metric(trace, recording->path, options->metric, error) &&
              load(trace, recording, inputs.items, &chosen, error);
    VECTOR_EACH(input, &inputs)
        vector_free(&input->sites);
    vector_free(&inputs);
    return ok;
}

static bool load_opened(struct trace *trace, struct recording *recording,
                        const struct load_options *options, struct error *error)
{
    struct savings savings = {0};
    struct load_options merged = *options;
    /* Later runs are matched with whole strands, from the start. */
    bool ok = !options->graph || options->metric || options->first_run_only ||
              !window_is_whole(options->window) || savings_read(&savings, recording->path, error);
    if (savings.summary.runs)
        merged.graph = savings_apply(&savings, trace, options->graph);
    ok = ok && recording_load_processes(trace, recording, &merged, part_load, error);
    savings_free(&savings);
    return ok;
}

bool recording_load(struct trace *trace, const char *path, const struct load_options *options,
                    struct error *error)
{
    struct recording recording;
    bool ok =
        recording_open(&recording, path, error) && load_opened(trace, &recording, options, error);
    recording_close(&recording);
    return ok;
}

bool recording_look_up_symbols(const struct recording *recording, struct error *error)
{
    struct trace scratch;
    trace_init(&scratch);
    bool ok = recording->processes.count || explain_emptiness(&scratch, recording, error);
    struct symbols *symbols = ok ? symbols_open(recording->path, error) : NULL;
    if (symbols) {
        VECTOR_EACH(index, &recording->processes)
            VECTOR_EACH(record, &index->records)
                if (record->kind == RECORD_SITE)
                    symbols_site(symbols, &scratch, record);
    }
    ok = symbols && symbols_close(symbols, error);
    trace_free(&scratch);
    return ok;
}

bool recording_save_symbols(const char *path, struct error *error)
{
    struct recording recording;
    bool ok =
        recording_open(&recording, path, error) && recording_look_up_symbols(&recording, error);
    recording_close(&recording);
    return ok;
}
