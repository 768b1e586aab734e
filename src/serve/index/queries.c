#include "serve/index/queries.h"

#include "base/heap.h"

void index_clusters(const struct interval_index *index, struct places places, int64_t origin_ns,
                    int64_t bucket_ns, cluster_vector *clusters)
{
    clusters->count = 0;
    int64_t open_until_ns = INT64_MIN; /* what begins before this may join the last cluster */
    for (size_t place = places.begin; place < places.end;) {
        int level = level_at(place, places.end - place);
        struct run run = index_run(index, level, place);
        while (level && run.end_ns - run.begin_ns > bucket_ns)
            run = index_run(index, --level, place);
        size_t end = place + run_length(level);
        bool is_short = run.end_ns - run.begin_ns <= bucket_ns;
        if (is_short && run.begin_ns < open_until_ns) {
            run_extend(&vector_last(clusters).run, run);
            vector_last(clusters).places.end = end;
        } else {
            vector_push(clusters, (struct cluster){run, {place, end}});
            int64_t into_bucket_ns =
                run.begin_ns > origin_ns ? (run.begin_ns - origin_ns) % bucket_ns : 0;
            open_until_ns = is_short ? run.begin_ns - into_bucket_ns + bucket_ns : INT64_MIN;
        }
        place = end;
    }
}

struct candidate {
    uint32_t place;
    int level;
};

struct contest {
    const struct interval_index *index;
    VECTOR(struct candidate) candidates;
    min_heap by_length;
};

/* Of equal lengths the newest wins, or else ties would open every run before any interval. */
static void enter(struct contest *contest, int level, size_t place)
{
    heap_push(&contest->by_length, -index_run(contest->index, level, place).longest_ns,
              ~(uint32_t)contest->candidates.count);
    vector_push(&contest->candidates, (struct candidate){(uint32_t)place, level});
}

id_vector index_longest(const struct interval_index *index, const id_vector *rows,
                        struct period period, size_t most)
{
    struct contest contest = {.index = index};
    VECTOR_EACH(row, rows) {
        struct places places = index_touching(index, *row, period);
        while (places.begin < places.end) {
            int level = level_at(places.end, places.end - places.begin);
            places.end -= run_length(level);
            enter(&contest, level, places.end);
        }
    }
    id_vector longest = {0};
    while (contest.by_length.count && longest.count < most) {
        struct candidate best = contest.candidates.items[~heap_pop(&contest.by_length).value];
        if (!best.level)
            vector_push(&longest, index->ids.items[best.place]);
        for (size_t part = run_length(1); best.level && part--;)
            enter(&contest, best.level - 1, best.place + part * run_length(best.level - 1));
    }
    vector_free(&contest.candidates);
    vector_free(&contest.by_length);
    return longest;
}

static bool surely_lacks(const struct interval_index *index, int level, size_t place,
                         const bool *wanted)
{
    struct key_total_list totals = index_run_totals(index, level, place);
    VECTOR_EACH(total, &totals)
        if (wanted[total->key])
            return false;
    return totals.count;
}

size_t index_find(const struct interval_index *index, struct places places, const bool *wanted,
                  bool backwards)
{
    size_t edge = backwards ? places.end : places.begin;
    for (size_t left = places.end - places.begin; left;) {
        int level = level_at(edge, left);
        while (level >= FIRST_LEVEL_WITH_TOTALS &&
               !surely_lacks(index, level, edge - backwards, wanted))
            level--;
        size_t length = run_length(level);
        for (size_t i = 0; level < FIRST_LEVEL_WITH_TOTALS && i < length; i++) {
            size_t place = backwards ? edge - 1 - i : edge + i;
            if (wanted[index->source.key[index->ids.items[place]]])
                return place;
        }
        edge = backwards ? edge - length : edge + length;
        left -= length;
    }
    return places.end;
}
