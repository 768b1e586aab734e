/* Sites: the places in a program where events happen. Each is described in the file once, and
 * events carry its small id. Site 0 is "unknown". Finding one takes no lock. */
#pragma once

#include "format/record.h"
#include "record/thread.h"

/* A static object. With an address, it identifies a site. */
struct spr_site_kind {
    const char *type; /* what users see: "task", "loop" */
    enum address_kind address_kind;
};

/* What the caller knows better than the debug information does. Any field may be NULL or 0. */
struct spr_source {
    const char *name, *file, *function;
    uint32_t line, traits;
    const char *callees, *class_name; /* see SITE_CALLEES and SITE_CLASS */
};

struct site_entry {
    _Atomic uint64_t key;
    _Atomic uint32_t id, generation;
};

enum {
    SITE_TABLE_BITS = 16,
    SITE_PROBES = 32
};

struct site_table {
    _Atomic uint32_t generation; /* rises whenever addresses may have changed their meaning */
    _Atomic uint32_t last_id;
    struct site_entry entries[(1 << SITE_TABLE_BITS) + SITE_PROBES];
};

SPR_EXPORT extern struct site_table spr_sites;

/* Describes a site that site_find(identity, kind) did not find. `address` and `source` may be
 * NULL. */
SPR_EXPORT uint32_t spr_define_site(struct spr_thread *thread, const void *identity,
                                    const struct spr_site_kind *kind, const void *address,
                                    const struct spr_source *source);
/* After code was unloaded, or in a new file: every site is described afresh. */
SPR_EXPORT void spr_forget_sites(void);

/* Never 0 or 1, which mark entries that are free or being filled. */
SPR_INLINE uint64_t site_key(const void *identity, const struct spr_site_kind *kind)
{
    uint64_t generation = atomic_load_explicit(&spr_sites.generation, memory_order_relaxed);
    uint64_t context = ((uintptr_t)kind + (generation << 44)) * HASH_GOLDEN;
    return (((uintptr_t)identity ^ context) * HASH_GOLDEN) | UINT64_C(1) << 40;
}

/* `identity` is the site's address, or any other pointer-sized value that names it. */
SPR_INLINE uint32_t site_find(const void *identity, const struct spr_site_kind *kind)
{
    uint64_t key = site_key(identity, kind);
    struct site_entry *entry = &spr_sites.entries[key >> (64 - SITE_TABLE_BITS)];
    for (unsigned probes = SITE_PROBES; probes; probes--, entry++) {
        uint64_t found = atomic_load_explicit(&entry->key, memory_order_acquire);
        if (__builtin_expect(found == key, 1))
            return atomic_load_explicit(&entry->id, memory_order_relaxed);
        if (!found)
            break;
    }
    return 0;
}

SPR_INLINE uint32_t spr_site(struct spr_thread *thread, const void *address,
                             const struct spr_site_kind *kind)
{
    uint32_t id = site_find(address, kind);
    return SPR_UNLIKELY(!id) ? spr_define_site(thread, address, kind, address, NULL) : id;
}

/* The same from inside spr_enter(). */
SPR_EXPORT uint32_t spr_find_or_define_site(struct spr_thread *thread, const void *address,
                                            const struct spr_site_kind *kind);
