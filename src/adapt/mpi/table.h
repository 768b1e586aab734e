/* A hash table whose entries start with their non-zero 64-bit key. Adding or removing one moves the
 * others. Running out of memory costs edges, and never harms the program. */
#pragma once

#include "record/thread.h"

/* Set the first field, and leave the rest zero. */
struct table {
    size_t entry_bytes;
    char *entries;
    size_t count, capacity;
};

SPR_INLINE uint64_t *table_entry(const struct table *table, size_t index)
{
    return (uint64_t *)(table->entries + index * table->entry_bytes);
}

SPR_INLINE size_t table_home(const struct table *table, uint64_t key)
{
    return (size_t)((key * HASH_GOLDEN) >> 32) & (table->capacity - 1);
}

SPR_INLINE uint64_t *table_probe(const struct table *table, uint64_t key)
{
    size_t index = table_home(table, key);
    while (*table_entry(table, index) && *table_entry(table, index) != key)
        index = (index + 1) & (table->capacity - 1);
    return table_entry(table, index);
}

/* NULL if it is absent. */
SPR_INLINE void *table_find(const struct table *table, uint64_t key)
{
    uint64_t *entry = table->count ? table_probe(table, key) : NULL;
    return entry && *entry ? entry : NULL;
}

/* For a key that is absent. The rest of the entry is zero, or as a removed one left it. NULL if
 * there is no room. */
void *table_insert(struct table *table, uint64_t key);
void table_remove(struct table *table, void *entry);

SPR_INLINE void *table_add(struct table *table, uint64_t key)
{
    void *entry = table_find(table, key);
    return SPR_UNLIKELY(!entry) ? table_insert(table, key) : entry;
}
