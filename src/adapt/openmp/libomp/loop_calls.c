/* The calls with which compiled code takes a loop's pieces, and keeps them in order. */
#include "adapt/openmp/libomp/runtime.h"

#include <stdlib.h>

/* The call's own line is the `for` statement's, where the location has the pragma's. */
static uint32_t site_of_loop(struct kmp_call call, const struct kmp_location *location)
{
    uint32_t site = site_find(call.caller, &loop_site);
    if (site)
        return site;
    const char *field = location ? location->source : NULL;
    for (int skipped = 0; field && skipped < 2; skipped++)
        field = strchr(field + 1, ';');
    struct spr_source source = {.line = field ? (uint32_t)strtoul(field + 1, NULL, 10) : 0};
    return spr_define_site(call.thread, call.caller, &loop_site, call.caller, &source);
}

static bool is_divisible(struct kmp_call call, int schedule)
{
    enum {
        DYNAMIC = 35,
        RUNTIME = 37,
        ORDERED_OFFSET = 32,
        KIND_BITS = 0xff
    };
    int kind = schedule & KIND_BITS;
    if (current_member()->size == 1)
        return true;
    if (kind != RUNTIME && kind != RUNTIME + ORDERED_OFFSET)
        return kind != DYNAMIC && kind != DYNAMIC + ORDERED_OFFSET;
    unsigned setting;
    int chunk;
    ((void (*)(unsigned *, int *))call.provider->functions[INDEX_get_schedule])(&setting, &chunk);
    return schedule_is_divisible(setting);
}

static void enter_loop(struct kmp_call call, const struct kmp_location *location, int schedule)
{
    if (!call.thread)
        return;
    uint32_t site = site_of_loop(call, location);
    spr_pause(call.thread, site, PAUSE_RUNTIME);
    loop_begin(call.thread, site, is_divisible(call, schedule));
}

#define DISPATCH(width, type, signed_type)                                                         \
    KMP_INTERPOSE(void, dispatch_init_##width,                                                     \
                  (struct kmp_location * location, int32_t number, int schedule, type lower,       \
                   type upper, signed_type step, signed_type chunk))                               \
    {                                                                                              \
        struct kmp_call call = KMP_CALL(dispatch_init_##width);                                    \
        enter_loop(call, location, schedule);                                                      \
        REAL(call, dispatch_init_##width)(location, number, schedule, lower, upper, step, chunk);  \
    }                                                                                              \
    KMP_INTERPOSE(int, dispatch_next_##width,                                                      \
                  (struct kmp_location * location, int32_t number, int32_t * is_last, void *lower, \
                   void *upper, void *step))                                                       \
    {                                                                                              \
        struct kmp_call call = KMP_CALL(dispatch_next_##width);                                    \
        kmp_pause(call, NULL, PAUSE_RUNTIME);                                                      \
        int more =                                                                                 \
            REAL(call, dispatch_next_##width)(location, number, is_last, lower, upper, step);      \
        if (more)                                                                                  \
            kmp_continue(call, EVENT_LOOP_PIECE);                                                  \
        else                                                                                       \
            kmp_continue(call, EVENT_LOOP_END);                                                    \
        return more;                                                                               \
    }                                                                                              \
    /* An ordered loop's iteration waits here for its turn, if it had no ordered block. */         \
    KMP_INTERPOSE(void, dispatch_fini_##width, (struct kmp_location * location, int32_t number))   \
    {                                                                                              \
        struct kmp_call call = KMP_CALL(dispatch_fini_##width);                                    \
        kmp_pause(call, NULL, PAUSE_WAIT);                                                         \
        REAL(call, dispatch_fini_##width)(location, number);                                       \
        kmp_continue(call, EVENT_CONTINUE);                                                        \
    }

DISPATCH(4, int32_t, int32_t)
DISPATCH(4u, uint32_t, int32_t)
DISPATCH(8, int64_t, int64_t)
DISPATCH(8u, uint64_t, int64_t)

#define ORDERED(enter, leave, iteration, last_parameters, last_arguments)                          \
    KMP_INTERPOSE(void, enter,                                                                     \
                  (struct kmp_location * location, int32_t number UNPARENTHESISE last_parameters)) \
    {                                                                                              \
        struct kmp_call call = KMP_CALL(enter);                                                    \
        kmp_pause(call, &ordered_site, PAUSE_WAIT);                                                \
        REAL(call, enter)(location, number UNPARENTHESISE last_arguments);                         \
        if (call.thread)                                                                           \
            ordered_entered(call.thread, iteration);                                               \
    }                                                                                              \
    KMP_INTERPOSE(void, leave,                                                                     \
                  (struct kmp_location * location, int32_t number UNPARENTHESISE last_parameters)) \
    {                                                                                              \
        struct kmp_call call = KMP_CALL(leave);                                                    \
        kmp_pause(call, &ordered_site, PAUSE_RUNTIME);                                             \
        if (call.thread)                                                                           \
            ordered_leaving(call.thread, iteration);                                               \
        REAL(call, leave)(location, number UNPARENTHESISE last_arguments);                         \
    }

ORDERED(ordered, end_ordered, NULL, (), ())
ORDERED(doacross_wait, doacross_post, vector, (, const int64_t *vector), (, vector))

KMP_INTERPOSE(void, doacross_init,
              (struct kmp_location * location, int32_t number, int32_t depth, const void *bounds))
{
    struct kmp_call call = KMP_CALL(doacross_init);
    current_member()->doacross_depth = (uint32_t)depth;
    REAL(call, doacross_init)(location, number, depth, bounds);
}
