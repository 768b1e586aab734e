/* What a trace's timeline is made of. */
#include "serve/index/queries.h"
#include "serve/routes/answers.h"

static void write_processes(struct output *out, const struct trace *trace)
{
    output_open(out, "processes", '[');
    for (process_id id = 0; id < trace->processes.count; id++) {
        const struct process *process = &trace->processes.items[id];
        output_open(out, NULL, '{');
        output_field(out, "name", cell_text(trace_text(trace, process->program)));
        output_field(out, "pid", cell_integer(process->pid));
        output_field(out, "host", cell_text(trace_text(trace, process->host)));
        output_field(out, "rank", cell_id(process_rank(trace, id)));
        output_close(out, '}');
    }
    output_close(out, ']');
}

static void write_threads(struct output *out, const struct trace *trace)
{
    output_open(out, "threads", '[');
    VECTOR_EACH(thread, &trace->threads) {
        output_open(out, NULL, '{');
        output_field(out, "process", cell_integer(thread->process));
        output_field(out, "tid", cell_integer(thread->tid));
        output_field(out, "name", cell_text(trace_text(trace, thread->name)));
        output_field(out, "executor", cell_text(trace_text(trace, thread->executor)));
        output_field(out, "is_service", cell_boolean(thread->is_service));
        output_close(out, '}');
    }
    output_close(out, ']');
}

static void write_rows(struct inquiry *inquiry)
{
    struct output *out = &inquiry->out;
    const struct rows *rows = &inquiry->subject->timeline.rows;
    output_open(out, "rows", '[');
    for (uint32_t id = 0; id < rows->rows.count; id++) {
        struct places places = index_row(inquiry->slices, id);
        output_open(out, NULL, '{');
        output_field(out, "thread", cell_integer(rows->rows.items[id].thread));
        output_field(out, "lane", cell_integer(rows->rows.items[id].lane));
        output_field(out, "depth", cell_integer(rows->rows.items[id].depth));
        output_field(out, "slices", cell_integer(places.end - places.begin));
        output_close(out, '}');
    }
    output_close(out, ']');
}

static void write_pauses(struct inquiry *inquiry)
{
    struct output *out = &inquiry->out;
    const struct trace *trace = inquiry->trace;
    const struct interval_index *index = inquiry->slices;
    string_id type = string_find(&trace->strings, GC_PAUSE_TYPE);
    bool *is_pause = memory_zeroed(trace->sites.count, sizeof(bool));
    for (site_id site = 0; site < trace->sites.count; site++)
        is_pause[site] = trace->sites.items[site].type == type;
    output_open(out, "pauses", '[');
    struct places rest = {0, type ? index->ids.count : 0};
    for (; (rest.begin = index_find(index, rest, is_pause, false)) < rest.end; rest.begin++) {
        struct run pause = index_run(index, 0, rest.begin);
        output_open(out, NULL, '{');
        output_field(out, "begin_ns", cell_duration(pause.begin_ns));
        output_field(out, "duration_ns", cell_duration(pause.busy_ns));
        output_field(out, "name", cell_text(inquiry_site_name(inquiry, pause.longest_key)));
        output_field(
            out, "process",
            cell_integer(trace->threads.items[trace->slices.thread[pause.longest]].process));
        output_close(out, '}');
    }
    output_close(out, ']');
    free(is_pause);
}

bool answer_outline(struct inquiry *inquiry)
{
    struct output *out = &inquiry->out;
    const struct trace *trace = inquiry->trace;
    const struct timeline *timeline = &inquiry->subject->timeline;
    output_field(out, "program", cell_text(trace_text(trace, trace->command)));
    output_field(out, "begin_ns", cell_duration(whole_period(inquiry->subject).from_ns));
    output_field(out, "end_ns", cell_duration(whole_period(inquiry->subject).to_ns));
    output_field(out, "origin_ns", cell_duration(trace->part.window.from_ns));
    output_field(out, "slices", cell_integer(inquiry->slices->ids.count));
    output_field(out, "has_graph", cell_boolean(trace->has_graph));
    output_open(out, "dimensions", '[');
    for (size_t at = 0; at < timeline->dimension_names.count;) {
        const char *name = timeline->dimension_names.items + at;
        if (trace->has_graph || strcmp(name, "critical") != 0)
            output_field(out, NULL, cell_text(name));
        at += strlen(name) + 1;
    }
    output_close(out, ']');
    write_processes(out, trace);
    write_threads(out, trace);
    write_rows(inquiry);
    write_pauses(inquiry);
    return true;
}
