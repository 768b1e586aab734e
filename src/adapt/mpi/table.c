#include "adapt/mpi/table.h"

#include "record/process.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 64,
    MOST_BYTES = 128 << 20
};

__attribute__((noinline)) static bool grow(struct table *table)
{
    struct table old = *table;
    size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    char *entries =
        capacity * old.entry_bytes <= MOST_BYTES ? calloc(capacity, old.entry_bytes) : NULL;
    if (!entries) {
        spr_note(RECORDED_EDGES_UNSEEN,
                 "There were too many MPI tags or requests to follow every message.");
        return false;
    }
    table->entries = entries;
    table->capacity = capacity;
    for (size_t index = 0; index < old.capacity; index++) {
        const uint64_t *entry = table_entry(&old, index);
        if (*entry)
            memcpy(table_probe(table, *entry), entry, old.entry_bytes);
    }
    free(old.entries);
    return true;
}

void *table_insert(struct table *table, uint64_t key)
{
    if (SPR_UNLIKELY(table->count * 2 >= table->capacity) && !grow(table))
        return NULL;
    uint64_t *entry = table_probe(table, key);
    *entry = key;
    table->count++;
    return entry;
}

void table_remove(struct table *table, void *entry)
{
    size_t mask = table->capacity - 1;
    size_t hole = table_home(table, *(uint64_t *)entry);
    while (table_entry(table, hole) != entry)
        hole = (hole + 1) & mask;
    for (size_t next = (hole + 1) & mask; *table_entry(table, next); next = (next + 1) & mask) {
        size_t home = table_home(table, *table_entry(table, next));
        if (((next - home) & mask) >= ((next - hole) & mask)) {
            memcpy(table_entry(table, hole), table_entry(table, next), table->entry_bytes);
            hole = next;
        }
    }
    *table_entry(table, hole) = 0;
    table->count--;
}
