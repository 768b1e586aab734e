#include "adapt/taskflow/cells.h"

#include "record/process.h"
#include "strandprof/taskflow/hooks.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

_Static_assert(SP_TASKFLOW_NODE_MIN_BYTES == 1 << 7, "cell_shift() is for nodes of that size");

_Atomic(struct cell *) *cell_regions;
struct tally *cell_tallies;
SPR_THREAD_LOCAL unsigned tally_stripe;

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
    cell_tallies = map_sparse(TALLIES * sizeof *cell_tallies);
}

bool cells_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_regions);
    return cell_regions && cell_tallies;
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

void cell_borrow_tally(struct cell *cell)
{
    for (unsigned i = 0; i < TALLIES && !cell->tally; i++)
        if (!atomic_exchange(&cell_tallies[i].is_lent, true))
            cell->tally = (uint8_t)(i + 1);
}

uint32_t cell_return_tally(struct cell *cell)
{
    struct tally *tally = &cell_tallies[atomic_exchange(&cell->tally, 0) - 1];
    uint32_t total = 0;
    for (unsigned i = 0; i < TALLY_STRIPES; i++)
        if (tally->stripes[i].count)
            total += atomic_exchange(&tally->stripes[i].count, 0);
    tally->is_lent = false;
    return total;
}
