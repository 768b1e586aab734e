#include "adapt/tbb/waiters.h"

#include "adapt/tbb/objects.h"

/* Since oneTBB 2021.13, each thread counts its own tasks in a vertex under the group's. */
struct vertex {
    const void *methods;
    union {
        const struct vertex *parent;
        struct tbb_wait wait;
    };
};

/* The members are: a word or two, the counter or a vertex, and the context. */
static const struct tbb_wait *waiter_of_handle(const struct tbb_task *task,
                                               const struct tbb_context *context)
{
    const void *const *members = tbb_members(task);
    for (size_t i = 2; context && i < TBB_SURE_MEMBERS; i++) {
        if (members[i] != context)
            continue;
        const struct tbb_wait *wait = members[i - 1];
        const struct vertex *vertex = members[i - 1];
        return wait->version == TBB_WAIT_VERSION ? wait : &vertex->parent->wait;
    }
    return NULL;
}

/* If the system forbids the look, the answer is yes. */
static bool may_be_counter(const void *address)
{
    struct tbb_wait copy;
    return !object_peek(address, &copy, sizeof copy) ||
           (copy.version == TBB_WAIT_VERSION && copy.pending);
}

/* The members are the user's function, of any size, then the counter and the pool. Bytes that the
 * function leaves unset may hold an earlier task's pool. */
static uint32_t find_wait_word(const struct tbb_task *task, const struct tbb_context *context,
                               const struct tbb_pool *pool)
{
    const void *const *members = tbb_members(task);
    const struct tbb_wait *groups_own = (const struct tbb_wait *)context - 1;
    uint32_t i = 1;
    while (members[i + 1] != pool || (members[i] != groups_own && !may_be_counter(members[i])))
        i++;
    return i;
}

const struct tbb_wait *tbb_waiter_of(const struct tbb_task *task, struct task_type *type,
                                     const struct tbb_context *context, const struct tbb_pool *pool)
{
    switch (type->role) {
    case TASK_IN_GROUP: {
        uint32_t word = atomic_load_explicit(&type->wait_word, memory_order_relaxed);
        if (SPR_UNLIKELY(!word))
            type->wait_word = word = find_wait_word(task, context, pool);
        return tbb_members(task)[word];
    }
    case TASK_HANDLE:
        return waiter_of_handle(task, context);
    case TASK_INVOKE_ROOT:
        return tbb_members(task)[0];
    case TASK_INVOKER:
        return *(const struct tbb_wait *const *)tbb_members(task)[1];
    default:
        return NULL;
    }
}
