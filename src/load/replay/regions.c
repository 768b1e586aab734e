#include "load/replay/regions.h"

#include "load/replay/strands.h"
#include "load/replay/task_facts.h"
#include "model/gc_pauses.h"

static struct live_region *region_at(const struct replay *replay, uint32_t region)
{
    return &replay->regions.items[region];
}

slice_id open_slice(struct replay *replay, struct cursor *cursor, site_id site, slice_id parent,
                    enum slice_kind kind)
{
    if (!replay->options->keep_slices)
        return NO_ID;
    struct slices *slices = &replay->trace->slices;
    slice_id slice = slices_add(slices);
    slices->begin_ns[slice] = cursor->now_ns;
    slices->thread[slice] = cursor->thread;
    slices->site[slice] = site;
    slices->parent[slice] = parent;
    slices->depth[slice] = cursor->depth++;
    slices->kind[slice] = (uint8_t)kind;
    cursor->dimension_slice = slice;
    cursor->dimension_at_end = false;
    return slice;
}

void close_slice(struct replay *replay, struct cursor *cursor, slice_id slice, int64_t end_ns,
                 bool finished)
{
    cursor->dimension_slice = slice;
    cursor->dimension_at_end = true;
    if (slice == NO_ID)
        return;
    struct slices *slices = &replay->trace->slices;
    slices->duration_ns[slice] = max_i64(end_ns - slices->begin_ns[slice], 0);
    if (!finished)
        slices->flags[slice] |= SLICE_UNFINISHED;
    cursor->depth--;
}

void open_region(struct replay *replay, struct cursor *cursor, struct live_task *task, site_id site,
                 enum slice_kind kind)
{
    slice_id slice = open_slice(replay, cursor, site, innermost_slice(replay, task), kind);
    uint32_t region = pool_take(&replay->regions);
    *region_at(replay, region) =
        (struct live_region){site, slice, task->region, kind, 0, cursor->now_ns};
    task->region = region;
}

static void close_region(struct replay *replay, struct cursor *cursor, struct live_task *task,
                         int64_t end_ns, bool finished)
{
    struct live_region closed = *region_at(replay, task->region);
    close_slice(replay, cursor, closed.slice, end_ns, finished);
    struct trace *trace = replay->trace;
    if (is_gc_pause_site(trace, cursor->thread, closed.site) && end_ns > closed.begin_ns)
        vector_push(&trace->gc_pauses,
                    (struct gc_pause){cursor->process->id, closed.begin_ns, end_ns, 0});
    pool_return(&replay->regions, task->region);
    task->region = closed.outer;
}

/* Also closes the regions left open inside it. No region's end reaches past a loop's piece. */
static bool close_numbered(struct replay *replay, struct cursor *cursor, struct live_task *task,
                           uint64_t number, int64_t end_ns)
{
    uint32_t region = task->region;
    while (region && region_at(replay, region)->number &&
           region_at(replay, region)->number != number)
        region = region_at(replay, region)->outer;
    if (!region || region_at(replay, region)->number != number)
        return false;
    for (; task->region != region; replay->trace->damage.missing_ends++)
        close_region(replay, cursor, task, end_ns, false);
    close_region(replay, cursor, task, end_ns, true);
    return true;
}

void close_piece(struct replay *replay, struct cursor *cursor, struct live_task *task)
{
    close_numbered(replay, cursor, task, 0, cursor->paused_at_ns);
}

void open_task_slices(struct replay *replay, struct cursor *cursor, struct live_task *task)
{
    struct slices *slices = &replay->trace->slices;
    slice_id earlier = task->slice;
    task->slice = open_slice(replay, cursor, task->site, task->parent_slice, SLICE_TASK);
    if (task->begun && earlier != NO_ID)
        slices_continue(slices, task->slice, earlier);
    else
        describe_first_slice(replay, task);
    if (!task->region)
        return;

    VECTOR(uint32_t) inner_first = {0};
    for (uint32_t region = task->region; region; region = region_at(replay, region)->outer)
        vector_push(&inner_first, region);
    for (slice_id outer = task->slice; inner_first.count;) {
        struct live_region *region = region_at(replay, vector_pop(&inner_first));
        outer = open_slice(replay, cursor, region->site, outer, region->kind);
        slices_continue(slices, outer, region->slice);
        region->slice = outer;
    }
    vector_free(&inner_first);
}

void suspend_task_slices(struct replay *replay, struct cursor *cursor, struct live_task *task)
{
    for (uint32_t region = task->region; region; region = region_at(replay, region)->outer)
        close_slice(replay, cursor, region_at(replay, region)->slice, cursor->now_ns, true);
    close_slice(replay, cursor, task->slice, cursor->now_ns, true);
}

