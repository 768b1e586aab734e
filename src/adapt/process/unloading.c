/* Once code is unloaded, other code may take its addresses. */
#include "adapt/interpose.h"
#include "record/site.h"

#include <link.h>

static int read_unload_count(struct dl_phdr_info *info, size_t size, void *count)
{
    (void)size;
    *(unsigned long long *)count = info->dlpi_subs;
    return 1;
}

static unsigned long long unload_count(void)
{
    unsigned long long count = 0;
    dl_iterate_phdr(read_unload_count, &count);
    return count;
}

INTERPOSE(int, dlclose, (void *handle))
{
    unsigned long long before = unload_count();
    int result = NEXT(dlclose)(handle);
    if (unload_count() != before)
        spr_forget_sites();
    return result;
}
