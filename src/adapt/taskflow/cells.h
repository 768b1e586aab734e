/* What is known of each of Taskflow's join counters. Its types cannot grow, since other object
 * files share them, so this is a sparse array beside the address space. It needs no lock, and a
 * cell passes between cores only when its node does. */
#pragma once

#include "record/thread.h"

struct cell {
    _Atomic uint64_t feeds; /* a round in the high half, and a count in the low */
    uint64_t task;          /* an async task, or the graph that a parent waits for */
    uint32_t site;
    _Atomic uint8_t tally; /* from 1: the one that holds the rest of this round's count */
    bool is_algorithm;
    bool task_is_object; /* of a graph's node, whose calling context was recorded */
};

/* A counter counts first its node's predecessors and then its children. Each role has its cells. */
enum cell_role {
    AS_NODE,
    AS_PARENT
};

enum {
    ADDRESS_BITS = 48,
    REGION_BITS = 26,
    REGIONS = 1 << (ADDRESS_BITS - REGION_BITS),
};

enum {
    FEEDS_BEFORE_TALLY = 64,
    TALLIES = 16,
    TALLY_STRIPES = 32,
};

/* A count in many cache lines, lent to a cell that all workers feed, as a wide graph's is. */
struct tally {
    atomic_bool is_lent;
    struct {
        _Alignas(64) _Atomic uint32_t count;
    } stripes[TALLY_STRIPES];
};

extern struct tally *cell_tallies;
extern SPR_THREAD_LOCAL unsigned tally_stripe;

void cell_borrow_tally(struct cell *cell);
/* Returns what it had counted. */
uint32_t cell_return_tally(struct cell *cell);

/* For each role and region in turn, its cells or NULL. */
extern _Atomic(struct cell *) *cell_regions;

/* Call before any other. Returns false if there is no memory. */
bool cells_start(void);
struct cell *cell_in_new_region(const void *counter, enum cell_role role);

static inline unsigned cell_shift(enum cell_role role)
{
    return role == AS_NODE ? 7 : 5;
}

static inline size_t region_index(const void *counter, enum cell_role role)
{
    return (size_t)role * REGIONS + ((uintptr_t)counter >> REGION_BITS) % REGIONS;
}

static inline struct cell *cell_of(const void *counter, enum cell_role role)
{
    struct cell *cells =
        atomic_load_explicit(&cell_regions[region_index(counter, role)], memory_order_acquire);
    if (SPR_UNLIKELY(!cells))
        return cell_in_new_region(counter, role);
    return &cells[(uintptr_t)counter % (1 << REGION_BITS) >> cell_shift(role)];
}

/* Mappings lie close together, so this is a short number. */
static inline uint64_t cell_key(const struct cell *cell)
{
    return zigzag_encode((uint64_t)(((intptr_t)cell - (intptr_t)cell_regions) >> 4));
}

/* What the task has done so far comes before whoever next gathers the cell. */
SPR_INLINE void cell_feed(struct spr_thread *thread, struct cell *cell)
{
    uint8_t tally = atomic_load_explicit(&cell->tally, memory_order_acquire);
    uint64_t before;
    if (tally) {
        before = atomic_load_explicit(&cell->feeds, memory_order_relaxed);
        atomic_fetch_add_explicit(&cell_tallies[tally - 1].stripes[tally_stripe].count, 1,
                                  memory_order_relaxed);
    } else {
        before = atomic_fetch_add_explicit(&cell->feeds, 1, memory_order_relaxed);
        if (SPR_UNLIKELY((uint32_t)before == FEEDS_BEFORE_TALLY))
            cell_borrow_tally(cell);
    }
    spr_emit(thread, EVENT_FEED, cell_key(cell), before >> 32);
}

/* The same where nobody else can be feeding it. */
SPR_INLINE void cell_feed_last(struct spr_thread *thread, struct cell *cell)
{
    uint64_t before = atomic_load_explicit(&cell->feeds, memory_order_relaxed);
    atomic_store_explicit(&cell->feeds, before + 1, memory_order_relaxed);
    spr_emit(thread, EVENT_FEED, cell_key(cell), before >> 32);
}

/* With a thread, its task follows all that was fed since the last time. Without, nothing does.
 * Taskflow's own counter has ordered those feeds before this. */
SPR_INLINE void cell_gather(struct spr_thread *thread, struct cell *cell)
{
    uint64_t feeds = atomic_load_explicit(&cell->feeds, memory_order_relaxed);
    if (!(uint32_t)feeds)
        return;
    atomic_store_explicit(&cell->feeds, (feeds | UINT32_MAX) + 1, memory_order_relaxed);
    if (SPR_UNLIKELY(atomic_load_explicit(&cell->tally, memory_order_relaxed)))
        feeds += cell_return_tally(cell);
    if (thread)
        spr_emit(thread, EVENT_GATHER, cell_key(cell), feeds >> 32, (uint32_t)feeds);
}
