#include "model/chrome_extras.h"
#include "render/export/dimension_index.h"
#include "render/export/formats.h"
#include "render/export/layout.h"
#include "render/export/perfetto_fields.h"
#include "render/export/protobuf.h"

/* For each slice, a list of flows. A link is a flow's index plus one, which is also its id. */
struct flow_lists {
    uint32_t *first, *next;
};

struct perfetto {
    const struct trace *trace;
    FILE *file;
    protobuf out;
    struct export_texts texts;
    struct layout layout;
    struct dimension_index index;
    struct flow_lists leaving, arriving;
    bool *site_is_interned;
    uint8_t *string_interned_as; /* a bit for each field of the interned data */
};

/* A track's uuid is its index plus one. Those of processes and then of counters follow. */
static uint64_t process_uuid(const struct perfetto *perfetto, size_t process)
{
    return perfetto->layout.tracks.count + process + 1;
}

static size_t open_packet(struct perfetto *perfetto)
{
    protobuf *out = &perfetto->out;
    if (out->count >= WRITER_BYTES) {
        fwrite(out->items, 1, out->count, perfetto->file);
        out->count = 0;
    }
    size_t packet = proto_open(out, TRACE_PACKET);
    proto_number(out, PACKET_SEQUENCE_ID, 1);
    return packet;
}

/* A packet, and the one message in it. */
struct nest {
    size_t packet, message;
};

static void close_nest(struct perfetto *perfetto, struct nest nest)
{
    proto_close(&perfetto->out, nest.message);
    proto_close(&perfetto->out, nest.packet);
}

static struct nest open_descriptor(struct perfetto *perfetto, uint64_t uuid)
{
    struct nest nest = {.packet = open_packet(perfetto)};
    nest.message = proto_open(&perfetto->out, PACKET_TRACK_DESCRIPTOR);
    proto_number(&perfetto->out, TRACK_UUID, uuid);
    return nest;
}

static struct nest open_event(struct perfetto *perfetto, enum track_event_type type, uint64_t uuid,
                              int64_t time_ns)
{
    protobuf *out = &perfetto->out;
    struct nest nest = {.packet = open_packet(perfetto)};
    proto_number(out, PACKET_TIMESTAMP, (uint64_t)time_ns);
    proto_number(out, PACKET_SEQUENCE_FLAGS, SEQUENCE_NEEDS_STATE);
    nest.message = proto_open(out, PACKET_TRACK_EVENT);
    proto_number(out, EVENT_TYPE, type);
    proto_number(out, EVENT_TRACK_UUID, uuid);
    return nest;
}

static void describe_process(struct perfetto *perfetto, process_id process)
{
    protobuf *out = &perfetto->out;
    struct nest nest = open_descriptor(perfetto, process_uuid(perfetto, process));
    size_t descriptor = proto_open(out, TRACK_PROCESS);
    proto_number(out, PROCESS_PID, perfetto->layout.pids[process]);
    proto_bytes(
        out, PROCESS_NAME,
        escaped_string(&perfetto->texts, perfetto->trace->processes.items[process].program));
    proto_close(out, descriptor);
    close_nest(perfetto, nest);
}

static void describe_track(struct perfetto *perfetto, uint32_t index)
{
    protobuf *out = &perfetto->out;
    const struct track *track = &perfetto->layout.tracks.items[index];
    process_id process = perfetto->trace->threads.items[track->thread].process;
    struct bytes title = escaped(&perfetto->texts, track_title(&perfetto->texts, track));
    struct nest nest = open_descriptor(perfetto, index + 1);
    if (track->is_async) {
        proto_number(out, TRACK_PARENT_UUID, process_uuid(perfetto, process));
        proto_bytes(out, TRACK_NAME, title);
    } else {
        size_t descriptor = proto_open(out, TRACK_THREAD);
        proto_number(out, THREAD_PID, perfetto->layout.pids[process]);
        proto_number(out, THREAD_TID, track->tid);
        proto_bytes(out, THREAD_NAME, title);
        proto_close(out, descriptor);
    }
    close_nest(perfetto, nest);
}

static void intern(struct perfetto *perfetto, unsigned field, uint32_t id, struct bytes text)
{
    protobuf *out = &perfetto->out;
    struct nest nest = {.packet = open_packet(perfetto)};
    nest.message = proto_open(out, PACKET_INTERNED_DATA);
    size_t entry = proto_open(out, field);
    proto_number(out, ENTRY_IID, id + 1);
    proto_bytes(out, ENTRY_NAME, text);
    proto_close(out, entry);
    close_nest(perfetto, nest);
}

