#include "adapt/tbb/pipeline.h"

#include "adapt/tbb/frames.h"
#include "record/process.h"

#include <stdio.h>

SPR_THREAD_LOCAL uint32_t tbb_pipeline_site;

struct tbb_filter;

struct filter_methods {
    void *(*call)(struct tbb_filter *filter, void *item);
    void (*others[3])(void);
};

struct tbb_filter {
    const struct filter_methods *methods;
    const void *next, *buffer;
    unsigned mode;
};

enum {
    FILTER_IS_SERIAL = 1
};

/* The user's expression: a leaf makes a filter, and any other node chains two. */
struct tbb_filter_node {
    const struct node_methods {
        struct tbb_filter *(*make_filter)(const struct tbb_filter_node *node);
    } * methods;
    intptr_t references;
    const struct tbb_filter_node *left, *right;
};

struct pipeline {
    struct tbb_call call;
    struct tbb_pool *pool;
    struct stage *stages;
    size_t stage_count, token_count;
    _Atomic size_t items;
};

/* oneTBB is given an expression made of these, whose filters have `methods` in place of theirs. */
struct stage {
    struct tbb_filter_node leaf, chain;
    const struct tbb_filter_node *real_leaf;
    struct pipeline *pipeline;
    uint32_t site;
    bool is_serial;
    const struct filter_methods *real_methods;
    struct filter_methods methods;
};

static const struct spr_site_kind pipeline_site = {"pipeline", ADDRESS_RETURN};
static const struct spr_site_kind stage_site = {"stage", ADDRESS_RETURN};

/* An item that has to wait for a serial stage is started by the one before it, not by its maker.
 * One that goes to a parallel stage stays on its thread. */
static uint64_t item_key(const struct stage *receiver, const void *item)
{
    return hash_combine((uintptr_t)receiver,
                        receiver->is_serial ? (uintptr_t)item : (uintptr_t)spr_current);
}

/* From inside the call's task: the one beneath it follows whatever else oneTBB has used it for. */
__attribute__((noinline)) static void signal_followers(const struct stage *stage,
                                                       const void *result)
{
    struct spr_thread *thread = spr_current;
    const struct pipeline *pipeline = stage->pipeline;
    if (!thread)
        return;
    spr_pause(thread, 0, PAUSE_RUNTIME);
    if (stage->is_serial)
        spr_signal(thread, (uintptr_t)stage, SIGNAL_REPLACE);
    if (stage == &pipeline->stages[pipeline->stage_count - 1])
        spr_signal(thread, (uintptr_t)pipeline, SIGNAL_QUEUE);
    else
        spr_signal(thread, item_key(stage + 1, result),
                   stage[1].is_serial ? SIGNAL_QUEUE : SIGNAL_REPLACE);
}

static void *call_as_task(struct spr_thread *thread, struct stage *stage, struct tbb_filter *filter,
                          void *item)
{
    struct pipeline *pipeline = stage->pipeline;
    unsigned flags = CREATE_COUNTED | CREATE_SERIAL | CREATE_INDEPENDENT;
    /* The limit on tokens is commonly a multiple of the number of threads. The last call of the
     * first stage brings no item. */
    if (!stage->is_serial && pipeline->items && pipeline->items - 1 > pipeline->token_count) {
        flags |= CREATE_DIVISIBLE;
        spr_note(RECORDED_CAVEAT, "A oneTBB pipeline had more items than tokens. More tokens may "
                                  "raise its parallelism.");
    }
    /* oneTBB reuses whichever of its tasks ends first, so what ran before in this one is chance. */
    if (stage != pipeline->stages || (stage->is_serial && pipeline->items))
        spr_emit(thread, EVENT_FOLLOWS, 0);
    __attribute__((cleanup(tbb_frame_end))) struct tbb_frame frame = {
        .id = spr_create(thread, stage->site, flags), .stack = __builtin_frame_address(0)};
    tbb_frame_enter(thread, &frame);
    if (stage->is_serial)
        spr_await(thread, (uintptr_t)stage, AWAIT_CONSUME);
    if (stage != pipeline->stages)
        spr_await(thread, item_key(stage, item), stage->is_serial ? AWAIT_DEQUEUE : AWAIT_CONSUME);
    if (stage == pipeline->stages && pipeline->items++ >= pipeline->token_count)
        spr_await(thread, (uintptr_t)pipeline, AWAIT_DEQUEUE);
    void *result = stage->real_methods->call(filter, item);
    signal_followers(stage, result);
    return result;
}

