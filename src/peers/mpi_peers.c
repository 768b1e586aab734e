/* Peers that talk through MPI. This is compiled once for each MPI, and links with none. */
#include "base/numbers.h"
#include "base/peers.h"

#include <dlfcn.h>
#include <limits.h>
#include <mpi.h>

static void *library;

#define MPI(name) ((__typeof__(&MPI_##name))dlsym(library, "MPI_" #name))

#ifdef OPEN_MPI
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) ((type)dlsym(library, #global))
#define OWN_SYMBOL "ompi_mpi_comm_world"
static const char *const library_names[] = {"libmpi.so.40"};
#else
#define OWN_SYMBOL "MPIR_Dup_fn"
static const char *const library_names[] = {"libmpich.so.12", "libmpi.so.12"};
#endif

static int rank, size;

static bool gather(const parcel *own, bool to_all, parcel *all, uint64_t *lengths)
{
    uint64_t length = own->count;
    MPI(Allgather)(&length, 1, MPI_UINT64_T, lengths, 1, MPI_UINT64_T, MPI_COMM_WORLD);
    int *counts = memory_zeroed(2 * (size_t)size, sizeof *counts);
    int *places = counts + size;
    uint64_t total = 0;
    for (int peer = 0; peer < size; total += lengths[peer++]) {
        counts[peer] = (int)lengths[peer];
        places[peer] = (int)total;
    }
    bool fits = total <= INT_MAX;
    if (fits && (to_all || rank == 0))
        vector_cover(all, total);
    if (fits && to_all)
        (void)MPI(Allgatherv)(own->items, (int)length, MPI_BYTE, all->items, counts, places,
                              MPI_BYTE, MPI_COMM_WORLD);
    else if (fits)
        (void)MPI(Gatherv)(own->items, (int)length, MPI_BYTE, all->items, counts, places, MPI_BYTE,
                           0, MPI_COMM_WORLD);
    free(counts);
    return fits;
}

static void leave(void)
{
    MPI(Finalize)();
}

bool JOIN(struct peers *peers)
{
    for (size_t i = 0; !library && i < COUNT_OF(library_names); i++)
        library = dlopen(library_names[i], RTLD_LAZY | RTLD_GLOBAL);
    if (!library || !dlsym(library, OWN_SYMBOL))
        return false;
    MPI(Init_thread)(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
    MPI(Comm_rank)(MPI_COMM_WORLD, &rank);
    MPI(Comm_size)(MPI_COMM_WORLD, &size);
    *peers = (struct peers){(uint32_t)rank, (uint32_t)size, gather, leave};
    return true;
}
