#include "adapt/mpi/library.h"

#include "adapt/provider.h"
#include "base/numbers.h"
#include "record/process.h"

#ifndef openmpi_ABI
#define openmpi_ABI NULL
#endif
#ifndef mpich_ABI
#define mpich_ABI NULL
#endif

struct mpi_library mpi;

/* After the queries, for each kind a symbol that its mpi.h makes programs refer to. */
#define QUERY_NAME(name) "PMPI_" #name,
static const char *const names[] = {QUERIES(QUERY_NAME) "ompi_mpi_comm_world", "MPIR_Dup_fn"};
static abi_describer *const describers[] = {openmpi_ABI, mpich_ABI};

static struct interface interface = {.names = names, .name_count = COUNT_OF(names)};

/* The program may have its own copy of one of the library's objects, which is the one in use. */
static void *find_object(const char *name)
{
    void *global = dlsym(RTLD_DEFAULT, name);
    return global ? global : provider_find_local(name, mpi.queries[QUERY_Init]);
}

static bool answers_all_queries(const struct provider *provider)
{
    for (size_t query = 0; query < QUERY_COUNT; query++)
        if (!provider->functions[query])
            return false;
    return true;
}

bool library_identify(const void *caller)
{
    const struct provider *provider = provider_of(&interface, QUERY_Init, caller);
    for (size_t kind = 0; kind < COUNT_OF(describers); kind++)
        if (describers[kind] && answers_all_queries(provider) &&
            range_holds(provider->library, provider->functions[QUERY_COUNT + kind])) {
            mpi.queries = provider->functions;
            mpi.abi = describers[kind](find_object);
            return true;
        }
    if (provider->functions[QUERY_Init])
        spr_note(RECORDED_EDGES_UNSEEN,
                 "This build has no adapter for the program's MPI, so its messages make no edges, "
                 "and time inside MPI counts as work.");
    return false;
}
