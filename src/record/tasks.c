#include "record/tasks.h"

enum {
    TASK_IDS_AT_ONCE = 1024
};

static _Atomic uint64_t first_free_task = 1;
static _Atomic uint64_t last_tickets[1 << TICKET_LANE_BITS];

void spr_take_task_ids(struct spr_thread *thread)
{
    thread->next_task = atomic_fetch_add(&first_free_task, TASK_IDS_AT_ONCE);
    thread->task_limit = thread->next_task + TASK_IDS_AT_ONCE;
    spr_emit(thread, EVENT_TASK_IDS, thread->next_task);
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
