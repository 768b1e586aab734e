#include "base/map.h"

#include "base/archive.h"

void map_grow(struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = block_grow(NULL, 0, map->capacity * sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *map_probe(map, old.entries[i].key) = old.entries[i];
    map_free(&old);
}

void map_free(struct map *map)
{
    block_free(map->entries, map->capacity * sizeof *map->entries);
    *map = (struct map){0};
}

void map_archive(struct archive *archive, struct map *map)
{
    archive_value(archive, map);
    archive_items(archive, &map->entries, &map->capacity, &map->capacity, sizeof *map->entries);
}

uint32_t map_take(struct map *map, uint64_t key)
{
    if (!map->count)
        return 0;
    struct map_entry *entries = map->entries;
    size_t hole = (size_t)(map_probe(map, key) - entries);
    uint32_t value = entries[hole].value;
    if (!value)
        return 0;

    /* Later entries of the run move back, so that no tombstones build up. */
    size_t mask = map->capacity - 1;
    for (size_t next = (hole + 1) & mask; entries[next].value; next = (next + 1) & mask) {
        size_t home = map_home(map, entries[next].key);
        if (((next - home) & mask) >= ((next - hole) & mask)) {
            entries[hole] = entries[next];
            hole = next;
        }
    }
    entries[hole].value = 0;
    map->count--;
    return value;
}
