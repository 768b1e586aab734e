#include "adapt/tbb/reductions.h"

struct tbb_tree_node {
    const struct tbb_tree_node *parent;
    atomic_int absent_children;
};

/* Lives as long as oneTBB's node. The first task to get there has left by then, so it keeps a copy
 * of the key. */
struct reduction_node {
    const struct tbb_tree_node *real;
    struct reduction_node *parent;
    uint64_t key;
    struct tbb_pool *pool;
};

static void move_to(struct tbb_frame *frame, struct reduction_node *node)
{
    frame->node = node;
    frame->node_key = node ? node->key : 0;
    frame->has_awaited_sibling = false;
}

void tbb_reduction_split(const struct provider *provider, struct tbb_frame *left,
                         struct tbb_frame *right)
{
    /* Unlike an address, a task's id is never used again, so the signal needs no ticket. */
    const uint64_t not_an_address = UINT64_C(1) << 62;
    const void *real = left->allocations[left->allocations[0] == right->task];
    struct tbb_pool *pool;
    struct reduction_node *node = TBB_REAL(provider, allocate)(&pool, sizeof *node);
    *node = (struct reduction_node){real, left->node, right->id | not_an_address, pool};
    move_to(left, node);
    move_to(right, node);
}

__attribute__((noinline)) void tbb_reduction_leave(const struct tbb_frame *frame)
{
    struct spr_thread *thread = spr_current;
    if (thread) {
        spr_pause(thread, 0, PAUSE_RUNTIME);
        spr_emit(thread, EVENT_SIGNAL, frame->node_key, SIGNAL_QUEUE, 0);
    }
}

/* The library calls the functions below too, and may just have left the top frame's stack. */
static struct tbb_frame *working_frame(void)
{
    return spr_current && !spr_current->in_runtime ? tbb_stack.top : NULL;
}

static void await_sibling(struct tbb_frame *frame)
{
    struct spr_thread *thread = spr_current;
    if (frame->has_awaited_sibling)
        return;
    frame->has_awaited_sibling = true;
    spr_emit(thread, EVENT_CUT, frame->site);
    spr_emit(thread, EVENT_AWAIT, frame->node_key, AWAIT_DEQUEUE, 0);
}

void *tbb_allocate_in_task(struct tbb_pool **pool, size_t bytes,
                           const struct tbb_execution *execution)
{
    void *object =
        TBB_REAL(TBB_PROVIDER(allocate_in_task), allocate_in_task)(pool, bytes, execution);
    struct tbb_frame *frame = working_frame();
    if (frame) {
        frame->allocations[1] = frame->allocations[0];
        frame->allocations[0] = object;
    }
    return object;
}

/* The last call before the user's join. */
bool tbb_is_cancelled(struct tbb_context *context)
{
    struct tbb_frame *frame = working_frame();
    if (frame && frame->node &&
        !atomic_load_explicit(&frame->node->real->absent_children, memory_order_relaxed))
        await_sibling(frame);
    return TBB_REAL(TBB_PROVIDER(is_cancelled), is_cancelled)(context);
}

void tbb_deallocate_in_task(struct tbb_pool *pool, void *object, size_t bytes,
                            const struct tbb_execution *execution)
{
    __typeof__(&tbb_deallocate_in_task) deallocate =
        TBB_REAL(TBB_PROVIDER(deallocate_in_task), deallocate_in_task);
    struct tbb_frame *frame = working_frame();
    if (frame && frame->node && object == frame->node->real) {
        struct reduction_node *node = frame->node;
        await_sibling(frame);
        move_to(frame, node->parent);
        deallocate(node->pool, node, sizeof *node, execution);
    }
    deallocate(pool, object, bytes, execution);
}
