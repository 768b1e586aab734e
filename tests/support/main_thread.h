/* For scenarios in which the main thread has to block before another thread goes on. */
#pragma once

#include "scenario.h"

#include <sys/syscall.h>
#include <unistd.h>

static inline void let_main_fall_asleep(void)
{
    const long futex_of_x86 = 202; /* which the host reports under qemu */
    for (long call = 0; call != SYS_futex && call != futex_of_x86; usleep(200)) {
        FILE *main_thread = fopen("/proc/self/syscall", "r");
        char text[32] = "";
        require(main_thread && fgets(text, sizeof text, main_thread));
        fclose(main_thread);
        call = strtol(text, NULL, 10);
    }
}
