#include "analyze/lock_sites.h"

#include "base/numbers.h"

static struct lock_site *row_of(lock_site_vector *by_site, site_id site)
{
    vector_cover(by_site, site);
    by_site->items[site].site = site;
    return &by_site->items[site];
}

static int compare_rows(const void *left, const void *right)
{
    const struct lock_site *a = left;
    const struct lock_site *b = right;
    if (a->waited_ns != b->waited_ns)
        return COMPARE(b->waited_ns, a->waited_ns);
    return a->held_ns != b->held_ns ? COMPARE(b->held_ns, a->held_ns) : COMPARE(a->site, b->site);
}

lock_site_vector lock_sites_of(const struct graph *graph)
{
    lock_site_vector by_site = {0};
    VECTOR_EACH(entry, &graph->locks) {
        struct lock_site *row = row_of(&by_site, entry->use.site);
        row->count += entry->use.count;
        row->held_ns += entry->use.held_ns;
    }
    /* The strand after a wait begins at the call that waited. */
    for (strand_id strand = 0; strand < graph->strands.count; strand++)
        if (graph->strands.lock_wait_ns[strand])
            row_of(&by_site, graph_stretch(graph, strand)->from)->waited_ns +=
                graph->strands.lock_wait_ns[strand];

    lock_site_vector rows = {0};
    VECTOR_EACH(row, &by_site)
        if (row->count || row->held_ns || row->waited_ns)
            vector_push(&rows, *row);
    vector_free(&by_site);
    vector_sort(&rows, compare_rows);
    return rows;
}
