/* Rows of intervals that do not overlap, indexed so that a question costs by the size of its
 * answer.
 *
 * The rows lie end to end in one list. Each aligned run of 8, 64, 512, ... places in that list is
 * summed up, so any stretch of a row is a few runs, and none of them reaches into another row. */
#pragma once

#include "base/archive.h"
#include "base/numbers.h"

enum {
    RUN_BITS = 3,
    RUN_LEVELS = 11, /* level 0 is the intervals themselves */
    FIRST_LEVEL_WITH_TOTALS = 2,
};

/* Columns of the model, by id. One of the durations and the ends is NULL. */
struct intervals {
    const int64_t *begin_ns, *duration_ns, *end_ns;
    const uint32_t *key; /* a site or a stretch */
    size_t key_count;
};

struct run {
    int64_t begin_ns, end_ns, busy_ns, longest_ns;
    uint32_t longest, longest_key;
};

struct key_total {
    uint32_t key, count;
    int64_t total_ns;
};

typedef VECTOR(uint32_t) id_vector;
typedef VECTOR(struct key_total) key_total_vector;

struct run_level {
    VECTOR(struct run) runs;
    /* A run keeps its totals only if they are far fewer than its intervals. */
    key_total_vector totals;
    id_vector totals_end; /* by run */
};

struct interval_index {
    struct intervals source;
    id_vector ids;        /* row by row, and in time within a row */
    id_vector row_begins; /* places in `ids`, and one more for the end */
    struct run_level levels[RUN_LEVELS];
};

/* Indexes the `count` ids, or those from 0 if `ids` is NULL. An id's row is row_by[id], or with
 * `through`, row_by[through[id]]. An id that meets NO_ID on that way is left out. */
struct row_members {
    const uint32_t *ids;
    size_t count;
    uint32_t row_count;
    const uint32_t *through, *row_by;
};

struct interval_index interval_index_of(struct intervals source, const struct row_members *members);
void interval_index_free(struct interval_index *index);
/* Leaves `source` alone. */
void interval_index_archive(struct archive *archive, struct interval_index *index);

/* The first index from `begin` up to `end` at which the condition is false, as it is from there on.
 */
#define BISECT(begin, end, index, condition)                                                       \
    __extension__({                                                                                \
        size_t low_ = (begin);                                                                     \
        for (size_t high_ = (end); low_ < high_;) {                                                \
            size_t index = low_ + (high_ - low_) / 2;                                              \
            if (condition)                                                                         \
                low_ = index + 1;                                                                  \
            else                                                                                   \
                high_ = index;                                                                     \
        }                                                                                          \
        low_;                                                                                      \
    })

/* Places in `ids`. */
struct places {
    size_t begin, end;
};

struct period {
    int64_t from_ns, to_ns;
};

static inline struct places index_row(const struct interval_index *index, uint32_t row)
{
    return (struct places){index->row_begins.items[row], index->row_begins.items[row + 1]};
}

/* Those of the row that take some of the period's time, or are an instant in it. */
struct places index_touching(const struct interval_index *index, uint32_t row,
                             struct period period);

/* The first of those places whose interval comes at or after that one, by time and then by id. */
size_t index_place_from(const struct interval_index *index, struct places places, uint32_t id);

static inline size_t run_length(int level)
{
    return (size_t)1 << (level * RUN_BITS);
}

/* The highest level that has a run which starts at `edge`, or ends there, within `room` places. */
static inline int level_at(size_t edge, size_t room)
{
    int aligned_bits = __builtin_ctzll(edge | run_length(RUN_LEVELS - 1));
    int fitting_bits = 63 - __builtin_clzll(room);
    return (aligned_bits < fitting_bits ? aligned_bits : fitting_bits) / RUN_BITS;
}

static inline struct run run_of_one(const struct intervals *source, uint32_t id)
{
    int64_t begin_ns = source->begin_ns[id];
    int64_t length_ns =
        source->duration_ns ? source->duration_ns[id] : source->end_ns[id] - begin_ns;
    return (struct run){begin_ns, begin_ns + length_ns, length_ns, length_ns, id, source->key[id]};
}

static inline struct run index_run(const struct interval_index *index, int level, size_t place)
{
    return level ? index->levels[level].runs.items[place >> (level * RUN_BITS)]
                 : run_of_one(&index->source, index->ids.items[place]);
}

static inline void run_extend(struct run *run, struct run next)
{
    run->end_ns = next.end_ns;
    /* A run across two rows is never used, but its sum may overflow. */
    run->busy_ns = (int64_t)((uint64_t)run->busy_ns + (uint64_t)next.busy_ns);
    if (next.longest_ns > run->longest_ns) {
        run->longest_ns = next.longest_ns;
        run->longest = next.longest;
        run->longest_key = next.longest_key;
    }
}

/* A view, for VECTOR_EACH. Empty if the run keeps no totals. */
struct key_total_list {
    const struct key_total *items;
    size_t count;
};

static inline struct key_total_list index_run_totals(const struct interval_index *index, int level,
                                                     size_t place)
{
    const struct run_level *runs = &index->levels[level];
    size_t run = place >> (level * RUN_BITS);
    if (run >= runs->totals_end.count)
        return (struct key_total_list){0};
    uint32_t begin = run ? runs->totals_end.items[run - 1] : 0;
    uint32_t count = runs->totals_end.items[run] - begin;
    return (struct key_total_list){count ? runs->totals.items + begin : NULL, count};
}
