#include "load/recording/recording.h"

#include "base/numbers.h"
#include "load/recording/completeness.h"
#include "load/recording/counter_names.h"
#include "load/recording/run_facts.h"
#include "load/replay/replay.h"
#include "load/symbols/symbols.h"

static void apply_note(struct trace *trace, struct replay_input *input, const struct record *record)
{
    static const enum note_kind kinds[] = {
        [RECORDED_RUNTIME] = NOTE_RUNTIME,
        [RECORDED_CAVEAT] = NOTE_CAVEAT,
        [RECORDED_EDGES_UNSEEN] = NOTE_EDGES_UNSEEN,
        [RECORDED_SPAN_AS_SCHEDULED] = NOTE_SPAN_AS_SCHEDULED,
        [RECORDED_SPINNING_UNSEEN] = NOTE_SPINNING_UNSEEN,
    };
    if (record->number[0] == RECORDED_DISCARDS_TASKS)
        input->discards_tasks = true;
    else if (record->number[0] == RECORDED_ALWAYS_DIVISIBLE)
        input->always_divisible = true;
    else if (record->number[0] < COUNT_OF(kinds))
        trace_add_note(trace, kinds[record->number[0]], "%s", record->text[0]);
}

static void apply_counter(struct trace *trace, struct replay_input *input,
                          const struct record *record, const char *metric)
{
    string_id name = string_intern(&trace->strings, record->text[0]);
    if (metric && counter_names_match(metric, record->text[0])) {
        input->metric_counter = record->number[0];
        trace->metric = name;
        trace_add_note(trace, NOTE_CAVEAT, "Work and span are counts of %s, not times.",
                       record->text[0]);
    }
    VECTOR_EACH(known, &trace->counters)
        if (*known == name)
            return;
    vector_push(&trace->counters, name);
}

static struct replay_input describe_process(struct trace *trace, const struct process_index *index,
                                            struct symbols *symbols, const char *metric)
{
    const struct process_header *header = &index->header;
    struct process process = {
        .program = string_intern(&trace->strings, header->program),
        .host = string_intern(&trace->strings, header->host),
        .pid = header->pid,
        .usable_cores = header->usable_cores,
        .ended_cleanly = header->ending != ENDING_NONE,
    };
    struct replay_input input = {.index = index, .metric_counter = NO_COUNTER};
    if (trace->processes.count)
        input.root_site =
            trace_intern_site(trace, (struct site){string_intern(&trace->strings, "process"),
                                                   .name = process.program});
    else
        trace->command = process.program;
    vector_push(&trace->processes, process);

    VECTOR_EACH(record, &index->records) {
        if (record->kind == RECORD_NOTE)
            apply_note(trace, &input, record);
        else if (record->kind == RECORD_COUNTER)
            apply_counter(trace, &input, record, metric);
        /* Ids are dense but for those that threads had taken when the process was killed. */
        else if (record->kind == RECORD_SITE && record->number[SITE_ID] < index->file_bytes) {
            vector_cover(&input.sites, record->number[SITE_ID]);
            input.sites.items[record->number[SITE_ID]] = symbols_site(symbols, trace, record);
        }
    }
    return input;
}

static bool read_run_facts(struct trace *trace, const struct recording *recording,
                           int64_t origin_ns, struct error *error)
{
    VECTOR_EACH(path, &recording->run_paths)
        if (!run_facts_read(trace, *path, origin_ns, error))
            return false;
    return true;
}

static bool explain_emptiness(struct trace *trace, const struct recording *recording,
                              struct error *error)
{
    if (!read_run_facts(trace, recording, 0, error))
        return false;
    if (recording->empty_files)
        return error_set(error,
                         "%s: nothing was recorded: the disk was full, or a file-size limit "
                         "was reached",
                         recording->path);
    VECTOR_EACH(note, &trace->notes)
        if (note->kind == NOTE_CAVEAT)
            return error_set(error, "%s: nothing was recorded: %s", recording->path,
                             trace_text(trace, note->text));
    return error_set(error, "%s: not a trace: the directory holds no " PROCESS_FILE_SUFFIX " file",
                     recording->path);
}

static bool load_processes(struct trace *trace, const struct recording *recording,
                           const struct load_options *options, struct error *error)
{
    struct symbols *symbols = symbols_open(recording->path, error);
    if (!symbols)
        return false;
    VECTOR(struct replay_input) inputs = {0};
    bool has_metric = !options->metric;
    VECTOR_EACH(index, &recording->processes) {
        vector_push(&inputs, describe_process(trace, index, symbols, options->metric));
        has_metric |= vector_last(&inputs).metric_counter != NO_COUNTER;
    }
    /* A recording that cannot be written to still loads. */
    symbols_close(symbols, &(struct error){0});

    int64_t origin_ns = (int64_t)recording->processes.items[0].header.first_clock.monotonic_ns;
    bool ok = has_metric ? replay_run(trace, inputs.items, inputs.count, origin_ns, options, error)
                         : error_set(error, "%s: has no counter named %s", recording->path,
                                     options->metric);
    VECTOR_EACH(input, &inputs)
        vector_free(&input->sites);
    vector_free(&inputs);
    if (!ok || !read_run_facts(trace, recording, origin_ns, error))
        return false;
    trace->has_graph = true;
    completeness_note(trace, recording);
    return true;
}

bool recording_load(struct trace *trace, const char *path, const struct load_options *options,
                    struct error *error)
{
    struct recording recording;
    bool ok = recording_open(&recording, path, error) &&
              (recording.processes.count ? load_processes(trace, &recording, options, error)
                                         : explain_emptiness(trace, &recording, error));
    recording_close(&recording);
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
