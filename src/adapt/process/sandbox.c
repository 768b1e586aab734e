#include "adapt/process/sandbox.h"

#include "adapt/libc/next.h"
#include "record/process.h"

#include <linux/seccomp.h>

/* Libraries probe for support with calls that must fail: no filter, or flags on strict mode. */
void sandbox_before_seccomp(long operation, long flags, long filter)
{
    if (((unsigned)operation == SECCOMP_SET_MODE_STRICT && !(unsigned)flags) ||
        ((unsigned)operation == SECCOMP_SET_MODE_FILTER && filter))
        spr_withdraw("A process restricted its own system calls with seccomp, which could have "
                     "killed it for the recorder's, so it and its children were not recorded from "
                     "then on. Switch its sandbox off to see the rest.");
}

void sandbox_before_prctl(long option, long mode, long filter)
{
    if ((int)option == PR_SET_SECCOMP)
        sandbox_before_seccomp((int)mode == SECCOMP_MODE_STRICT ? SECCOMP_SET_MODE_STRICT
                                                                : SECCOMP_SET_MODE_FILTER,
                               0, filter);
}

/* Like libc's own, this passes five arguments on, however many there are. */
SPR_EXPORT int any_prctl(int option, long first, long second, long third,
                         long fourth) __asm__("prctl");

int any_prctl(int option, long first, long second, long third, long fourth)
{
    sandbox_before_prctl(option, first, second);
    return LIBC(prctl)(option, first, second, third, fourth);
}
