#include "analyze/lock_totals.h"

struct lock_history {
    task_id first_task;
    int64_t longest_site_ns;
};

struct tally {
    struct lock_totals totals;
    struct map by_name, by_site;
    VECTOR(struct lock_history) histories;
    VECTOR(int64_t) site_held_ns;
};

static uint32_t lock_for(struct tally *tally, uint64_t name, task_id task)
{
    uint32_t lock = map_get(&tally->by_name, name);
    if (!lock && name) {
        lock = (uint32_t)tally->totals.locks.count;
        map_put(&tally->by_name, name, lock);
        vector_cover(&tally->totals.locks, lock);
        vector_cover(&tally->histories, lock);
        tally->histories.items[lock].first_task = task;
    }
    return lock;
}

static void add_to_site(struct tally *tally, uint32_t lock, const struct lock_use *use)
{
    uint64_t key = (uint64_t)lock << 32 | use->site;
    uint32_t place = map_get(&tally->by_site, key);
    if (!place) {
        vector_push(&tally->site_held_ns, 0);
        place = (uint32_t)tally->site_held_ns.count;
        map_put(&tally->by_site, key, place);
    }
    int64_t held_ns = tally->site_held_ns.items[place - 1] += use->held_ns;
    if (held_ns >= tally->histories.items[lock].longest_site_ns) {
        tally->histories.items[lock].longest_site_ns = held_ns;
        tally->totals.locks.items[lock].site = use->site;
    }
}

/* Whether the strand's task stands for several threads' work. */
static bool runs_as_many(const struct graph *graph, const division_vector *divisions,
                         strand_id strand)
{
    uint32_t division = graph->strands.division[strand];
    return graph->tasks.flags[graph->strands.task[strand]] & TASK_LOOP ||
           (division && divisions->items[division].kind == DIVISION_ASSUMED);
}

struct lock_totals lock_totals_of(const struct graph *graph, const division_vector *divisions)
{
    struct tally tally = {0};
    struct lock_totals *totals = &tally.totals;
    vector_cover(&totals->locks, 0);
    strand_id last_strand = NO_ID;
    VECTOR_EACH(entry, &graph->locks) {
        task_id task = graph->strands.task[entry->strand];
        uint32_t lock = lock_for(&tally, entry->use.lock, task);
        vector_push(&totals->lock_by_use, lock);
        if (!lock)
            continue;
        struct lock_total *total = &totals->locks.items[lock];
        total->held_ns += entry->use.held_ns;
        total->count += entry->use.count;
        if (entry->strand != last_strand)
            total->waited_ns += graph->strands.lock_wait_ns[entry->strand];
        last_strand = entry->strand;
        total->is_shared |= task != tally.histories.items[lock].first_task ||
                            runs_as_many(graph, divisions, entry->strand);
        add_to_site(&tally, lock, &entry->use);
        if (total->is_shared && total->held_ns > hottest_hold_ns(totals))
            totals->hottest = lock;
    }
    map_free(&tally.by_name);
    map_free(&tally.by_site);
    vector_free(&tally.histories);
    vector_free(&tally.site_held_ns);
    return tally.totals;
}

void lock_totals_free(struct lock_totals *totals)
{
    vector_free(&totals->locks);
    vector_free(&totals->lock_by_use);
}
