#include "analyze/summary.h"

#include "analyze/dimensions/selection.h"
#include "model/share.h"

/* What the slices come to. */
struct census {
    summary_rows by_site;
    VECTOR(struct tally) by_thread;
    struct rank_sums by_site_and_rank;
    uint64_t unfinished;
};

static int compare_rows(const void *left, const void *right, void *argument)
{
    const struct values *values = argument;
    const struct summary_row *a = left;
    const struct summary_row *b = right;
    int order = COMPARE(b->stats.sum_ns, a->stats.sum_ns);
    return order ? order
                 : values_compare(values, values->of_key[a->subject], values->of_key[b->subject]);
}

static int by_value(const void *left, const void *right, void *argument)
{
    struct summary_row a = {.subject = ((const struct summary_row *)left)->subject};
    struct summary_row b = {.subject = ((const struct summary_row *)right)->subject};
    return compare_rows(&a, &b, argument);
}

static void spread_rows(struct summary_row *rows, struct grouping *grouping,
                        const struct values *values, const struct rank_sums *by_subject)
{
    struct rank_sums by_row = {0};
    VECTOR_EACH(sum, &by_subject->sums)
        rank_sums_add(&by_row, grouping_child(grouping, ROOT_GROUP, values->of_key[sum->group], 0),
                      sum->rank, sum->amount);
    VECTOR_EACH(sum, &by_row.sums)
        spread_add(&rows[sum->group].spread, spread_of_one(sum));
    rank_sums_free(&by_row);
}

/* `parts` are the rows of single sites or threads, from which that dimension follows. */
static summary_rows group_rows(struct catalog *catalog, const char *dimension,
                               const summary_rows *parts, const struct rank_sums *by_rank)
{
    const struct values *values = catalog_find(catalog, dimension, &(struct error){0});
    struct grouping grouping = grouping_start();
    struct summary_row *sums = memory_zeroed(parts->count + 1, sizeof *sums); /* by group */
    VECTOR_EACH(part, parts) {
        value_id value = values->of_key[part->subject];
        if (!part->stats.slices && !part->workers)
            continue;
        struct summary_row *sum =
            &sums[grouping_child(&grouping, ROOT_GROUP, value, part->subject)];
        tally_add(&sum->stats, part->stats);
        sum->work_ns += part->work_ns;
        sum->workers += part->workers;
    }
    if (by_rank)
        spread_rows(sums, &grouping, values, by_rank);
    summary_rows rows = {0};
    for (group_id group = 1; group < grouping.groups.count; group++) {
        sums[group].subject = grouping.groups.items[group].example;
        vector_push(&rows, sums[group]);
    }
    free(sums);
    grouping_free(&grouping);
    if (rows.count)
        qsort_r(rows.items, rows.count, sizeof *rows.items,
                strcmp(dimension, "@rank") == 0 ? by_value : compare_rows, (void *)values);
    return rows;
}

static void summarise_workers(struct summary *summary, struct catalog *catalog,
                              const struct tally *by_thread)
{
    const struct trace *trace = catalog->trace;
    summary_rows in_executors = {0};
    summary_rows in_ranks = {0};
    int64_t work_ns = 0;
    for (thread_id id = 0; id < trace->threads.count; id++) {
        const struct thread *thread = &trace->threads.items[id];
        tally_add(&summary->all, by_thread[id]);
        summary->threads += by_thread[id].slices > 0;
        if (thread->is_service)
            continue;
        struct summary_row row = {id, by_thread[id], thread->times.work_ns, .workers = 1};
        vector_push(&summary->by_worker, row);
        if (thread->executor)
            vector_push(&in_executors, row);
        if (spread_rank(trace, id) != NO_ID)
            vector_push(&in_ranks, row);
        work_ns += row.work_ns;
    }
    summary->by_executor = group_rows(catalog, "@executor", &in_executors, NULL);
    summary->by_rank = group_rows(catalog, "@rank", &in_ranks, NULL);
    VECTOR_EACH(row, &summary->by_rank)
        spread_add(&summary->work, spread_of_one(&(struct rank_sum){
                                       0, thread_rank(trace, row->subject), row->work_ns}));
    summary->utilisation = ratio(work_ns, trace->elapsed_ns) * ratio(1, trace_peak_threads(trace));
    vector_free(&in_executors);
    vector_free(&in_ranks);
}

