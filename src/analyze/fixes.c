#include "analyze/fixes.h"

#include "analyze/granularity/too_fine.h"
#include "analyze/lock_sites.h"
#include "base/numbers.h"
#include "model/gc_pauses.h"

enum {
    MOST_FIXES = 5,
    MOST_SERIAL_FIXES = 3,
    MOST_BLOCKED_FIXES = 2,
    MATTERS_ONE_IN = 25,
};

/* Below this, two threads' shares differ by no more than their cores' speeds may. */
static const double IMBALANCED = 1.15;

struct ranking {
    const struct workload *workload;
    int64_t least_loss;
    fix_vector fixes;
};

/* Of equal ones, the earlier stays ahead. */
static void offer(struct ranking *ranking, struct fix fix)
{
    if (fix.loss <= ranking->least_loss)
        return;
    fix_vector *fixes = &ranking->fixes;
    vector_push(fixes, fix);
    size_t place = fixes->count - 1;
    for (; place && fixes->items[place - 1].loss < fix.loss; place--)
        fixes->items[place] = fixes->items[place - 1];
    fixes->items[place] = fix;
    fixes->count -= fixes->count > MOST_FIXES;
}

static bool is_on(const struct burdened_path *path, const struct whatif_region *region)
{
    VECTOR_EACH(total, &path->costs)
        if (total->stretch == region->stretch)
            return total->amount >= region->critical / 2;
    return false;
}

static void offer_serial_code(struct ranking *ranking, const struct burdened_path *path)
{
    const struct workload *workload = ranking->workload;
    if (ratio(workload->work, max_i64(workload->firm_span, 1)) >= WHATIF_DEFAULT_TARGET)
        return;
    struct whatif whatif = whatif_search(workload, (struct whatif_options){WHATIF_DEFAULT_FACTOR,
                                                                           WHATIF_DEFAULT_TARGET,
                                                                           MOST_SERIAL_FIXES, 0});
    struct outcome before = whatif.before;
    int64_t loss = INT64_MAX;
    bool has_parallel_code = false;
    VECTOR_EACH(region, &whatif.regions) {
        /* Each figure assumes the fixes before it, so they keep their order. */
        loss = min_i64(loss, min_i64(region->critical, before.firm_span - whatif.after.firm_span));
        enum limit_kind kind = limit_kind_of(workload, region->stretch, region->critical);
        /* Which of a pool's stretches the path takes is chance, and their cure is the same. */
        bool is_pools =
            kind == LIMIT_CODE && trace_has_note(workload->trace, NOTE_SPAN_AS_SCHEDULED);
        if (is_pools && has_parallel_code)
            continue;
        has_parallel_code |= is_pools;
        offer(ranking,
              (struct fix){FIX_SERIAL, region->stretch, .loss = loss, .amount = region->critical,
                           .count = region->steps,
                           .serial = {kind, region != whatif.regions.items && !is_on(path, region),
                                      before, region->after}});
        before = region->after;
    }
    whatif_free(&whatif);
}

struct loop_total {
    int64_t work, waited, loss;
    uint64_t runs;
};

static void offer_imbalance(struct ranking *ranking)
{
    const struct workload *workload = ranking->workload;
    struct loop_total *loops = memory_zeroed(workload->codes.count, sizeof *loops);
    VECTOR_EACH(division, &workload->divisions) {
        if (division->kind != DIVISION_SPLITS || division->threads < 2)
            continue;
        struct loop_total *loop = &loops[workload->codes.items[division->stretch]];
        double work = (double)division->work;
        loop->runs++;
        loop->work += division->work;
        loop->waited += (int64_t)(work * (division_imbalance(division, division->threads) - 1));
        loop->loss += (int64_t)(work * (division_imbalance(division, FIX_RANKING_CORES) - 1) /
                                FIX_RANKING_CORES);
    }
    for (stretch_id code = 0; code < workload->codes.count; code++) {
        double imbalance = 1 + ratio(loops[code].waited, loops[code].work);
        if (imbalance >= IMBALANCED && loops[code].waited > noise_floor(workload->trace))
            offer(ranking, (struct fix){FIX_IMBALANCE, code, .loss = loops[code].loss,
                                        .amount = loops[code].waited, .count = loops[code].runs,
                                        .imbalance = imbalance});
    }
    free(loops);
}

/* Starting a handful of threads once is a cost that no program can save. */
static bool are_lasting_threads(const struct workload *workload, const struct site_overhead *row,
                                uint64_t peak_threads)
{
    return workload->site_flags.items[row->site] & TASK_THREAD && row->starts <= 2 * peak_threads;
}

static void offer_fine_tasks(struct ranking *ranking, const struct overhead *overhead,
                             const struct burdened_path *path)
{
    uint32_t peak_threads = trace_peak_threads(ranking->workload->trace);
    VECTOR_EACH(row, &overhead->sites)
        if (row->site && row->starts &&
            !are_lasting_threads(ranking->workload, row, peak_threads) &&
            is_too_fine(ranking->workload->trace, row->work, row->scheduling_ns))
            offer(ranking, (struct fix){FIX_FINE_TASKS, .site = row->site,
                                        .loss = max_i64(row->scheduling_ns / FIX_RANKING_CORES,
                                                        path->scheduling_by_site[row->site]),
                                        .amount = row->scheduling_ns, .count = row->starts,
                                        .task_work = row->work});
}

