#include "tangle.h"

#include "model/graph_store.h"
#include "unit.h"

enum {
    HANDLES = 12,
    SPARE_POINTS = 4,
    LONGEST_NS = 10000000
};

struct tangle {
    uint64_t seed;
    unsigned features;
    struct graph_sink *sink;
    bool alive[HANDLES + 1];
    int64_t now_ns;
};

static uint32_t pick(struct tangle *tangle, uint32_t limit)
{
    return random_below(&tangle->seed, limit);
}

static void add_strand(struct tangle *tangle, task_handle task)
{
    struct strand strand = {.task = task, .slice = NO_ID, .begin_ns = tangle->now_ns};
    strand.from = pick(tangle, 2);
    strand.to = pick(tangle, 2);
    strand.cost = 1 + pick(tangle, LONGEST_NS);
    if (tangle->features & TANGLE_DELAYS) {
        strand.blocked_ns = pick(tangle, 8) ? 0 : pick(tangle, LONGEST_NS);
        strand.lead_ns = pick(tangle, LONGEST_NS / 100);
    }
    if (tangle->features & TANGLE_DIVISIONS && !pick(tangle, 3))
        strand.division = 1 + pick(tangle, 8);
    strand.begin_ns += strand.lead_ns;
    tangle->now_ns = strand.end_ns = strand.begin_ns + strand.cost + strand.blocked_ns;
    tangle->sink->strand(tangle->sink, &strand, task);
    if (tangle->features & TANGLE_LOCKS && tangle->sink->lock_used && pick(tangle, 2)) {
        struct lock_use use = {.lock = 1 + pick(tangle, 2), .site = 1, .count = 1};
        use.held_ns = pick(tangle, (uint32_t)strand.cost);
        tangle->sink->lock_used(tangle->sink, &use);
    }
}

static void create_task(struct tangle *tangle, task_handle task)
{
    task_handle parent = 1 + pick(tangle, HANDLES);
    parent = tangle->alive[parent] ? parent : 0;
    tangle->alive[task] = true;
    tangle->sink->task_created(
        tangle->sink,
        &(struct new_task){task, parent, pick(tangle, TANGLE_SITES), .flags = TASK_COUNTED});
    if (parent)
        tangle->sink->follow(tangle->sink, task, parent);
}

static void take_step(struct tangle *tangle)
{
    struct graph_sink *sink = tangle->sink;
    task_handle task = 1 + pick(tangle, HANDLES);
    point_id spare = HANDLES + 1 + pick(tangle, SPARE_POINTS);
    uint32_t action = pick(tangle, 12);
    if (!tangle->alive[task]) {
        create_task(tangle, task);
    } else if (action == 0) {
        sink->absorb(sink, spare, task);
        sink->task_ended(sink, task);
        tangle->alive[task] = false;
    } else if (action == 1) {
        sink->follow(sink, spare, task);
    } else if (action == 2) {
        sink->follow(sink, task, spare);
    } else if (action == 3) {
        sink->absorb(sink, task, spare);
    } else if (action == 4) {
        sink->clear(sink, spare);
    } else {
        add_strand(tangle, task);
    }
}

void tangle_feed(uint64_t seed, unsigned features, struct graph_sink *sink)
{
    struct tangle tangle = {.seed = seed, .features = features, .sink = sink};
    create_task(&tangle, 1);
    add_strand(&tangle, 1);
    for (uint32_t left = pick(&tangle, 500); left; left--)
        take_step(&tangle);
    for (task_handle task = 1; task <= HANDLES; task++)
        if (tangle.alive[task])
            sink->task_ended(sink, task);
}

struct graph tangle_graph(uint64_t seed, unsigned features)
{
    struct graph_sink *store = graph_store_start();
    tangle_feed(seed, features, store);
    return graph_store_finish(store);
}
