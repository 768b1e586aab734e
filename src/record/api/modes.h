/* What the library does with regions at present: the bits of sp_regions_on. */
#pragma once

#include <strandprof.h>

enum region_mode {
    MODE_RECORD = 1,
    MODE_LOG = 2,
    MODE_DERIVE = 4, /* only beside one of the others */
};

static inline int modes_now(void)
{
    return __atomic_load_n(&sp_regions_on, __ATOMIC_RELAXED);
}

void modes_set(enum region_mode mode, bool on);