void end_task_slices(struct replay *replay, struct cursor *cursor, struct live_task *task,
                     bool finished)
{
    while (task->region) {
        replay->trace->damage.missing_ends += region_at(replay, task->region)->kind == SLICE_REGION;
        close_region(replay, cursor, task, cursor->now_ns, false);
    }
    close_slice(replay, cursor, task->slice, cursor->now_ns, finished);
}

void withdraw_task_slice(struct replay *replay, struct cursor *cursor, struct live_task *task)
{
    /* Another thread's slices may have been added since, so it is marked rather than removed. */
    close_slice(replay, cursor, task->slice, replay->trace->slices.begin_ns[task->slice], true);
    replay->trace->slices.kind[task->slice] = SLICE_WITHDRAWN;
    task->slice = NO_ID;
}

bool on_text(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    size_t slot = event->operand[0] % TEXT_SLOTS;
    vector_cover(&cursor->texts, slot);
    cursor->texts.items[slot] =
        string_intern_bytes(&replay->trace->strings, event->text, event->operand[1]);
    return true;
}

bool on_label(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)replay;
    cursor->next_created.label = text_in_slot(cursor, event->operand[0]);
    return true;
}

site_id take_label(struct replay *replay, struct cursor *cursor, site_id site)
{
    string_id name = cursor->next_created.label;
    cursor->next_created.label = 0;
    if (!name)
        return site;
    uint64_t key = (uint64_t)name << 32 | site;
    site_id labelled = map_get(&replay->labelled_sites, key);
    if (!labelled) {
        struct site named = replay->trace->sites.items[site];
        named.name = name;
        labelled = trace_intern_site(replay->trace, named);
        map_put(&replay->labelled_sites, key, labelled);
    }
    return labelled;
}

bool on_region_begin(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    site_id site = take_label(replay, cursor, recorded_site(cursor, event->operand[0]));
    cut_strand(replay, cursor, site);
    struct live_task *task = task_at(replay, cursor->task);
    open_region(replay, cursor, task, site, SLICE_REGION);
    region_at(replay, task->region)->number = ++cursor->regions_begun;
    return true;
}

bool on_region_end(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    struct live_task *task = task_at(replay, cursor->task);
    uint64_t number = task->region ? region_at(replay, task->region)->number : 0;
    if (number)
        cut_strand(replay, cursor, region_at(replay, task->region)->site);
    if (event->code == EVENT_REGION_END_OF)
        number = event->operand[0];
    if (!number || !close_numbered(replay, cursor, task, number, cursor->now_ns)) {
        replay->trace->damage.stray_ends++;
        cursor->dimension_slice = NO_ID;
    }
    return true;
}

bool on_mark(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    site_id site = take_label(replay, cursor, recorded_site(cursor, event->operand[0]));
    /* One that the user placed may bound a frame, which no strand of its task may then cross. */
    if (replay->trace->sites.items[site].file)
        cut_strand(replay, cursor, site);
    slice_id parent = innermost_slice(replay, task_at(replay, cursor->task));
    close_slice(replay, cursor, open_slice(replay, cursor, site, parent, SLICE_MARK),
                cursor->now_ns, true);
    return true;
}

bool on_dimension(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    static const enum dimension_kind kinds[] = {
        [VALUE_TEXT] = DIMENSION_TEXT,
        [VALUE_INTEGER] = DIMENSION_INTEGER,
        [VALUE_REAL] = DIMENSION_REAL,
        [VALUE_BOOLEAN] = DIMENSION_BOOLEAN,
    };
    uint64_t kind = event->operand[1];
    uint64_t value = event->operand[2];
    if (cursor->dimension_slice == NO_ID || kind >= COUNT_OF(kinds))
        return true;
    struct dimensions *dimensions = &replay->trace->dimensions;
    uint32_t row = dimensions_add(dimensions);
    dimensions->slice[row] = cursor->dimension_slice;
    dimensions->name[row] = text_in_slot(cursor, event->operand[0]);
    dimensions->kind[row] = (uint8_t)kinds[kind];
    dimensions->at_end[row] = cursor->dimension_at_end;
    dimensions->value[row].integer = (int64_t)(kind == VALUE_TEXT      ? text_in_slot(cursor, value)
                                               : kind == VALUE_INTEGER ? zigzag_decode(value)
                                                                       : value);
    return true;
}

bool on_sample(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (!replay->options->keep_slices)
        return true;
    struct samples *samples = &replay->trace->samples;
    uint32_t row = samples_add(samples);
    samples->time_ns[row] = cursor->now_ns;
    samples->name[row] = text_in_slot(cursor, event->operand[0]);
    samples->process[row] = cursor->process->id;
    memcpy(&samples->value[row], &event->operand[1], sizeof(double));
    return true;
}
