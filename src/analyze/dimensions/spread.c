#include "analyze/dimensions/spread.h"

static uint64_t key_of(uint32_t group, uint32_t rank)
{
    return (uint64_t)rank << 32 | group;
}

struct rank_sum *rank_sums_find(const struct rank_sums *sums, uint32_t group, uint32_t rank)
{
    uint32_t number = map_get(&sums->by_key, key_of(group, rank));
    return number ? &sums->sums.items[number - 1] : NULL;
}

void rank_sums_add(struct rank_sums *sums, uint32_t group, uint32_t rank, int64_t amount)
{
    struct rank_sum *known = rank_sums_find(sums, group, rank);
    if (known) {
        known->amount += amount;
        return;
    }
    vector_push(&sums->sums, (struct rank_sum){group, rank, amount});
    map_put(&sums->by_key, key_of(group, rank), (uint32_t)sums->sums.count);
}

void rank_sums_free(struct rank_sums *sums)
{
    vector_free(&sums->sums);
    map_free(&sums->by_key);
}
