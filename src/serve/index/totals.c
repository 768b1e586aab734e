#include "serve/index/totals.h"

#include "base/heap.h"

struct totals totals_start(size_t key_count)
{
    struct totals totals = {0};
    vector_cover(&totals.by_key, key_count);
    return totals;
}

void totals_clear(struct totals *totals)
{
    VECTOR_EACH(key, &totals->keys)
        totals->by_key.items[*key] = (struct key_total){0};
    totals->keys.count = 0;
}

void totals_free(struct totals *totals)
{
    vector_free(&totals->by_key);
    vector_free(&totals->keys);
}

static void add_each(struct totals *totals, const struct interval_index *index, size_t begin,
                     size_t end)
{
    for (size_t place = begin; place < end; place++) {
        struct run one = index_run(index, 0, place);
        totals_add(totals, (struct key_total){one.longest_key, 1, one.busy_ns});
    }
}

void totals_add_places(struct totals *totals, const struct interval_index *index,
                       struct places places)
{
    for (size_t place = places.begin; place < places.end;) {
        int level = level_at(place, places.end - place);
        struct key_total_list kept = index_run_totals(index, level, place);
        while (!kept.count && level > FIRST_LEVEL_WITH_TOTALS)
            kept = index_run_totals(index, --level, place);
        VECTOR_EACH(total, &kept)
            totals_add(totals, *total);
        if (!kept.count)
            add_each(totals, index, place, place + run_length(level));
        place += run_length(level);
    }
}

void totals_add_period(struct totals *totals, const struct interval_index *index, uint32_t row,
                       struct period period)
{
    struct places places = index_touching(index, row, period);
    if (places.begin == places.end)
        return;
    totals_add_places(totals, index, places);
    struct run first = index_run(index, 0, places.begin);
    struct run last = index_run(index, 0, places.end - 1);
    totals->by_key.items[first.longest_key].total_ns -= max_i64(period.from_ns - first.begin_ns, 0);
    totals->by_key.items[last.longest_key].total_ns -= max_i64(last.end_ns - period.to_ns, 0);
}

void totals_keep_largest(struct totals *totals, size_t most)
{
    min_heap kept = {0};
    VECTOR_EACH(key, &totals->keys) {
        int64_t total_ns = totals->by_key.items[*key].total_ns;
        uint32_t dropped = *key;
        if (kept.count < most || (most && total_ns > kept.items[0].key)) {
            heap_push(&kept, total_ns, *key);
            if (kept.count <= most)
                continue;
            dropped = heap_pop(&kept).value;
        }
        totals->by_key.items[dropped] = (struct key_total){0};
    }
    totals->keys.count = kept.count;
    while (kept.count) {
        size_t rank = kept.count - 1;
        totals->keys.items[rank] = heap_pop(&kept).value;
    }
    vector_free(&kept);
}
