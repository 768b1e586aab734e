/* What is known of each of Taskflow's join counters. Its types cannot grow, since other object
 * files share them, so this is a sparse array beside the address space. It needs no lock, and a
 * cell passes between cores only when its node does. */
#pragma once

#include "record/thread.h"

struct cell {
    _Atomic uint64_t feeds; /* a round in the high half, and a count in the low */
    uint64_t task;          /* an async task, or the graph that a parent waits for */
    uint32_t site;
    bool is_algorithm;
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

/* What the task has done so far comes before whoever next gathers the cell. */
void cell_feed(struct spr_thread *thread, struct cell *cell);
/* With a thread, its task follows all that was fed since the last time. Without, nothing does. */
void cell_gather(struct spr_thread *thread, struct cell *cell);
