#include "base/heap.h"

#include <stdbool.h>

static bool precedes(struct heap_entry a, struct heap_entry b)
{
    return a.key < b.key || (a.key == b.key && a.value < b.value);
}

void heap_push(min_heap *heap, int64_t key, uint32_t value)
{
    struct heap_entry entry = {key, value};
    size_t hole = heap->count;
    vector_cover(heap, hole);
    for (; hole && precedes(entry, heap->items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = entry;
}

struct heap_entry heap_pop(min_heap *heap)
{
    struct heap_entry *items = heap->items;
    struct heap_entry first = items[0];
    struct heap_entry last = vector_pop(heap);
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; child = hole * 2 + 1) {
        child += child + 1 < heap->count && precedes(items[child + 1], items[child]);
        if (!precedes(items[child], last))
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = last;
    return first;
}
