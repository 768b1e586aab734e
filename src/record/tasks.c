#include "record/tasks.h"

#include "record/control_file.h"

enum {
    TASK_IDS_AT_ONCE = 1024,
    REMEMBERED_TASKS = 1 << 16,
    TAG_SHIFT = 40,
};

static _Atomic uint64_t first_free_task = 1;
static _Atomic uint64_t last_tickets[1 << TICKET_LANE_BITS];

void spr_take_task_ids(struct spr_thread *thread)
{
    thread->next_task = atomic_fetch_add(&first_free_task, TASK_IDS_AT_ONCE);
    thread->task_limit = thread->next_task + TASK_IDS_AT_ONCE;
    spr_emit(thread, EVENT_TASK_IDS, thread->next_task);
}

/* Each is a tag from the id, the flags, and the site. A later task takes an older one's place. */
static _Atomic uint64_t remembered_tasks[REMEMBERED_TASKS];

/* Never 0. A fork's child has other sites. */
static uint64_t tag_of(const struct spr_thread *thread, uint64_t task)
{
    return (task / REMEMBERED_TASKS << 7 | thread->last_region >> REGION_NUMBER_BITS << 1 | 1)
           << TAG_SHIFT;
}

void spr_remember_task(const struct spr_thread *thread, uint64_t task, uint32_t site,
                       unsigned create_flags)
{
    if (thread->phase == PHASE_STOPPED || control_page->settings.keep_bytes)
        atomic_store_explicit(&remembered_tasks[task % REMEMBERED_TASKS],
                              tag_of(thread, task) | (uint64_t)(uint8_t)create_flags << 32 | site,
                              memory_order_relaxed);
}

void spr_recall_task(struct spr_thread *thread, uint64_t task)
{
    uint64_t entry =
        atomic_load_explicit(&remembered_tasks[task % REMEMBERED_TASKS], memory_order_relaxed);
    if (!((entry ^ tag_of(thread, task)) >> TAG_SHIFT))
        spr_append_untimed(thread,
                           (struct event){.code = EVENT_TASK_IS,
                                          .operand = {(uint32_t)entry, (uint8_t)(entry >> 32)}});
}

uint64_t spr_take_ticket(uint64_t key)
{
    /* Spares stopped threads from sharing a cache line. */
    const struct spr_thread *thread = spr_current;
    if (thread && thread->phase == PHASE_STOPPED)
        return 0;
    return ++last_tickets[ticket_lane(key)];
}

void tickets_reset(void)
{
    /* Only lanes in use are written, which spares a fork's child from copying every page. */
    for (size_t lane = 0; lane < 1 << TICKET_LANE_BITS; lane++)
        if (atomic_load_explicit(&last_tickets[lane], memory_order_relaxed))
            last_tickets[lane] = 0;
}
