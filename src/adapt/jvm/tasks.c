#include "adapt/jvm/tasks.h"

#include "adapt/jvm/keys.h"
#include "base/numbers.h"
#include "record/process.h"

#include <unistd.h>

/* How a task reaches a thread. */
enum route {
    ROUTE_FORKED,
    ROUTE_POOLED,
    ROUTE_OWN_THREAD,  /* the executor starts a thread for it */
    ROUTE_HANDED_OVER, /* to an executor of the program's, whose code is work */
};

enum {
    ALREADY_SUBMITTED = -1,
    UNNUMBERED = INT32_MIN,
};

static atomic_uint stragglers;

RECORDER_CALL(void, cannotFollow)
{
    spr_note(RECORDED_EDGES_UNSEEN,
             "The submissions of some tasks could not be followed, since their classes inherit run "
             "or call from an interface.");
}

uint64_t task_declare(JNIEnv *jni, struct spr_thread *thread, const struct kind *kind)
{
    record_stack_if_wanted(jni, thread, CONTEXT_CREATION);
    const struct spr_site_kind *type = kind->flags & CLASS_THREAD ? &thread_site : &task_site;
    return spr_object(thread, site_of(thread, type, 0, kind));
}

/* The object that the innermost stay is submitting, or 0. */
static uint64_t submitted_object(struct java_thread *self)
{
    const struct stay *stay = stay_top(self);
    return stay && stay->kind == STAY_SUBMITTING ? stay->object : 0;
}

RECORDER_CALL(jlong, submitting)
{
    return (jlong)submitted_object(java_self());
}

/* Returns the object's id, or 0 for what an executor makes for itself, unless it is `needed`.
 */
RECORDER_CALL(jlong, created, jlong kind, jboolean needed)
{
    struct java_thread *self = needed ? java_self_or_adopt() : java_self();
    if (!self || !kind || (!needed && (spr_current->in_runtime || submitted_object(self))))
        return 0;
    return (jlong)task_declare(jni, spr_current, (const struct kind *)kind);
}

RECORDER_CALL(jint, place, jint mark)
{
    bool is_working = java_self() && !spr_current->in_runtime;
    return mark || !is_working ? mark : (jint)place_on_stack(jni);
}

RECORDER_CALL(jboolean, isRunning, jlong object)
{
    struct java_thread *self = java_self();
    return self && self->running && running_task(self)->object == (uint64_t)object;
}

static unsigned create_flags_of(const struct kind *kind)
{
    return CREATE_COUNTED | CREATE_INDEPENDENT |
           (kind->flags & KIND_DIVISIBLE ? CREATE_DIVISIBLE : 0);
}

static jlong with_place(uint64_t number, place_id place)
{
    return (jlong)(number << PLACE_BITS | place);
}

/* Just before submit(). A stage is submitted by whichever thread gets to it first, which may have
 * just finished its sibling. */
RECORDER_CALL(void, follows, jlong attachment, jlong source, jlong other_source)
{
    struct java_thread *self = java_self_or_adopt();
    if (self)
        memcpy(self->stage_keys, (jlong[]){attachment, source, other_source},
               sizeof self->stage_keys);
}

static void take_stage_keys(struct java_thread *self, bool is_created)
{
    for (size_t i = 0; i < COUNT_OF(self->stage_keys); i++) {
        if (self->stage_keys[i] && is_created)
            spr_emit(spr_current, EVENT_FOLLOWS, self->stage_keys[i]);
        self->stage_keys[i] = 0;
    }
}

/* Opens a stay, and returns the ticket with which the task is to begin. */
RECORDER_CALL(jlong, submit, jlong object, jlong kind_handle, jlong executor_kind,
              jlong executor_key, jlong delay_ns, jint route, jint mark)
{
    const struct kind *kind = (const struct kind *)kind_handle;
    struct java_thread *self = java_self_or_adopt();
    bool is_repeated = object && submitted_object(self) == (uint64_t)object;
    struct stay *stay = stay_push(self, STAY_SUBMITTING);
    if (self && SPR_UNLIKELY(self->stage_keys[0]))
        take_stage_keys(self, stay && kind && !is_repeated);
    if (!stay || !kind)
        return 0;
    struct spr_thread *thread = spr_current;
    bool was_working = !thread->in_runtime;
    stay->object = (uint64_t)object;
    stay->has_paused = was_working && route != ROUTE_HANDED_OVER;
    if (is_repeated) {
        if (stay->has_paused)
            spr_pause(thread, 0, PAUSE_RUNTIME);
        return ALREADY_SUBMITTED;
    }

    place_id place = route == ROUTE_FORKED ? place_of_fork_or_join(jni, self, (place_id)mark)
                     : mark                ? (place_id)mark
                                           : place_on_stack(jni);
    uint32_t site = site_of(thread, &task_site, place, kind);
    record_stack_if_wanted(jni, thread, CONTEXT_SUBMISSION);
    if (executor_kind)
        spr_submit(thread, site_of(thread, &task_site, 0, (const struct kind *)executor_kind),
                   serial_of_key((uint64_t)executor_key));
    if (delay_ns > 0)
        spr_emit(thread, EVENT_DUE, (uint64_t)delay_ns);
    if (!was_working)
        spr_emit(thread, EVENT_TICK);
    /* The thread that runs it is the program's own, and goes on with what the task has done. */
    unsigned serial = route >= ROUTE_OWN_THREAD ? CREATE_SERIAL : 0;
    uint64_t task = spr_create(thread, site, create_flags_of(kind) | serial);
    if (was_working && !stay->has_paused) {
        spr_emit_at_once(thread, (struct event){.code = EVENT_CONTINUE});
        thread->in_runtime = false;
    }
    return with_place(task, place);
}