static void intern_string(struct perfetto *perfetto, unsigned field, string_id id)
{
    if (!(perfetto->string_interned_as[id] >> field & 1))
        intern(perfetto, field, id, escaped_string(&perfetto->texts, id));
    perfetto->string_interned_as[id] |= 1U << field;
}

static void write_annotation(struct perfetto *perfetto, uint32_t row)
{
    protobuf *out = &perfetto->out;
    const struct dimensions *dimensions = &perfetto->trace->dimensions;
    union dimension_value value = dimensions->value[row];
    size_t annotation = proto_open(out, EVENT_ANNOTATION);
    proto_number(out, ANNOTATION_NAME_IID, dimensions->name[row] + 1);
    switch ((enum dimension_kind)dimensions->kind[row]) {
    case DIMENSION_TEXT:
        proto_bytes(out, ANNOTATION_STRING,
                    escaped_string(&perfetto->texts, (string_id)value.integer));
        break;
    case DIMENSION_INTEGER:
        proto_number(out, ANNOTATION_INT, (uint64_t)value.integer);
        break;
    case DIMENSION_REAL:
        proto_double(out, ANNOTATION_DOUBLE, value.real);
        break;
    case DIMENSION_BOOLEAN:
        proto_number(out, ANNOTATION_BOOL, value.integer != 0);
        break;
    }
    proto_close(out, annotation);
}

static void write_flag(protobuf *out, const char *name)
{
    size_t annotation = proto_open(out, EVENT_ANNOTATION);
    proto_bytes(out, ANNOTATION_NAME, (struct bytes){name, strlen(name)});
    proto_number(out, ANNOTATION_BOOL, true);
    proto_close(out, annotation);
}

static void write_flow_ids(protobuf *out, unsigned field, const struct flow_lists *lists,
                           slice_id slice)
{
    for (uint32_t link = lists->first[slice]; link; link = lists->next[link - 1])
        proto_fixed64(out, field, link);
}

static void begin_slice(struct perfetto *perfetto, slice_id slice, uint32_t track)
{
    const struct trace *trace = perfetto->trace;
    protobuf *out = &perfetto->out;
    site_id site = trace->slices.site[slice];
    string_id type = trace->sites.items[site].type;
    if (!perfetto->site_is_interned[site]) {
        perfetto->site_is_interned[site] = true;
        intern(perfetto, INTERNED_EVENT_NAME, site, escaped_site_name(&perfetto->texts, site));
        intern_string(perfetto, INTERNED_CATEGORY, type);
    }
    const row_vector *rows = dimension_rows(&perfetto->index, slice);
    VECTOR_EACH(row, rows)
        intern_string(perfetto, INTERNED_ANNOTATION_NAME, trace->dimensions.name[*row]);

    bool is_mark = trace->slices.kind[slice] == SLICE_MARK;
    struct nest nest = open_event(perfetto, is_mark ? TYPE_INSTANT : TYPE_SLICE_BEGIN, track + 1,
                                  trace->slices.begin_ns[slice]);
    proto_number(out, EVENT_NAME_IID, site + 1);
    proto_number(out, EVENT_CATEGORY_IID, type + 1);
    VECTOR_EACH(row, rows)
        write_annotation(perfetto, *row);
    if (trace->slices.flags[slice] & SLICE_UNFINISHED)
        write_flag(out, CHROME_UNFINISHED_ARGUMENT);
    if (trace->slices.flags[slice] & SLICE_CONTINUED)
        write_flag(out, CHROME_CONTINUED_ARGUMENT);
    write_flow_ids(out, EVENT_FLOW_ID, &perfetto->leaving, slice);
    if (is_mark)
        write_flow_ids(out, EVENT_TERMINATING_FLOW_ID, &perfetto->arriving, slice);
    close_nest(perfetto, nest);
}

/* A flow runs from the earlier event that names it to the later. A slice may begin before one that
 * it waits for, so it names the flows that arrive only as it ends. */
static void end_slices(struct perfetto *perfetto, uint32_t track, row_vector *open, size_t depth)
{
    const struct slices *slices = &perfetto->trace->slices;
    while (open->count > depth) {
        slice_id slice = vector_pop(open);
        struct nest nest = open_event(perfetto, TYPE_SLICE_END, track + 1,
                                      slices->begin_ns[slice] + slices->duration_ns[slice]);
        write_flow_ids(&perfetto->out, EVENT_TERMINATING_FLOW_ID, &perfetto->arriving, slice);
        close_nest(perfetto, nest);
    }
}

