/* Task loops. libgomp makes their tasks out of our sight, so they form a family: each member weighs
 * its part of the range, and the family is whole when the parts add up. */
#include "adapt/openmp/gomp/envelope.h"

enum {
    FLAG_UP = 1 << 8,
    FLAG_IF = 1 << 10,
    FLAG_NOGROUP = 1 << 11,
    FLAG_REDUCTION = 1 << 12,
};

static void run_part(void *argument)
{
    struct envelope *envelope = argument;
    const uint64_t *bounds = envelope->runtime_words;
    memcpy(envelope_payload(envelope), bounds, 2 * sizeof *bounds);
    uint64_t weight = envelope->counts_down ? bounds[0] - bounds[1] : bounds[1] - bounds[0];
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    bool was_in_runtime = thread && spr_start_task(thread, EVENT_BEGIN_MEMBER, envelope->task,
                                                   weight, envelope->extent);
    envelope_run_body(envelope);
    if (thread)
        spr_stop_task(thread, EVENT_END, was_in_runtime);
}

struct range {
    uint64_t start, end;
    bool counts_down;
};

static struct task_arguments create_family(struct gomp_call call, struct envelope_source *source,
                                           struct task_arguments task, unsigned flags,
                                           bool has_size, struct range range)
{
    struct spr_thread *thread = call.thread;
    uint32_t site = spr_site(thread, task.body, &taskloop_site);
    if (!(flags & FLAG_NOGROUP))
        spr_emit(thread, EVENT_GROUP_BEGIN);
    unsigned create_flags = CREATE_FAMILY | CREATE_COUNTED;
    if (!(flags & FLAG_IF) || gomp_must_run_inline(call.provider))
        create_flags |= CREATE_SERIAL;
    else if (!has_size)
        create_flags |= CREATE_DIVISIBLE;

    /* With a copier, libgomp may put the arguments of all the tasks on the stack at once. */
    struct task_arguments outer = envelope_wrap(source, task, run_part, false);
    source->envelope.task = spr_create(thread, site, create_flags);
    source->envelope.counts_down = range.counts_down;
    source->envelope.extent = range.counts_down ? range.start - range.end : range.end - range.start;
    if (flags & FLAG_REDUCTION)
        source->envelope.runtime_words[2] = ((const uint64_t *)task.data)[2];
    return outer;
}

#define TASKLOOP(name, type, counts_down)                                                          \
    INTERPOSE(void, name,                                                                          \
              (task_body * body, void *data, task_copier *copier, long bytes, long alignment,      \
               unsigned flags, unsigned long size, int priority, type start, type end, type step)) \
    {                                                                                              \
        struct gomp_call call = gomp_call_from(INDEX_##name, body);                                \
        struct task_arguments task = {body, data, copier, bytes, alignment};                       \
        struct envelope_source source;                                                             \
        if ((counts_down) ? start <= end : start >= end)                                           \
            call.thread = NULL;                                                                    \
        if (call.thread) {                                                                         \
            task = create_family(call, &source, task, flags, size,                                 \
                                 (struct range){(uint64_t)start, (uint64_t)end, counts_down});     \
            ENVELOPE_PACK(task, &source);                                                          \
        }                                                                                          \
        REAL(call.provider, name)                                                                  \
        (task.body, task.data, task.copier, task.bytes, task.alignment, flags, size, priority,     \
         start, end, step);                                                                        \
        if (flags & FLAG_NOGROUP)                                                                  \
            gomp_continue(call, EVENT_CONTINUE);                                                   \
        else                                                                                       \
            gomp_continue(call, EVENT_GROUP_END);                                                  \
    }

TASKLOOP(GOMP_taskloop, long, step < 0)
TASKLOOP(GOMP_taskloop_ull, unsigned long long, !(flags & FLAG_UP))
