#include "model/clip_sink.h"

#include "base/numbers.h"
#include "base/pool.h"

/* The points that come in are moved up to make room for these. */
enum {
    POINT_THIS_PIECE = 1,
    POINT_EARLIER_PIECES,
    OWN_POINTS = POINT_EARLIER_PIECES
};

/* Its index is its handle for the next sink. It lasts until it has ended and each of its children
 * has been handed on or dropped. */
struct held_task {
    struct new_task task;
    uint32_t users;
    bool is_handed_on, has_ended, ran_outside;
};

struct clip_sink {
    struct graph_sink sink;
    struct graph_sink ignore, *next;
    struct clip_piece piece;
    bool has_several_pieces;
    POOL(struct held_task) tasks;
    VECTOR(task_handle) by_handle, lineage;
    VECTOR(int64_t) depths; /* by point */
    double last_share;      /* of the last strand that lay inside */
    struct clip_totals totals;
    int64_t earlier_span; /* of the pieces before this one */
};

static struct held_task *held(struct clip_sink *clip, task_handle index)
{
    return &clip->tasks.items[index];
}

static void release(struct clip_sink *clip, task_handle index)
{
    while (index && --held(clip, index)->users == 0) {
        const struct held_task *task = held(clip, index);
        if (task->is_handed_on)
            clip->next->task_ended(clip->next, index);
        pool_return(&clip->tasks, index);
        index = task->is_handed_on ? 0 : task->task.parent;
    }
}

static bool lies_outside(const struct clip_sink *clip, const struct held_task *task)
{
    return !task->is_handed_on && task->ran_outside &&
           (task->has_ended || !clip->piece.ends_are_timely);
}

/* Makes the task's parent its nearest ancestor that has a place in the window. */
static task_handle settle_parent(struct clip_sink *clip, task_handle index)
{
    task_handle first = held(clip, index)->task.parent;
    task_handle parent = first;
    while (parent && lies_outside(clip, held(clip, parent)))
        parent = held(clip, parent)->task.parent;
    if (parent)
        held(clip, parent)->users++;
    held(clip, index)->task.parent = parent;
    release(clip, first);
    return parent;
}

static void hand_on(struct clip_sink *clip, task_handle index)
{
    for (; index && !held(clip, index)->is_handed_on; index = settle_parent(clip, index))
        vector_push(&clip->lineage, index);
    while (clip->lineage.count) {
        struct held_task *task = held(clip, vector_pop(&clip->lineage));
        task->is_handed_on = true;
        clip->totals.task_count += !!(task->task.flags & TASK_COUNTED);
        clip->next->task_created(clip->next, &task->task);
        release(clip, task->task.parent);
    }
}

static int64_t moved(const struct clip_sink *clip, int64_t time_ns)
{
    return time_ns - clip->piece.window.from_ns + clip->piece.start_ns;
}

static void on_task_created(struct graph_sink *sink, const struct new_task *created)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    vector_cover(&clip->by_handle, created->handle);
    struct new_task task = *created;
    task.handle = clip->by_handle.items[created->handle] = pool_take(&clip->tasks);
    task.parent = clip->by_handle.items[created->parent];
    task.due_ns = task.due_ns > clip->piece.window.from_ns ? moved(clip, task.due_ns) : 0;
    *held(clip, task.handle) = (struct held_task){task, .users = 1};
    if (task.parent)
        held(clip, task.parent)->users++;
}

static void on_task_ended(struct graph_sink *sink, task_handle handle)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    held(clip, clip->by_handle.items[handle])->has_ended = true;
    release(clip, clip->by_handle.items[handle]);
}

static void on_task_uncounted(struct graph_sink *sink, task_handle handle)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    struct held_task *task = held(clip, clip->by_handle.items[handle]);
    task->task.flags &= ~(unsigned)TASK_COUNTED;
    if (task->is_handed_on) {
        clip->totals.task_count--;
        clip->next->task_uncounted(clip->next, task->task.handle);
    }
}

static point_id point_for(struct clip_sink *clip, point_id point)
{
    point += OWN_POINTS;
    vector_cover(&clip->depths, point);
    return point;
}

static int64_t share_of(int64_t amount, double share)
{
    return share < 1 ? (int64_t)((double)amount * share + 0.5) : amount;
}

