#include "base/heap.h"

/* Four entries fill a cache line, and the tree is half as deep as with two. */
enum {
    CHILDREN = 4
};

/* One comparison and no branch, since which entry comes first is hard to predict. */
static __int128 order_of(struct heap_entry entry)
{
    return (__int128)entry.key * ((__int128)1 << 64) + entry.value;
}

void heap_push(min_heap *heap, int64_t key, uint32_t value)
{
    struct heap_entry entry = {key, value};
    size_t hole = heap->count;
    vector_cover(heap, hole);
    for (; hole && order_of(entry) < order_of(heap->items[(hole - 1) / CHILDREN]);
         hole = (hole - 1) / CHILDREN)
        heap->items[hole] = heap->items[(hole - 1) / CHILDREN];
    heap->items[hole] = entry;
}

static size_t earlier_of(const struct heap_entry *items, size_t a, size_t b)
{
    return a + (b - a) * (order_of(items[b]) < order_of(items[a]));
}

static size_t earliest_child(const min_heap *heap, size_t first)
{
    const struct heap_entry *items = heap->items;
    if (first + CHILDREN <= heap->count)
        return earlier_of(items, earlier_of(items, first, first + 1),
                          earlier_of(items, first + 2, first + 3));
    size_t earliest = first;
    for (size_t child = first + 1; child < heap->count; child++)
        earliest = earlier_of(items, earliest, child);
    return earliest;
}

struct heap_entry heap_pop(min_heap *heap)
{
    struct heap_entry *items = heap->items;
    struct heap_entry first = items[0];
    struct heap_entry last = vector_pop(heap);
    size_t hole = 0;
    while (hole * CHILDREN + 1 < heap->count) {
        size_t child = earliest_child(heap, hole * CHILDREN + 1);
        if (order_of(last) <= order_of(items[child]))
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = last;
    return first;
}
