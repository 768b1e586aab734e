#include "analyze/path.h"

struct occurrences {
    struct path_step step;
    int64_t split_cost;
    size_t first, last; /* places on the path */
};

typedef VECTOR(struct occurrences) occurrences_vector;

/* In the order in which they first come. */
static occurrences_vector gather(const struct workload *workload, const strand_vector *strands)
{
    occurrences_vector gathered = {0};
    size_t *number_by_code = memory_zeroed(workload->codes.count, sizeof(size_t));
    for (size_t place = 0; place < strands->count; place++) {
        strand_id strand = strands->items[place];
        int64_t cost = workload->graph->strands.cost[strand];
        stretch_id code = workload_code(workload, strand);
        if (!cost)
            continue;
        if (!number_by_code[code]) {
            vector_push(&gathered, (struct occurrences){.step.stretch = code, .first = place});
            number_by_code[code] = gathered.count;
        }
        struct occurrences *found = &gathered.items[number_by_code[code] - 1];
        found->step.count++;
        found->step.cost += cost;
        found->split_cost += workload->traits.items[strand] & TRAIT_SPLITS ? cost : 0;
        found->last = place;
    }
    free(number_by_code);
    return gathered;
}

struct critical_path critical_path_of(const struct workload *workload)
{
    strand_vector strands = graph_critical_path(workload->graph, workload->graph->strands.cost);
    occurrences_vector gathered = gather(workload, &strands);
    struct critical_path path = {.strands = strands.count};
    uint32_t cycles = 0;
    size_t covered = 0; /* the last place of any step so far */
    VECTOR_EACH(found, &gathered) {
        if (path.steps.count && found->first < covered) {
            struct path_step *previous = &vector_last(&path.steps);
            if (!previous->cycle)
                previous->cycle = ++cycles;
            found->step.cycle = cycles;
        }
        covered = found->last > covered ? found->last : covered;
        found->step.splits = found->split_cost > found->step.cost / 2;
        path.span += found->step.cost;
        vector_push(&path.steps, found->step);
    }
    vector_free(&gathered);
    vector_free(&strands);
    return path;
}

void critical_path_free(struct critical_path *path)
{
    vector_free(&path->steps);
}
