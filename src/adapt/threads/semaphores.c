/* A semaphore is a queue: the nth unit taken follows the nth given, whether or not anyone blocks.
 */
#include "adapt/libc/next.h"
#include "adapt/threads/doubts.h"
#include "adapt/threads/waits.h"
#include "record/process.h"

#include <fcntl.h>
#include <stdarg.h>

static const struct spr_site_kind post_site = {"semaphore post", ADDRESS_RETURN};
static const struct spr_site_kind wait_site = {"semaphore wait", ADDRESS_RETURN};

enum {
    /* Of a larger initial value, the rest is left out: a taker then follows a later post than it
     * had to, though never one that had not happened. */
    MOST_INITIAL_UNITS = 4096
};

/* Each has the low half of a semaphore's address above the number of the thread that took from it.
 */
static _Atomic uint64_t last_takings[OBJECT_SLOTS];
static _Atomic uint32_t taker_count;
static SPR_THREAD_LOCAL uint32_t taker_number;

/* Which of several takers gets which unit is a matter of timing. */
static void take_unit(struct spr_thread *thread, const sem_t *sem)
{
    spr_await(thread, (uintptr_t)sem, AWAIT_DEQUEUE);
    if (!taker_number)
        taker_number = ++taker_count;
    uint64_t taking = (uint64_t)(uintptr_t)sem << 32 | taker_number;
    uint64_t last = atomic_exchange(&last_takings[object_slot(sem)], taking);
    if (last != taking && last >> 32 == taking >> 32)
        doubt_confirm(DOUBT_WAKE_UPS);
}

static void forget(struct spr_thread *thread, const sem_t *sem)
{
    object_forget(thread, sem);
    last_takings[object_slot(sem)] = 0;
}

static void note_sharing(void)
{
    spr_note(RECORDED_EDGES_UNSEEN, "A semaphore that processes share makes no edges between them, "
                                    "so the span may be longer.");
}

INTERPOSE(int, sem_init, (sem_t * sem, int pshared, unsigned value))
{
    struct spr_thread *thread = program_thread(CALLER);
    int result = LIBC(sem_init)(sem, pshared, value);
    if (!thread || result != 0)
        return result;
    forget(thread, sem);
    for (unsigned unit = 0; unit < value && unit < MOST_INITIAL_UNITS; unit++)
        spr_signal(thread, (uintptr_t)sem, SIGNAL_QUEUE);
    if (pshared)
        note_sharing();
    return result;
}

INTERPOSE(sem_t *, sem_open, (const char *name, int oflag, ...))
{
    va_list rest;
    va_start(rest, oflag);
    mode_t mode = oflag & O_CREAT ? va_arg(rest, mode_t) : 0;
    unsigned value = oflag & O_CREAT ? va_arg(rest, unsigned) : 0;
    va_end(rest);
    sem_t *sem = LIBC(sem_open)(name, oflag, mode, value);
    if (sem != SEM_FAILED && program_thread(CALLER))
        note_sharing();
    return sem;
}

INTERPOSE(int, sem_destroy, (sem_t * sem))
{
    forget(program_thread(CALLER), sem);
    return LIBC(sem_destroy)(sem);
}

INTERPOSE(int, sem_post, (sem_t * sem))
{
    struct paused_call call;
    wake_begin(&call, program_thread(CALLER), CALL_ORIGIN, &post_site, sem, SIGNAL_QUEUE);
    int result = LIBC(sem_post)(sem);
    paused_call_end(&call);
    return result;
}

INTERPOSE(int, sem_trywait, (sem_t * sem))
{
    struct spr_thread *thread = program_thread(CALLER);
    int result = LIBC(sem_trywait)(sem);
    if (thread && result == 0) {
        spr_emit(thread, EVENT_CUT, spr_site(thread, CALLER, &wait_site));
        take_unit(thread, sem);
    }
    return result;
}

#define WAIT(name, parameters, arguments)                                                          \
    INTERPOSE(int, name, parameters)                                                               \
    {                                                                                              \
        struct spr_thread *thread = program_thread(CALLER);                                        \
        struct paused_call call;                                                                   \
        wait_begin(&call, thread, CALL_ORIGIN, &wait_site);                                        \
        int result = LIBC(name) arguments;                                                         \
        if (thread && result == 0)                                                                 \
            take_unit(thread, sem);                                                                \
        paused_call_end(&call);                                                                    \
        return result;                                                                             \
    }

WAIT(sem_wait, (sem_t * sem), (sem))
WAIT(sem_timedwait, (sem_t * sem, const struct timespec *abstime), (sem, abstime))
WAIT(sem_clockwait, (sem_t * sem, clockid_t clock, const struct timespec *abstime),
     (sem, clock, abstime))