static void *call_filter(struct tbb_filter *filter, void *item)
{
    struct stage *stage =
        (struct stage *)((char *)filter->methods - offsetof(struct stage, methods));
    struct spr_thread *thread = spr_current;
    return thread ? call_as_task(thread, stage, filter, item)
                  : stage->real_methods->call(filter, item);
}

static uint32_t site_of(const struct stage *stage)
{
    struct tbb_call call = stage->pipeline->call;
    size_t number = (size_t)(stage - stage->pipeline->stages) + 1;
    uint64_t key = memo_key(call.origin.caller, (const void *)(number * 2 + stage->is_serial));
    uint32_t site = call_site_find(call.origin, key);
    if (site)
        return site;
    char name[48];
    snprintf(name, sizeof name, "%s stage %zu", stage->is_serial ? "serial" : "parallel", number);
    return tbb_define_call_site(call, key, &stage_site, (struct spr_source){.name = name});
}

static struct tbb_filter *make_filter(const struct tbb_filter_node *leaf)
{
    struct stage *stage = (struct stage *)leaf;
    struct tbb_filter *filter = stage->real_leaf->methods->make_filter(stage->real_leaf);
    stage->is_serial = filter->mode & FILTER_IS_SERIAL;
    stage->site = site_of(stage);
    stage->real_methods = filter->methods;
    stage->methods = *filter->methods;
    stage->methods.call = call_filter;
    filter->methods = &stage->methods;
    if (stage == &stage->pipeline->stages[stage->pipeline->stage_count - 1])
        tbb_pipeline_site = tbb_call_site(stage->pipeline->call, &pipeline_site);
    return filter;
}

/* Counts the leaves, and lists them if there are stages yet. It recurses only as oneTBB does. */
// NOLINTNEXTLINE(misc-no-recursion)
static void add_stages(struct pipeline *pipeline, const struct tbb_filter_node *node)
{
    static const struct node_methods leaf_methods = {make_filter};
    if (node->left && node->right) {
        add_stages(pipeline, node->left);
        add_stages(pipeline, node->right);
        return;
    }
    size_t index = pipeline->stage_count++;
    if (!pipeline->stages)
        return;
    struct stage *stage = &pipeline->stages[index];
    *stage =
        (struct stage){.leaf = {.methods = &leaf_methods}, .real_leaf = node, .pipeline = pipeline};
    if (index)
        stage->chain = (struct tbb_filter_node){
            .left = index == 1 ? &stage[-1].leaf : &stage[-1].chain, .right = &stage->leaf};
}

__attribute__((noinline)) static void finish(struct pipeline *pipeline)
{
    struct spr_thread *thread = spr_current;
    for (size_t i = 0; thread && i < pipeline->stage_count; i++)
        spr_signal(thread, (uintptr_t)&pipeline->stages[i], SIGNAL_FORGET);
    if (thread) {
        spr_signal(thread, (uintptr_t)pipeline, SIGNAL_FORGET);
        /* The end of the input looks like an item. */
        if (pipeline->stage_count > 1)
            spr_signal(thread, item_key(pipeline->stages + 1, NULL), SIGNAL_FORGET);
    }
    TBB_REAL(pipeline->call.provider, deallocate)
    (pipeline->pool, pipeline->stages, pipeline->stage_count * sizeof *pipeline->stages);
}

void tbb_parallel_pipeline(struct tbb_context *context, size_t token_count,
                           const struct tbb_filter_node *root)
{
    struct tbb_call call = TBB_CALL(parallel_pipeline);
    if (!call.thread) {
        TBB_REAL(call.provider, parallel_pipeline)(context, token_count, root);
        return;
    }
    struct pipeline counted = {0};
    add_stages(&counted, root);
    struct tbb_pool *pool;
    struct stage *stages =
        TBB_REAL(call.provider, allocate)(&pool, counted.stage_count * sizeof *stages);
    __attribute__((cleanup(finish))) struct pipeline pipeline = {
        .call = call, .pool = pool, .stages = stages, .token_count = token_count};
    add_stages(&pipeline, root);
    const struct stage *last = &stages[pipeline.stage_count - 1];
    TBB_REAL(call.provider, parallel_pipeline)
    (context, token_count, last == stages ? &last->leaf : &last->chain);
}
