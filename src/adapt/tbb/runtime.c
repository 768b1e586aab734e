#include "adapt/tbb/runtime.h"

static const char *const names[] = {
#define TBB_NAME(name, result, parameters, rest) TBB_SYMBOL(rest),
    TBB_FUNCTIONS(TBB_NAME)
#undef TBB_NAME
};

struct interface tbb_interface = {.names = names, .name_count = TBB_FUNCTION_COUNT};
