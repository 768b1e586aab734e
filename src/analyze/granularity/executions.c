#include "analyze/granularity/executions.h"

#include "base/numbers.h"
#include "model/gc_pauses.h"

static bool is_scheduled(const struct trace *trace, slice_id slice)
{
    enum slice_kind kind = trace->slices.kind[slice];
    return (kind == SLICE_TASK || kind == SLICE_PIECE) &&
           (trace->slices.site[slice] || !trace->has_graph);
}

static bool has_scheduled_slices(const struct trace *trace)
{
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        if (is_scheduled(trace, slice))
            return true;
    return false;
}

bool is_gc_pause(const struct trace *trace, slice_id slice)
{
    return is_gc_pause_site(trace, trace->slices.thread[slice], trace->slices.site[slice]);
}

execution_vector executions_of(const struct trace *trace)
{
    const struct slices *slices = &trace->slices;
    bool regions_count = !has_scheduled_slices(trace);
    uint32_t *owners = memory_zeroed(slices->count, sizeof *owners); /* from 1 */
    execution_vector executions = {0};
    for (slice_id slice = 0; slice < slices->count; slice++) {
        bool is_region = slices->kind[slice] == SLICE_REGION && !is_gc_pause(trace, slice);
        bool is_stay = regions_count ? is_region : is_scheduled(trace, slice);
        if (is_stay && !(slices->flags[slice] & SLICE_CONTINUED)) {
            vector_push(&executions, (struct execution){.slice = slice});
            owners[slice] = (uint32_t)executions.count;
        } else if (is_stay) {
            owners[slice] = owners[slices_first_stay(slices, slice)];
        } else if (is_region && slices->parent[slice] != NO_ID) {
            owners[slice] = owners[slices->parent[slice]];
        }
        if (!owners[slice] || !executions.items)
            continue;
        struct execution *execution = &executions.items[owners[slice] - 1];
        execution->size += max_i64(slices->work_ns[slice], 0);
        if (is_stay) {
            execution->end_ns = slices->begin_ns[slice] + slices->duration_ns[slice];
            execution->is_unfinished |= slices->flags[slice] & (SLICE_UNFINISHED | SLICE_CUT);
        }
    }
    free(owners);
    return executions;
}

string_id site_class(const struct trace *trace, site_id site)
{
    const struct site *place = &trace->sites.items[site];
    return place->name ? place->name : place->function ? place->function : place->type;
}