static void on_strand(struct graph_sink *sink, const struct strand *whole, point_id point)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    struct time_window window = clip->piece.window;
    struct strand strand = *whole;
    strand.task = clip->by_handle.items[whole->task];
    strand.thread = clip->piece.threads ? clip->piece.threads[whole->thread] : whole->thread;
    strand.begin_ns = max_i64(whole->begin_ns, window.from_ns);
    strand.end_ns = min_i64(whole->end_ns, window.to_ns);
    /* An instant at the window's start is the last of what came before. */
    bool is_inside = (whole->end_ns > window.from_ns || !window.from_ns) &&
                     whole->begin_ns < window.to_ns && strand.thread != NO_ID;
    clip->last_share = !is_inside ? 0
                       : whole->end_ns > whole->begin_ns
                           ? ratio(strand.end_ns - strand.begin_ns, whole->end_ns - whole->begin_ns)
                           : 1;
    if (!is_inside) {
        held(clip, strand.task)->ran_outside = true;
        return;
    }
    int64_t since_start_ns = strand.begin_ns - window.from_ns;
    strand.cost = share_of(strand.cost, clip->last_share);
    strand.blocked_ns = share_of(strand.blocked_ns, clip->last_share);
    strand.lead_ns = min_i64(strand.lead_ns, since_start_ns);
    strand.lock_wait_ns = min_i64(strand.lock_wait_ns, since_start_ns);
    strand.held_off_ns = min_i64(strand.held_off_ns, since_start_ns);
    strand.begin_ns = moved(clip, strand.begin_ns);
    strand.end_ns = moved(clip, strand.end_ns);

    hand_on(clip, strand.task);
    point = point_for(clip, point);
    clip->depths.items[point] += strand.cost;
    clip->totals.span = max_i64(clip->totals.span, clip->earlier_span + clip->depths.items[point]);
    if (clip->has_several_pieces)
        clip->next->follow(clip->next, point, POINT_EARLIER_PIECES);
    clip->next->strand(clip->next, &strand, point);
    if (clip->has_several_pieces)
        clip->next->follow(clip->next, POINT_THIS_PIECE, point);
}

static void on_lock_used(struct graph_sink *sink, const struct lock_use *use)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    if (clip->last_share > 0 && clip->next->lock_used)
        clip->next->lock_used(clip->next, use);
}

static void deepen(struct clip_sink *clip, point_id later, point_id earlier)
{
    clip->depths.items[later] = max_i64(clip->depths.items[later], clip->depths.items[earlier]);
}

static void on_follow(struct graph_sink *sink, point_id later, point_id earlier)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    later = point_for(clip, later);
    earlier = point_for(clip, earlier);
    deepen(clip, later, earlier);
    clip->next->follow(clip->next, later, earlier);
}

static void on_absorb(struct graph_sink *sink, point_id later, point_id earlier)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    later = point_for(clip, later);
    earlier = point_for(clip, earlier);
    deepen(clip, later, earlier);
    clip->depths.items[earlier] = 0;
    clip->next->absorb(clip->next, later, earlier);
}

static void on_clear(struct graph_sink *sink, point_id point)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    point = point_for(clip, point);
    clip->depths.items[point] = 0;
    clip->next->clear(clip->next, point);
}

struct graph_sink *clip_sink_start(struct graph_sink *next, bool has_several_pieces)
{
    struct clip_sink *clip = memory_zeroed(1, sizeof *clip);
    clip->sink = (struct graph_sink){.task_created = on_task_created,
                                     .task_ended = on_task_ended,
                                     .task_uncounted = on_task_uncounted,
                                     .strand = on_strand,
                                     .lock_used = on_lock_used,
                                     .follow = on_follow,
                                     .absorb = on_absorb,
                                     .clear = on_clear};
    clip->ignore = graph_sink_ignoring_all();
    clip->next = next ? next : &clip->ignore;
    clip->has_several_pieces = has_several_pieces;
    return &clip->sink;
}

void clip_sink_begin_piece(struct graph_sink *sink, struct clip_piece piece)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    clip->piece = piece;
    clip->earlier_span = clip->totals.span;
    for (point_id point = 1; point + OWN_POINTS < clip->depths.count; point++)
        on_clear(sink, point);
    clip->next->absorb(clip->next, POINT_EARLIER_PIECES, POINT_THIS_PIECE);
}

struct clip_totals clip_sink_finish(struct graph_sink *sink)
{
    struct clip_sink *clip = (struct clip_sink *)sink;
    struct clip_totals totals = clip->totals;
    vector_free(&clip->depths);
    pool_free(&clip->tasks);
    vector_free(&clip->by_handle);
    vector_free(&clip->lineage);
    free(clip);
    return totals;
}
