#include "adapt/threads/call_site.h"

#include "adapt/threads/callers.h"
#include "record/own_time.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>

enum {
    /* std::async without optimisation is a dozen calls deep in the library's headers. */
    WALKED_FRAMES = 24,
    DISTANCE_MAX_BYTES = sizeof "-9223372036854775808 "
};

struct walk {
    const void *caller;
    void *frames[WALKED_FRAMES];
    int first, end; /* those in the module that called the library */
};

static void walk_stack(void *argument)
{
    struct walk *walk = argument;
    int count = backtrace(walk->frames, WALKED_FRAMES);
    int index = 0;
    while (index < count && walk->frames[index] != walk->caller)
        index++;
    while (index < count && code_owner(walk->frames[index]) == OWNER_CXX_LIBRARY)
        index++;
    walk->first = index;
    struct dl_find_object module;
    if (index < count && _dl_find_object(walk->frames[index], &module) == 0)
        while (index < count && walk->frames[index] >= module.dlfo_map_start &&
               walk->frames[index] < module.dlfo_map_end)
            index++;
    walk->end = index;
}

/* Only debug information tells the headers' code from the user's, so the reader gets every frame.
 */
static uint32_t define_site(struct spr_thread *thread, const struct walk *walk,
                            const void *identity, const struct spr_site_kind *kind)
{
    const void *innermost = walk->frames[walk->first];
    char distances[WALKED_FRAMES * DISTANCE_MAX_BYTES];
    char *next = distances;
    for (int i = walk->first; i < walk->end; i++)
        next += snprintf(next, DISTANCE_MAX_BYTES, "%td ",
                         (intptr_t)walk->frames[i] - (intptr_t)innermost);
    return spr_define_site(thread, identity, kind, innermost,
                           &(struct spr_source){.callees = distances});
}

uint32_t call_site(struct spr_thread *thread, const void *caller, const struct spr_site_kind *kind)
{
    if (!thread)
        return 0;
    struct walk walk = {.caller = caller};
    if (code_owner(caller) == OWNER_CXX_LIBRARY)
        spr_on_own_time(thread, walk_stack, &walk);
    if (walk.first == walk.end)
        return spr_site(thread, caller, kind);
    const void *identity = (const void *)hash_bytes(
        0, walk.frames + walk.first, (size_t)(walk.end - walk.first) * sizeof(void *));
    uint32_t site = site_find(identity, kind);
    return site ? site : define_site(thread, &walk, identity, kind);
}
