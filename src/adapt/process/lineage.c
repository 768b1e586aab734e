#include "adapt/process/lineage.h"

#include "record/process.h"

#include <sys/utsname.h>
#include <unistd.h>

const struct spr_site_kind spawn_site = {"spawn", ADDRESS_RETURN};
const struct spr_site_kind child_wait_site = {"child wait", ADDRESS_RETURN};

enum moment {
    MOMENT_START,
    MOMENT_END
};

/* In place of a pid, which takes a system call to find. */
enum {
    THIS_PROCESS = 0
};

static atomic_int live_children;
/* Since there were last none. */
static atomic_bool reaped_by_chance;

/* The hosts of one job share a recording. */
static uint64_t key_of(pid_t pid, enum moment moment)
{
    struct utsname system;
    uname(&system);
    return hash_combine(hash_text(moment, system.nodename),
                        (uint64_t)(pid == THIS_PROCESS ? getpid() : pid));
}

static void give(pid_t pid, enum moment moment)
{
    struct spr_thread *thread = recorded_thread();
    if (!thread || spr_has_withdrawn())
        return;
    if (!thread->in_runtime)
        spr_emit(thread, EVENT_CUT, 0);
    spr_emit(thread, EVENT_SIGNAL, key_of(pid, moment), SIGNAL_QUEUE + SYNC_SHARED, 0);
}

static void take(pid_t pid, enum moment moment)
{
    struct spr_thread *thread = recorded_thread();
    unsigned mode = AWAIT_DEQUEUE + SYNC_SHARED + (moment == MOMENT_END ? SYNC_REAPS : 0);
    if (thread && !spr_has_withdrawn())
        spr_emit(thread, EVENT_AWAIT, key_of(pid, moment), mode, 0);
}

void lineage_spawned(pid_t child)
{
    if (child <= 0)
        return;
    give(child, MOMENT_START);
    if (live_children++ == 0)
        return;
    spr_note(RECORDED_RUNTIME, "processes");
    if (reaped_by_chance)
        spr_note(RECORDED_SPAN_AS_SCHEDULED,
                 "Processes were started as others ended, the way make -j does it, so the span is "
                 "as scheduled in this run. More job slots may shorten it.");
}

void lineage_reaped(pid_t child, bool exited, bool by_chance)
{
    if (exited)
        take(child, MOMENT_END);
    /* An earlier image may have started the child. */
    int live = live_children;
    while (live > 0 && !atomic_compare_exchange_weak(&live_children, &live, live - 1))
        continue;
    reaped_by_chance = live > 1 && (by_chance || reaped_by_chance);
}

bool lineage_has_children(void)
{
    return live_children > 0;
}

void lineage_forked(void)
{
    live_children = 0;
    reaped_by_chance = false;
    take(THIS_PROCESS, MOMENT_START);
}

void lineage_before_exec(void)
{
    give(THIS_PROCESS, MOMENT_START);
}

void lineage_after_failed_exec(void)
{
    take(THIS_PROCESS, MOMENT_START);
}

__attribute__((destructor)) void lineage_exiting(void)
{
    give(THIS_PROCESS, MOMENT_END);
}

__attribute__((constructor)) static void follow_starter(void)
{
    take(THIS_PROCESS, MOMENT_START);
}
