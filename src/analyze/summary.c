#include "analyze/summary.h"

#include "base/numbers.h"

static void add_stats(struct duration_stats *sum, struct duration_stats part)
{
    sum->min_ns = sum->count ? min_i64(sum->min_ns, part.min_ns) : part.min_ns;
    sum->max_ns = max_i64(sum->max_ns, part.max_ns);
    sum->total_ns += part.total_ns;
    sum->count += part.count;
}

static int compare_rows(const void *left, const void *right)
{
    const struct summary_row *a = left;
    const struct summary_row *b = right;
    int order = COMPARE(b->stats.total_ns, a->stats.total_ns);
    return order ? order : COMPARE(a->subject, b->subject);
}

static uint64_t type_key(const struct site *site, site_id id)
{
    (void)id;
    return site->type;
}

/* A site without a name goes by its place. */
static uint64_t name_key(const struct site *site, site_id id)
{
    return site->name ? (uint64_t)site->name << 32 | site->type : id;
}

static summary_rows group_sites(const struct trace *trace, const struct duration_stats *by_site,
                                uint64_t (*key_of)(const struct site *, site_id))
{
    summary_rows rows = {0};
    struct map row_by_key = {0};
    for (site_id site = 0; site < trace->sites.count; site++) {
        if (!by_site[site].count)
            continue;
        uint64_t key = key_of(&trace->sites.items[site], site);
        if (!map_get(&row_by_key, key)) {
            vector_push(&rows, (struct summary_row){.subject = site});
            map_put(&row_by_key, key, (uint32_t)rows.count);
        }
        add_stats(&rows.items[map_get(&row_by_key, key) - 1].stats, by_site[site]);
    }
    map_free(&row_by_key);
    vector_sort(&rows, compare_rows);
    return rows;
}

static void summarise_workers(struct summary *summary, const struct trace *trace,
                              const struct duration_stats *by_thread)
{
    int64_t work_ns = 0;
    for (thread_id id = 0; id < trace->threads.count; id++) {
        if (by_thread[id].count) {
            add_stats(&summary->all, by_thread[id]);
            summary->threads++;
        }
        if (!trace->threads.items[id].is_service) {
            vector_push(&summary->by_worker, (struct summary_row){id, by_thread[id]});
            work_ns += trace->threads.items[id].times.work_ns;
        }
    }
    summary->utilisation = ratio(work_ns, trace->elapsed_ns * trace_peak_threads(trace));
}

struct summary summary_of(const struct trace *trace)
{
    struct summary summary = {0};
    struct duration_stats *by_site = memory_zeroed(trace->sites.count, sizeof *by_site);
    struct duration_stats *by_thread = memory_zeroed(trace->threads.count, sizeof *by_thread);
    const struct slices *slices = &trace->slices;
    for (slice_id slice = 0; slice < slices->count; slice++) {
        if (slices->kind[slice] == SLICE_WITHDRAWN || slices->kind[slice] == SLICE_ASYNC ||
            slices->kind[slice] == SLICE_MARK)
            continue;
        if (slices->flags[slice] & SLICE_UNFINISHED) {
            summary.unfinished++;
            continue;
        }
        int64_t duration_ns = slices->duration_ns[slice];
        struct duration_stats one = {1, duration_ns, duration_ns, duration_ns};
        add_stats(&by_site[slices->site[slice]], one);
        add_stats(&by_thread[slices->thread[slice]], one);
    }
    summary.by_type = group_sites(trace, by_site, type_key);
    summary.by_name = group_sites(trace, by_site, name_key);
    summarise_workers(&summary, trace, by_thread);
    free(by_site);
    free(by_thread);
    return summary;
}

void summary_free(struct summary *summary)
{
    vector_free(&summary->by_type);
    vector_free(&summary->by_name);
    vector_free(&summary->by_worker);
}
