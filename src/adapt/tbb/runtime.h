/* oneTBB's binary interface (libtbb.so.12) as C sees it. A program is compiled with the headers'
 * templates, so the layouts of their classes cannot change, and no header is needed here. */
#pragma once

#include "adapt/call_sites/call_sites.h"
#include "adapt/provider.h"

struct tbb_arena;
struct tbb_context;
struct tbb_execution;
struct tbb_filter_node;
struct tbb_pool;
struct tbb_suspend_point;
struct tbb_task;

typedef struct tbb_task *tbb_task_method(struct tbb_task *task, struct tbb_execution *execution);

struct tbb_task_methods {
    void (*destructors[2])(void *);
    tbb_task_method *execute, *cancel; /* each may return a task to run next */
};

/* The members of a derived class follow. */
struct tbb_task {
    _Alignas(64) const struct tbb_task_methods *methods;
    uint64_t reserved[7];
};

enum {
    /* The alignment of a task gives it this many words of members, if it has any. */
    TBB_SURE_MEMBERS = 8
};

static inline const void *const *tbb_members(const struct tbb_task *task)
{
    return (const void *const *)(task + 1);
}

/* Counts the tasks that a wait is for. */
struct tbb_wait {
    uint64_t version, pending;
};

enum {
    TBB_WAIT_VERSION = 1
};

struct tbb_delegate {
    const struct tbb_delegate_methods {
        bool (*call)(const struct tbb_delegate *delegate);
    } * methods;
};

typedef void tbb_suspend_callback(void *argument, struct tbb_suspend_point *point);

/* X(name, result, parameters, its symbol after tbb::detail::r1) */
#define TBB_FUNCTIONS(X)                                                                           \
    X(spawn, void, (struct tbb_task *, struct tbb_context *),                                      \
      "5spawnERNS0_2d14taskERNS2_18task_group_contextE")                                           \
    X(spawn_to_slot, void, (struct tbb_task *, struct tbb_context *, unsigned short),              \
      "5spawnERNS0_2d14taskERNS2_18task_group_contextEt")                                          \
    X(submit, void, (struct tbb_task *, struct tbb_context *, struct tbb_arena *, uintptr_t),      \
      "6submitERNS0_2d14taskERNS2_18task_group_contextEPNS1_5arenaEm")                             \
    X(enqueue, void, (struct tbb_task *, struct tbb_arena *),                                      \
      "7enqueueERNS0_2d14taskEPNS2_15task_arena_baseE")                                            \
    X(enqueue_in_context, void, (struct tbb_task *, struct tbb_context *, struct tbb_arena *),     \
      "7enqueueERNS0_2d14taskERNS2_18task_group_contextEPNS2_15task_arena_baseE")                  \
    X(execute_and_wait, void,                                                                      \
      (struct tbb_task *, struct tbb_context *, struct tbb_wait *, struct tbb_context *),          \
      "16execute_and_waitERNS0_2d14taskERNS2_18task_group_contextERNS2_12wait_contextES6_")        \
    X(wait_for_tasks, void, (struct tbb_wait *, struct tbb_context *),                             \
      "4waitERNS0_2d112wait_contextERNS2_18task_group_contextE")                                   \
    X(wait_on_address, void, (void *, struct tbb_delegate *, uintptr_t),                           \
      "15wait_on_addressEPvRNS0_2d113delegate_baseEm")                                             \
    X(wait_for_queue, void, (void *, size_t, ptrdiff_t, struct tbb_delegate *),                    \
      "26wait_bounded_queue_monitorEPNS1_18concurrent_monitorEmlRNS0_2d113delegate_baseE")         \
    X(execute_in_arena, void, (struct tbb_arena *, const struct tbb_delegate *),                   \
      "7executeERNS0_2d115task_arena_baseERNS2_13delegate_baseE")                                  \
    X(parallel_pipeline, void, (struct tbb_context *, size_t, const struct tbb_filter_node *),     \
      "17parallel_pipelineERNS0_2d118task_group_contextEmRKNS2_11filter_nodeE")                    \
    X(suspend, void, (tbb_suspend_callback *, void *),                                             \
      "7suspendEPFvPvPNS1_18suspend_point_typeEES2_")                                              \
    X(resume, void, (struct tbb_suspend_point *), "6resumeEPNS1_18suspend_point_typeE")            \
    X(current_task, struct tbb_task *, (void), "16current_task_ptrEv")                             \
    X(is_cancelled, bool, (struct tbb_context *),                                                  \
      "28is_group_execution_cancelledERNS0_2d118task_group_contextE")                              \
    X(allocate, void *, (struct tbb_pool **, size_t), "8allocateERPNS0_2d117small_object_poolEm")  \
    X(allocate_in_task, void *, (struct tbb_pool **, size_t, const struct tbb_execution *),        \
      "8allocateERPNS0_2d117small_object_poolEmRKNS2_14execution_dataE")                           \
    X(deallocate, void, (struct tbb_pool *, void *, size_t),                                       \
      "10deallocateERNS0_2d117small_object_poolEPvm")                                              \
    X(deallocate_in_task, void, (struct tbb_pool *, void *, size_t, const struct tbb_execution *), \
      "10deallocateERNS0_2d117small_object_poolEPvmRKNS2_14execution_dataE")

#define TBB_SYMBOL(rest) "_ZN3tbb6detail2r1" rest

/* Defining tbb_NAME takes the place of the library's function. */
#define TBB_DECLARE(name, result, parameters, rest)                                                \
    SPR_EXPORT result tbb_##name parameters __asm__(TBB_SYMBOL(rest));
TBB_FUNCTIONS(TBB_DECLARE)
#undef TBB_DECLARE

enum tbb_function {
#define TBB_INDEX(name, result, parameters, rest) TBB_INDEX_##name,
    TBB_FUNCTIONS(TBB_INDEX)
#undef TBB_INDEX
    TBB_FUNCTION_COUNT
};

extern struct interface tbb_interface;

#define TBB_REAL(provider, name) ((__typeof__(&tbb_##name))(provider)->functions[TBB_INDEX_##name])
#define TBB_PROVIDER(name)                                                                         \
    provider_of(&tbb_interface, TBB_INDEX_##name, __builtin_return_address(0))

/* A call from the program into the library. */
struct tbb_call {
    const struct provider *provider;
    struct spr_thread *thread; /* NULL if nothing is recorded */
    struct call_origin origin;
};

#define TBB_CALL_ON(name, thread) ((struct tbb_call){TBB_PROVIDER(name), thread, CALL_ORIGIN})
#define TBB_CALL(name) TBB_CALL_ON(name, spr_self())
