#include "unit.h"

#include "analyze/path_shares.h"

#include <string.h>

enum {
    PATHS = 20,
    SITES = 6
};

TEST(collecting_keeps_every_share_and_bounds_the_store)
{
    struct path_store store = {0};
    struct path_share paths[PATHS] = {0};
    int64_t plain[PATHS][SITES] = {0};
    uint64_t seed = 3;
    for (int step = 1; step <= 40000; step++) {
        uint32_t path = random_below(&seed, PATHS);
        uint32_t other = random_below(&seed, PATHS);
        if (random_below(&seed, 8) == 0) {
            paths[path] = paths[other];
            memmove(plain[path], plain[other], sizeof plain[path]);
        }
        site_id site = random_below(&seed, SITES);
        int64_t cost = random_below(&seed, 5);
        path_extend(&store, &paths[path], site, cost);
        plain[path][site] += cost;
        if (step % 500)
            continue;
        path_collect(&store, paths, PATHS, sizeof *paths, SITES);
        assert_in_range(store.runs.count, 1, 2 * PATHS * SITES);
        for (path = 0; path < PATHS; path++) {
            int64_t shares[SITES] = {0};
            path_total(&store, paths[path], shares);
            assert_memory_equal(shares, plain[path], sizeof shares);
        }
    }
    vector_free(&store.runs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collecting_keeps_every_share_and_bounds_the_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
