/* How a total is spread over the ranks of a job. */
#pragma once

#include "base/numbers.h"
#include "model/trace.h"

/* Of the ranks that have any of it. All zero outside a job. */
struct spread {
    uint32_t ranks, most_rank;
    int64_t least, most, sum;
};

/* The two have no rank in common. */
static inline void spread_add(struct spread *spread, struct spread more)
{
    if (!more.ranks)
        return;
    if (!spread->ranks || more.most > spread->most ||
        (more.most == spread->most && more.most_rank < spread->most_rank)) {
        spread->most = more.most;
        spread->most_rank = more.most_rank;
    }
    spread->least = spread->ranks ? min_i64(spread->least, more.least) : more.least;
    spread->ranks += more.ranks;
    spread->sum += more.sum;
}

/* These two count a rank that has none of it as having 0. */
static inline int64_t spread_least(const struct trace *trace, const struct spread *spread)
{
    return spread->ranks < trace->job.recorded_ranks ? 0 : spread->least;
}

static inline int64_t spread_mean(const struct trace *trace, const struct spread *spread)
{
    return spread->sum / trace->job.recorded_ranks;
}

struct rank_sum {
    uint32_t group, rank;
    int64_t amount;
};

/* A sum for each group and rank, on the way to each group's spread. Zero-filled, it is empty. */
struct rank_sums {
    VECTOR(struct rank_sum) sums; /* in the order in which they were first added to */
    struct map by_key;            /* from 1 */
};

/* NULL if there is none yet. */
struct rank_sum *rank_sums_find(const struct rank_sums *sums, uint32_t group, uint32_t rank);
void rank_sums_add(struct rank_sums *sums, uint32_t group, uint32_t rank, int64_t amount);
void rank_sums_free(struct rank_sums *sums);

static inline struct spread spread_of_one(const struct rank_sum *sum)
{
    return (struct spread){1, sum->rank, sum->amount, sum->amount, sum->amount};
}

/* The rank that a thread's time counts for in a spread, or NO_ID. */
static inline uint32_t spread_rank(const struct trace *trace, thread_id thread)
{
    return trace_is_job(trace) ? thread_rank(trace, thread) : NO_ID;
}
