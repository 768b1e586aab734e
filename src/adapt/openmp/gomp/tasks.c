/* Explicit tasks, their dependences, and the waits for them. */
#include "adapt/openmp/gomp/envelope.h"

enum {
    FLAG_DEPEND = 1 << 3,
    FLAG_DETACH = 1 << 13
};

/* The list is {count, writes, addresses...}, or {0, count, writes, mutexes, reads, addresses...}
 * with depend objects after those. */
static void emit_dependences(struct spr_thread *thread, enum event_code code, void **list)
{
    enum {
        OBJECT_IN = 1,
        OBJECT_MUTEX = 4,
        OBJECT_SET = 5
    };
    const uintptr_t *words = (const uintptr_t *)list;
    bool is_long = !words[0];
    size_t count = words[is_long];
    if (!count)
        return;
    size_t writes_end = words[is_long + 1];
    size_t mutexes_end = writes_end + (is_long ? words[3] : 0);
    size_t reads_end = is_long ? mutexes_end + words[4] : count;
    for (size_t i = 0; i < count; i++) {
        uintptr_t address = words[i + (is_long ? 5 : 2)];
        enum dependence_mode mode = i < writes_end    ? DEPEND_WRITE
                                    : i < mutexes_end ? DEPEND_COMMUTE
                                                      : DEPEND_READ;
        if (i >= reads_end) {
            const uintptr_t *object = (const uintptr_t *)address;
            address = object[0];
            mode = object[1] == OBJECT_IN                                 ? DEPEND_READ
                   : object[1] == OBJECT_MUTEX || object[1] == OBJECT_SET ? DEPEND_COMMUTE
                                                                          : DEPEND_WRITE;
        }
        /* That is how omp_all_memory is passed. */
        if (!address && mode == DEPEND_WRITE)
            mode = DEPEND_WRITE_ALL;
        spr_emit(thread, code, address, mode);
    }
}

static void run_task(void *argument)
{
    struct envelope *envelope = argument;
    uint64_t event = envelope->runtime_words[0];
    bool is_detached = envelope->is_detached;
    if (is_detached)
        memcpy(envelope_payload(envelope), &event, sizeof event);
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    bool was_in_runtime = thread && spr_begin(thread, envelope->task);
    envelope_run_body(envelope);
    if (!thread)
        return;
    if (SPR_UNLIKELY(is_detached))
        spr_emit(thread, EVENT_DETACH, event, spr_take_ticket(event));
    spr_stop_task(thread, EVENT_END, was_in_runtime);
}

INTERPOSE(void, GOMP_task,
          (task_body * body, void *data, task_copier *copier, long bytes, long alignment,
           bool may_defer, unsigned flags, void **dependences, int priority, void *event))
{
    struct gomp_call call = gomp_call_from(INDEX_GOMP_task, body);
    struct spr_thread *thread = call.thread;
    struct task_arguments task = {body, data, copier, bytes, alignment};
    struct envelope_source source;
    if (thread) {
        uint32_t site = spr_site(thread, body, &task_site);
        if (flags & FLAG_DEPEND) {
            spr_pause(thread, site, PAUSE_RUNTIME);
            emit_dependences(thread, EVENT_DEPEND, dependences);
        }
        bool is_serial = !may_defer || gomp_must_run_inline(call.provider);
        uint64_t id = spr_create(thread, site, CREATE_COUNTED | (is_serial ? CREATE_SERIAL : 0));
        task = envelope_wrap(&source, task, run_task, true);
        source.envelope.task = id;
        source.envelope.is_detached = flags & FLAG_DETACH;
        ENVELOPE_PACK(task, &source);
    }
    REAL(call.provider, GOMP_task)
    (task.body, task.data, task.copier, task.bytes, task.alignment, may_defer, flags, dependences,
     priority, event);
    gomp_continue(call, EVENT_CONTINUE);
}

#define WAIT(name, site_kind, continuation)                                                        \
    INTERPOSE(void, name, (void))                                                                  \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(name);                                                   \
        gomp_pause(call, &(site_kind), PAUSE_WAIT);                                                \
        REAL(call.provider, name)();                                                               \
        gomp_continue(call, continuation);                                                         \
    }

WAIT(GOMP_taskwait, taskwait_site, EVENT_JOIN_CHILDREN)
WAIT(GOMP_taskyield, taskwait_site, EVENT_CONTINUE)
WAIT(GOMP_taskgroup_end, taskgroup_site, EVENT_GROUP_END)

INTERPOSE(void, GOMP_taskgroup_start, (void))
{
    struct gomp_call call = GOMP_CALL(GOMP_taskgroup_start);
    if (call.thread)
        spr_emit(call.thread, EVENT_GROUP_BEGIN);
    REAL(call.provider, GOMP_taskgroup_start)();
}

INTERPOSE(void, GOMP_taskwait_depend, (void **dependences))
{
    struct gomp_call call = GOMP_CALL(GOMP_taskwait_depend);
    gomp_pause(call, &taskwait_site, PAUSE_WAIT);
    REAL(call.provider, GOMP_taskwait_depend)(dependences);
    gomp_continue(call, EVENT_CONTINUE);
    if (call.thread)
        emit_dependences(call.thread, EVENT_AWAIT_DEPENDENCE, dependences);
}

#define FULFILL(name)                                                                              \
    INTERPOSE(void, name, (uintptr_t event))                                                       \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(name);                                                   \
        gomp_pause(call, &taskwait_site, PAUSE_RUNTIME);                                           \
        if (call.thread)                                                                           \
            spr_signal(call.thread, event, SIGNAL_QUEUE);                                          \
        REAL(call.provider, name)(event);                                                          \
        gomp_continue(call, EVENT_CONTINUE);                                                       \
    }

FULFILL(omp_fulfill_event)
FULFILL(omp_fulfill_event_)
