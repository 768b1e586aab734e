/* libgomp's entry points, and the way into them. The same names are provided by other runtimes,
 * whose calls pass straight through: libomp's are recorded by its own front end. */
#pragma once

#include "adapt/interpose.h"
#include "adapt/openmp/constructs.h"
#include "adapt/provider.h"

/* The loops' entry points are these schedules in several forms. Y(X, schedule, how it divides) */
#define GOMP_CHUNKED_SCHEDULES(Y, X)                                                               \
    Y(X, static, BY_TEAM)                                                                          \
    Y(X, dynamic, BY_CHUNK)                                                                        \
    Y(X, guided, BY_TEAM)                                                                          \
    Y(X, nonmonotonic_dynamic, BY_CHUNK)                                                           \
    Y(X, nonmonotonic_guided, BY_TEAM)
#define GOMP_RUNTIME_SCHEDULES(Y, X)                                                               \
    Y(X, runtime, BY_SETTING)                                                                      \
    Y(X, nonmonotonic_runtime, BY_SETTING)                                                         \
    Y(X, maybe_nonmonotonic_runtime, BY_SETTING)
#define GOMP_ORDERED_SCHEDULES(Y, X)                                                               \
    Y(X, static, BY_TEAM)                                                                          \
    Y(X, dynamic, BY_CHUNK)                                                                        \
    Y(X, guided, BY_TEAM)

#define GOMP_BOTH_WIDTHS_(X, rest) X(GOMP_loop_##rest) X(GOMP_loop_ull_##rest)
#define GOMP_PLAIN_FORMS_(X, schedule, division)                                                   \
    GOMP_BOTH_WIDTHS_(X, schedule##_start)                                                         \
    GOMP_BOTH_WIDTHS_(X, schedule##_next) X(GOMP_parallel_loop_##schedule)
#define GOMP_ORDERED_FORMS_(X, schedule, division)                                                 \
    GOMP_BOTH_WIDTHS_(X, ordered_##schedule##_start)                                               \
    GOMP_BOTH_WIDTHS_(X, ordered_##schedule##_next)                                                \
    GOMP_BOTH_WIDTHS_(X, doacross_##schedule##_start)

// clang-format off
#define GOMP_FUNCTIONS(X)                                                                          \
    GOMP_CHUNKED_SCHEDULES(GOMP_PLAIN_FORMS_, X) GOMP_RUNTIME_SCHEDULES(GOMP_PLAIN_FORMS_, X)      \
    GOMP_ORDERED_SCHEDULES(GOMP_ORDERED_FORMS_, X) GOMP_ORDERED_FORMS_(X, runtime, BY_SETTING)     \
    GOMP_BOTH_WIDTHS_(X, start) GOMP_BOTH_WIDTHS_(X, ordered_start)                                \
    GOMP_BOTH_WIDTHS_(X, doacross_start)                                                           \
    X(GOMP_loop_end) X(GOMP_loop_end_cancel)                                                       \
    X(GOMP_ordered_start) X(GOMP_ordered_end) X(GOMP_doacross_post) X(GOMP_doacross_ull_post)      \
    X(GOMP_doacross_wait) X(GOMP_doacross_ull_wait)                                                \
    X(GOMP_parallel) X(GOMP_parallel_reductions) X(GOMP_parallel_sections) X(GOMP_parallel_start)  \
    X(GOMP_barrier) X(GOMP_barrier_cancel) X(GOMP_cancel)                                          \
    X(GOMP_workshare_task_reduction_unregister)                                                    \
    X(GOMP_sections_start) X(GOMP_sections2_start) X(GOMP_sections_next) X(GOMP_sections_end)      \
    X(GOMP_sections_end_cancel)                                                                    \
    X(GOMP_single_start) X(GOMP_single_copy_start) X(GOMP_single_copy_end)                         \
    X(GOMP_task) X(GOMP_taskloop) X(GOMP_taskloop_ull) X(GOMP_taskwait) X(GOMP_taskwait_depend)    \
    X(GOMP_taskyield) X(GOMP_taskgroup_start) X(GOMP_taskgroup_end)                                \
    X(omp_fulfill_event) X(omp_fulfill_event_)                                                     \
    X(GOMP_critical_start) X(GOMP_critical_end) X(GOMP_critical_name_start)                        \
    X(GOMP_critical_name_end) X(GOMP_atomic_start) X(GOMP_atomic_end)                              \
    X(omp_set_lock) X(omp_test_lock) X(omp_unset_lock)                                             \
    X(omp_set_lock_) X(omp_test_lock_) X(omp_unset_lock_)                                          \
    X(omp_set_nest_lock) X(omp_test_nest_lock) X(omp_unset_nest_lock)                              \
    X(omp_set_nest_lock_) X(omp_test_nest_lock_) X(omp_unset_nest_lock_)                           \
    X(omp_get_num_threads) X(omp_get_level) X(omp_in_final) X(omp_get_schedule)                    \
    X(omp_get_max_threads) X(GOMP_PLUGIN_malloc)
// clang-format on

enum gomp_function {
#define GOMP_INDEX(name) INDEX_##name,
    GOMP_FUNCTIONS(GOMP_INDEX)
#undef GOMP_INDEX
    GOMP_FUNCTION_COUNT
};

extern struct interface gomp_interface;

int omp_get_num_threads(void);
int omp_get_max_threads(void);
int omp_get_level(void);
int omp_in_final(void);
void omp_get_schedule(unsigned *kind, int *chunk);

struct gomp_call {
    const struct provider *provider;
    struct spr_thread *thread; /* NULL if the call is not to be recorded */
    const void *caller;
};

SPR_INLINE struct gomp_call gomp_call_from(enum gomp_function function, const void *caller)
{
    const struct provider *provider = provider_of(&gomp_interface, function, caller);
    bool is_libgomp = provider->functions[INDEX_GOMP_PLUGIN_malloc];
    return (struct gomp_call){provider, is_libgomp ? spr_self() : NULL, caller};
}

#define GOMP_CALL(name) gomp_call_from(INDEX_##name, CALLER)
#define REAL(provider, name) ((__typeof__(&(name)))(provider)->functions[INDEX_##name])

SPR_INLINE void gomp_pause(struct gomp_call call, const struct spr_site_kind *kind,
                           enum pause_reason reason)
{
    if (call.thread)
        spr_pause(call.thread, spr_site(call.thread, call.caller, kind), reason);
}

SPR_INLINE void gomp_continue(struct gomp_call call, enum event_code code)
{
    if (call.thread)
        spr_continue(call.thread, code);
}

/* How a loop's schedule decides the size of its pieces. */
enum division {
    BY_TEAM,
    BY_CHUNK,
    BY_SETTING
};

bool gomp_is_divisible(const struct provider *provider, enum division division);

/* Call on reaching a barrier or the region's end, just after pausing. */
void gomp_check_skipped_single(const struct spr_thread *thread);
