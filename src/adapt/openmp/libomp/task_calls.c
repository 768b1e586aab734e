/* The calls with which compiled code creates tasks. */
#include "adapt/openmp/libomp/untied.h"

/* kmp_depend_info_t */
struct kmp_dependence {
    uintptr_t address;
    size_t bytes;
    uint8_t flags;
};

static void emit_dependences(struct spr_thread *thread, enum event_code code,
                             const struct kmp_dependence *list, int32_t count)
{
    enum {
        OUT = 2,
        MUTEX = 4,
        SET = 8,
        ALL_MEMORY = 0x80
    };
    for (int32_t i = 0; i < count; i++) {
        uint8_t flags = list[i].flags;
        /* The runtime clears the address of a repeated one. */
        if (list[i].address || flags & ALL_MEMORY)
            spr_emit(thread, code, list[i].address,
                     flags & ALL_MEMORY      ? DEPEND_WRITE_ALL
                     : flags & (MUTEX | SET) ? DEPEND_COMMUTE
                     : flags & OUT           ? DEPEND_WRITE
                                             : DEPEND_READ);
    }
}

/* Allocating is already the runtime's time. A task loop's helpers come through here too. */
KMP_INTERPOSE(struct kmp_task *, omp_task_alloc,
              (struct kmp_location * location, int32_t number, int32_t flags, size_t task_bytes,
               size_t shared_bytes, kmp_entry *entry))
{
    enum {
        TIED = 1
    };
    struct kmp_call call = kmp_call_from(INDEX_omp_task_alloc, entry);
    if (call.thread && !range_holds(call.provider->library, entry)) {
        spr_pause(call.thread, spr_site(call.thread, entry, &task_site), PAUSE_RUNTIME);
        entry = flags & TIED ? entry : untied_wrap(entry);
        untied_expect_direct_call(NULL);
    }
    return REAL(call, omp_task_alloc)(location, number, flags, task_bytes, shared_bytes, entry);
}

/* The task's entry stands in for the caller, which a tail call may hide. */
SPR_INLINE struct kmp_call call_for_task(enum kmp_function function, const struct kmp_task *task)
{
    return kmp_call_from(function, untied_unwrap(task->entry));
}

SPR_INLINE void announce(struct kmp_call call, const struct kmp_task *task, bool is_serial)
{
    uint32_t site = spr_site(call.thread, call.caller, &task_site);
    kmp_announced = (struct announced_task){site, is_serial, call.caller != task->entry, true};
    if (!call.thread->in_runtime)
        spr_pause(call.thread, site, PAUSE_RUNTIME);
}

KMP_INTERPOSE(int32_t, omp_task,
              (struct kmp_location * location, int32_t number, struct kmp_task *task))
{
    struct kmp_call call = call_for_task(INDEX_omp_task, task);
    if (call.thread && untied_suspend(call.thread, task))
        call.thread = NULL;
    if (call.thread)
        announce(call, task, false);
    int32_t result = REAL(call, omp_task)(location, number, task);
    kmp_continue(call, EVENT_CONTINUE);
    return result;
}

KMP_INTERPOSE(int32_t, omp_task_with_deps,
              (struct kmp_location * location, int32_t number, struct kmp_task *task, int32_t count,
               struct kmp_dependence *list, int32_t more_count, struct kmp_dependence *more))
{
    struct kmp_call call = call_for_task(INDEX_omp_task_with_deps, task);
    if (call.thread) {
        announce(call, task, false);
        emit_dependences(call.thread, EVENT_DEPEND, list, count);
        emit_dependences(call.thread, EVENT_DEPEND, more, more_count);
    }
    int32_t result =
        REAL(call, omp_task_with_deps)(location, number, task, count, list, more_count, more);
    kmp_continue(call, EVENT_CONTINUE);
    return result;
}

KMP_INTERPOSE(void, omp_task_begin_if0,
              (struct kmp_location * location, int32_t number, struct kmp_task *task))
{
    struct kmp_call call = call_for_task(INDEX_omp_task_begin_if0, task);
    if (call.thread) {
        announce(call, task, true);
        untied_expect_direct_call(kmp_announced.in_parts ? task : NULL);
        kmp_announced.in_parts = false;
    }
    REAL(call, omp_task_begin_if0)(location, number, task);
}

