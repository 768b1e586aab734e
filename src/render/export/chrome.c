#include "base/numbers.h"
#include "model/chrome_extras.h"
#include "render/escape.h"
#include "render/export/dimension_index.h"
#include "render/export/formats.h"
#include "render/export/layout.h"

#include <math.h>

struct chrome {
    const struct trace *trace;
    struct export_texts texts;
    struct layout layout;
    struct dimension_index index;
    bytes_vector places; /* by track: its pid and tid, as fields */
    bool *meets_flow;    /* by slice; NULL if there are no flows */
    struct writer out;
};

static void begin_event(struct chrome *chrome, const char *phase, uint32_t track, int64_t time_ns)
{
    write_text(&chrome->out, ",\n{\"ph\":\"");
    write_bytes(&chrome->out, (struct bytes){phase, 1});
    write_bytes(&chrome->out, chrome->places.items[track]);
    write_microseconds(&chrome->out, time_ns);
}

static void write_process_name(struct chrome *chrome, process_id process)
{
    write_text(&chrome->out, ",\n{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":");
    write_integer(&chrome->out, chrome->layout.pids[process]);
    write_text(&chrome->out, ",\"args\":{\"name\":");
    write_bytes(&chrome->out,
                escaped_string(&chrome->texts, chrome->trace->processes.items[process].program));
    write_text(&chrome->out, "}}");
}

static void write_thread_name(struct chrome *chrome, uint32_t index)
{
    const struct track *track = &chrome->layout.tracks.items[index];
    const struct thread *thread = &chrome->trace->threads.items[track->thread];
    begin_event(chrome, "M", index, 0);
    write_text(&chrome->out, ",\"name\":\"thread_name\",\"args\":{\"name\":");
    write_bytes(&chrome->out, escaped(&chrome->texts, track_title(&chrome->texts, track)));
    if (thread->executor) {
        write_text(&chrome->out, ",\"" CHROME_EXECUTOR_ARGUMENT "\":");
        write_bytes(&chrome->out, escaped_string(&chrome->texts, thread->executor));
    }
    if (thread->is_service)
        write_text(&chrome->out, ",\"" CHROME_SERVICE_ARGUMENT "\":true");
    write_text(&chrome->out, "}}");
}

static void write_metadata(struct chrome *chrome)
{
    const struct trace *trace = chrome->trace;
    write_text(&chrome->out, "{\"ph\":\"M\",\"name\":\"" CHROME_RUN_EVENT "\",\"ts\":0,\"dur\":");
    write_microseconds(&chrome->out, trace->elapsed_ns);
    write_text(&chrome->out, "}");
    for (process_id process = 0; process < trace->processes.count; process++)
        if (trace->processes.items[process].program)
            write_process_name(chrome, process);
    for (uint32_t index = 0; index < chrome->layout.tracks.count; index++) {
        const struct track *track = &chrome->layout.tracks.items[index];
        const char *place = arena_printf(
            &chrome->texts.labels.texts, "\",\"pid\":%u,\"tid\":%u,\"ts\":",
            chrome->layout.pids[trace->threads.items[track->thread].process], track->tid);
        vector_push(&chrome->places, (struct bytes){place, strlen(place)});
        if (track->is_used && !track->is_async)
            write_thread_name(chrome, index);
    }
}

static void write_value(struct chrome *chrome, uint32_t row)
{
    const struct dimensions *dimensions = &chrome->trace->dimensions;
    bool needs_quotes =
        dimensions->kind[row] == DIMENSION_REAL && !isfinite(dimensions->value[row].real);
    if (needs_quotes)
        write_text(&chrome->out, "\"");
    write_dimension_value(&chrome->out, &chrome->texts, row);
    if (needs_quotes)
        write_text(&chrome->out, "\"");
}

static void begin_argument(struct chrome *chrome, bool *is_first)
{
    if (*is_first)
        write_text(&chrome->out, ",\"args\":{");
    else
        write_text(&chrome->out, ",");
    *is_first = false;
}

static void write_arguments(struct chrome *chrome, slice_id slice)
{
    bool is_first = true;
    const row_vector *rows = dimension_rows(&chrome->index, slice);
    VECTOR_EACH(row, rows) {
        begin_argument(chrome, &is_first);
        write_bytes(&chrome->out,
                    escaped_string(&chrome->texts, chrome->trace->dimensions.name[*row]));
        write_text(&chrome->out, ":");
        write_value(chrome, *row);
    }
    if (chrome->trace->slices.flags[slice] & SLICE_UNFINISHED) {
        begin_argument(chrome, &is_first);
        write_text(&chrome->out, "\"" CHROME_UNFINISHED_ARGUMENT "\":true");
    }
    if (chrome->trace->slices.flags[slice] & SLICE_CONTINUED) {
        begin_argument(chrome, &is_first);
        write_text(&chrome->out, "\"" CHROME_CONTINUED_ARGUMENT "\":true");
    }
    if (!is_first)
        write_text(&chrome->out, "}");
}

static void write_names(struct chrome *chrome, site_id site)
{
    write_text(&chrome->out, ",\"name\":");
    write_bytes(&chrome->out, escaped_site_name(&chrome->texts, site));
    write_text(&chrome->out, ",\"cat\":");
    write_bytes(&chrome->out,
                escaped_string(&chrome->texts, chrome->trace->sites.items[site].type));
}

static void write_id(struct chrome *chrome, uint64_t id)
{
    write_text(&chrome->out, ",\"id\":");
    write_integer(&chrome->out, (int64_t)id);
}

/* Ends are matched with beginnings by stack, so they are written in the order of time. */
static void end_slices(struct chrome *chrome, uint32_t track, row_vector *open, size_t depth)
{
    const struct slices *slices = &chrome->trace->slices;
    bool is_async = chrome->layout.tracks.items[track].is_async;
    while (open->count > depth) {
        slice_id slice = vector_pop(open);
        begin_event(chrome, is_async ? "e" : "E", track,
                    slices->begin_ns[slice] + slices->duration_ns[slice]);
        if (is_async)
            write_id(chrome, track + 1);
        write_names(chrome, slices->site[slice]);
        write_text(&chrome->out, "}");
    }
}

/* Perfetto ties a flow to an X event that has already ended, so with flows, slices are B and E.
 * Only a slice of no length needs that fault, to be found by its own flows. */
static bool needs_end_event(const struct chrome *chrome, slice_id slice)
{
    return chrome->meets_flow &&
           (chrome->trace->slices.duration_ns[slice] || !chrome->meets_flow[slice]);
}

/* `open` holds the track's slices that still need an end event. */
static void write_slice(struct chrome *chrome, slice_id slice, uint32_t track, row_vector *open)
{
    const struct slices *slices = &chrome->trace->slices;
    bool is_mark = slices->kind[slice] == SLICE_MARK;
    bool is_async = chrome->layout.tracks.items[track].is_async;
    bool has_end = !is_mark && (is_async || needs_end_event(chrome, slice));
    if (!is_mark)
        end_slices(chrome, track, open, chrome->layout.depth_by_slice[slice]);
    if (has_end)
        vector_push(open, slice);
    if (is_async) {
        begin_event(chrome, is_mark ? "n" : "b", track, slices->begin_ns[slice]);
        write_id(chrome, track + 1);
    } else if (is_mark) {
        begin_event(chrome, "i", track, slices->begin_ns[slice]);
        write_text(&chrome->out, ",\"s\":\"t\"");
    } else if (has_end) {
        begin_event(chrome, "B", track, slices->begin_ns[slice]);
    } else {
        begin_event(chrome, "X", track, slices->begin_ns[slice]);
        write_text(&chrome->out, ",\"dur\":");
        write_microseconds(&chrome->out, slices->duration_ns[slice]);
    }
    write_names(chrome, slices->site[slice]);
    write_arguments(chrome, slice);
    write_text(&chrome->out, "}");
}

static void write_slices(struct chrome *chrome)
{
    const struct slices *slices = &chrome->trace->slices;
    row_vector *open = memory_zeroed(chrome->layout.tracks.count, sizeof *open);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        uint32_t track = chrome->layout.track_by_slice[slice];
        if (slices->kind[slice] != SLICE_WITHDRAWN)
            write_slice(chrome, slice, track, &open[track]);
    }
    for (uint32_t track = 0; track < chrome->layout.tracks.count; track++) {
        end_slices(chrome, track, &open[track], 0);
        vector_free(&open[track]);
    }
    free(open);
}

