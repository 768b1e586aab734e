#include "adapt/openmp/gomp/runtime.h"

static const char *const names[] = {
#define GOMP_NAME(name) #name,
    GOMP_FUNCTIONS(GOMP_NAME)
#undef GOMP_NAME
};

_Static_assert((int)GOMP_FUNCTION_COUNT <= (int)PROVIDER_MAX_FUNCTIONS, "a provider holds all");

struct interface gomp_interface = {.names = names, .name_count = GOMP_FUNCTION_COUNT};

bool gomp_is_divisible(const struct provider *provider, enum division division)
{
    if (division != BY_SETTING)
        return division == BY_TEAM;
    unsigned kind;
    int chunk;
    REAL(provider, omp_get_schedule)(&kind, &chunk);
    return schedule_is_divisible(kind);
}
