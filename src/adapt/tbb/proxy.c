#include "adapt/tbb/proxy.h"

#include "adapt/tbb/reductions.h"
#include "adapt/tbb/waiters.h"
#include "record/process.h"

/* Lives in oneTBB's own pool of small objects, as the tasks do. */
struct proxy {
    struct tbb_task header;
    struct tbb_frame frame;
    const struct provider *provider;
    struct tbb_pool *pool;
};

_Static_assert(sizeof(struct proxy) <= 256, "a larger object would not come from the pool");

enum {
    /* parallel_invoke's task for three functions holds the tasks of two of them. */
    INVOKE_ROOT_BYTES = 384
};

static const struct tbb_task_methods proxy_methods;

/* Whether the task is one that the running task's construct made for itself. */
SPR_INLINE bool is_part_of(const struct tbb_frame *running, const struct task_type *type,
                           const struct tbb_task *task, const struct tbb_context *context)
{
    if (!running || !context || running->context != context)
        return false;
    if (type->role == TASK_INVOKER)
        return running->type->role == TASK_INVOKE_ROOT &&
               (uintptr_t)task - (uintptr_t)running->task < INVOKE_ROOT_BYTES;
    return type->role < TASK_INVOKER;
}

SPR_INLINE uint32_t site_of(struct tbb_call call, const struct task_type *type)
{
    uint64_t key = memo_key(call.origin.caller, type);
    uint32_t site = call_site_find(call.origin, key);
    if (SPR_UNLIKELY(!site))
        site = tbb_define_call_site(call, key, type->site_kind,
                                    (struct spr_source){.class_name = type->class_name});
    return site;
}

SPR_INLINE void enroll(struct spr_thread *thread, const void *key)
{
    spr_emit(thread, EVENT_ENROLL, (uintptr_t)key, spr_take_ticket((uintptr_t)key));
}

/* For flow graphs, a feeder's items, and tasks whose class is unknown. */
static void enroll_by_context(struct spr_thread *thread, const struct tbb_context *context)
{
    if (!atomic_load_explicit(&tbb_contexts_are_keys, memory_order_relaxed))
        tbb_contexts_are_keys = true;
    enroll(thread, context);
}

SPR_INLINE void create(struct spr_thread *thread, struct tbb_frame *frame)
{
    /* Only the key joins it: an OpenMP taskwait in its creator does not. */
    frame->id = spr_create(thread, frame->site, frame->type->create_flags | CREATE_INDEPENDENT);
}

struct tbb_task *tbb_wrap(struct tbb_call call, struct tbb_task *task,
                          const struct tbb_context *context, const struct tbb_wait *wait,
                          uint32_t site)
{
    struct spr_thread *thread = call.thread;
    struct task_type *type = tbb_task_type(thread, task);
    struct tbb_frame *running = tbb_stack.top;
    bool is_part = is_part_of(running, type, task, context);
    if (SPR_UNLIKELY(type->body.node_word))
        site = tbb_body_site(thread, task, type->body);
    if (!site)
        site = is_part && (!wait || running->type->role == TASK_CONTAINER) ? running->site
                                                                           : site_of(call, type);
    struct tbb_pool *pool;
    struct proxy *proxy = TBB_REAL(call.provider, allocate)(&pool, sizeof *proxy);
    proxy->header = (struct tbb_task){.methods = &proxy_methods};
    proxy->provider = call.provider;
    proxy->pool = pool;
    struct tbb_frame *frame = &proxy->frame;
    frame->suspensions = 0;
    frame->site = site;
    frame->task = task;
    frame->type = type;
    frame->context = context;
    frame->node = NULL;
    frame->is_first_split = wait && type->first_split_is_serial;

    bool is_split = is_part && !wait;
    if (!is_part && !wait)
        wait = tbb_waiter_of(task, type, context, pool);
    if (wait)
        enroll(thread, wait);
    else if (is_split && type->role != TASK_FED)
        spr_emit(thread, EVENT_ENROLL, 0, 0);
    else if (context)
        enroll_by_context(thread, context);

    bool ends_serial_split = is_split && SPR_UNLIKELY(running->is_first_split);
    if (ends_serial_split)
        spr_emit(thread, EVENT_DIVISIBLE, 0);
    create(thread, frame);
    if (ends_serial_split) {
        spr_emit(thread, EVENT_DIVISIBLE, 1);
        running->is_first_split = false;
    }
    if (is_split && type->role == TASK_REDUCTION)
        tbb_reduction_split(call.provider, running, frame);
    return &proxy->header;
}

