#include "record/checkpoint.h"

#include "base/numbers.h"
#include "record/buffer.h"
#include "record/counters.h"
#include "record/locks.h"
#include "record/own_use.h"
#include "record/pacing.h"
#include "record/process_file.h"
#include "record/switching.h"
#include "record/system_file.h"

#include <errno.h>
#include <sys/resource.h>

enum {
    /* Reading the CPU clock is a system call. Between gaps it is needed only to keep short
     * absences from piling up on one strand. */
    GAPS_PER_PERIOD = 16,
    NOISE_NS = 2000,
    WORTH_SCHEDSTAT_NS = 1000000,
    /* The few system calls that end a checkpoint never take this many gaps of their own. */
    PREEMPTED_FROM_GAPS = 10,
};

static uint64_t monotonic_ns_at(const struct spr_thread *thread, uint64_t now_ticks)
{
    return thread->use_processor_clock ? clock_read_ns(CLOCK_MONOTONIC) : now_ticks;
}

static uint64_t period_end_ticks(const struct spr_thread *thread)
{
    return thread->checkpoint.ticks + (uint64_t)thread->gap_ticks * GAPS_PER_PERIOD;
}

/* Locks and counters are written out before each timed event. */
static void set_deadline(struct spr_thread *thread)
{
    thread->deadline_ticks =
        thread->counters || locks_pending(thread) || thread->phase != PHASE_RECORDING
            ? 0
            : period_end_ticks(thread);
}

/* The kernel likes to preempt a thread as it returns from reading the CPU clock, so the next
 * interval starts from a later reading. */
static void restart_interval(struct spr_thread *thread)
{
    struct checkpoint *checkpoint = &thread->checkpoint;
    checkpoint->ticks = clock_read_ticks(thread->use_processor_clock);
    checkpoint->monotonic_ns = monotonic_ns_at(thread, checkpoint->ticks);
    thread->last_ticks = checkpoint->ticks;
    set_deadline(thread);
}

static uint64_t read_runnable_ns(void)
{
    char text[96];
    system_file_read("/proc/thread-self/schedstat", text, sizeof text);
    return system_file_field(text, 1);
}

void checkpoint_reset(struct spr_thread *thread)
{
    counters_start(thread);
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    thread->checkpoint = (struct checkpoint){
        .runnable_ns = read_runnable_ns(),
        .voluntary_switches = usage.ru_nvcsw,
    };
    thread->checkpoint.cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    restart_interval(thread);
    counters_resume(thread);
}

void checkpoint_restart(struct spr_thread *thread, struct clock_pair since, uint64_t cpu_ns)
{
    struct checkpoint *checkpoint = &thread->checkpoint;
    thread->last_ticks = checkpoint->ticks = since.ticks;
    checkpoint->monotonic_ns = since.monotonic_ns;
    checkpoint->cpu_ns = cpu_ns;
    checkpoint->runnable_ns = read_runnable_ns();
    counters_resume(thread);
}

/* How much of an absence the thread spent able to run. */
static uint64_t preempted_part(struct checkpoint *checkpoint, uint64_t absent_ns)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    bool slept = usage.ru_nvcsw != checkpoint->voluntary_switches;
    checkpoint->voluntary_switches = usage.ru_nvcsw;
    if (absent_ns < WORTH_SCHEDSTAT_NS)
        return slept ? 0 : absent_ns;

    uint64_t before_ns = checkpoint->runnable_ns;
    checkpoint->runnable_ns = read_runnable_ns();
    uint64_t runnable_ns = checkpoint->runnable_ns - before_ns;
    return slept && runnable_ns < absent_ns ? runnable_ns : absent_ns;
}

struct absence {
    uint64_t preempted_ns, blocked_ns, preempted_ticks;
};

/* Since the last call, or since restart_interval(). */
static struct absence measure_absence(struct spr_thread *thread, uint64_t now_ticks)
{
    struct checkpoint *checkpoint = &thread->checkpoint;
    uint64_t now_ns = monotonic_ns_at(thread, now_ticks);
    uint64_t cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    int64_t elapsed_ns = (int64_t)(now_ns - checkpoint->monotonic_ns);
    int64_t absent_ns = elapsed_ns - (int64_t)(cpu_ns - checkpoint->cpu_ns);
    struct absence absence = {0};
    if (absent_ns > NOISE_NS) {
        absence.preempted_ns = preempted_part(checkpoint, (uint64_t)absent_ns);
        absence.blocked_ns = (uint64_t)absent_ns - absence.preempted_ns;
        double ticks_per_ns = ratio((int64_t)(now_ticks - checkpoint->ticks), elapsed_ns);
        absence.preempted_ticks = (uint64_t)((double)absence.preempted_ns * ticks_per_ns);
    }
    checkpoint->ticks = now_ticks;
    checkpoint->monotonic_ns = now_ns;
    checkpoint->cpu_ns = cpu_ns;
    return absence;
}

struct open_checkpoint checkpoint_open(struct spr_thread *thread, uint64_t now_ticks)
{
    int saved_errno = errno;
    counters_pause(thread);
    struct absence absence = measure_absence(thread, now_ticks);
    locks_discount(thread, now_ticks, absence.preempted_ticks);
    return (struct open_checkpoint){now_ticks, absence.preempted_ns, absence.blocked_ns,
                                    saved_errno,
                                    .took_long = absence.preempted_ns || absence.blocked_ns};
}

