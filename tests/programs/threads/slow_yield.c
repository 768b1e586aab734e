/* Takes the place of libc's, as a yield that finds nobody else to run and so stays on the CPU. */
#include "virtual_clock.h"

#include <sched.h>

int sched_yield(void)
{
    spend(1);
    return 0;
}
