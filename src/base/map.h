/* A hash map from 64-bit keys to non-zero 32-bit values. A zero-filled map is empty. */
#pragma once

#include "base/hash.h"

struct archive;

struct map_entry {
    uint64_t key;
    uint32_t value; /* 0 in an unused entry */
};

struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

void map_grow(struct map *map);
void map_free(struct map *map);
void map_archive(struct archive *archive, struct map *map);

static inline size_t map_home(const struct map *map, uint64_t key)
{
    return (size_t)((key * HASH_GOLDEN) >> 32) & (map->capacity - 1);
}

/* The entry that holds the key, or the unused one where it belongs. */
static inline struct map_entry *map_probe(const struct map *map, uint64_t key)
{
    size_t index = map_home(map, key);
    while (map->entries[index].value && map->entries[index].key != key)
        index = (index + 1) & (map->capacity - 1);
    return &map->entries[index];
}

/* Returns 0 when the key is absent. */
static inline uint32_t map_get(const struct map *map, uint64_t key)
{
    return map->count ? map_probe(map, key)->value : 0;
}

static inline void map_put(struct map *map, uint64_t key, uint32_t value)
{
    if (map->count * 2 >= map->capacity)
        map_grow(map);
    struct map_entry *entry = map_probe(map, key);
    map->count += !entry->value;
    *entry = (struct map_entry){key, value};
}

/* Removes the key, and returns its value or 0. */
uint32_t map_take(struct map *map, uint64_t key);