KMP_INTERPOSE(void, omp_task_complete_if0,
              (struct kmp_location * location, int32_t number, struct kmp_task *task))
{
    struct kmp_call call = call_for_task(INDEX_omp_task_complete_if0, task);
    REAL(call, omp_task_complete_if0)(location, number, task);
    kmp_continue(call, EVENT_CONTINUE);
}

#define WAIT_FOR_DEPENDENCES(name, last_parameters, last_arguments)                                \
    KMP_INTERPOSE(void, name,                                                                      \
                  (struct kmp_location * location, int32_t number, int32_t count,                  \
                   struct kmp_dependence * list, int32_t more_count,                               \
                   struct kmp_dependence * more UNPARENTHESISE last_parameters))                   \
    {                                                                                              \
        struct kmp_call call = KMP_CALL(name);                                                     \
        kmp_pause(call, &taskwait_site, PAUSE_WAIT);                                               \
        REAL(call, name)                                                                           \
        (location, number, count, list, more_count, more UNPARENTHESISE last_arguments);           \
        kmp_continue(call, EVENT_CONTINUE);                                                        \
        if (call.thread) {                                                                         \
            emit_dependences(call.thread, EVENT_AWAIT_DEPENDENCE, list, count);                    \
            emit_dependences(call.thread, EVENT_AWAIT_DEPENDENCE, more, more_count);               \
        }                                                                                          \
    }

WAIT_FOR_DEPENDENCES(omp_wait_deps, (), ())
WAIT_FOR_DEPENDENCES(omp_taskwait_deps_51, (, int32_t no_wait), (, no_wait))

KMP_INTERPOSE(int32_t, omp_taskyield, (struct kmp_location * location, int32_t number, int part))
{
    struct kmp_call call = KMP_CALL(omp_taskyield);
    kmp_pause(call, &taskwait_site, PAUSE_WAIT);
    int32_t result = REAL(call, omp_taskyield)(location, number, part);
    kmp_continue(call, EVENT_CONTINUE);
    return result;
}

/* The loop's tasks are made under a task of ours, which gives them one site and one instance. */
static void open_taskloop(struct kmp_call call, const struct kmp_task *task, bool may_defer,
                          bool has_size)
{
    struct spr_thread *thread = call.thread;
    const uint64_t *word = ompt_running_word();
    bool is_serial = !may_defer || !current_member()->team || (word && *word & WORD_FINAL);
    uint64_t maker = spr_create(thread, spr_site(thread, call.caller, &taskloop_site),
                                is_serial  ? CREATE_SERIAL
                                : has_size ? 0
                                           : CREATE_DIVISIBLE);
    spr_begin(thread, maker);
    spr_emit(thread, EVENT_PLUMBING);
    thread->in_runtime = true;
    kmp_taskloop_open = (struct open_taskloop){
        word, WORD_FROM_TASKLOOP | (call.caller != task->entry ? WORD_LOOP_IN_PARTS : 0)};
}

#define TASKLOOP(name, middle_parameters, middle_arguments)                                        \
    KMP_INTERPOSE(void, name,                                                                      \
                  (struct kmp_location * location, int number, struct kmp_task *task,              \
                   int may_defer, uint64_t *lower, uint64_t *upper, int64_t step, int no_group,    \
                   int schedule, uint64_t size UNPARENTHESISE middle_parameters, void *copier))    \
    {                                                                                              \
        struct kmp_call call = call_for_task(INDEX_##name, task);                                  \
        struct open_taskloop outer = kmp_taskloop_open;                                            \
        if (call.thread && !no_group)                                                              \
            spr_emit(call.thread, EVENT_GROUP_BEGIN);                                              \
        if (call.thread)                                                                           \
            open_taskloop(call, task, may_defer, schedule);                                        \
        REAL(call, name)                                                                           \
        (location, number, task, may_defer, lower, upper, step, no_group, schedule,                \
         size UNPARENTHESISE middle_arguments, copier);                                            \
        kmp_taskloop_open = outer;                                                                 \
        if (call.thread)                                                                           \
            spr_stop_task(call.thread, EVENT_END, true);                                           \
        if (no_group)                                                                              \
            kmp_continue(call, EVENT_CONTINUE);                                                    \
        else                                                                                       \
            kmp_continue(call, EVENT_GROUP_END);                                                   \
    }

TASKLOOP(taskloop, (), ())
TASKLOOP(taskloop_5, (, int is_strict), (, is_strict))
