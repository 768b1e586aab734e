#include "load/recording/recording.h"

#include "load/recording/description.h"
#include "load/recording/job.h"
#include "load/recording/live.h"
#include "load/recording/savings.h"

static bool replay_whole(struct trace *trace, const struct recording *recording,
                         const struct replay_input *inputs, const struct load_options *options,
                         struct error *error)
{
    struct builder *builder = replay_start(trace, recording_origin_ns(recording), options);
    for (process_id id = 0; id < recording->processes.count; id++) {
        replay_add_process(builder, &inputs[id]);
        VECTOR_EACH(chunk, &inputs[id].index->chunks)
            replay_add_chunk(builder, id, chunk);
        replay_close_process(builder, id);
    }
    bool ok = replay_advance(builder, ARRIVED_ALL, error);
    replay_finish(builder);
    return ok;
}

static bool load_processes(struct trace *trace, const struct recording *recording,
                           const struct load_options *options, struct error *error)
{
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
    bool ok = check_metric(trace, recording->path, options->metric, error) &&
              replay_whole(trace, recording, inputs.items, options, error) &&
              describe_ending(trace, recording, error);
    VECTOR_EACH(input, &inputs)
        vector_free(&input->sites);
    vector_free(&inputs);
    return ok;
}

static bool load_first_run(struct trace *trace, const char *path,
                           const struct load_options *options, struct error *error)
{
    struct recording recording;
    bool ok = recording_open(&recording, path, error);
    /* The files of other hosts cannot be followed as they grow. */
    if (recording.clocks < 2 && recording_is_being_written(&recording))
        ok = live_finish(live_start(trace, path, options), error);
    else if (ok)
        ok = recording.processes.count ? load_processes(trace, &recording, options, error)
                                       : explain_emptiness(trace, &recording, error);
    recording_close(&recording);
    return ok;
}

bool recording_load(struct trace *trace, const char *path, const struct load_options *options,
                    struct error *error)
{
    struct savings savings = {0};
    struct load_options merged = *options;
    bool ok = !options->graph || options->metric || options->first_run_only ||
              savings_read(&savings, path, error);
    if (savings.summary.runs)
        merged.graph = savings_apply(&savings, trace, options->graph);
    ok = ok && load_first_run(trace, path, &merged, error);
    savings_free(&savings);
    return ok;
}

bool recording_save_symbols(const char *path, struct error *error)
{
    struct recording recording;
    struct trace scratch;
    trace_init(&scratch);
    bool ok = recording_open(&recording, path, error) &&
              (recording.processes.count || explain_emptiness(&scratch, &recording, error));
    struct symbols *symbols = ok ? symbols_open(path, error) : NULL;
    if (symbols) {
        VECTOR_EACH(index, &recording.processes)
            VECTOR_EACH(record, &index->records)
                if (record->kind == RECORD_SITE)
                    symbols_site(symbols, &scratch, record);
    }
    ok = symbols && symbols_close(symbols, error);
    trace_free(&scratch);
    recording_close(&recording);
    return ok;
}
