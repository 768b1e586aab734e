#include "record/switching.h"

#include "base/numbers.h"
#include "record/buffer.h"
#include "record/checkpoint.h"
#include "record/control_file.h"
#include "record/process.h"
#include "record/process_file.h"
#include "record/thread_list.h"

#include <errno.h>

void switching_stop(struct spr_thread *thread)
{
    thread->phase = PHASE_STOPPED;
    thread->names_tasks = true;
    thread->reads_processor = false;
    thread->limit = thread->timed_limit = thread->deadline_ticks = 0;
    thread->held_count = thread->used_totals = 0;
    thread->chunk->has_stopped = true;
}

void switching_look(struct spr_thread *thread)
{
    if (!thread->period_count || thread->phase != PHASE_RECORDING)
        return;
    thread->period = control_page->period_count;
    if (!control_covers(control_page, thread->period, thread->checkpoint.monotonic_ns)) {
        thread->phase = PHASE_STOPPING;
        thread->deadline_ticks = 0;
        thread->chunk->has_stopped = true;
    }
}

void switching_join(struct spr_thread *thread)
{
    const struct control_settings *settings = &control_page->settings;
    thread->names_tasks =
        settings->keep_bytes || settings->delay_ns || control_page->period_count > 1;
    thread->period_count = &control_page->period_count;
    switching_look(thread);
    thread->chunk->period = thread->period;
    if (thread->phase == PHASE_STOPPING)
        switching_stop(thread);
}

static uint64_t ticks_at(uint64_t past_ns)
{
    struct clock_pair first = process_file_header->first_clock;
    uint64_t ticks = clock_read_processor() - first.ticks;
    uint64_t ns = clock_read_ns(CLOCK_MONOTONIC) - first.monotonic_ns;
    double share = ratio((int64_t)(past_ns - first.monotonic_ns), (int64_t)ns);
    return first.ticks + (uint64_t)((double)ticks * (share < 1 ? share : 1));
}

/* The thread has had no event since the period began, so its stream goes on from that moment. */
static bool go_on(struct spr_thread *thread)
{
    struct chunk_header *chunk = thread->chunk;
    uint64_t cpu_ns = chunk->tail_ns;
    if (thread->period - 1 >= CONTROL_PERIODS || (chunk->length && !buffer_flush(thread)))
        return false;
    uint64_t begin_ns = control_page->periods[thread->period - 1].begin_ns;
    if (begin_ns < thread->checkpoint.monotonic_ns)
        begin_ns = thread->checkpoint.monotonic_ns;
    uint64_t begin_ticks = thread->use_processor_clock ? ticks_at(begin_ns) : begin_ns;
    checkpoint_restart(thread, (struct clock_pair){begin_ticks, begin_ns}, cpu_ns);

    thread->phase = PHASE_RECORDING;
    thread->reads_processor = thread->use_processor_clock;
    buffer_rewind(thread);
    chunk->period = thread->period;
    buffer_write_situation(thread);
    return true;
}

bool switching_start_recording(void)
{
    if (control_is_on(control_page, clock_read_ns(CLOCK_MONOTONIC)))
        return false;
    thread_list_note_cpu_clocks();
    return control_start(control_page, clock_read_ns(CLOCK_MONOTONIC));
}

/* The last period stays open, since no later part could be recorded otherwise. */
bool switching_stop_recording(void)
{
    return control_page->period_count < CONTROL_PERIODS &&
           control_stop(control_page, clock_read_ns(CLOCK_MONOTONIC));
}

bool switching_follow(struct spr_thread *thread)
{
    int saved_errno = errno;
    if (thread->phase == PHASE_STOPPING)
        switching_stop(thread);
    /* The launcher keeps the time, but it does not wait for a program that became a daemon. */
    if (control_start_is_due(control_page, clock_read_ns(CLOCK_MONOTONIC)))
        switching_start_recording();
    uint32_t count = control_page->period_count;
    bool has_started = count != thread->period;
    thread->period = count;
    has_started = has_started && go_on(thread);
    errno = saved_errno;
    return has_started;
}

void switching_note_silence(const struct spr_thread *thread)
{
    enum {
        NOTABLE_NS = 10000000
    };
    if (thread->period != control_page->period_count &&
        thread->situation.activity == SITUATION_WORKING &&
        clock_read_ns(thread->cpu_clock) > thread->chunk->tail_ns + NOTABLE_NS)
        spr_note(RECORDED_EDGES_UNSEEN, "A thread ran with no event from the start of recording "
                                        "to its process's end, so its work is missing.");
}