static uint64_t ticks_between(uint64_t earlier, uint64_t later)
{
    return (uint64_t)max_i64((int64_t)(later - earlier), 0);
}

static void write_checkpoint(struct spr_thread *thread, uint64_t passed_ticks,
                             uint64_t preempted_ns, uint64_t blocked_ns, uint64_t own_ticks)
{
    if (!process_file_stopped() && thread->phase != PHASE_STOPPED)
        spr_append(thread,
                   &(struct event){.code = EVENT_CHECKPOINT,
                                   .operand = {passed_ticks, preempted_ns, blocked_ns, own_ticks}});
}

void checkpoint_close(struct spr_thread *thread, const struct open_checkpoint *open)
{
    bool must_flush = (uintptr_t)thread->cursor >= thread->timed_limit;
    if (must_flush && thread->phase != PHASE_STOPPED && buffer_renew(thread))
        pacing_wait_for_reader();
    /* Being preempted in here is the machine's doing, and no cost of recording. */
    uint64_t now_ticks = clock_read_ticks(thread->use_processor_clock);
    bool was_slow = ticks_between(open->ticks, now_ticks) > thread->gap_ticks;
    struct absence inside = was_slow ? measure_absence(thread, now_ticks) : (struct absence){0};
    if (must_flush || was_slow || open->took_long)
        thread->checkpoint.cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);

    uint64_t passed_ticks = ticks_between(thread->last_ticks, open->ticks);
    restart_interval(thread);
    switching_look(thread);
    thread->chunk->tail_length = TAIL_IS_CPU_CLOCK;
    thread->chunk->tail_ns = thread->checkpoint.cpu_ns;
    uint64_t own_ticks = ticks_between(open->ticks, thread->last_ticks);
    uint64_t ending_ticks = ticks_between(now_ticks, thread->last_ticks);
    if (ending_ticks > (uint64_t)thread->gap_ticks * PREEMPTED_FROM_GAPS)
        inside.preempted_ticks += ending_ticks;
    locks_discount(thread, thread->last_ticks, own_ticks);
    process_file_offer_clock(
        (struct clock_pair){thread->checkpoint.ticks, thread->checkpoint.monotonic_ns});
    write_checkpoint(thread, passed_ticks, open->preempted_ns, open->blocked_ns,
                     ticks_between(inside.preempted_ticks, own_ticks));
    /* All of this one's ticks were preempted, however they convert. */
    if (inside.preempted_ticks)
        write_checkpoint(thread, inside.preempted_ticks, INT64_MAX, 0, 0);
    counters_resume(thread);
    errno = open->saved_errno;
}

bool spr_prepare_timed(struct spr_thread *thread, uint64_t *now_ticks)
{
    if (!thread->chunk || process_file_stopped())
        return buffer_accepts_event(thread);

    bool was_stopped = thread->phase != PHASE_RECORDING;
    if (was_stopped) {
        if (!switching_follow(thread))
            return false;
        *now_ticks = clock_read_ticks(thread->use_processor_clock);
    }
    bool needs_checkpoint = was_stopped || *now_ticks - thread->last_ticks > thread->gap_ticks ||
                            *now_ticks >= period_end_ticks(thread) ||
                            (uintptr_t)thread->cursor >= thread->timed_limit ||
                            (locks_pending(thread) && !locks_have_sites(thread));
    if (needs_checkpoint) {
        struct open_checkpoint open = checkpoint_open(thread, *now_ticks);
        open.took_long |= locks_pending(thread);
        locks_write_totals(thread, *now_ticks);
        struct event use;
        bool has_use = own_use_read(thread->checkpoint.monotonic_ns, &use);
        open.took_long |= has_use;
        checkpoint_close(thread, &open);
        /* A reading that reaches into a stop would blur what was recorded with what was not. */
        if (has_use && !was_stopped)
            spr_append_untimed(thread, use);
        *now_ticks = thread->last_ticks;
    } else {
        counters_pause(thread);
        locks_write_totals(thread, *now_ticks);
        set_deadline(thread);
        counters_resume(thread);
    }
    return buffer_accepts_event(thread);
}

/* The thread runs on meanwhile. If it moves its clocks it also writes an event, which voids the
 * tail, unless it ends first; so even a mix of old and new readings must give a small error. */
__attribute__((no_sanitize("thread"))) void checkpoint_note_tail(struct spr_thread *thread,
                                                                 double ns_per_tick)
{
    struct chunk_header *chunk = thread->chunk;
    uint32_t length = chunk->length;
    double recorded_ns =
        (double)ticks_between(thread->checkpoint.ticks, thread->last_ticks) * ns_per_tick;
    int64_t tail_ns = (int64_t)(clock_read_ns(thread->cpu_clock) - thread->checkpoint.cpu_ns) -
                      (int64_t)recorded_ns;
    chunk->tail_length = length;
    chunk->tail_ns = (uint64_t)max_i64(tail_ns, 0);
}