static void begin_unsubmitted(JNIEnv *jni, struct java_thread *self, struct stay *stay)
{
    struct spr_thread *thread = spr_current;
    const struct stay *outer = running_task(self);
    unsigned outer_flags = outer ? outer->class_kind->flags : 0;
    /* What a thread was made to run may go on for ever, and is no more a task to count than it. */
    stay->is_counted = stay->mark || !outer || outer->is_counted || !(outer_flags & CLASS_THREAD);
    stay->place = stay->mark ? stay->mark : !stay->is_counted ? outer->place : place_on_stack(jni);
    stay->has_paused = !thread->in_runtime;
    if (!stay->has_paused)
        spr_emit(thread, EVENT_TICK);
    stay->task =
        spr_create(thread, site_of(thread, &task_site, stay->place, stay->class_kind),
                   (stay->is_counted ? create_flags_of(stay->class_kind) : 0) | CREATE_SERIAL);
    uint64_t distance = zigzag_encode(stay->task - thread->last_task);
    spr_emit_at_once(thread, (struct event){.code = EVENT_BEGIN, .operand = {distance}});
    thread->last_task = stay->task;
    thread->in_runtime = false;
}

/* Opens a stay, which is no task if `kind` is 0. Returns the object's id, which it may have given.
 */
RECORDER_CALL(jlong, enter, jlong object, jlong kind, jlong ticket, jint method, jint mark)
{
    struct java_thread *self = kind ? java_self_or_adopt() : java_self();
    struct stay *stay = stay_push(self, STAY_PASSING);
    if (!stay)
        return object;
    stay->mark = (place_id)mark;
    const struct stay *outer = running_task(self);
    /* An object with no room for its id is known only by its class. */
    bool is_inside_itself =
        outer && (object == UNNUMBERED ? (jlong)(uintptr_t)outer->class_kind == kind
                                       : outer->object == (uint64_t)object);
    bool wraps_pool_loop = self->is_hired && !self->pool_key;
    if (!kind || (!ticket && (is_inside_itself || wraps_pool_loop)))
        return object;

    struct spr_thread *thread = spr_current;
    stay->kind = STAY_TASK;
    stay->class_kind = (const struct kind *)kind;
    stay->object = object > 0 ? (uint64_t)object : task_declare(jni, thread, stay->class_kind);
    stay->was_in_runtime = thread->in_runtime;
    if (ticket) {
        stay->task = (uint64_t)ticket >> PLACE_BITS;
        stay->place = ticket & ((1 << PLACE_BITS) - 1);
        stay->is_counted = true;
        spr_begin(thread, stay->task);
    } else {
        begin_unsubmitted(jni, self, stay);
    }
    stay->outer_task = self->running;
    self->running = self->count;
    self->last_key = 0;
    spr_runs(thread, stay->object, (enum execution_method)method);
    record_stack_if_wanted(jni, thread, CONTEXT_EXECUTION);
    return (jlong)stay->object;
}

uint64_t task_leave(struct java_thread *self, bool completes)
{
    struct spr_thread *thread = spr_current;
    const struct stay *stay = &self->stays[--self->count];
    if (stay->kind != STAY_TASK) {
        if (stay->has_paused)
            spr_continue(thread, EVENT_CONTINUE);
        return 0;
    }
    self->running = stay->outer_task;
    self->last_key = 0;
    bool tells_pool = self->pool_key && !self->running;
    if (completes || tells_pool) {
        spr_pause(thread, 0, PAUSE_RUNTIME);
        if (completes)
            spr_emit(thread, EVENT_SIGNAL, key_of_task(stay->task), SIGNAL_QUEUE, 0);
        if (tells_pool)
            spr_signal(thread, self->pool_key, SIGNAL_ADD);
        spr_emit_at_once(thread, (struct event){.code = EVENT_END});
    } else {
        spr_emit(thread, EVENT_END);
    }
    if (stay->has_paused)
        spr_emit_at_once(thread, (struct event){.code = EVENT_CONTINUE});
    thread->in_runtime = stay->was_in_runtime;
    if (stay->has_signalled)
        stragglers--;
    return completes ? key_of_task(stay->task) : 0;
}

/* Returns the key that task_leave() does, and the mark from before the task. */
RECORDER_CALL(jlong, leave, jboolean completes)
{
    struct java_thread *self = java_self();
    if (!stay_top(self))
        return 0;
    place_id mark = stay_top(self)->mark;
    return with_place(task_leave(self, completes), mark);
}

void task_signals(struct java_thread *self)
{
    struct stay *task = running_task(self);
    if (task && task->is_counted && !task->has_signalled) {
        task->has_signalled = true;
        stragglers++;
    }
}

void tasks_await_stragglers(void)
{
    enum {
        STEP_US = 500,
        STEPS = 100
    };
    for (int step = 0; stragglers && step < STEPS; step++)
        usleep(STEP_US);
}
