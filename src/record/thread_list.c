#include "record/thread_list.h"

#include "base/numbers.h"
#include "record/buffer.h"
#include "record/checkpoint.h"
#include "record/control_file.h"
#include "record/own_use.h"
#include "record/process.h"
#include "record/process_file.h"
#include "record/switching.h"
#include "record/text.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>

SPR_THREAD_LOCAL struct spr_thread *spr_current;

/* While the thread is being adopted, and once it has exited. */
static SPR_THREAD_LOCAL bool unadoptable;

static _Atomic(struct spr_thread *) all_threads;
static _Atomic uint32_t stream_count;
static pthread_key_t exit_key;

void *wiped_on_fork(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    madvise(memory, bytes, MADV_WIPEONFORK);
    return memory;
}

static bool enlist(struct spr_thread *thread)
{
    thread->chunk = process_file_map_buffer();
    if (!thread->chunk)
        return false;
    thread->in_use = true;
    thread->next = all_threads;
    while (!atomic_compare_exchange_weak(&all_threads, &thread->next, thread))
        continue;
    return true;
}

static struct spr_thread *claim_thread(void)
{
    for (struct spr_thread *thread = all_threads; thread; thread = thread->next)
        if (!thread->in_use && !atomic_exchange(&thread->in_use, true)) {
            memset(thread->text_hashes, 0, sizeof thread->text_hashes);
            return thread;
        }
    struct spr_thread *thread = wiped_on_fork(sizeof *thread);
    if (thread && !enlist(thread)) {
        munmap(thread, sizeof *thread);
        return NULL;
    }
    return thread;
}

/* Times a few batches of real events, and keeps the best: the reader takes that off each strand. */
static void calibrate(struct spr_thread *thread)
{
    enum {
        BATCHES = 6,
        EVENTS_PER_BATCH = 20
    };
    int64_t best_ticks = INT64_MAX;
    for (int batch = 0; batch < BATCHES; batch++) {
        uint64_t before_ticks = thread->last_ticks;
        for (int i = 0; i < EVENTS_PER_BATCH; i++)
            spr_emit(thread, EVENT_TICK);
        best_ticks = min_i64(best_ticks, (int64_t)(thread->last_ticks - before_ticks));
        buffer_rewind(thread);
    }
    process_file_header->event_cost_millitick = (uint32_t)(best_ticks * 1000 / EVENTS_PER_BATCH);
}

static SPR_THREAD_LOCAL char kernel_name[17];

/* Unless the kernel's name has changed, one that a runtime gave stands. */
static void record_name(struct spr_thread *thread)
{
    if (spr_has_withdrawn())
        return;
    char name[sizeof kernel_name] = "";
    prctl(PR_GET_NAME, name);
    if (strcmp(name, kernel_name) != 0)
        spr_name_thread(thread, memcpy(kernel_name, name, sizeof name));
}

static void start_stream(struct spr_thread *thread, enum thread_role role)
{
    struct clock_choice clock = process_clock();
    thread->use_processor_clock = thread->reads_processor = clock.use_processor;
    thread->phase = PHASE_RECORDING;
    thread->period_count = NULL;
    situation_reset(&thread->situation);
    thread->gap_ticks = clock.gap_ticks;
    thread->next_task = thread->task_limit = thread->last_task = 0;
    thread->held_count = thread->used_totals = thread->exit_rounds = 0;
    thread->busy = false;
    thread->in_runtime = role != ROLE_PROGRAM;
    pthread_getcpuclockid(pthread_self(), &thread->cpu_clock);
    pthread_setspecific(exit_key, thread);

    uint32_t stream = stream_count++;
    buffer_start_stream(thread, stream);
    thread->last_region = process_forks() % 64 << REGION_NUMBER_BITS | region_number(stream, 0);
    thread->innermost_region = 0;
    checkpoint_reset(thread);
    process_file_offer_clock(
        (struct clock_pair){thread->checkpoint.ticks, thread->checkpoint.monotonic_ns});
    if (stream == 0) {
        own_use_restart();
        calibrate(thread);
    }
    buffer_rewind(thread);
    switching_join(thread);
    spr_emit(thread, EVENT_THREAD, role);
    kernel_name[0] = '\0';
    record_name(thread);
}

struct spr_thread *spr_adopt(enum thread_role role)
{
    if (unadoptable)
        return NULL;
    unadoptable = true;
    int saved_errno = errno;
    if (process_recording() && !control_page->limit_reached) {
        struct spr_thread *thread = process_file_stopped() ? NULL : claim_thread();
        if (thread)
            start_stream(thread, role);
        else
            spr_count_dropped();
        spr_current = thread;
    }
    unadoptable = false;
    errno = saved_errno;
    return spr_current;
}

static void on_thread_exit(void *argument)
{
    struct spr_thread *thread = argument;
    if (!thread->chunk)
        return;
    /* Other keys' destructors may still record, so wait for the last round. */
    if (++thread->exit_rounds < LAST_EXIT_ROUND) {
        pthread_setspecific(exit_key, thread);
        return;
    }
    record_name(thread);
    spr_emit(thread, EVENT_THREAD_END);
    unadoptable = true;
    spr_current = NULL;
    if (!thread->chunk->length || buffer_flush(thread))
        thread->in_use = false;
}

void thread_list_leave(void)
{
    pthread_setspecific(exit_key, NULL);
    unadoptable = true;
    spr_current = NULL;
}

void thread_list_start(void)
{
    pthread_key_create(&exit_key, on_thread_exit);
}

void thread_list_restart(void)
{
    all_threads = NULL;
    stream_count = 0;
    /* The same address is kept, because callers further up the stack may hold it. */
    struct spr_thread *thread = spr_current;
    if (!thread) {
        spr_self();
        return;
    }
    madvise(thread, sizeof *thread, MADV_DONTNEED);
    if (process_recording() && enlist(thread))
        start_stream(thread, ROLE_PROGRAM);
}

void thread_list_note_cpu_clocks(void)
{
    for (struct spr_thread *thread = all_threads; thread; thread = thread->next)
        if (thread->in_use && thread->chunk->has_stopped)
            thread->chunk->tail_ns = clock_read_ns(thread->cpu_clock);
}

void thread_list_account_for_all(void)
{
    struct spr_thread *self = spr_current;
    if (self) {
        spr_emit(self, EVENT_TICK);
        record_name(self);
    }
    struct clock_pair first = process_file_header->first_clock;
    uint64_t ticks = clock_read_ticks(process_clock().use_processor);
    uint64_t now_ns = clock_read_ns(CLOCK_MONOTONIC);
    double ns_per_tick =
        ratio((int64_t)(now_ns - first.monotonic_ns), (int64_t)(ticks - first.ticks));
    for (struct spr_thread *thread = all_threads; thread; thread = thread->next)
        if (thread != self && thread->in_use && thread->phase != PHASE_STOPPED)
            checkpoint_note_tail(thread, ns_per_tick);
        else if (thread != self && thread->in_use)
            switching_note_silence(thread);
}
