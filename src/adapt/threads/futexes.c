/* What std::future, std::latch, std::barrier and atomic waits are made of: yields, and futex calls
 * that go through libc's syscall(). */
#include "adapt/libc/next.h"
#include "adapt/process/sandbox.h"
#include "adapt/threads/doubts.h"
#include "adapt/threads/waits.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>

static const struct spr_site_kind wake_site = {"futex wake", ADDRESS_RETURN};
static const struct spr_site_kind wait_site = {"futex wait", ADDRESS_RETURN};
static const struct spr_site_kind yield_site = {"yield", ADDRESS_RETURN};

enum {
    /* Fewer in a row are only the prelude to a futex wait. */
    YIELDS_OF_A_LOOP = 64
};

static SPR_THREAD_LOCAL unsigned yields_since_wait;

__attribute__((noinline)) static long futex(struct call_origin origin, const void *word,
                                            long operation, long value, long fourth, long fifth,
                                            long sixth)
{
    int command = (int)operation & FUTEX_CMD_MASK;
    bool waits = command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET;
    bool wakes = command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET;
    struct spr_thread *thread = waits || wakes ? program_thread(origin.caller) : NULL;
    struct paused_call call;
    if (waits) {
        yields_since_wait = 0;
        wait_begin(&call, thread, origin, &wait_site);
    } else {
        wake_begin(&call, thread, origin, &wake_site, word, SIGNAL_REPLACE);
    }
    if (thread)
        doubt_raise(DOUBT_WAKE_UPS);
    long result = LIBC(syscall)(SYS_futex, word, operation, value, fourth, fifth, sixth);
    if (thread && waits && (result == 0 || errno == EAGAIN))
        spr_await(thread, (uintptr_t)word, AWAIT_OBSERVE);
    paused_call_end(&call);
    return result;
}

/* Like libc's own, this passes six arguments on, however many there are. */
SPR_EXPORT long any_syscall(long number, long first, long second, long third, long fourth,
                            long fifth, long sixth) __asm__("syscall");

long any_syscall(long number, long first, long second, long third, long fourth, long fifth,
                 long sixth)
{
    if (number == SYS_futex)
        return futex(CALL_ORIGIN, (const void *)first, second, third, fourth, fifth, sixth);
    if (number == SYS_seccomp)
        sandbox_before_seccomp(first, second, third);
    else if (number == SYS_prctl)
        sandbox_before_prctl(first, second, third);
    return LIBC(syscall)(number, first, second, third, fourth, fifth, sixth);
}

static int yield(const void *caller)
{
    struct spr_thread *thread = program_thread(caller);
    struct paused_call call;
    paused_call_begin(&call, thread, caller, &yield_site, PAUSE_WAIT);
    if (thread && ++yields_since_wait == YIELDS_OF_A_LOOP)
        doubt_raise(DOUBT_YIELDS);
    int result = LIBC(sched_yield)();
    paused_call_end(&call);
    return result;
}

INTERPOSE(int, sched_yield, (void))
{
    return yield(CALLER);
}

INTERPOSE(void, thrd_yield, (void))
{
    yield(CALLER);
}
