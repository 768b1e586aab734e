/* OMPT's callbacks for parallel regions, and for what their members do together. */
#include "adapt/openmp/libomp/ompt.h"
#include "adapt/openmp/libomp/runtime.h"
#include "record/locks.h"
#include "record/process.h"

static const struct spr_site_kind parallel_call_site = {"parallel", ADDRESS_RETURN};
static const struct spr_site_kind sections_call_site = {"sections", ADDRESS_RETURN};

static SPR_THREAD_LOCAL const void *expected_region;

void libomp_expect_region(const void *outlined)
{
    expected_region = outlined;
    provider_running_code = outlined;
    /* The first region makes the runtime finish starting, before OMPT announces it. */
    struct spr_thread *thread = ompt_is_active ? spr_self() : NULL;
    if (thread)
        spr_pause(thread, spr_site(thread, outlined, &parallel_site), PAUSE_RUNTIME);
}

static void on_parallel_begin(ompt_word *encountering, const struct ompt_frame *frame,
                              ompt_word *region, unsigned threads, int flags, const void *caller)
{
    (void)encountering, (void)frame;
    struct spr_thread *thread = spr_self();
    const void *outlined = expected_region;
    expected_region = NULL;
    *region = 0;
    if (flags & OMPT_PARALLEL_LEAGUE)
        spr_note(RECORDED_CAVEAT, "The teams construct is unsupported: the figures for the code "
                                  "inside it are not to be trusted.");
    if (!thread || flags & OMPT_PARALLEL_LEAGUE)
        return;
    spr_note(RECORDED_RUNTIME, "OpenMP (libomp)");
    if (threads == 1 && !current_member()->team) {
        const struct provider *provider =
            provider_of(&kmp_interface, INDEX_get_max_threads, caller);
        note_lone_region(((int (*)(void))provider->functions[INDEX_get_max_threads])());
    }
    *region = team_create(thread, outlined ? spr_site(thread, outlined, &parallel_site)
                                           : spr_site(thread, caller, &parallel_call_site));
}

static void on_parallel_end(ompt_word *region, ompt_word *encountering, int flags,
                            const void *caller)
{
    (void)encountering, (void)flags, (void)caller;
    struct spr_thread *thread = spr_self();
    if (thread && *region)
        spr_continue(thread, EVENT_GROUP_END);
}

static void end_member(struct spr_thread *thread)
{
    spr_stop_task(thread, EVENT_END, true);
    spr_pause(thread, 0, PAUSE_WAIT);
}

/* A worker is told of its end only when it is next needed, so a member of a real team ends as it
 * reaches the closing barrier. A team of one has none. */
static void on_implicit_task(int endpoint, ompt_word *region, ompt_word *task, unsigned size,
                             unsigned index, int flags)
{
    (void)index;
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    if (!thread || flags & OMPT_TASK_INITIAL)
        return;
    if (endpoint == OMPT_SCOPE_BEGIN) {
        *task = 0;
        member_begin(*region ? thread : NULL,
                     (struct team_member){.team = *region, .size = size, .shows_pieces = true});
        return;
    }
    if (current_member()->team && current_member()->size == 1)
        end_member(thread);
    member_leave();
}

static bool is_closing_barrier(enum ompt_sync_kind kind)
{
    struct ompt_frame *frame = NULL;
    return kind == OMPT_BARRIER_IMPLICIT_PARALLEL ||
           (kind == OMPT_BARRIER_IMPLICIT && ompt_task_info(0, NULL, NULL, &frame, NULL, NULL) &&
            frame && !frame->exit_frame);
}

static void on_barrier(struct spr_thread *thread, enum ompt_sync_kind kind, bool begins,
                       const ompt_word *region, const void *caller)
{
    const struct team_member *member = current_member();
    if (!member->team) {
        /* Outside any team, it only waits for tasks, and those have run inline. */
    } else if (!begins) {
        if (region && kind != OMPT_BARRIER_IMPLICIT_PARALLEL)
            spr_continue(thread, EVENT_BARRIER);
    } else if (member->size > 1 && is_closing_barrier(kind)) {
        end_member(thread);
    } else {
        spr_pause(thread, spr_site(thread, caller, &barrier_site), PAUSE_WAIT);
    }
}

