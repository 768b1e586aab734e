#include "cli/exporter.h"
#include "cli/filter_options.h"
#include "cli/messages.h"
#include "cli/reading.h"
#include "cli/result_files.h"
#include "model/graph_store.h"

#include <unistd.h>

/* The linker defines these two. */
extern const struct exporter *const first_exporter[] __asm__("__start_strandprof_exporters");
extern const struct exporter *const past_last_exporter[] __asm__("__stop_strandprof_exporters");

static const struct option_spec options[] = {
    {"to", 0, "FORMAT", "the format to write"},
    {"output", 'o', "PATH", "where to write it; by default, standard output"},
    {"metric", 0, "COUNTER", "give work as a recorded counter, in the formats that hold work"},
    {0},
};

/* Returns NULL after a usage message. */
static const struct exporter *exporter_for(const struct invocation *invocation)
{
    const char *wanted = NULL;
    VECTOR_EACH(option, &invocation->options)
        if (strcmp(option->spec->name, "to") == 0 && !names_a_time(option))
            wanted = option->value;
    struct arena texts = {0};
    const char *names = "";
    const struct exporter *found = NULL;
    for (const struct exporter *const *each = first_exporter; each != past_last_exporter; each++) {
        if (wanted && strcasecmp(wanted, (*each)->name) == 0)
            found = *each;
        names = arena_printf(&texts, "%s%s%s", names, *names ? ", " : "", (*each)->name);
    }
    if (!wanted)
        usage_error(invocation->verb, "export needs --to, with one of %s", names);
    else if (!found)
        usage_error(invocation->verb, "--to takes one of %s, not '%s'", names, wanted);
    arena_free(&texts);
    return found;
}

static bool write_file(const struct exporter *exporter, const struct exported *exported,
                       const char *path, struct error *error)
{
    FILE *file = result_open(path, error);
    if (!file)
        return false;
    exporter->write(file, exported);
    return result_close(file, path, error);
}

/* So that a window lines up with other files of the same run. */
static void restore_run_times(struct trace *trace, flow_vector *flows)
{
    int64_t from_ns = trace->part.window.from_ns;
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        trace->slices.begin_ns[slice] += from_ns;
    for (size_t row = 0; row < trace->samples.count; row++)
        trace->samples.time_ns[row] += from_ns;
    VECTOR_EACH(flow, flows) {
        flow->from_ns += from_ns;
        flow->to_ns += from_ns;
    }
}

static int export_trace(const struct invocation *invocation, const struct exporter *exporter,
                        const struct filter *filter, const char *path)
{
    struct trace trace;
    struct exported exported = {.trace = &trace};
    struct error error;
    struct graph_sink *store = exporter->needs_flows ? graph_store_start() : NULL;
    bool ok = read_trace(&trace, invocation->operands[0],
                         (struct load_options){.graph = store,
                                               .keep_slices = true,
                                               .metric = option_value(invocation, "metric")},
                         &error);
    if (store) {
        struct graph graph = graph_store_finish(store);
        exported.flows = flows_of(&graph);
        graph_free(&graph);
    }
    if (ok && trace.part.pieces == 1)
        restore_run_times(&trace, &exported.flows);
    if (ok && !filter_keeps_all(filter)) {
        slice_id *new_ids = filter_trace(&trace, filter);
        renumber_flows(&exported.flows, new_ids);
        free(new_ids);
        if (!trace.slices.count)
            say("no slice passes the filters");
    }
    ok = ok && write_file(exporter, &exported, path, &error);
    VECTOR_EACH(note, &trace.notes)
        if (ok && note->kind == NOTE_INCOMPLETE)
            say("the trace is incomplete: %s", trace_text(&trace, note->text));
    vector_free(&exported.flows);
    trace_free(&trace);
    return ok ? EXIT_SUCCESS : fail(&error);
}

static int run(const struct invocation *invocation)
{
    const struct verb *verb = invocation->verb;
    if (!take_input_options(invocation))
        return EXIT_USAGE;
    const struct exporter *exporter = exporter_for(invocation);
    struct filter filter;
    if (!exporter || !filter_for(invocation, &filter))
        return EXIT_USAGE;
    size_t max_traces = exporter->run ? exporter->max_traces : 1;
    if (invocation->operand_count > max_traces)
        return usage_error(verb, "'%s' is one trace too many for %s",
                           invocation->operands[max_traces], exporter->name);

    if (option_value(invocation, "metric") && !exporter->takes_metric)
        return usage_error(verb, "--to %s is a timeline, so it takes no --metric", exporter->name);

    const char *path = option_value(invocation, "output");
    if (path && strcmp(path, "-") == 0)
        path = NULL;
    if (!path && (exporter->run || (exporter->is_binary && isatty(STDOUT_FILENO))))
        return usage_error(verb, "--to %s needs -o PATH", exporter->name);
    struct error error;
    if (!result_spares_trace(path, invocation->operands[0], &error))
        return fail(&error);
    if (!exporter->run)
        return export_trace(invocation, exporter, &filter, path);
    if (!filter_keeps_all(&filter))
        return usage_error(verb, "--to %s takes no filters", exporter->name);
    return exporter->run(invocation, path);
}

static const struct verb export_verb = {
    .name = "export",
    .rank = 130,
    .summary = "Write a trace in another tool's format",
    .operands = "[TRACE...]",
    .description =
        "Formats:\n"
        "  html      The viewer's page with the trace inside, as one file to pass on\n"
        "  chrome    Chrome trace JSON, with edges as flows\n"
        "  perfetto  The same as Perfetto's protobuf, which is smaller and loads faster\n"
        "  tfprof    TFProf's JSON\n"
        "  tfpx      TFProf's .tfp from Taskflow 4.1 on, which is all that its newest page reads\n"
        "  pprof     The call tree, with work and counts\n"
        "  folded    The call tree as folded stacks, with work in nanoseconds\n"
        "  csv       One row a slice, with a column for each dimension\n"
        "  taskprof  TaskProf's files, in the directory that -o names; from one trace or two\n"
        "  tgp       tgp's files, in the directory that -o names\n"
        "A --to that starts with a digit is the end of the window, as for any verb.",
    .examples = "  strandprof export --to perfetto -o run.pftrace\n"
                "  strandprof export --to pprof -o run.pb.gz trace.json.gz\n"
                "  strandprof export --to csv --from 1.5s --to 2s --name 'solve*'\n",
    .options = {options, filter_options, input_options},
    .max_operands = SIZE_MAX,
    .run = run,
};
VERB(export_verb);
