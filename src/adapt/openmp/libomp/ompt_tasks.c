/* OMPT's callbacks for explicit tasks. */
#include "adapt/openmp/libomp/ompt.h"
#include "adapt/openmp/libomp/untied.h"

/* Returns the new task's word. It takes its site and flags from the task that makes it. */
static uint64_t create_in_taskloop(struct spr_thread *thread, int flags)
{
    /* OMPT names the loop's own task as the maker, even when a helper is. */
    const ompt_word *maker = ompt_running_word();
    bool is_helper = maker != kmp_taskloop_open.maker;
    uint64_t bits = is_helper ? *maker & (WORD_FROM_TASKLOOP | WORD_LOOP_IN_PARTS)
                              : kmp_taskloop_open.word_bits;
    if (!bits)
        return 0;
    if (is_helper)
        spr_emit(thread, EVENT_PLUMBING);
    if (bits & WORD_LOOP_IN_PARTS && flags & OMPT_TASK_UNTIED)
        bits |= WORD_IN_PARTS;
    return spr_create(thread, 0, CREATE_COUNTED) << WORD_ID_SHIFT | bits;
}

static void on_task_create(ompt_word *maker, const struct ompt_frame *frame, ompt_word *task,
                           int flags, int has_dependences, const void *caller)
{
    (void)frame, (void)has_dependences, (void)caller;
    struct announced_task announced = kmp_announced;
    kmp_announced.is_announced = false;
    struct spr_thread *thread = spr_self();
    if (!thread || !(announced.is_announced || flags & OMPT_TASK_EXPLICIT))
        return;

    uint64_t word;
    if (announced.is_announced) {
        /* OMPT calls every task undeferred in a team of one, so its flag is no use. */
        bool is_serial = announced.is_serial || *maker & WORD_FINAL || !current_member()->team;
        uint64_t id =
            spr_create(thread, announced.site, CREATE_COUNTED | (is_serial ? CREATE_SERIAL : 0));
        word = id << WORD_ID_SHIFT | (announced.in_parts ? WORD_IN_PARTS : 0);
    } else {
        word = create_in_taskloop(thread, flags);
    }
    *task = word && flags & OMPT_TASK_FINAL ? word | WORD_FINAL : word;
}

static void fulfill(struct spr_thread *thread, ompt_word *task)
{
    uint64_t word = __atomic_fetch_or(task, WORD_FULFILLED, __ATOMIC_ACQ_REL);
    spr_emit(thread, EVENT_CUT, 0);
    spr_signal(thread, word_task(word), SIGNAL_QUEUE);
}

static void finish(struct spr_thread *thread, ompt_word *task, bool is_detached)
{
    uint64_t word = __atomic_load_n(task, __ATOMIC_ACQUIRE);
    /* A cancelled task ends without having run, or between two of its parts. */
    if (SPR_UNLIKELY(!(word & WORD_STARTED) || word & WORD_IN_PARTS))
        untied_start(thread, task);
    if (SPR_UNLIKELY(is_detached || word & WORD_FULFILLED))
        spr_emit(thread, EVENT_DETACH, word_task(word), spr_take_ticket(word_task(word)));
    spr_stop_task(thread, EVENT_END, true);
}

static void on_task_schedule(ompt_word *prior, enum ompt_task_status status, ompt_word *next)
{
    struct spr_thread *thread = spr_self();
    if (!thread)
        return;
    if (status == OMPT_TASK_SWITCH || status == OMPT_TASK_YIELD) {
        if (next && word_task(*next) && !(*next & (WORD_STARTED | WORD_IN_PARTS))) {
            *next |= WORD_STARTED;
            spr_begin(thread, word_task(*next));
        }
    } else if (!prior || !word_task(*prior) || *prior & WORD_FINISHED) {
        return;
    } else if (status == OMPT_TASK_EARLY_FULFILL || status == OMPT_TASK_LATE_FULFILL) {
        fulfill(thread, prior);
    } else {
        finish(thread, prior, status == OMPT_TASK_DETACH);
    }
}

static void on_cancel(ompt_word *task, int flags, const void *caller)
{
    (void)task, (void)flags, (void)caller;
    note_cancellation();
}

void ompt_register_tasks(ompt_set_callback *set_callback)
{
    set_callback(OMPT_TASK_CREATE, (ompt_function *)on_task_create);
    set_callback(OMPT_TASK_SCHEDULE, (ompt_function *)on_task_schedule);
    set_callback(OMPT_CANCEL, (ompt_function *)on_cancel);
}