static void write_slices(struct perfetto *perfetto)
{
    const struct slices *slices = &perfetto->trace->slices;
    row_vector *open = memory_zeroed(perfetto->layout.tracks.count, sizeof *open);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        if (slices->kind[slice] == SLICE_WITHDRAWN)
            continue;
        uint32_t track = perfetto->layout.track_by_slice[slice];
        if (slices->kind[slice] != SLICE_MARK) {
            end_slices(perfetto, track, &open[track], perfetto->layout.depth_by_slice[slice]);
            vector_push(&open[track], slice);
        }
        begin_slice(perfetto, slice, track);
    }
    for (uint32_t track = 0; track < perfetto->layout.tracks.count; track++) {
        end_slices(perfetto, track, &open[track], 0);
        vector_free(&open[track]);
    }
    free(open);
}

static void describe_counter(struct perfetto *perfetto, uint64_t uuid, size_t row)
{
    protobuf *out = &perfetto->out;
    const struct samples *samples = &perfetto->trace->samples;
    struct nest nest = open_descriptor(perfetto, uuid);
    if (samples->process[row] < perfetto->trace->processes.count)
        proto_number(out, TRACK_PARENT_UUID, process_uuid(perfetto, samples->process[row]));
    proto_bytes(out, TRACK_NAME, escaped_string(&perfetto->texts, samples->name[row]));
    proto_close(out, proto_open(out, TRACK_COUNTER));
    close_nest(perfetto, nest);
}

static void write_samples(struct perfetto *perfetto)
{
    const struct samples *samples = &perfetto->trace->samples;
    struct map uuid_by_series = {0};
    for (size_t row = 0; row < samples->count; row++) {
        uint64_t series = (uint64_t)samples->process[row] << 32 | samples->name[row];
        uint32_t uuid = map_get(&uuid_by_series, series);
        if (!uuid) {
            uuid = process_uuid(perfetto, perfetto->trace->processes.count + uuid_by_series.count);
            map_put(&uuid_by_series, series, uuid);
            describe_counter(perfetto, uuid, row);
        }
        struct nest nest = open_event(perfetto, TYPE_COUNTER, uuid, samples->time_ns[row]);
        proto_double(&perfetto->out, EVENT_DOUBLE_COUNTER_VALUE, samples->value[row]);
        close_nest(perfetto, nest);
    }
    map_free(&uuid_by_series);
}

static struct flow_lists flow_lists_of(const struct exported *exported, bool arriving)
{
    struct flow_lists lists = {memory_zeroed(exported->trace->slices.count, sizeof(uint32_t)),
                               memory_zeroed(exported->flows.count, sizeof(uint32_t))};
    for (uint32_t index = 0; index < exported->flows.count; index++) {
        const struct flow *flow = &exported->flows.items[index];
        uint32_t *first = &lists.first[arriving ? flow->to : flow->from];
        lists.next[index] = *first;
        *first = index + 1;
    }
    return lists;
}

static void write_trace(struct perfetto *perfetto)
{
    size_t packet = open_packet(perfetto);
    proto_number(&perfetto->out, PACKET_SEQUENCE_FLAGS, SEQUENCE_STATE_CLEARED);
    proto_close(&perfetto->out, packet);
    for (process_id process = 0; process < perfetto->trace->processes.count; process++)
        describe_process(perfetto, process);
    for (uint32_t track = 0; track < perfetto->layout.tracks.count; track++)
        if (perfetto->layout.tracks.items[track].is_used)
            describe_track(perfetto, track);
    write_slices(perfetto);
    write_samples(perfetto);
    fwrite(perfetto->out.items, 1, perfetto->out.count, perfetto->file);
}

void export_perfetto(FILE *file, const struct exported *exported)
{
    const struct trace *trace = exported->trace;
    struct perfetto perfetto = {
        .trace = trace,
        .file = file,
        .texts = {.trace = trace, .escape = escape_only_bad_bytes},
        .layout = layout_of(trace),
        .index = dimension_index_of(trace),
        .leaving = flow_lists_of(exported, false),
        .arriving = flow_lists_of(exported, true),
        .site_is_interned = memory_zeroed(trace->sites.count, sizeof(bool)),
        .string_interned_as = memory_zeroed(trace->strings.texts.count, sizeof(uint8_t)),
    };
    write_trace(&perfetto);
    vector_free(&perfetto.out);
    export_texts_free(&perfetto.texts);
    layout_free(&perfetto.layout);
    dimension_index_free(&perfetto.index);
    free(perfetto.leaving.first);
    free(perfetto.leaving.next);
    free(perfetto.arriving.first);
    free(perfetto.arriving.next);
    free(perfetto.site_is_interned);
    free(perfetto.string_interned_as);
}