static void offer_coarse_tasks(struct ranking *ranking, const struct overhead *overhead,
                               const struct core_time *time)
{
    const struct stretch *stretches = ranking->workload->graph->stretches.items;
    coarse_site_vector sites = coarse_sites_of(ranking->workload, overhead, time);
    VECTOR_EACH(coarse, &sites) {
        struct fix *same = NULL;
        VECTOR_EACH(fix, &ranking->fixes)
            if (!same && stretches[fix->stretch].site == coarse->site)
                same = fix;
        if (same)
            same->coarse = *coarse;
        else
            offer(ranking, (struct fix){FIX_COARSE_TASKS, .site = coarse->site,
                                        .loss = coarse->load.idle_ns / time->cores,
                                        .amount = coarse->load.idle_ns, .count = coarse->load.count,
                                        .coarse = *coarse});
    }
    vector_free(&sites);
}

/* Any waiting beyond this was for a holder that had been preempted. */
static int64_t caused_wait_ns(const struct workload *workload, const struct lock_total *lock)
{
    int64_t others = max_i64((int64_t)workload->trace->threads.count - 1, 1);
    return lock->waited_ns / others > lock->held_ns ? lock->held_ns * others : lock->waited_ns;
}

static void offer_lock(struct ranking *ranking, const struct lock_total *lock, int64_t loss)
{
    if (lock->is_shared && lock->held_ns > noise_floor(ranking->workload->trace))
        offer(ranking,
              (struct fix){FIX_LOCK, .site = lock->site, .loss = loss, .amount = lock->held_ns,
                           .count = lock->count, .lock_wait_ns = lock->waited_ns});
}

/* Of some locks, a runtime says only how long threads waited: that many may have at once. */
static void offer_lock_waits(struct ranking *ranking, int64_t waiters)
{
    const struct workload *workload = ranking->workload;
    lock_site_vector sites = lock_sites_of(workload->graph);
    VECTOR_EACH(row, &sites)
        if (row->site && !row->count && !row->held_ns && !workload->trace->metric &&
            row->waited_ns > noise_floor(workload->trace))
            offer(ranking,
                  (struct fix){FIX_LOCK, .site = row->site, .loss = row->waited_ns / waiters,
                               .lock_wait_ns = row->waited_ns});
    vector_free(&sites);
}

fix_vector lock_fixes_of(const struct workload *workload, int64_t running_ns)
{
    struct ranking ranking = {workload, .least_loss = running_ns / MATTERS_ONE_IN};
    VECTOR_EACH(lock, &workload->locks.locks)
        offer_lock(&ranking, lock, caused_wait_ns(workload, lock));
    offer_lock_waits(&ranking, 1);
    return ranking.fixes;
}

fix_vector fixes_of(const struct workload *workload, const struct overhead *overhead,
                    const struct core_time *time, const struct burdened_path *path,
                    const struct lateness *lateness)
{
    int64_t length = path->cost + path->scheduling_ns + path->blocked_ns;
    struct ranking ranking = {workload,
                              .least_loss = (workload->burden / FIX_RANKING_CORES +
                                             max_i64(length, hottest_hold_ns(&workload->locks))) /
                                            MATTERS_ONE_IN};
    VECTOR_EACH(late, &lateness->codes)
        if (late->waited_ns > noise_floor(workload->trace))
            offer(&ranking,
                  (struct fix){FIX_LATE, late->code,
                               .loss = late->waited_ns /
                                       min_i64(workload->trace->job.ranks, FIX_RANKING_CORES),
                               .amount = late->waited_ns, .count = late->times, .late = *late});
    /* Ranks of one thread each are all serial, and are meant to be. */
    if (!trace_has_plain_ranks(workload->trace)) {
        offer_serial_code(&ranking, path);
        offer_imbalance(&ranking);
        if (time->total_ns)
            offer_coarse_tasks(&ranking, overhead, time);
        offer_fine_tasks(&ranking, overhead, path);
    }
    VECTOR_EACH(lock, &workload->locks.locks)
        offer_lock(&ranking, lock,
                   max_i64(lock->held_ns - workload->burden / FIX_RANKING_CORES,
                           caused_wait_ns(workload, lock) / FIX_RANKING_CORES));
    offer_lock_waits(&ranking, max_i64((int64_t)trace_peak_threads(workload->trace) - 1, 1));
    int64_t gc_ns = workload->trace->metric ? 0 : gc_total_ns(workload->trace);
    if (gc_ns > noise_floor(workload->trace))
        offer(&ranking, (struct fix){FIX_GC, .loss = gc_ns, .amount = gc_ns,
                                     .count = workload->trace->gc_pauses.count});
    VECTOR_EACH(blocked, &path->blocked)
        if (blocked - path->blocked.items < MOST_BLOCKED_FIXES &&
            blocked->amount > noise_floor(workload->trace))
            offer(&ranking, (struct fix){FIX_BLOCKED, blocked->stretch, .loss = blocked->amount,
                                         .amount = blocked->amount, .count = blocked->steps});
    return ranking.fixes;
}