static struct census census_of(const struct trace *trace)
{
    struct census census = {0};
    for (site_id site = 0; site < trace->sites.count; site++)
        vector_push(&census.by_site, (struct summary_row){.subject = site});
    vector_cover(&census.by_thread, trace->threads.count);
    const struct slices *slices = &trace->slices;
    struct selection counts =
        trace->metric ? selection_of(trace, WHOLE_RUN) : (struct selection){0};
    for (slice_id slice = 0; slice < slices->count; slice++) {
        enum slice_kind kind = slices->kind[slice];
        if (kind == SLICE_WITHDRAWN || kind == SLICE_ASYNC || kind == SLICE_MARK)
            continue;
        if (slices->flags[slice] & SLICE_UNFINISHED) {
            census.unfinished++;
            continue;
        }
        struct tally one =
            tally_of_one(counts.counted ? counts.counted[slice].end - counts.counted[slice].begin
                                        : slices->duration_ns[slice]);
        tally_add(&census.by_site.items[slices->site[slice]].stats, one);
        tally_add(&census.by_thread.items[slices->thread[slice]], one);
        uint32_t rank = spread_rank(trace, slices->thread[slice]);
        if (rank != NO_ID)
            rank_sums_add(&census.by_site_and_rank, slices->site[slice], rank, one.sum_ns);
    }
    selection_free(&counts);
    return census;
}

/* One peer's census, of its own threads alone. */
struct census_part {
    struct census census;
    thread_id first_thread;
};

static void part_archive(struct archive *archive, void *structure)
{
    struct census_part *part = structure;
    archive_value(archive, &part->first_thread);
    archive_value(archive, &part->census.unfinished);
    archive_vector(archive, &part->census.by_site);
    archive_vector(archive, &part->census.by_thread);
    archive_vector(archive, &part->census.by_site_and_rank.sums);
}

struct reduction {
    const struct share *share;
    struct census *census;
};

static void take_part(void *context, const void *structure, uint32_t peer)
{
    const struct reduction *reduction = context;
    const struct census_part *part = structure;
    struct census *census = reduction->census;
    const site_id *sites = reduction->share->sites_of_peers.items[peer].items;
    census->unfinished += part->census.unfinished;
    VECTOR_EACH(row, &part->census.by_site)
        if (row->stats.slices)
            tally_add(&census->by_site.items[sites[row->subject]].stats, row->stats);
    for (size_t i = 0; i < part->census.by_thread.count; i++)
        census->by_thread.items[part->first_thread + i] = part->census.by_thread.items[i];
    VECTOR_EACH(sum, &part->census.by_site_and_rank.sums)
        rank_sums_add(&census->by_site_and_rank, sites[sum->group], sum->rank, sum->amount);
}

static void reduce(const struct trace *trace, struct census *census)
{
    struct census_part part = {*census, trace->share->first_thread};
    part.census.by_thread.items += part.first_thread;
    part.census.by_thread.count = trace->share->end_thread - part.first_thread;
    struct reduction reduction = {trace->share, census};
    share_reduce(trace, (struct contribution){part_archive, sizeof part, take_part, &reduction},
                 &part);
}

struct summary summary_of(const struct trace *trace)
{
    struct census census = census_of(trace);
    if (trace->share)
        reduce(trace, &census);
    struct summary summary = {.unfinished = census.unfinished};
    struct catalog catalog = {.trace = trace};
    summary.by_type = group_rows(&catalog, "@type", &census.by_site, &census.by_site_and_rank);
    summary.by_name = group_rows(&catalog, "@name", &census.by_site, &census.by_site_and_rank);
    summarise_workers(&summary, &catalog, census.by_thread.items);
    catalog_free(&catalog);
    vector_free(&census.by_site);
    vector_free(&census.by_thread);
    rank_sums_free(&census.by_site_and_rank);
    return summary;
}

void summary_free(struct summary *summary)
{
    vector_free(&summary->by_type);
    vector_free(&summary->by_name);
    vector_free(&summary->by_executor);
    vector_free(&summary->by_rank);
    vector_free(&summary->by_worker);
}
