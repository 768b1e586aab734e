#include "load/import/chrome/phases.h"

#include "load/import/chrome/arguments.h"
#include "model/chrome_extras.h"

static string_id category_of(struct chrome_reader *reader, const struct event *event)
{
    struct string_table *strings = &reader->import->trace->strings;
    struct json_text text = text_of(event->cat);
    if (text.length != reader->last_category.length ||
        memcmp(text.start, string_text(strings, reader->last_category.id), text.length) != 0) {
        reader->last_category.id = string_intern_bytes(strings, text.start, text.length);
        reader->last_category.length = strlen(string_text(strings, reader->last_category.id));
    }
    return text.length ? reader->last_category.id : string_intern(strings, "slice");
}

static bool is_true(const struct json *value)
{
    return value && value->type == JSON_TRUE;
}

static void add_given_flow(struct chrome_reader *reader, const struct event *event, slice_id slice)
{
    const struct slices *slices = &reader->import->trace->slices;
    struct json_text id = event->bind_id->text;
    struct flow_end end = {.key = hash_bytes(BINDS_TO_GIVEN, id.start, id.length),
                           .time_ns = slices->begin_ns[slice],
                           .thread = slices->thread[slice],
                           .slice = slice,
                           .binding = BINDS_TO_GIVEN,
                           .arrives = is_true(event->flow_in),
                           .leaves = is_true(event->flow_out)};
    if (end.arrives || end.leaves)
        vector_push(&reader->flow_ends, end);
}

static slice_id add_slice(struct chrome_reader *reader, const struct event *event, thread_id thread,
                          enum slice_kind kind, int64_t begin_ns, int64_t duration_ns)
{
    struct import *import = reader->import;
    struct json_text name = text_of(event->name);
    if (reader->is_timemory && name.length && *name.start == ' ')
        name = (struct json_text){name.start + 1, name.length - 1};
    site_id site = import_site(import, category_of(reader, event), name.start, name.length);
    slice_id slice = import_add_slice(import, thread, site, begin_ns, duration_ns);
    if (kind != SLICE_TASK)
        import->trace->slices.kind[slice] = (uint8_t)kind;
    add_dimensions(import, event->args, slice);
    if (event->bind_id)
        add_given_flow(reader, event, slice);
    return slice;
}

static void add_begin(struct chrome_reader *reader, const struct event *event, thread_id thread,
                      enum slice_kind kind, int64_t time_ns)
{
    pairs_begin(&reader->pairs, reader->import->trace,
                add_slice(reader, event, thread, kind, time_ns, 0));
}

static void add_end(struct chrome_reader *reader, const struct event *event, thread_id thread,
                    int64_t time_ns)
{
    struct import *import = reader->import;
    size_t first_row = import->trace->dimensions.count;
    add_dimensions(import, event->args, NO_ID);
    import_cover_thread(import, thread, time_ns);
    pairs_end(&reader->pairs, import->trace, thread, time_ns, first_row);
}

/* clang -ftime-trace adds a thread for each kind of event, with the total as its one slice. */
static bool is_clang_total(const struct event *event)
{
    struct json_text name = text_of(event->name);
    return name.length > 6 && memcmp(name.start, "Total ", 6) == 0 &&
           json_member(event->args, "avg ms");
}

/* Its first event is the root of a call tree, with six keys and a space left before the name. */
static bool is_from_timemory(const struct event *event, int64_t time_ns)
{
    return event->whole->node_count == 7 && event->pid && event->tid && !time_ns &&
           text_of(event->name).length && *event->name->text.start == ' ';
}

static bool read_time(struct chrome_reader *reader, const struct json *value, int64_t *ns)
{
    return json_microseconds(value, MAX_TIME_NS, ns) ||
           json_reject(&reader->stream, value,
                       "a time must be a number of microseconds, and within 146 years of zero");
}

static bool take_complete(struct chrome_reader *reader, const struct event *event, int64_t time_ns)
{
    int64_t duration_ns = -1;
    if (event->dur && !read_time(reader, event->dur, &duration_ns))
        return false;
    if (duration_ns < 0) {
        reader->lacking_duration++;
        return true;
    }
    if (time_ns + duration_ns > MAX_TIME_NS)
        return json_reject(&reader->stream, event->dur, "the event ends over 146 years from zero");
    struct import *import = reader->import;
    if (!import->trace->slices.count)
        reader->is_timemory = is_from_timemory(event, time_ns);
    thread_id thread = thread_of(&reader->tracks, event);
    import->lacks_levels.items[thread] = true;
    if (is_clang_total(event))
        import->trace->threads.items[thread].is_service = true;
    add_slice(reader, event, thread, SLICE_TASK, time_ns, duration_ns);
    return true;
}

