/* What the readers of other tools' files share. A reader adds threads, and slices in any order and
 * on the file's own clock, and then calls import_arrange(). */
#pragma once

#include "load/import/input.h"
#include "load/load.h"

/* A time beyond this either way is damage. Within it, no difference overflows. */
#define MAX_TIME_NS (INT64_MAX / 2)

struct import {
    struct trace *trace;
    const struct load_options *options;
    struct input input;
    int64_t begin_ns, end_ns; /* of all that has a time, besides the threads */
    /* By thread. A slice's `depth` first holds its level as the file gives it, plus one, or 0. On
     * these threads some slice has none, so times alone decide the nesting. */
    VECTOR(bool) lacks_levels;
    VECTOR(site_id) last_site_by_name;
};

struct importer {
    const char *name;
    /* From the first bytes. A zero byte follows them. */
    bool (*recognises)(const char *bytes, size_t length);
    void (*read)(struct import *import); /* leaves the outcome in the input's state */
};

extern const struct importer chrome_importer, tfprof_json_importer, legacy_tfp_importer,
    tfpx_importer;

thread_id import_add_thread(struct import *import, struct thread thread);
site_id import_site(struct import *import, string_id type, const char *name, size_t name_length);

static inline void widen(int64_t *begin_ns, int64_t *end_ns, int64_t time_ns)
{
    *begin_ns = time_ns < *begin_ns ? time_ns : *begin_ns;
    *end_ns = time_ns > *end_ns ? time_ns : *end_ns;
}

static inline void import_cover(struct import *import, int64_t time_ns)
{
    widen(&import->begin_ns, &import->end_ns, time_ns);
}

static inline void import_cover_thread(struct import *import, thread_id id, int64_t time_ns)
{
    struct thread *thread = &import->trace->threads.items[id];
    widen(&thread->begin_ns, &thread->end_ns, time_ns);
}

/* Its kind is SLICE_TASK. */
static inline slice_id import_add_slice(struct import *import, thread_id thread, site_id site,
                                        int64_t begin_ns, int64_t duration_ns)
{
    struct slices *slices = &import->trace->slices;
    slice_id slice = slices_add(slices);
    slices->begin_ns[slice] = begin_ns;
    slices->duration_ns[slice] = duration_ns;
    slices->thread[slice] = thread;
    slices->site[slice] = site;
    /* Until they are nested. Columns that stay unwritten while they grow are kept in memory. */
    slices->work_ns[slice] = duration_ns;
    slices->parent[slice] = NO_ID;
    import_cover_thread(import, thread, begin_ns);
    import_cover_thread(import, thread, begin_ns + duration_ns);
    return slice;
}

/* Sorts and nests the slices, works out self times, and takes `begin_ns` off every time. Returns
 * each slice's new id, or NULL if none moved; the caller frees that. */
slice_id *import_arrange(struct import *import);
