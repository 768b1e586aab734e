#include "model/graph_sink.h"

static void ignore_task(struct graph_sink *sink, const struct new_task *task)
{
    (void)sink, (void)task;
}

static void ignore_strand(struct graph_sink *sink, const struct strand *strand, point_id point)
{
    (void)sink, (void)strand, (void)point;
}

static void ignore_one(struct graph_sink *sink, uint32_t id)
{
    (void)sink, (void)id;
}

static void ignore_edge(struct graph_sink *sink, point_id later, point_id earlier)
{
    (void)sink, (void)later, (void)earlier;
}

struct graph_sink graph_sink_ignoring_all(void)
{
    return (struct graph_sink){.task_created = ignore_task,
                               .task_ended = ignore_one,
                               .task_uncounted = ignore_one,
                               .strand = ignore_strand,
                               .follow = ignore_edge,
                               .absorb = ignore_edge,
                               .clear = ignore_one};
}

#define TO_BOTH(call, ...)                                                                         \
    do {                                                                                           \
        struct graph_sink **both = ((struct graph_tee *)sink)->both;                               \
        for (int i = 0; i < 2; i++)                                                                \
            if (both[i]->call)                                                                     \
                both[i]->call(both[i], __VA_ARGS__);                                               \
    } while (0)

static void tee_task_created(struct graph_sink *sink, const struct new_task *task)
{
    TO_BOTH(task_created, task);
}

static void tee_task_ended(struct graph_sink *sink, task_handle task)
{
    TO_BOTH(task_ended, task);
}

static void tee_task_uncounted(struct graph_sink *sink, task_handle task)
{
    TO_BOTH(task_uncounted, task);
}

static void tee_strand(struct graph_sink *sink, const struct strand *strand, point_id point)
{
    TO_BOTH(strand, strand, point);
}

static void tee_lock_used(struct graph_sink *sink, const struct lock_use *use)
{
    TO_BOTH(lock_used, use);
}

static void tee_follow(struct graph_sink *sink, point_id later, point_id earlier)
{
    TO_BOTH(follow, later, earlier);
}

static void tee_absorb(struct graph_sink *sink, point_id later, point_id earlier)
{
    TO_BOTH(absorb, later, earlier);
}

static void tee_clear(struct graph_sink *sink, point_id point)
{
    TO_BOTH(clear, point);
}

struct graph_tee graph_tee_of(struct graph_sink *first, struct graph_sink *second)
{
    return (struct graph_tee){{tee_task_created, tee_task_ended, tee_task_uncounted, tee_strand,
                               tee_lock_used, tee_follow, tee_absorb, tee_clear},
                              {first, second}};
}
