#include "load/recording/description.h"

#include "base/numbers.h"
#include "load/recording/completeness.h"
#include "load/recording/counter_names.h"
#include "load/recording/job.h"
#include "load/recording/run_facts.h"
#include "load/recording/use_records.h"

static site_id process_site(struct trace *trace, const char *name)
{
    return trace_intern_site(trace, (struct site){string_intern(&trace->strings, "process"),
                                                  .name = string_intern(&trace->strings, name)});
}

static void add_once(struct trace *trace, string_ids *list, const char *text)
{
    string_id id = string_intern(&trace->strings, text);
    VECTOR_EACH(known, list)
        if (*known == id)
            return;
    vector_push(list, id);
}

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
    else if (record->number[0] == RECORDED_PROCESS_TITLE && input->root_site)
        input->root_site = process_site(trace, record->text[0]);
    else if (record->number[0] == RECORDED_UNMODELLED)
        add_once(trace, &trace->job.unmodelled, record->text[0]);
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
    add_once(trace, &trace->counters, record->text[0]);
}

struct replay_input describe_process(struct trace *trace, const struct process_index *index)
{
    const struct process_header *header = &index->header;
    struct process process = {
        .program = string_intern(&trace->strings, header->program),
        .host = string_intern(&trace->strings, header->host),
        .pid = header->pid,
        .usable_cores = header->usable_cores,
        .has_processor_clock = header->clock_kind == CLOCK_KIND_PROCESSOR,
    };
    struct replay_input input = {.index = index, .metric_counter = NO_COUNTER};
    if (!trace->processes.count)
        trace->command = process.program;
    /* Every rank's main is the same code, so all have the same site. */
    bool has_rank = job_has_rank(&header->job);
    if (trace->processes.count && !(has_rank && header->job.has_joined))
        input.root_site = process_site(trace, header->program);
    if (has_rank)
        input.rank_site = process_site(trace, header->program);
    vector_push(&trace->processes, process);
    return input;
}

void describe_records(struct trace *trace, struct replay_input *input, struct symbols *symbols,
                      const char *metric)
{
    const struct process_index *index = input->index;
    VECTOR_EACH(record, &index->records) {
        if (record->kind == RECORD_NOTE)
            apply_note(trace, input, record);
        else if (record->kind == RECORD_COUNTER)
            apply_counter(trace, input, record, metric);
        /* Ids are dense but for those that threads had taken when the process was killed. */
        else if (record->kind == RECORD_SITE && record->number[SITE_ID] < index->file_bytes) {
            vector_cover(&input->sites, record->number[SITE_ID]);
            input->sites.items[record->number[SITE_ID]] = symbols_site(symbols, trace, record);
        }
    }
}

static bool read_run_facts(struct trace *trace, const struct recording *recording,
                           int64_t origin_ns, struct error *error)
{
    VECTOR_EACH(path, &recording->run_paths)
        if (!run_facts_read(trace, *path, origin_ns, error))
            return false;
    return true;
}

bool explain_emptiness(struct trace *trace, const struct recording *recording, struct error *error)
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

bool describe_ending(struct trace *trace, const struct recording *recording, struct error *error)
{
    size_t recorded_samples = trace->samples.count;
    if (!read_run_facts(trace, recording, recording_origin_ns(recording), error))
        return false;
    use_samples_drop_own(trace, recorded_samples);
    job_describe(trace, recording);
    for (size_t i = 0; i < recording->processes.count; i++)
        trace->processes.items[i].ended_cleanly =
            recording->processes.items[i].header.ending != ENDING_NONE;
    trace->has_graph = true;
    completeness_note(trace, recording);
    return true;
}

bool check_metric(const struct trace *trace, const char *path, const char *metric,
                  struct error *error)
{
    return !metric || trace->metric ||
           error_set(error,
                     "%s: has no counter named %s; record it with: strandprof run --counter %s",
                     path, metric, metric);
}
