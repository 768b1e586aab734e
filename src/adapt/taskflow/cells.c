#include "adapt/taskflow/cells.h"

#include "record/process.h"
#include "strandprof/taskflow/hooks.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

_Static_assert(SP_TASKFLOW_NODE_MIN_BYTES == 1 << 7, "cell_shift() is for nodes of that size");

_Atomic(struct cell *) *cell_regions;

/* A fork's child starts afresh, since task and site ids do. */
static void *map_sparse(size_t bytes)
{
    int saved_errno = errno;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory != MAP_FAILED)
        madvise(memory, bytes, MADV_WIPEONFORK);
    errno = saved_errno;
    return memory == MAP_FAILED ? NULL : memory;
}

static void map_regions(void)
{
    cell_regions = map_sparse((size_t)2 * REGIONS * sizeof *cell_regions);
}

bool cells_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_regions);
    return cell_regions;
}

struct cell *cell_in_new_region(const void *counter, enum cell_role role)
{
    static SPR_THREAD_LOCAL struct cell blank;
    size_t bytes = sizeof(struct cell) << (REGION_BITS - cell_shift(role));
    struct cell *cells = map_sparse(bytes);
    if (!cells) {
        spr_count_dropped();
        memset(&blank, 0, sizeof blank);
        return &blank;
    }
    struct cell *none = NULL;
    if (!atomic_compare_exchange_strong(&cell_regions[region_index(counter, role)], &none, cells))
        munmap(cells, bytes);
    return cell_of(counter, role);
}

/* Mappings lie close together, so this is a short number. */
static uint64_t key_of(const struct cell *cell)
{
    return zigzag_encode((uint64_t)(((intptr_t)cell - (intptr_t)cell_regions) / 16));
}

void cell_feed(struct spr_thread *thread, struct cell *cell)
{
    uint64_t before = atomic_fetch_add_explicit(&cell->feeds, 1, memory_order_relaxed);
    spr_emit(thread, EVENT_FEED, key_of(cell), before >> 32);
}

void cell_gather(struct spr_thread *thread, struct cell *cell)
{
    uint64_t feeds = atomic_load_explicit(&cell->feeds, memory_order_relaxed);
    do {
        if (!(uint32_t)feeds)
            return;
    } while (!atomic_compare_exchange_weak(&cell->feeds, &feeds, (feeds | UINT32_MAX) + 1));
    if (thread)
        spr_emit(thread, EVENT_GATHER, key_of(cell), feeds >> 32, (uint32_t)feeds);
}
