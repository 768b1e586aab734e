/* Chrome trace JSON: an array of events, or an object that has one as "traceEvents". */
#include "load/import/chrome/flow_graph.h"
#include "load/import/chrome/phases.h"

#include <inttypes.h>

struct document_reader {
    struct chrome_reader events;
    bool has_list;
};

static bool recognises(const char *bytes, size_t length)
{
    (void)length;
    char first = bytes[strspn(bytes, " \t\r\n")];
    return first == '[' || first == '{';
}

static bool read_events(void *context)
{
    struct chrome_reader *reader = context;
    const struct json *events = json_read_items(&reader->stream);
    if (!events)
        return false;
    JSON_EACH(event, events)
        if (!take_event(reader, event))
            return false;
    return true;
}

static bool read_member(void *context, struct json_text key)
{
    struct document_reader *reader = context;
    if (!text_is(key, "traceEvents"))
        return json_skip_value(&reader->events.stream);
    reader->has_list = true;
    return json_read_array(&reader->events.stream, read_events, &reader->events);
}

static void read_document(struct document_reader *reader)
{
    struct json_stream *stream = &reader->events.stream;
    struct input *input = stream->input;
    reader->has_list = json_peek(stream) == '[';
    bool ok = reader->has_list ? json_read_array(stream, read_events, &reader->events)
                               : json_read_object(stream, read_member, reader);
    if (!reader->has_list)
        input_damaged(input, input->next,
                      ok ? "not a trace: this is JSON, but it has no \"traceEvents\""
                         : "the file is cut off before any \"traceEvents\"");
    else if (ok)
        json_read_end(stream);
}

static void note_count(struct trace *trace, const char *what, uint64_t count)
{
    if (count)
        trace_add_note(trace, NOTE_CAVEAT, "%s: %" PRIu64 ".", what, count);
}

static void note_repairs(const struct chrome_reader *reader)
{
    struct trace *trace = reader->import->trace;
    note_count(trace, "Slices that never end, and are in no total", trace->damage.missing_ends);
    note_count(trace, "End events left out for lack of a beginning", trace->damage.stray_ends);
    note_count(trace, "Events left out for lack of a time", reader->lacking_time);
    note_count(trace, "Complete events left out for lack of a duration", reader->lacking_duration);
    note_count(trace, "Events of other kinds left out, such as samples and object snapshots",
               reader->other_phases);
    if (reader->is_timemory)
        trace_add_note(trace, NOTE_CAVEAT,
                       "This looks like timemory's flame graph: totals laid end to end, not a "
                       "timeline. Unless it ran with TIMEMORY_TIMING_UNITS=msec, its times are in "
                       "the wrong unit: by default, 1,000 times too short.");
}

static void take_flows(struct chrome_reader *reader, const slice_id *new_ids)
{
    struct import *import = reader->import;
    struct trace *trace = import->trace;
    uint64_t dangling = 0;
    trace->has_graph = link_flow_ends(&reader->flow_ends, import, new_ids, &dangling) > 0;
    note_count(trace, "Flow events left out for lack of a slice or of their other end", dangling);
    if (!trace->has_graph)
        return;
    trace_add_note(trace, NOTE_EDGES_UNSEEN,
                   "The only edges are the file's flows, so the span is a bound: others may make "
                   "it longer.");
    trace_add_note(trace, NOTE_SPINNING_UNSEEN,
                   "Work and span are elapsed times, with any waiting inside the slices.");
    if (import->options->graph)
        feed_flow_graph(trace, &reader->flow_ends, import->options->graph);
}

static void read_file(struct import *import)
{
    struct document_reader document = {.events = {.import = import,
                                                  .stream = json_stream_over(&import->input),
                                                  .tracks.import = import}};
    struct chrome_reader *reader = &document.events;
    read_document(&document);
    json_stream_free(&reader->stream);
    tracks_finish(&reader->tracks);
    pairs_finish(&reader->pairs, import->trace);
    if (import->input.state != INPUT_FAILED) {
        note_repairs(reader);
        slice_id *new_ids = import_arrange(import);
        take_flows(reader, new_ids);
        free(new_ids);
    }
    vector_free(&reader->flow_ends);
}

const struct importer chrome_importer = {"Chrome trace", recognises, read_file};
