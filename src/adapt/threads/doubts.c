#include "adapt/threads/doubts.h"

#include "record/process.h"

#include <pthread.h>

static atomic_bool raised[DOUBT_COUNT], has_plain_threads;

void doubt_confirm(enum doubt doubt)
{
    if (doubt == DOUBT_WAKE_UPS)
        spr_note(RECORDED_SPAN_AS_SCHEDULED,
                 "Threads hand each other work through condition variables, futexes or semaphores, "
                 "so the span is as scheduled in this run. For the true span of a thread pool, "
                 "mark its jobs with the task API in strandprof.h.");
    else
        spr_note(RECORDED_EDGES_UNSEEN,
                 "Threads waited in sched_yield loops. That is not counted as work, but what they "
                 "waited for is unknown, so the span may be longer.");
}

void doubt_raise(enum doubt doubt)
{
    if (!raised[doubt])
        raised[doubt] = true;
    if (has_plain_threads)
        doubt_confirm(doubt);
}

void doubts_meet_plain_thread(void)
{
    if (has_plain_threads || atomic_exchange(&has_plain_threads, true))
        return;
    spr_note(RECORDED_RUNTIME, "threads");
    spr_note(RECORDED_SPINNING_UNSEEN,
             "Between plain threads, spinning counts as work, and an order that rests on atomics "
             "alone makes no edge.");
    for (enum doubt doubt = 0; doubt < DOUBT_COUNT; doubt++)
        if (raised[doubt])
            doubt_confirm(doubt);
}

static void forget_in_child(void)
{
    has_plain_threads = false;
    for (enum doubt doubt = 0; doubt < DOUBT_COUNT; doubt++)
        raised[doubt] = false;
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_in_child);
}
