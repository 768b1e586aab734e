/* Critical sections and OpenMP's locks. The locks are recorded here under any runtime. */
#include "record/locks.h"
#include "adapt/openmp/gomp/runtime.h"

static void acquired(struct gomp_call call, const void *lock, const struct spr_site_kind *kind)
{
    if (call.thread)
        spr_lock_acquired(call.thread, (uintptr_t)lock, call.caller, kind);
}

static void releasing(struct gomp_call call, const void *lock)
{
    if (call.thread)
        spr_lock_released(call.thread, (uintptr_t)lock);
}

/* Their addresses name the runtime's two global locks. */
static const char unnamed_critical, atomic_fallback;

#define CRITICAL(start, end, lock, parameters, arguments)                                          \
    INTERPOSE(void, start, parameters)                                                             \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(start);                                                  \
        gomp_pause(call, &critical_site, PAUSE_LOCK);                                              \
        REAL(call.provider, start) arguments;                                                      \
        gomp_continue(call, EVENT_CONTINUE);                                                       \
        acquired(call, lock, &critical_site);                                                      \
    }                                                                                              \
    INTERPOSE(void, end, parameters)                                                               \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(end);                                                    \
        releasing(call, lock);                                                                     \
        REAL(call.provider, end) arguments;                                                        \
    }

CRITICAL(GOMP_critical_start, GOMP_critical_end, &unnamed_critical, (void), ())
CRITICAL(GOMP_critical_name_start, GOMP_critical_name_end, name, (void **name), (name))
CRITICAL(GOMP_atomic_start, GOMP_atomic_end, &atomic_fallback, (void), ())

static struct gomp_call lock_call(enum gomp_function function, const void *caller)
{
    return (struct gomp_call){provider_of(&gomp_interface, function, caller), spr_self(), caller};
}

/* Trying first spares an uncontended lock the events of a wait. */
#define LOCK(set, test, unset)                                                                     \
    INTERPOSE(int, test, (void *lock))                                                             \
    {                                                                                              \
        struct gomp_call call = lock_call(INDEX_##test, CALLER);                                   \
        int taken = REAL(call.provider, test)(lock);                                               \
        if (taken)                                                                                 \
            acquired(call, lock, &lock_site);                                                      \
        return taken;                                                                              \
    }                                                                                              \
    INTERPOSE(void, set, (void *lock))                                                             \
    {                                                                                              \
        struct gomp_call call = lock_call(INDEX_##set, CALLER);                                    \
        if (!REAL(call.provider, test) || !REAL(call.provider, test)(lock)) {                      \
            gomp_pause(call, &lock_site, PAUSE_LOCK);                                              \
            REAL(call.provider, set)(lock);                                                        \
            gomp_continue(call, EVENT_CONTINUE);                                                   \
        }                                                                                          \
        acquired(call, lock, &lock_site);                                                          \
    }                                                                                              \
    INTERPOSE(void, unset, (void *lock))                                                           \
    {                                                                                              \
        struct gomp_call call = lock_call(INDEX_##unset, CALLER);                                  \
        releasing(call, lock);                                                                     \
        REAL(call.provider, unset)(lock);                                                          \
    }

LOCK(omp_set_lock, omp_test_lock, omp_unset_lock)
LOCK(omp_set_lock_, omp_test_lock_, omp_unset_lock_)
LOCK(omp_set_nest_lock, omp_test_nest_lock, omp_unset_nest_lock)
LOCK(omp_set_nest_lock_, omp_test_nest_lock_, omp_unset_nest_lock_)
