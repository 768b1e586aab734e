/* Loops and sections, whose pieces a team shares, and the order that some loops keep. */
#include "adapt/openmp/gomp/runtime.h"

#include <stdarg.h>

typedef unsigned long long ull;

static void enter_loop(struct gomp_call call, enum division division, unsigned doacross_depth)
{
    current_member()->doacross_depth = doacross_depth;
    if (!call.thread)
        return;
    uint32_t site = spr_site(call.thread, call.caller, &loop_site);
    spr_pause(call.thread, site, PAUSE_RUNTIME);
    gomp_check_skipped_single(call.thread);
    loop_begin(call.thread, site, gomp_is_divisible(call.provider, division));
}

static void ask_for_piece(struct gomp_call call, enum pause_reason reason)
{
    if (call.thread)
        spr_pause(call.thread, 0, reason);
}

static void receive_piece(struct gomp_call call, bool got_one)
{
    if (got_one)
        gomp_continue(call, EVENT_LOOP_PIECE);
    else
        gomp_continue(call, EVENT_LOOP_END);
}

/* The forms that take the schedule as a number. A NULL `first` means that the compiled code divides
 * the loop by itself. */
static enum division division_of(long schedule)
{
    enum {
        RUNTIME = 0,
        DYNAMIC = 2,
        NONMONOTONIC_RUNTIME = 4,
        KIND_BITS = 0xff
    };
    schedule &= KIND_BITS;
    return schedule == RUNTIME || schedule == NONMONOTONIC_RUNTIME ? BY_SETTING
           : schedule == DYNAMIC                                   ? BY_CHUNK
                                                                   : BY_TEAM;
}

#define LOOP_START(name, division, depth, parameters, arguments)                                   \
    INTERPOSE(bool, name, parameters)                                                              \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(name);                                                   \
        enter_loop(call, division, depth);                                                         \
        bool more = REAL(call.provider, name) arguments;                                           \
        receive_piece(call, more || !first);                                                       \
        return more;                                                                               \
    }

#define LOOP_NEXT(name, type, reason)                                                              \
    INTERPOSE(bool, name, (type * first, type * last))                                             \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(name);                                                   \
        ask_for_piece(call, reason);                                                               \
        bool more = REAL(call.provider, name)(first, last);                                        \
        receive_piece(call, more);                                                                 \
        return more;                                                                               \
    }

/* The parameters that follow the bounds come in three forms. */
#define CHUNK_PARAMETERS(type) type chunk, type *first, type *last
#define CHUNK_NAMES chunk, first, last
#define BARE_PARAMETERS(type) type *first, type *last
#define BARE_NAMES first, last
#define GENERAL_PARAMETERS(type)                                                                   \
    long schedule, CHUNK_PARAMETERS(type), uintptr_t *reductions, void **memory
#define GENERAL_NAMES schedule, CHUNK_NAMES, reductions, memory