/* The old phases, in capitals, do not nest, so their names tell their tracks apart. */
static void take_async(struct chrome_reader *reader, const struct event *event, char phase,
                       int64_t time_ns)
{
    uint64_t key = event_key(event, strchr("STpF", phase));
    thread_id track = async_track_of(&reader->tracks, event, key);
    if (phase == 'b' || phase == 'S')
        add_begin(reader, event, track, SLICE_ASYNC, time_ns);
    else if (phase == 'e' || phase == 'F')
        add_end(reader, event, track, time_ns);
    else
        add_slice(reader, event, track, SLICE_MARK, time_ns, 0);
}

static void take_flow(struct chrome_reader *reader, const struct event *event, char phase,
                      int64_t time_ns)
{
    const struct json *given_depth = json_member(event->whole, CHROME_DEPTH_FIELD);
    int64_t depth;
    if (!given_depth || !json_integer(given_depth, &depth))
        depth = NO_ID;
    bool binds_to_next = phase == 'f' && !text_is(text_of(event->bp), "e");
    vector_push(&reader->flow_ends,
                (struct flow_end){.key = event_key(event, true),
                                  .time_ns = time_ns,
                                  .thread = thread_of(&reader->tracks, event),
                                  .slice = NO_ID,
                                  .binding = binds_to_next ? BINDS_TO_NEXT : BINDS_TO_ENCLOSING,
                                  .depth = (uint32_t)depth,
                                  .arrives = phase != 's',
                                  .leaves = phase != 'f'});
}

static void take_metadata(struct chrome_reader *reader, const struct event *event)
{
    struct json_text name = text_of(event->name);
    int64_t begin_ns, duration_ns;
    if (text_is(name, "process_name")) {
        name_process(&reader->tracks, event);
    } else if (text_is(name, "thread_name")) {
        name_thread(&reader->tracks, event);
    } else if (text_is(name, CHROME_RUN_EVENT) && event->ts && event->dur &&
               json_microseconds(event->ts, MAX_TIME_NS / 2, &begin_ns) &&
               json_microseconds(event->dur, MAX_TIME_NS / 2, &duration_ns)) {
        import_cover(reader->import, begin_ns);
        import_cover(reader->import, begin_ns + duration_ns);
    }
}

static bool take_timed(struct chrome_reader *reader, const struct event *event, char phase,
                       int64_t time_ns)
{
    struct tracks *tracks = &reader->tracks;
    if (phase == 'X')
        return take_complete(reader, event, time_ns);
    if (phase == 'B') {
        add_begin(reader, event, thread_of(tracks, event), SLICE_TASK, time_ns);
    } else if (phase == 'E') {
        add_end(reader, event, thread_of(tracks, event), time_ns);
    } else if (strchr("iIR", phase)) {
        add_slice(reader, event, thread_of(tracks, event), SLICE_MARK, time_ns, 0);
    } else if (strchr("benSTpF", phase)) {
        take_async(reader, event, phase, time_ns);
    } else if (strchr("stf", phase)) {
        take_flow(reader, event, phase, time_ns);
    } else if (phase == 'C') {
        import_cover(reader->import, time_ns);
        add_samples(reader->import, event, process_of(tracks, event), time_ns);
    }
    return true;
}

bool take_event(struct chrome_reader *reader, const struct json *object)
{
    if (object->type != JSON_OBJECT)
        return json_reject(&reader->stream, object, "a trace event must be an object");
    /* Writers that always put a comma after an event close the list with an empty one. */
    if (object->node_count == 1)
        return true;
    struct event event = event_of(object);
    if (!event.ph && !reader->has_events)
        return json_reject(&reader->stream, object,
                           "not a trace: this is JSON, but its first event has no \"ph\"");
    reader->has_events = true;
    char phase = event.ph && event.ph->text.length == 1 ? *event.ph->text.start : '\0';
    int64_t time_ns;
    if (phase == 'M')
        take_metadata(reader, &event);
    else if (!phase || !strchr("XBEiIRbenSTpFstfC", phase))
        reader->other_phases++;
    else if (!event.ts)
        reader->lacking_time++;
    else
        return read_time(reader, event.ts, &time_ns) && take_timed(reader, &event, phase, time_ns);
    return true;
}
