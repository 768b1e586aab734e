#include "analyze/summary.h"

#include "analyze/dimensions/selection.h"

static int compare_rows(const void *left, const void *right)
{
    const struct summary_row *a = left;
    const struct summary_row *b = right;
    int order = COMPARE(b->stats.sum_ns, a->stats.sum_ns);
    return order ? order : COMPARE(a->subject, b->subject);
}

/* `parts` are the rows of single sites or threads, from which that dimension follows. */
static summary_rows group_rows(struct catalog *catalog, const char *dimension,
                               const summary_rows *parts)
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
    summary_rows rows = {0};
    for (group_id group = 1; group < grouping.groups.count; group++) {
        sums[group].subject = grouping.groups.items[group].example;
        vector_push(&rows, sums[group]);
    }
    free(sums);
    grouping_free(&grouping);
    vector_sort(&rows, compare_rows);
    return rows;
}

static void summarise_workers(struct summary *summary, struct catalog *catalog,
                              const struct tally *by_thread)
{
    const struct trace *trace = catalog->trace;
    summary_rows in_executors = {0};
    int64_t work_ns = 0;
    for (thread_id id = 0; id < trace->threads.count; id++) {
        const struct thread *thread = &trace->threads.items[id];
        tally_add(&summary->all, by_thread[id]);
        summary->threads += by_thread[id].slices > 0;
        if (thread->is_service)
            continue;
        struct summary_row row = {id, by_thread[id], thread->times.work_ns, 1};
        vector_push(&summary->by_worker, row);
        if (thread->executor)
            vector_push(&in_executors, row);
        work_ns += row.work_ns;
    }
    summary->by_executor = group_rows(catalog, "@executor", &in_executors);
    summary->utilisation = ratio(work_ns, trace->elapsed_ns) * ratio(1, trace_peak_threads(trace));
    vector_free(&in_executors);
}

struct summary summary_of(const struct trace *trace)
{
    struct summary summary = {0};
    summary_rows by_site = {0};
    vector_push(&by_site, (struct summary_row){0});
    for (site_id site = 1; site < trace->sites.count; site++)
        vector_push(&by_site, (struct summary_row){.subject = site});
    struct tally *by_thread = memory_zeroed(trace->threads.count, sizeof *by_thread);
    const struct slices *slices = &trace->slices;
    struct selection counts =
        trace->metric ? selection_of(trace, WHOLE_RUN) : (struct selection){0};
    for (slice_id slice = 0; slice < slices->count; slice++) {
        enum slice_kind kind = slices->kind[slice];
        if (kind == SLICE_WITHDRAWN || kind == SLICE_ASYNC || kind == SLICE_MARK)
            continue;
        if (slices->flags[slice] & SLICE_UNFINISHED) {
            summary.unfinished++;
            continue;
        }
        struct tally one =
            tally_of_one(counts.counted ? counts.counted[slice].end - counts.counted[slice].begin
                                        : slices->duration_ns[slice]);
        tally_add(&by_site.items[slices->site[slice]].stats, one);
        tally_add(&by_thread[slices->thread[slice]], one);
    }
    selection_free(&counts);
    struct catalog catalog = {.trace = trace};
    summary.by_type = group_rows(&catalog, "@type", &by_site);
    summary.by_name = group_rows(&catalog, "@name", &by_site);
    summarise_workers(&summary, &catalog, by_thread);
    catalog_free(&catalog);
    vector_free(&by_site);
    free(by_thread);
    return summary;
}

void summary_free(struct summary *summary)
{
    vector_free(&summary->by_type);
    vector_free(&summary->by_name);
    vector_free(&summary->by_executor);
    vector_free(&summary->by_worker);
}
