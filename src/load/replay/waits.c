#include "load/replay/waits.h"

#include "load/replay/edges.h"

static uint32_t index_of(const struct replay *replay, const struct cursor *cursor)
{
    return (uint32_t)(cursor - replay->cursors.items);
}

void make_ready(struct replay *replay, const struct cursor *cursor)
{
    heap_push(&replay->ready, cursor->now_ns, index_of(replay, cursor));
}

bool must_wait(struct replay *replay, struct cursor *cursor, uint64_t key, enum wait_excuse excuse)
{
    if (cursor->forced && cursor->wait_key == key) {
        bool excused = excuse == EXCUSE_OPTIONAL || cursor->process->input->discards_tasks;
        /* In part of a run, the other side may lie outside. */
        if (!excused && replay->is_partial && edges_is_early(replay, cursor->now_ns))
            edges_doubt(replay, cursor);
        replay->trace->damage.unmet_waits += !excused && !replay->is_partial;
        cursor->forced = false;
        return false;
    }
    cursor->forced = false;
    cursor->wait_key = key;
    cursor->waits_in_vain = excuse != EXCUSE_NONE;
    cursor->next_waiter = map_get(&replay->waiters, key);
    map_put(&replay->waiters, key, index_of(replay, cursor) + 1);
    cursor->waiting_index = (uint32_t)replay->waiting.count;
    vector_push(&replay->waiting, index_of(replay, cursor));
    return true;
}

void wake_waiters(struct replay *replay, uint64_t key)
{
    for (uint32_t next = map_take(&replay->waiters, key); next;) {
        struct cursor *cursor = &replay->cursors.items[next - 1];
        uint32_t moved = vector_pop(&replay->waiting);
        replay->waiting.items[cursor->waiting_index] = moved;
        replay->cursors.items[moved].waiting_index = cursor->waiting_index;
        make_ready(replay, cursor);
        next = cursor->next_waiter;
    }
}

struct cursor *earliest_waiter(struct replay *replay)
{
    struct cursor *earliest = &replay->cursors.items[replay->waiting.items[0]];
    VECTOR_EACH(index, &replay->waiting) {
        struct cursor *cursor = &replay->cursors.items[*index];
        if (cursor->now_ns < earliest->now_ns ||
            (cursor->now_ns == earliest->now_ns && cursor->waits_in_vain))
            earliest = cursor;
    }
    return earliest;
}

void force_waiter(struct replay *replay, struct cursor *cursor)
{
    cursor->forced = true;
    wake_waiters(replay, cursor->wait_key);
}
