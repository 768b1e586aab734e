#include "load/recording/stream_cut.h"

#include <inttypes.h>

enum {
    /* Deeper than any stack could hold. */
    MOST_DEPTH = 1 << 20,
    CHUNK_ROOM_BYTES = CHUNK_MAX_BYTES - sizeof(struct chunk_header),
};

/* Goes through events, and only keeps count. */
struct skim {
    const struct chunk_run *run;
    size_t chunk;
    struct chunk_header at; /* as a chunk that began here would have it */
    uint32_t offset;        /* in the chunk */
    byte_vector events;
    enum event_code last_code;
    struct situation *situation; /* NULL if it is not wanted, nor the texts */
    VECTOR(byte_vector) texts;   /* by slot: the TEXT event that set it */
};

struct chunk_run stream_at(const struct process_index *index, size_t first)
{
    struct chunk_run run = {index, &index->chunks.items[first], 1};
    while (first + run.count < index->chunks.count &&
           run.chunks[run.count].header.stream == run.chunks[0].header.stream)
        run.count++;
    return run;
}

static bool damaged(const struct skim *skim, struct error *error)
{
    return error_set(error, "%s: damaged at byte %" PRIu64 ": no event starts there",
                     skim->run->index->path,
                     skim->run->chunks[skim->chunk].offset + sizeof skim->at + skim->offset);
}

static void count_ids(struct chunk_header *at, const struct event *event)
{
    if (event->code == EVENT_TASK_IDS)
        at->next_task = event->operand[0];
    else if (event->code == EVENT_CREATE || event->code == EVENT_OBJECT ||
             (event->code == EVENT_GRAPH_END && event->operand[1]))
        at->next_task++;
    else if (event->code == EVENT_BEGIN || event->code == EVENT_BEGIN_MEMBER ||
             event->code == EVENT_RESUME)
        at->last_task += zigzag_decode(event->operand[0]);
}

static void append(byte_vector *bytes, const uint8_t *begin, size_t length)
{
    vector_reserve(bytes, bytes->count + length + 1);
    memcpy(bytes->items + bytes->count, begin, length);
    bytes->count += length;
}

static bool follow_event(struct skim *skim, const struct event *event, const uint8_t *begin,
                         const uint8_t *end)
{
    if (event->code == EVENT_SITUATION)
        return situation_decode((const uint8_t *)event->text, end, skim->situation);
    situation_apply(skim->situation, event, skim->at.last_task, skim->at.next_task);
    count_ids(&skim->at, event);
    if (event->code == EVENT_TEXT) {
        size_t slot = event->operand[0] % TEXT_SLOTS;
        vector_cover(&skim->texts, slot);
        skim->texts.items[slot].count = 0;
        append(&skim->texts.items[slot], begin, (size_t)(end - begin));
    }
    return true;
}

static int64_t time_at(const struct skim *skim, uint64_t ticks)
{
    return (int64_t)process_time_ns(&skim->run->index->header, ticks);
}

/* Stops before the first event at or after `until_ticks`, which a situation never counts as. */
static bool skim_chunk(struct skim *skim, uint64_t until_ticks, struct error *error)
{
    const struct chunk_entry *chunk = &skim->run->chunks[skim->chunk];
    skim->at = chunk->header;
    skim->offset = 0;
    vector_reserve(&skim->events, chunk->header.length + EVENT_MAX_BYTES);
    if (!chunk_read(skim->run->index, chunk, 0, skim->events.items, error))
        return false;
    const uint8_t *end = skim->events.items + chunk->header.length;
    for (const uint8_t *at = skim->events.items; at != end;) {
        struct event event = {0};
        const uint8_t *next =
            *at && *at < EVENT_CODE_COUNT ? event_decode(*at, at, end, &event) : NULL;
        if (!next)
            return damaged(skim, error);
        uint64_t ticks = skim->at.base_ticks + event.delta_ticks +
                         (event.code == EVENT_CHECKPOINT ? event.operand[0] + event.operand[3] : 0);
        if (ticks >= until_ticks && event.code != EVENT_SITUATION)
            break;
        if (skim->situation && !follow_event(skim, &event, at, next))
            return damaged(skim, error);
        skim->at.base_ticks = ticks;
        skim->last_code = event.code;
        skim->offset += (uint32_t)(next - at);
        at = next;
    }
    return true;
}

static void free_skim(struct skim *skim)
{
    VECTOR_EACH(text, &skim->texts)
        vector_free(text);
    vector_free(&skim->texts);
    vector_free(&skim->events);
}

static bool find_end(const struct chunk_run *run, int64_t *last_ns, bool *has_exited,
                     struct error *error)
{
    struct skim skim = {run, .chunk = run->count - 1};
    bool ok = skim_chunk(&skim, UINT64_MAX, error);
    *last_ns = time_at(&skim, skim.at.base_ticks);
    *has_exited = skim.last_code == EVENT_THREAD_END;
    free_skim(&skim);
    return ok;
}

