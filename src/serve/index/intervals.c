#include "serve/index/intervals.h"

#include "base/prefault.h"
#include "model/ids.h"
#include "serve/index/totals.h"

enum {
    INTERVALS_FOR_EACH_TOTAL = 4,
    RUNS_BETWEEN_RETRIES = 8, /* after one that had too many keys, as its neighbours will too */
};

static inline uint32_t member_row(const struct row_members *members, uint32_t id)
{
    uint32_t key = members->through ? members->through[id] : id;
    return key == NO_ID ? NO_ID : members->row_by[key];
}

static void sort_into_rows(struct interval_index *index, const struct row_members *members)
{
    vector_cover(&index->row_begins, members->row_count + 1);
    uint32_t *begins = index->row_begins.items;
    for (size_t i = 0; i < members->count; i++) {
        uint32_t row = member_row(members, members->ids ? members->ids[i] : (uint32_t)i);
        if (row != NO_ID)
            begins[row + 2]++;
    }
    for (size_t row = 0; row < members->row_count; row++)
        begins[row + 2] += begins[row + 1];
    vector_prepare(&index->ids, begins[members->row_count + 1]);
    for (size_t i = 0; i < members->count; i++) {
        uint32_t id = members->ids ? members->ids[i] : (uint32_t)i;
        uint32_t row = member_row(members, id);
        if (row != NO_ID)
            index->ids.items[begins[row + 1]++] = id;
    }
    index->row_begins.count--;
}

static int by_time_and_id(const void *left, const void *right, void *source)
{
    const int64_t *begin_ns = ((const struct intervals *)source)->begin_ns;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return begin_ns[a] != begin_ns[b] ? COMPARE(begin_ns[a], begin_ns[b]) : COMPARE(a, b);
}

/* Slices come in order. Strands that were made from another tool's flows may not. */
static void sort_rows_by_time(struct interval_index *index)
{
    uint32_t *ids = index->ids.items;
    for (uint32_t row = 0; row + 1 < index->row_begins.count; row++) {
        struct places places = index_row(index, row);
        size_t place = places.begin + 1;
        while (place < places.end &&
               by_time_and_id(&ids[place - 1], &ids[place], &index->source) < 0)
            place++;
        if (place < places.end)
            qsort_r(ids + places.begin, places.end - places.begin, sizeof *ids, by_time_and_id,
                    &index->source);
    }
}

static inline void sum_up_level(struct interval_index *index, int level)
{
    struct run_level *runs = &index->levels[level];
    vector_prepare(&runs->runs, index->ids.count >> (level * RUN_BITS));
    size_t place = 0;
    VECTOR_EACH(run, &runs->runs) {
        struct run sum = index_run(index, level - 1, place);
        for (size_t part = 1; part < run_length(1); part++)
            run_extend(&sum, index_run(index, level - 1, place + part * run_length(level - 1)));
        *run = sum;
        place += run_length(level);
    }
}

/* Returns false as soon as the run is seen to have too many keys. */
static bool total_run(const struct interval_index *index, int level, size_t place,
                      struct totals *totals)
{
    size_t step = run_length(level - 1);
    for (size_t end = place + run_length(level); place < end; place += step) {
        totals_add_places(totals, index, (struct places){place, place + step});
        if (totals->keys.count > run_length(level) / INTERVALS_FOR_EACH_TOTAL)
            return false;
    }
    return true;
}

static void total_level(struct interval_index *index, int level, struct totals *totals)
{
    struct run_level *runs = &index->levels[level];
    vector_reserve(&runs->totals_end, runs->runs.count);
    bool is_kept = true;
    for (size_t run = 0; run < runs->runs.count; run++) {
        is_kept = (is_kept || run % RUNS_BETWEEN_RETRIES == 0) &&
                  total_run(index, level, run * run_length(level), totals);
        if (is_kept)
            VECTOR_EACH(key, &totals->keys)
                vector_push(&runs->totals, totals->by_key.items[*key]);
        totals_clear(totals);
        vector_push(&runs->totals_end, (uint32_t)runs->totals.count);
    }
}

struct interval_index interval_index_of(struct intervals source, const struct row_members *members)
{
    struct interval_index index = {.source = source};
    sort_into_rows(&index, members);
    if (source.end_ns)
        sort_rows_by_time(&index);
    sum_up_level(&index, 1);
    struct totals totals = totals_start(source.key_count);
    for (int level = FIRST_LEVEL_WITH_TOTALS; level < RUN_LEVELS; level++) {
        sum_up_level(&index, level);
        total_level(&index, level, &totals);
    }
    totals_free(&totals);
    return index;
}

void interval_index_archive(struct archive *archive, struct interval_index *index)
{
    archive_vector(archive, &index->ids);
    archive_vector(archive, &index->row_begins);
    for (int level = 1; level < RUN_LEVELS; level++) {
        archive_vector(archive, &index->levels[level].runs);
        archive_vector(archive, &index->levels[level].totals);
        archive_vector(archive, &index->levels[level].totals_end);
    }
}

void interval_index_free(struct interval_index *index)
{
    interval_index_archive(ARCHIVE_FREEING, index);
}

static bool ends_before(struct run one, int64_t time_ns)
{
    return one.busy_ns ? one.end_ns <= time_ns : one.end_ns < time_ns;
}

static bool begins_before(struct run one, int64_t time_ns)
{
    return one.busy_ns ? one.begin_ns < time_ns : one.begin_ns <= time_ns;
}

struct places index_touching(const struct interval_index *index, uint32_t row, struct period period)
{
    struct places all = index_row(index, row);
    size_t begin =
        BISECT(all.begin, all.end, at, ends_before(index_run(index, 0, at), period.from_ns));
    return (struct places){
        begin, BISECT(begin, all.end, at, begins_before(index_run(index, 0, at), period.to_ns))};
}

size_t index_place_from(const struct interval_index *index, struct places places, uint32_t id)
{
    return BISECT(places.begin, places.end, at,
                  by_time_and_id(&index->ids.items[at], &id, (void *)&index->source) < 0);
}