/* A task that is returned runs next, in the same context. Its proxy is used again. */
__attribute__((noinline)) static void pass_on(struct proxy *proxy, struct tbb_task *next)
{
    struct spr_thread *thread = spr_current;
    struct tbb_frame *frame = &proxy->frame;
    if (!thread) {
        frame->task = next;
        return;
    }
    struct task_type *type = tbb_task_type(thread, next);
    if (type->role == TASK_IN_GROUP || type->role == TASK_HANDLE)
        spr_note(RECORDED_EDGES_UNSEEN,
                 "oneTBB shows only the last predecessor of a task that another hands over to.");
    if (type->body.node_word)
        frame->site = tbb_body_site(thread, next, type->body);
    spr_emit(thread, EVENT_ENROLL, 0, 0);
    frame->type = type;
    create(thread, frame);
    tbb_frame_leave(frame, EVENT_END);
    frame->task = next;
    frame->suspensions = 0;
}

/* After an exception, oneTBB calls cancel() on the same task, which then resumes. */
static void suspend_if_thrown(struct tbb_frame **frame)
{
    if (SPR_UNLIKELY(*frame))
        tbb_frame_leave(*frame, EVENT_SUSPEND);
}

SPR_INLINE struct tbb_task *run(struct proxy *proxy, tbb_task_method *method,
                                struct tbb_execution *execution)
{
    struct tbb_frame *frame = &proxy->frame;
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    if (thread) {
        frame->stack = __builtin_frame_address(0);
        tbb_frame_enter(thread, frame);
        if (SPR_UNLIKELY(frame->type->role == TASK_STAGE)) {
            spr_emit(thread, EVENT_PLUMBING);
            thread->in_runtime = true;
        }
    }
    __attribute__((cleanup(suspend_if_thrown), unused)) struct tbb_frame *unfinished = frame;
    struct tbb_task *next = method(frame->task, execution);
    unfinished = NULL;

    if (SPR_UNLIKELY(next)) {
        pass_on(proxy, next);
        return &proxy->header;
    }
    if (SPR_UNLIKELY(frame->node))
        tbb_reduction_leave(frame);
    tbb_frame_leave(frame, EVENT_END);
    TBB_REAL(proxy->provider, deallocate_in_task)(proxy->pool, proxy, sizeof *proxy, execution);
    return NULL;
}

static struct tbb_task *execute(struct tbb_task *task, struct tbb_execution *execution)
{
    struct proxy *proxy = (struct proxy *)task;
    return run(proxy, proxy->frame.task->methods->execute, execution);
}

static struct tbb_task *cancel(struct tbb_task *task, struct tbb_execution *execution)
{
    struct proxy *proxy = (struct proxy *)task;
    return run(proxy, proxy->frame.task->methods->cancel, execution);
}

static const struct tbb_task_methods proxy_methods = {.execute = execute, .cancel = cancel};

/* The headers cast the result to their own class. */
struct tbb_task *tbb_current_task(void)
{
    struct tbb_task *task = TBB_REAL(TBB_PROVIDER(current_task), current_task)();
    return task && task->methods == &proxy_methods ? ((struct proxy *)task)->frame.task : task;
}

/* oneTBB spawns a proxy itself when it puts a returned task off for a more urgent one. */
#define SPAWN(name, context, parameters, ...)                                                      \
    void tbb_##name parameters                                                                     \
    {                                                                                              \
        struct tbb_call call = TBB_CALL(name);                                                     \
        if (SPR_UNLIKELY(!call.thread || task->methods == &proxy_methods)) {                       \
            TBB_REAL(call.provider, name)(task, __VA_ARGS__);                                      \
            return;                                                                                \
        }                                                                                          \
        bool was_in_runtime = call.thread->in_runtime;                                             \
        TBB_REAL(call.provider, name)(tbb_wrap(call, task, context, NULL, 0), __VA_ARGS__);        \
        if (!was_in_runtime)                                                                       \
            spr_continue(call.thread, EVENT_CONTINUE);                                             \
    }

SPAWN(spawn, context, (struct tbb_task * task, struct tbb_context *context), context)
SPAWN(spawn_to_slot, context,
      (struct tbb_task * task, struct tbb_context *context, unsigned short slot), context, slot)
SPAWN(submit, context,
      (struct tbb_task * task, struct tbb_context *context, struct tbb_arena *arena,
       uintptr_t is_critical),
      context, arena, is_critical)
SPAWN(enqueue, NULL, (struct tbb_task * task, struct tbb_arena *arena), arena)
SPAWN(enqueue_in_context, context,
      (struct tbb_task * task, struct tbb_context *context, struct tbb_arena *arena), context,
      arena)