/* A flow's end belongs to the slice that is open at its time. */
static int64_t time_inside(const struct slices *slices, slice_id slice, int64_t time_ns)
{
    int64_t begin_ns = slices->begin_ns[slice];
    return max_i64(min_i64(time_ns, begin_ns + slices->duration_ns[slice] - 1), begin_ns);
}

static void begin_flow_event(struct chrome *chrome, const char *phase, slice_id slice,
                             int64_t time_ns, uint64_t id)
{
    begin_event(chrome, phase, chrome->layout.track_by_slice[slice], time_ns);
    write_id(chrome, id);
    write_text(&chrome->out, ",\"name\":\"edge\",\"cat\":\"edge\",\"" CHROME_DEPTH_FIELD "\":");
    write_integer(&chrome->out, chrome->layout.depth_by_slice[slice]);
}

static void write_flow(struct chrome *chrome, const struct flow *flow, uint64_t id)
{
    const struct slices *slices = &chrome->trace->slices;
    int64_t to_ns = time_inside(slices, flow->to, flow->to_ns);
    int64_t from_ns = time_inside(slices, flow->from, min_i64(flow->from_ns, to_ns));
    begin_flow_event(chrome, "s", flow->from, from_ns, id);
    write_text(&chrome->out, "}");
    begin_flow_event(chrome, "f", flow->to, max_i64(to_ns, from_ns), id);
    write_text(&chrome->out, ",\"bp\":\"e\"}");
}