bool stream_last_ns(const struct chunk_run *run, int64_t *last_ns, struct error *error)
{
    return find_end(run, last_ns, &(bool){false}, error);
}

bool stream_end_ns(const struct chunk_run *run, int64_t by_ns, int64_t alive_ns, int64_t *end_ns,
                   struct error *error)
{
    *end_ns = alive_ns;
    if (chunk_begin_ns(run, run->count - 1) > by_ns)
        return true;
    bool has_exited;
    bool ok = find_end(run, end_ns, &has_exited, error);
    /* Destructors may record after their process has marked its end. */
    if (!has_exited && !run->chunks[run->count - 1].header.has_stopped && *end_ns < alive_ns)
        *end_ns = alive_ns;
    return ok;
}

/* The first tick that is not before the time. */
static uint64_t ticks_at(const struct skim *skim, int64_t time_ns)
{
    uint64_t low = skim->run->index->header.first_clock.ticks;
    for (uint64_t step = UINT64_C(1) << 58; step; step /= 2)
        low += time_at(skim, low + step - 1) < time_ns ? step : 0;
    return low;
}

/* The chunks point into the head only once it has stopped growing. */
static void write_head(struct skim *skim, struct stream_rest *rest)
{
    struct chunk_entry chunk = {.header = skim->at};
    chunk.header.has_situation = true;
    vector_reserve(&rest->head, SITUATION_MAX_BYTES);
    rest->head.count =
        (size_t)(situation_put_event(rest->head.items, skim->situation) - rest->head.items);
    chunk.header.length = (uint32_t)rest->head.count;
    bool goes_on = skim->offset < skim->at.length || skim->chunk + 1 < skim->run->count;
    for (size_t slot = 0; goes_on && slot < skim->texts.count; slot++) {
        const byte_vector *text = &skim->texts.items[slot];
        if (chunk.header.length + text->count > CHUNK_ROOM_BYTES) {
            vector_push(&rest->chunks, chunk);
            chunk.header.has_situation = false;
            chunk.header.length = 0;
        }
        if (text->count)
            append(&rest->head, text->items, text->count);
        chunk.header.length += (uint32_t)text->count;
    }
    vector_push(&rest->chunks, chunk);
    const uint8_t *events = rest->head.items;
    VECTOR_EACH(each, &rest->chunks) {
        each->events = events;
        events += each->header.length;
    }
}

static void add_remainder(const struct skim *skim, struct stream_rest *rest)
{
    struct chunk_entry chunk = skim->run->chunks[skim->chunk];
    chunk.header = skim->at;
    chunk.header.has_situation = false;
    chunk.header.length -= skim->offset;
    chunk.offset += skim->offset;
    chunk.events = chunk.events ? chunk.events + skim->offset : NULL;
    if (chunk.header.length)
        vector_push(&rest->chunks, chunk);
    bool has_tail = skim->at.tail_length == skim->at.length;
    VECTOR_EACH(each, &rest->chunks)
        each->header.tail_length = TAIL_IS_CPU_CLOCK;
    if (has_tail)
        vector_last(&rest->chunks).header.tail_length = vector_last(&rest->chunks).header.length;
}

static bool skim_until(struct skim *skim, int64_t from_ns, struct error *error)
{
    const struct chunk_run *run = skim->run;
    uint64_t until_ticks = ticks_at(skim, from_ns);
    size_t last = 0;
    while (last + 1 < run->count && run->chunks[last + 1].header.base_ticks < until_ticks)
        last++;
    for (skim->chunk = last; skim->chunk && !run->chunks[skim->chunk].header.has_situation;)
        skim->chunk--;
    for (;; skim->chunk++) {
        if (!skim_chunk(skim, skim->chunk == last ? until_ticks : UINT64_MAX, error))
            return false;
        if (skim->chunk == last)
            return (skim->situation->depth < MOST_DEPTH &&
                    skim->situation->region_depth < MOST_DEPTH) ||
                   damaged(skim, error);
    }
}

bool stream_cut(const struct chunk_run *run, int64_t from_ns, struct stream_rest *rest,
                struct error *error)
{
    *rest = (struct stream_rest){0};
    struct skim skim = {.run = run};
    size_t next = 0;
    if (run->chunks[0].header.has_situation || chunk_begin_ns(run, 0) < from_ns) {
        skim.situation = rest->situation = memory_zeroed(1, sizeof *rest->situation);
        bool ok = skim_until(&skim, from_ns, error);
        if (ok) {
            write_head(&skim, rest);
            add_remainder(&skim, rest);
        }
        free_skim(&skim);
        if (!ok)
            return false;
        next = skim.chunk + 1;
    }
    for (; next < run->count; next++)
        vector_push(&rest->chunks, run->chunks[next]);
    for (size_t i = 0; i < rest->chunks.count; i++)
        rest->chunks.items[i].header.sequence = (uint32_t)i;
    return true;
}

void stream_rest_free(struct stream_rest *rest)
{
    vector_free(&rest->chunks);
    vector_free(&rest->head);
    free(rest->situation);
    rest->situation = NULL;
}
