#include "analyze/rerun_whatif.h"

#include "analyze/changed_profile.h"
#include "analyze/verdict.h"
#include "analyze/whatif.h"
#include "base/numbers.h"
#include "model/recosting.h"

enum {
    SMALLEST_TASK_NS = 1000,
    SMALLEST_SHARE_PERCENT = 2,
};

static bool is_chosen(const struct rerun_search *search, uint64_t key)
{
    VECTOR_EACH(region, &search->regions)
        if (region->key == key)
            return true;
    return false;
}

static int64_t shrink(void *context, struct strand_keys keys, int64_t cost)
{
    const struct rerun_search *search = context;
    if (!is_chosen(search, keys.stretch))
        return cost;
    return min_i64(cost, max_i64((int64_t)((double)cost / search->factor), search->smallest_piece));
}

struct graph_sink *rerun_begin(struct rerun_search *search, const struct trace *trace)
{
    search->real = parallelism_start();
    search->shrunk = parallelism_start();
    search->stretches = stretch_profile_start();
    search->folds = graph_tee_of(search->shrunk, search->stretches);
    search->recosting = recosting_start(trace, shrink, search, &search->folds.sink);
    search->entry = graph_tee_of(search->real, search->recosting);
    return &search->entry.sink;
}

static void finish_profile(struct rerun_search *search)
{
    struct parallelism_profile real = parallelism_finish(search->real);
    parallelism_free(&search->profile);
    search->profile = parallelism_finish(search->shrunk);
    profile_restore_work(&search->profile, &real);
    parallelism_free(&real);
}

static bool choose_region(struct rerun_search *search, const struct stretch_profile *run,
                          struct site_keys *keys)
{
    int64_t most = max_i64(run->span / 100 * SMALLEST_SHARE_PERCENT, noise_floor(keys->trace) / 2);
    struct rerun_region best = {0};
    VECTOR_EACH(cost, &run->stretches) {
        uint64_t key = stretch_key_of(keys, cost->stretch);
        uint32_t number = map_get(&search->first_by_key, key);
        bool pays = cost->work / (int64_t)cost->strands >= 2 * search->smallest_piece;
        if (cost->critical > most && pays && number && !is_chosen(search, key)) {
            most = cost->critical;
            best = (struct rerun_region){search->first_run.stretches.items[number - 1].stretch, key,
                                         ratio(cost->critical, run->span), 0};
        }
    }
    if (best.critical_share)
        vector_push(&search->regions, best);
    return best.critical_share;
}

bool rerun_end(struct rerun_search *search, const struct trace *trace)
{
    recosting_free(search->recosting);
    finish_profile(search);
    struct stretch_profile run = stretch_profile_finish(search->stretches);
    struct site_keys keys = {.trace = trace};
    double parallelism = ratio(search->profile.work, search->profile.span);
    bool is_first = !search->regions.count;
    if (is_first) {
        search->first_run = run;
        search->smallest_piece = trace->metric ? 1 : SMALLEST_TASK_NS;
        for (uint32_t i = 0; i < run.stretches.count; i++)
            map_put(&search->first_by_key, stretch_key_of(&keys, run.stretches.items[i].stretch),
                    i + 1);
    } else {
        vector_last(&search->regions).parallelism_after = parallelism;
    }
    bool goes_on = parallelism < search->target && search->regions.count < WHATIF_MOST_REGIONS &&
                   choose_region(search, &run, &keys);
    if (!is_first)
        stretch_profile_free(&run);
    vector_free(&keys.known);
    return goes_on;
}

void rerun_free(struct rerun_search *search)
{
    vector_free(&search->regions);
    parallelism_free(&search->profile);
    stretch_profile_free(&search->first_run);
    map_free(&search->first_by_key);
}
