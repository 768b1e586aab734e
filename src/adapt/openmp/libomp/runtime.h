/* libomp's entry points, and what its front end keeps for each task and thread. */
#pragma once

#include "adapt/interpose.h"
#include "adapt/openmp/libomp/state.h"
#include "adapt/provider.h"

// clang-format off
#define KMP_FUNCTIONS(X)                                                                           \
    X(fork_call) X(omp_task_alloc) X(omp_task) X(omp_task_with_deps) X(omp_task_begin_if0)         \
    X(omp_task_complete_if0) X(omp_wait_deps) X(omp_taskwait_deps_51) X(omp_taskyield)             \
    X(taskloop) X(taskloop_5)                                                                      \
    X(dispatch_init_4) X(dispatch_init_4u) X(dispatch_init_8) X(dispatch_init_8u)                  \
    X(dispatch_next_4) X(dispatch_next_4u) X(dispatch_next_8) X(dispatch_next_8u)                  \
    X(dispatch_fini_4) X(dispatch_fini_4u) X(dispatch_fini_8) X(dispatch_fini_8u)                  \
    X(ordered) X(end_ordered) X(doacross_init) X(doacross_wait) X(doacross_post)
// clang-format on

enum kmp_function {
#define KMP_INDEX(name) INDEX_##name,
    KMP_FUNCTIONS(KMP_INDEX)
#undef KMP_INDEX
    INDEX_get_schedule,
    INDEX_get_max_threads,
    KMP_FUNCTION_COUNT
};

extern struct interface kmp_interface;
/* Whether the runtime has accepted our OMPT callbacks. Without them, nothing is recorded. */
extern bool ompt_is_active;

/* ident_t: `source` is ";file;function;line;column;;", or says "unknown" without -g. */
struct kmp_location {
    int32_t reserved[4];
    const char *source;
};

struct kmp_call {
    const struct provider *provider;
    struct spr_thread *thread; /* NULL if the call is not to be recorded */
    const void *caller;
};

SPR_INLINE struct kmp_call kmp_call_from(enum kmp_function function, const void *caller)
{
    const struct provider *provider = provider_of(&kmp_interface, function, caller);
    return (struct kmp_call){provider, ompt_is_active ? spr_self() : NULL, caller};
}

#define KMP_CALL(name) kmp_call_from(INDEX_##name, CALLER)
/* Starts the definition of the stand-in for __kmpc_NAME. */
#define KMP_INTERPOSE(result, name, parameters)                                                    \
    SPR_EXPORT result kmp_##name parameters __asm__("__kmpc_" #name);                              \
    result kmp_##name parameters
#define REAL(call, name) ((__typeof__(&kmp_##name))(call).provider->functions[INDEX_##name])

SPR_INLINE void kmp_pause(struct kmp_call call, const struct spr_site_kind *kind,
                          enum pause_reason reason)
{
    if (call.thread)
        spr_pause(call.thread, kind ? spr_site(call.thread, call.caller, kind) : 0, reason);
}

SPR_INLINE void kmp_continue(struct kmp_call call, enum event_code code)
{
    if (call.thread)
        spr_continue(call.thread, code);
}

/* OMPT gives a tool one word for each task. It is 0 for a task that is not recorded. */
enum task_word {
    WORD_STARTED = 1 << 0,
    WORD_FINISHED = 1 << 1,
    WORD_FINAL = 1 << 2,
    WORD_FULFILLED = 1 << 3,
    WORD_IN_PARTS = 1 << 4,      /* untied, and run through our own entry: see untied.h */
    WORD_FROM_TASKLOOP = 1 << 5, /* may be the runtime's helper, which only makes more tasks */
    WORD_LOOP_IN_PARTS = 1 << 6, /* what that helper makes is run through our entry */
    WORD_SUSPENSION_SHIFT = 7,
    WORD_ID_SHIFT = 27,
};

SPR_INLINE uint64_t word_task(uint64_t word)
{
    return word >> WORD_ID_SHIFT;
}

/* What the stand-ins know of the task that OMPT is about to announce. */
struct announced_task {
    uint32_t site;
    bool is_serial, in_parts;
    bool is_announced; /* false when the runtime makes a task by itself */
};

extern SPR_THREAD_LOCAL struct announced_task kmp_announced;

/* The innermost task loop whose call this thread is in. */
struct open_taskloop {
    const uint64_t *maker; /* the word of the task that called it */
    uint64_t word_bits;    /* for the tasks that it makes */
};

extern SPR_THREAD_LOCAL struct open_taskloop kmp_taskloop_open;

/* The word of the task that this thread is running. */
uint64_t *ompt_running_word(void);
