/* libgomp copies a task's arguments and later hands the copy to its body. To learn which task is
 * running, we give it a body of our own, and an envelope with the real arguments inside. */
#pragma once

#include "adapt/openmp/gomp/runtime.h"
#include "base/numbers.h"

#include <alloca.h>

typedef void task_body(void *);
typedef void task_copier(void *to, void *from);

/* A task as the compiled code describes it. */
struct task_arguments {
    task_body *body;
    void *data;
    task_copier *copier;
    long bytes, alignment;
};

struct envelope {
    /* libgomp takes these for the start of the arguments: it writes a task loop's bounds or a
     * detached task's event there, and reads a reduction's descriptor. */
    uint64_t runtime_words[3];
    task_body *body;
    uint64_t task;
    uint64_t extent; /* of a task loop's whole range; 0 for a single task */
    uint32_t payload_offset;
    bool is_detached, counts_down;
};

/* What libgomp is given when it has to call a copier. */
struct envelope_source {
    struct envelope envelope;
    struct task_arguments inner;
};

SPR_INLINE void *envelope_payload(struct envelope *envelope)
{
    return (char *)envelope + envelope->payload_offset;
}

void envelope_copy(void *to, void *source);

/* Past this, arguments are copied straight into the task rather than by way of our stack. */
enum {
    ENVELOPE_STACK_BYTES = 1024
};

/* Fills in `source`, and returns the arguments to pass on. If they have no copier, `data` is NULL
 * until ENVELOPE_PACK. */
SPR_INLINE struct task_arguments envelope_wrap(struct envelope_source *source,
                                               struct task_arguments inner, task_body *body,
                                               bool may_add_copier)
{
    long alignment = max_i64(inner.alignment, _Alignof(struct envelope));
    uint32_t offset = (uint32_t)round_up(sizeof(struct envelope), (uint64_t)alignment);
    *source = (struct envelope_source){{.body = inner.body, .payload_offset = offset}, inner};
    bool copies = inner.copier || (may_add_copier && inner.bytes > ENVELOPE_STACK_BYTES);
    return (struct task_arguments){body, copies ? source : NULL, copies ? envelope_copy : NULL,
                                   offset + inner.bytes, alignment};
}

/* The room lasts until the calling function returns. */
#define ENVELOPE_PACK(outer, source)                                                               \
    do {                                                                                           \
        if (!(outer).data) {                                                                       \
            uintptr_t room_ = (uintptr_t)alloca((size_t)((outer).bytes + (outer).alignment));      \
            (outer).data = (void *)round_up(room_, (uint64_t)(outer).alignment);                   \
            envelope_copy((outer).data, source);                                                   \
        }                                                                                          \
    } while (0)

/* Whether a task created now must finish before its creator goes on, however many cores there are.
 */
SPR_INLINE bool gomp_must_run_inline(const struct provider *provider)
{
    return REAL(provider, omp_in_final)() || REAL(provider, omp_get_level)() == 0;
}

SPR_INLINE void envelope_run_body(struct envelope *envelope)
{
    const void *outer_code = provider_running_code;
    provider_running_code = envelope->body;
    envelope->body(envelope_payload(envelope));
    provider_running_code = outer_code;
}