static void write_sample(struct chrome *chrome, size_t row)
{
    const struct samples *samples = &chrome->trace->samples;
    write_text(&chrome->out, ",\n{\"ph\":\"C\",\"pid\":");
    process_id process = samples->process[row];
    write_integer(&chrome->out,
                  process < chrome->trace->processes.count ? chrome->layout.pids[process] : 0);
    write_text(&chrome->out, ",\"ts\":");
    write_microseconds(&chrome->out, samples->time_ns[row]);
    write_text(&chrome->out, ",\"name\":");
    write_bytes(&chrome->out, escaped_string(&chrome->texts, samples->name[row]));
    write_text(&chrome->out, ",\"args\":{\"value\":");
    write_real(&chrome->out, samples->value[row]);
    write_text(&chrome->out, "}}");
}

void export_chrome(FILE *file, const struct exported *exported)
{
    const struct trace *trace = exported->trace;
    struct chrome chrome = {.trace = trace,
                            .texts = {.trace = trace, .escape = escape_json},
                            .layout = layout_of(trace),
                            .index = dimension_index_of(trace),

                            .out.file = file};
    if (exported->flows.count)
        chrome.meets_flow = memory_zeroed(trace->slices.count, sizeof(bool));
    VECTOR_EACH(flow, &exported->flows)
        chrome.meets_flow[flow->from] = chrome.meets_flow[flow->to] = true;
    write_text(&chrome.out, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n");
    write_metadata(&chrome);
    write_slices(&chrome);
    for (size_t flow = 0; flow < exported->flows.count; flow++)
        write_flow(&chrome, &exported->flows.items[flow], flow + 1);
    for (size_t row = 0; row < trace->samples.count; row++)
        if (isfinite(trace->samples.value[row]))
            write_sample(&chrome, row);
    write_text(&chrome.out, "\n]}\n");
    writer_flush(&chrome.out);
    export_texts_free(&chrome.texts);
    layout_free(&chrome.layout);
    dimension_index_free(&chrome.index);
    vector_free(&chrome.places);
    free(chrome.meets_flow);
}
