#include "record/process.h"

#include "base/numbers.h"
#include "record/api/modes.h"
#include "record/command.h"
#include "record/control_file.h"
#include "record/directory.h"
#include "record/process_file.h"
#include "record/tasks.h"
#include "record/thread_list.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <strandprof/switch.h>
#include <unistd.h>

/* Lives in a page that the kernel wipes on any kind of fork, so that a child which skips the fork
 * handlers records nothing, rather than into its parent's file. */
struct process_state {
    atomic_bool recording;
    _Atomic(const char *) notes[32];
};

int sp_tasks_on, sp_regions_on;

static struct process_state *_Atomic state;
static atomic_bool has_withdrawn;
static bool summarises_at_exit, has_adapters;
static uint64_t forks;
static struct clock_choice chosen_clock;
static char directory[PATH_MAX];

static void start_file(void)
{
    memset(state, 0, sizeof *state);
    if (!process_file_create(directory))
        return;
    struct process_header *header = process_file_header;
    header->clock_kind = chosen_clock.use_processor ? CLOCK_KIND_PROCESSOR : CLOCK_KIND_MONOTONIC;
    /* The first call in a process is slow, and would skew the pair. */
    clock_read_ns(CLOCK_MONOTONIC);
    header->first_clock.ticks = clock_read_ticks(chosen_clock.use_processor);
    header->first_clock.monotonic_ns =
        chosen_clock.use_processor ? clock_read_ns(CLOCK_MONOTONIC) : header->first_clock.ticks;
    state->recording = true;
}

static void start_in_directory(void)
{
    struct process_state *page = wiped_on_fork(sizeof *page);
    if (!page)
        return;
    chosen_clock = clock_choose();
    control_file_open(directory);
    thread_list_start();
    state = page;
    start_file();
    __atomic_store_n(&sp_tasks_on, state->recording, __ATOMIC_RELAXED);
}

static void start_as_environment_says(void)
{
    const char *wanted = secure_getenv(ENV_RECORDING);
    if (wanted && directory_for_run(wanted, directory)) {
        const char *preloaded = getenv("LD_PRELOAD");
        has_adapters = preloaded && strstr(preloaded, "libstrandprof-adapters");
        summarises_at_exit = !*wanted;
        start_in_directory();
    }
}

bool process_recording(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_as_environment_says);
    return state && state->recording;
}

const char *process_directory(void)
{
    return directory;
}

struct clock_choice process_clock(void)
{
    return chosen_clock;
}

bool process_has_adapters(void)
{
    return has_adapters;
}

uint64_t process_forks(void)
{
    return forks;
}

void spr_count_dropped(void)
{
    if (state->recording && control_is_on(control_page, clock_read_ns(CLOCK_MONOTONIC)))
        process_file_header->lost_events++;
}

void spr_note(enum recorded_note kind, const char *text)
{
    if (!spr_current || !state->recording)
        return;
    for (size_t i = 0; i < COUNT_OF(state->notes); i++) {
        const char *noted = atomic_load_explicit(&state->notes[i], memory_order_relaxed);
        if (!noted && atomic_compare_exchange_strong(&state->notes[i], &noted, text)) {
            int saved_errno = errno;
            process_file_append_record(&(struct record){RECORD_NOTE, {kind}, {text}});
            errno = saved_errno;
            return;
        }
        if (noted == text)
            return;
    }
}

void spr_name_counter(uint64_t index, const char *name)
{
    if (process_recording())
        process_file_append_record(&(struct record){RECORD_COUNTER, {index}, {name}});
}

/* A vfork's child shares all this with its parent. */
static bool records_this_process(void)
{
    return state && state->recording && process_file_header->pid == (uint32_t)getpid();
}

void spr_mark_ending(enum process_ending ending)
{
    if (!records_this_process())
        return;
    int saved_errno = errno;
    thread_list_account_for_all();
    process_file_header->end_ns = ending == ENDING_NONE ? 0 : clock_read_ns(CLOCK_MONOTONIC);
    process_file_header->ending = ending;
    errno = saved_errno;
}

void spr_withdraw(const char *reason)
{
    if (!records_this_process())
        return;
    int saved_errno = errno;
    process_file_append_record(&(struct record){RECORD_NOTE, {RECORDED_CAVEAT}, {reason}});
    spr_mark_ending(ENDING_EXIT);
    process_file_header->stop_errno = EPERM;
    state->recording = false;
    has_withdrawn = true;
    thread_list_leave();
    unsetenv(ENV_RECORDING);
    errno = saved_errno;
}

bool spr_has_withdrawn(void)
{
    return has_withdrawn;
}

static void restart_in_child(void)
{
    if (has_withdrawn)
        return;
    int saved_errno = errno;
    forks++;
    process_file_abandon();
    spr_forget_sites();
    tickets_reset();
    start_file();
    thread_list_restart();
    if (state->recording && !has_adapters)
        process_file_presume_exec();
    errno = saved_errno;
}

static void start_after_loading(void)
{
    start_in_directory();
    if (state)
        pthread_atfork(NULL, NULL, restart_in_child);
}

static void start_temporarily(void)
{
    if (!state && directory_for_now(directory))
        start_after_loading();
}

bool spr_start_in(const char *wanted)
{
    if (!process_recording() && !state && directory_for_run(wanted, directory)) {
        start_after_loading();
        modes_set(MODE_RECORD, process_recording());
    }
    return process_recording();
}

bool process_start_on_demand(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!process_recording())
        pthread_once(&once, start_temporarily);
    return process_recording();
}

/* Another library's constructor may have started the recorder already. */
__attribute__((constructor)) static void on_load(void)
{
    int saved_errno = errno;
    if (spr_self())
        pthread_atfork(NULL, NULL, restart_in_child);
    errno = saved_errno;
}

/* Later destructors may still record. */
__attribute__((destructor)) static void on_unload(void)
{
    spr_mark_ending(ENDING_EXIT);
    if (!directory_is_temporary())
        return;
    if (summarises_at_exit)
        command_run((const char *[]){"summary", directory, NULL});
    directory_remove(directory);
}
