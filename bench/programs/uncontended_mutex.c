/* Prints what taking and releasing a free mutex costs a threaded program, in nanoseconds. */
#include "record/clock.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void *take_locks(void *count_text)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    long count = strtol(count_text, NULL, 10);
    uint64_t start_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    for (long i = 0; i < count; i++) {
        pthread_mutex_lock(&mutex);
        pthread_mutex_unlock(&mutex);
    }
    printf("%.2f\n", (double)(clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns) / (double)count);
    return NULL;
}

int main(int argc, char **argv)
{
    pthread_t thread;
    return argc != 2 || pthread_create(&thread, NULL, take_locks, argv[1]) ||
           pthread_join(thread, NULL);
}