static void on_sync_region(enum ompt_sync_kind kind, int endpoint, ompt_word *region,
                           ompt_word *task, const void *caller)
{
    (void)task;
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    bool begins = endpoint == OMPT_SCOPE_BEGIN;
    if (!thread || kind == OMPT_REDUCTION || kind == OMPT_BARRIER_TEAMS)
        return;
    if (kind == OMPT_TASKWAIT && begins)
        spr_pause(thread, spr_site(thread, caller, &taskwait_site), PAUSE_WAIT);
    else if (kind == OMPT_TASKWAIT)
        spr_continue(thread, EVENT_JOIN_CHILDREN);
    else if (kind == OMPT_TASKGROUP && begins)
        spr_emit(thread, EVENT_GROUP_BEGIN);
    else if (kind == OMPT_TASKGROUP)
        spr_continue(thread, EVENT_GROUP_END);
    else
        on_barrier(thread, kind, begins, region, caller);
}

/* A task group's region starts with the group, and only this tells when the waiting does. */
static void on_sync_wait(enum ompt_sync_kind kind, int endpoint, ompt_word *region, ompt_word *task,
                         const void *caller)
{
    (void)region, (void)task;
    struct spr_thread *thread = kind == OMPT_TASKGROUP ? spr_self() : NULL;
    if (thread && endpoint == OMPT_SCOPE_BEGIN)
        spr_pause(thread, spr_site(thread, caller, &taskgroup_site), PAUSE_WAIT);
}

static void on_masked(int endpoint, ompt_word *region, ompt_word *task, const void *caller)
{
    (void)region, (void)task;
    struct spr_thread *thread = spr_self();
    if (thread)
        set_divisible(thread, spr_site(thread, caller, &single_site), endpoint != OMPT_SCOPE_BEGIN);
}

/* A static loop is one piece for each member. Other loops get here while we are paused in them. */
static void on_work(enum ompt_work_kind kind, int endpoint, ompt_word *region, ompt_word *task,
                    uint64_t count, const void *caller)
{
    (void)count;
    struct spr_thread *thread = spr_self();
    if (kind == OMPT_WORK_SINGLE_EXECUTOR)
        on_masked(endpoint, region, task, caller);
    if (!thread || thread->in_runtime ||
        (kind > OMPT_WORK_SECTIONS && kind < OMPT_WORK_LOOP_STATIC))
        return;
    if (endpoint != OMPT_SCOPE_BEGIN) {
        spr_continue(thread, EVENT_LOOP_END);
        return;
    }
    uint32_t site =
        spr_site(thread, caller, kind == OMPT_WORK_SECTIONS ? &sections_call_site : &loop_site);
    spr_pause(thread, site, PAUSE_RUNTIME);
    loop_begin(thread, site, true);
    spr_continue(thread, EVENT_LOOP_PIECE);
}

/* OMPT does not report a failed try, so OpenMP's locks are recorded beside libgomp's instead. */
static struct spr_thread *thread_in_critical(enum ompt_mutex_kind kind)
{
    return kind == OMPT_MUTEX_CRITICAL || kind == OMPT_MUTEX_ATOMIC ? spr_self() : NULL;
}

static void on_mutex_acquire(enum ompt_mutex_kind kind, unsigned hint, unsigned implementation,
                             uint64_t lock, const void *caller)
{
    (void)hint, (void)implementation, (void)lock;
    struct spr_thread *thread = thread_in_critical(kind);
    if (thread)
        spr_pause(thread, spr_site(thread, caller, &critical_site), PAUSE_LOCK);
}

static void on_mutex_acquired(enum ompt_mutex_kind kind, uint64_t lock, const void *caller)
{
    struct spr_thread *thread = thread_in_critical(kind);
    if (!thread)
        return;
    spr_continue(thread, EVENT_CONTINUE);
    spr_lock_acquired(thread, lock, caller, &critical_site);
}

static void on_mutex_released(enum ompt_mutex_kind kind, uint64_t lock, const void *caller)
{
    (void)caller;
    struct spr_thread *thread = thread_in_critical(kind);
    if (thread)
        spr_lock_released(thread, lock);
}

void ompt_register_teams(ompt_set_callback *set_callback)
{
    set_callback(OMPT_PARALLEL_BEGIN, (ompt_function *)on_parallel_begin);
    set_callback(OMPT_PARALLEL_END, (ompt_function *)on_parallel_end);
    set_callback(OMPT_IMPLICIT_TASK, (ompt_function *)on_implicit_task);
    set_callback(OMPT_SYNC_REGION, (ompt_function *)on_sync_region);
    set_callback(OMPT_SYNC_REGION_WAIT, (ompt_function *)on_sync_wait);
    set_callback(OMPT_MASKED, (ompt_function *)on_masked);
    set_callback(OMPT_WORK, (ompt_function *)on_work);
    set_callback(OMPT_MUTEX_ACQUIRE, (ompt_function *)on_mutex_acquire);
    set_callback(OMPT_MUTEX_ACQUIRED, (ompt_function *)on_mutex_acquired);
    set_callback(OMPT_MUTEX_RELEASED, (ompt_function *)on_mutex_released);
}
