/* Remembers what was slow to find out about an address, until code is unloaded or the process
 * forks. Takes no lock, and frees nothing. A key may have several entries. */
#pragma once

#include "record/site.h"

enum {
    MEMO_BITS = 12
};

/* The first member of whatever is remembered. */
struct memo_entry {
    uint64_t key;
    struct memo_entry *next;
};

struct memo {
    _Atomic(struct memo_entry *) buckets[1 << MEMO_BITS];
};

SPR_INLINE uint64_t memo_key(const void *address, const void *qualifier)
{
    return site_key(address, qualifier);
}

/* The first entry with that key from `entry` on, or NULL. */
SPR_INLINE struct memo_entry *memo_skip_to(struct memo_entry *entry, uint64_t key)
{
    while (entry && SPR_UNLIKELY(entry->key != key))
        entry = entry->next;
    return entry;
}

SPR_INLINE struct memo_entry *memo_find(struct memo *memo, uint64_t key)
{
    return memo_skip_to(
        atomic_load_explicit(&memo->buckets[key >> (64 - MEMO_BITS)], memory_order_acquire), key);
}

static inline void memo_add(struct memo *memo, struct memo_entry *entry, uint64_t key)
{
    _Atomic(struct memo_entry *) *bucket = &memo->buckets[key >> (64 - MEMO_BITS)];
    *entry = (struct memo_entry){key, *bucket};
    while (!atomic_compare_exchange_weak(bucket, &entry->next, entry))
        continue;
}
