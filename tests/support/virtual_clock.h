/* A clock that moves only when a test program says so, which makes work and span exact.
 *
 * All threads and processes share one elapsed time, as if they took turns on one core, and each
 * thread has its own CPU time. The library takes the place of clock_gettime(). */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* The calling thread works for that many milliseconds. */
void spend(int ms);
/* It sleeps for that many. */
void doze(int ms);
/* It could work for that many, and has no CPU. */
void lose_cpu(int ms);

#ifdef __cplusplus
}
#endif
