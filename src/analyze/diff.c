#include "analyze/diff.h"

#include "analyze/site_pairs.h"
#include "analyze/verdict.h"
#include "base/numbers.h"

void measured_run_free(struct measured_run *run)
{
    stretch_profile_free(&run->profile);
    for (size_t i = 0; i < run->counter_count; i++)
        stretch_profile_free(&run->counted[i]);
    trace_free(&run->trace);
}

struct row_index {
    diff_rows *rows;
    struct map number_by_hash;
};

static struct diff_row *row_for(struct row_index *index, struct stretch stretch)
{
    uint64_t hash = hash_bytes(0, &stretch, sizeof stretch);
    uint32_t number = map_get(&index->number_by_hash, hash);
    if (!number) {
        vector_push(index->rows, (struct diff_row){.stretch = stretch});
        number = (uint32_t)index->rows->count;
        map_put(&index->number_by_hash, hash, number);
    }
    return &index->rows->items[number - 1];
}

struct tally {
    struct diff *diff;
    struct row_index regions, sites;
    const site_id *pairs; /* NULL for the later run */
};

static void add_cost(const struct tally *tally, struct change *change, int64_t cost)
{
    *(tally->pairs ? &change->before : &change->after) += cost;
}

/* `counter` is -1 for the metric. */
static void add_profile(struct tally *tally, const struct stretch_profile *profile, int counter)
{
    const site_id *pairs = tally->pairs;
    VECTOR_EACH(cost, &profile->stretches) {
        struct stretch stretch = cost->stretch;
        if (pairs)
            stretch = (struct stretch){pairs[stretch.site], pairs[stretch.from], pairs[stretch.to],
                                       pairs[stretch.region]};
        struct diff_row *rows[] = {&tally->diff->total, row_for(&tally->regions, stretch),
                                   row_for(&tally->sites, (struct stretch){.site = stretch.site})};
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            add_cost(tally, counter < 0 ? &rows[i]->work : &rows[i]->counted[counter], cost->work);
            if (counter < 0)
                add_cost(tally, &rows[i]->critical, cost->critical);
        }
    }
}

static void add_run(struct tally *tally, const struct measured_run *run, const site_id *pairs)
{
    tally->pairs = pairs;
    add_profile(tally, &run->profile, -1);
    for (size_t i = 0; i < run->counter_count; i++)
        add_profile(tally, &run->counted[i], (int)i);
}

static int by_added_work(const void *left, const void *right)
{
    const struct diff_row *a = left;
    const struct diff_row *b = right;
    int order = COMPARE(change_added(b->work), change_added(a->work));
    order = order ? order : COMPARE(change_added(b->critical), change_added(a->critical));
    order = order ? order : COMPARE(b->work.after, a->work.after);
    return order ? order : memcmp(&a->stretch, &b->stretch, sizeof a->stretch);
}

struct diff diff_of(const struct measured_run *before, struct measured_run *after)
{
    struct diff diff = {.before = before, .after = after};
    struct tally tally = {.diff = &diff, .regions.rows = &diff.regions, .sites.rows = &diff.sites};
    site_id *pairs = site_pairs(&before->trace, &after->trace);
    add_run(&tally, after, NULL);
    add_run(&tally, before, pairs);
    free(pairs);
    map_free(&tally.regions.number_by_hash);
    map_free(&tally.sites.number_by_hash);
    vector_sort(&diff.regions, by_added_work);
    vector_sort(&diff.sites, by_added_work);
    return diff;
}

void diff_free(struct diff *diff)
{
    vector_free(&diff->regions);
    vector_free(&diff->sites);
}

static void charge_rows(diff_rows *rows, int64_t charged_ns)
{
    int64_t grown = 0;
    VECTOR_EACH(row, rows)
        grown += max_i64(change_added(row->work), 0);
    VECTOR_EACH(row, rows)
        row->charged_ns =
            (int64_t)((double)charged_ns * ratio(max_i64(change_added(row->work), 0), grown));
}

void diff_charge(struct diff *diff, int64_t shortfall_ns, double cores)
{
    int64_t explained_ns = (int64_t)((double)change_added(diff->total.work) / cores);
    diff->total.charged_ns = max_i64(min_i64(shortfall_ns, explained_ns), 0);
    charge_rows(&diff->regions, diff->total.charged_ns);
    charge_rows(&diff->sites, diff->total.charged_ns);
    diff->is_charged = true;
}

bool diff_grew(const struct diff *diff, struct change change, double percent)
{
    int64_t added = change_added(change);
    return added > noise_floor(&diff->after->trace) &&
           (double)added * 100 > (double)change.before * percent;
}
