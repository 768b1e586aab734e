/* Which of oneTBB's constructs a task belongs to, told from the name of its class. */
#pragma once

#include "adapt/call_sites/memo.h"
#include "adapt/tbb/graph_nodes.h"
#include "adapt/tbb/runtime.h"

/* The kinds of parts come first. */
enum task_role {
    TASK_PART,        /* of an algorithm or a graph, which has one site for all of them */
    TASK_REDUCTION,   /* a part that combines results on its way up a tree */
    TASK_CONTAINER,   /* a part that runs parallel_for_each's inner loops */
    TASK_FED,         /* a part that outlives the inner loop that added it */
    TASK_NODE,        /* a part that runs the body of a flow graph's node, which has its own site */
    TASK_STAGE,       /* a part that only carries items between a pipeline's stages */
    TASK_INVOKER,     /* one function of parallel_invoke */
    TASK_INVOKE_ROOT, /* three of them */
    TASK_IN_GROUP,    /* from task_group::run, up to oneTBB 2021.12 */
    TASK_HANDLE,      /* from task_group::defer, and later from run too */
    TASK_ENQUEUED,    /* nothing in oneTBB waits for it */
};

struct task_type {
    struct memo_entry entry;
    enum task_role role;
    unsigned create_flags;
    bool first_split_is_serial; /* a divisible loop whose first split is real work */
    const struct spr_site_kind *site_kind;
    const char *class_name;     /* mangled; NULL without RTTI */
    _Atomic uint32_t wait_word; /* for TASK_IN_GROUP; 0 until it is known */
    struct body_location body;  /* for TASK_NODE */
};

extern struct memo tbb_task_types;

struct task_type *tbb_learn_task_type(struct spr_thread *thread, const struct tbb_task *task);

/* Never NULL. The first task of a type also leaves the notes that its construct calls for. */
SPR_INLINE struct task_type *tbb_task_type(struct spr_thread *thread, const struct tbb_task *task)
{
    struct memo_entry *known = memo_find(&tbb_task_types, memo_key(task->methods, NULL));
    return SPR_UNLIKELY(!known) ? tbb_learn_task_type(thread, task) : (struct task_type *)known;
}