#define STARTS(rest, division, FORM)                                                               \
    LOOP_START(GOMP_loop_##rest, division, 0,                                                      \
               (long start, long end, long step, FORM##_PARAMETERS(long)),                         \
               (start, end, step, FORM##_NAMES))                                                   \
    LOOP_START(GOMP_loop_ull_##rest, division, 0,                                                  \
               (bool up, ull start, ull end, ull step, FORM##_PARAMETERS(ull)),                    \
               (up, start, end, step, FORM##_NAMES))
#define DOACROSS_STARTS(rest, division, FORM)                                                      \
    LOOP_START(GOMP_loop_##rest, division, depth,                                                  \
               (unsigned depth, long *counts, FORM##_PARAMETERS(long)),                            \
               (depth, counts, FORM##_NAMES))                                                      \
    LOOP_START(GOMP_loop_ull_##rest, division, depth,                                              \
               (unsigned depth, ull *counts, FORM##_PARAMETERS(ull)),                              \
               (depth, counts, FORM##_NAMES))
#define NEXTS(rest, reason)                                                                        \
    LOOP_NEXT(GOMP_loop_##rest, long, reason) LOOP_NEXT(GOMP_loop_ull_##rest, ull, reason)

#define PLAIN_LOOP(FORM, schedule, division)                                                       \
    STARTS(schedule##_start, division, FORM) NEXTS(schedule##_next, PAUSE_RUNTIME)
/* An ordered loop hands out its next piece only in turn. */
#define ORDERED_LOOP(FORM, schedule, division)                                                     \
    STARTS(ordered_##schedule##_start, division, FORM)                                             \
    NEXTS(ordered_##schedule##_next, PAUSE_WAIT)                                                   \
    DOACROSS_STARTS(doacross_##schedule##_start, division, FORM)

GOMP_CHUNKED_SCHEDULES(PLAIN_LOOP, CHUNK)
GOMP_RUNTIME_SCHEDULES(PLAIN_LOOP, BARE)
GOMP_ORDERED_SCHEDULES(ORDERED_LOOP, CHUNK)
ORDERED_LOOP(BARE, runtime, BY_SETTING)
STARTS(start, division_of(schedule), GENERAL)
STARTS(ordered_start, division_of(schedule), GENERAL)
DOACROSS_STARTS(doacross_start, division_of(schedule), GENERAL)

/* gcc gives the call a stale line, so sections go by that of their region. */
static void enter_sections(struct gomp_call call)
{
    if (!call.thread)
        return;
    uint32_t site = spr_site(call.thread, current_member()->outlined, &sections_site);
    spr_pause(call.thread, site, PAUSE_RUNTIME);
    gomp_check_skipped_single(call.thread);
    loop_begin(call.thread, site, false);
}

#define SECTIONS(name, parameters, arguments, before)                                              \
    INTERPOSE(unsigned, name, parameters)                                                          \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(name);                                                   \
        before;                                                                                    \
        unsigned section = REAL(call.provider, name) arguments;                                    \
        receive_piece(call, section);                                                              \
        return section;                                                                            \
    }

SECTIONS(GOMP_sections_start, (unsigned count), (count), enter_sections(call))
SECTIONS(GOMP_sections2_start, (unsigned count, uintptr_t *reductions, void **memory),
         (count, reductions, memory), enter_sections(call))
SECTIONS(GOMP_sections_next, (void), (), ask_for_piece(call, PAUSE_RUNTIME))

INTERPOSE(void, GOMP_ordered_start, (void))
{
    struct gomp_call call = GOMP_CALL(GOMP_ordered_start);
    gomp_pause(call, &ordered_site, PAUSE_WAIT);
    REAL(call.provider, GOMP_ordered_start)();
    if (call.thread)
        ordered_entered(call.thread, NULL);
}

static void leave_ordered(struct gomp_call call, const void *iteration)
{
    gomp_pause(call, &ordered_site, PAUSE_RUNTIME);
    if (call.thread)
        ordered_leaving(call.thread, iteration);
}

INTERPOSE(void, GOMP_ordered_end, (void))
{
    struct gomp_call call = GOMP_CALL(GOMP_ordered_end);
    leave_ordered(call, NULL);
    REAL(call.provider, GOMP_ordered_end)();
}

/* C cannot forward a variable list, so the call passes on more numbers than any nest has loops. */
enum {
    DOACROSS_MAX_DEPTH = 32
};

#define EIGHT(at, from)                                                                            \
    (at)[from], (at)[(from) + 1], (at)[(from) + 2], (at)[(from) + 3], (at)[(from) + 4],            \
        (at)[(from) + 5], (at)[(from) + 6], (at)[(from) + 7]

#define DOACROSS(prefix, type)                                                                     \
    INTERPOSE(void, prefix##_post, (type * iteration))                                             \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(prefix##_post);                                          \
        leave_ordered(call, iteration);                                                            \
        REAL(call.provider, prefix##_post)(iteration);                                             \
    }                                                                                              \
    INTERPOSE(void, prefix##_wait, (type first, ...))                                              \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(prefix##_wait);                                          \
        type at[DOACROSS_MAX_DEPTH] = {first};                                                     \
        va_list rest;                                                                              \
        va_start(rest, first);                                                                     \
        for (unsigned i = 1; i < DOACROSS_MAX_DEPTH; i++)                                          \
            at[i] = i < current_member()->doacross_depth ? va_arg(rest, type) : 0;                 \
        va_end(rest);                                                                              \
        gomp_pause(call, &ordered_site, PAUSE_WAIT);                                               \
        REAL(call.provider, prefix##_wait)                                                         \
        (EIGHT(at, 0), EIGHT(at, 8), EIGHT(at, 16), EIGHT(at, 24));                                \
        if (call.thread)                                                                           \
            ordered_entered(call.thread, (const void *)at);                                        \
    }

DOACROSS(GOMP_doacross, long)
DOACROSS(GOMP_doacross_ull, ull)
