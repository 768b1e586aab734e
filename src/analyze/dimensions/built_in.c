#include "analyze/dimensions/built_in.h"

#include <inttypes.h>
#include <math.h>

static value_id add_unless_empty(struct values *values, const struct trace *trace, string_id text)
{
    return text ? values_add_text(values, trace_text(trace, text)) : NO_VALUE;
}

/* `before` goes in front, unless it is empty. */
static value_id add_place(struct values *values, const struct trace *trace, const struct site *site,
                          const char *before)
{
    const char *space = *before ? " " : "";
    if (site->line)
        return values_add_printed(values, NAN, "%s%s%s:%u", before, space,
                                  basename(trace_text(trace, site->file)), site->line);
    if (site->function || site->address)
        return values_add_printed(
            values, NAN, "%s%s%s", before, space,
            trace_text(trace, site->function ? site->function : site->address));
    return *before ? values_add_text(values, before) : NO_VALUE;
}

#define PER_SITE(function, value)                                                                  \
    static struct values *function(const struct catalog *catalog)                                  \
    {                                                                                              \
        const struct trace *trace = catalog->trace;                                                \
        struct values *values = values_new(trace->slices.site, trace->sites.count);                \
        VECTOR_EACH(site, &trace->sites)                                                           \
            values->of_key[site - trace->sites.items] = (value);                                   \
        return values;                                                                             \
    }

PER_SITE(names, site->name ? add_unless_empty(values, trace, site->name)
                           : add_place(values, trace, site, trace_text(trace, site->type)))
PER_SITE(types, add_unless_empty(values, trace, site->type))
PER_SITE(places, add_place(values, trace, site, ""))
PER_SITE(functions, add_unless_empty(values, trace, site->function))
PER_SITE(files, add_unless_empty(values, trace, site->file))

static value_id add_numbered(struct values *values, uint32_t number, const char *name)
{
    return values_add_printed(values, number, "%u%s%s", number, *name ? " " : "", name);
}

static value_id add_rank(struct values *values, uint32_t rank)
{
    return rank == NO_ID ? NO_VALUE : add_numbered(values, rank, "");
}

#define PER_THREAD(function, value)                                                                \
    static struct values *function(const struct catalog *catalog)                                  \
    {                                                                                              \
        const struct trace *trace = catalog->trace;                                                \
        struct values *values = values_new(trace->slices.thread, trace->threads.count);            \
        VECTOR_EACH(thread, &trace->threads)                                                       \
            values->of_key[thread - trace->threads.items] = (value);                               \
        return values;                                                                             \
    }

PER_THREAD(threads, add_numbered(values, (thread_id)(thread - trace->threads.items),
                                 trace_text(trace, thread->name)))
PER_THREAD(processes,
           add_numbered(values, thread->process,
                        trace_text(trace, trace->processes.items[thread->process].program)))
PER_THREAD(ranks, add_rank(values, process_rank(trace, thread->process)))
PER_THREAD(hosts, add_unless_empty(values, trace, trace->processes.items[thread->process].host))
PER_THREAD(executors, add_unless_empty(values, trace, thread->executor))

static struct values *parents(const struct catalog *catalog)
{
    const struct slices *slices = &catalog->trace->slices;
    struct values *own = names(catalog);
    struct values *values = names(catalog);
    values_reset_keys(values, NULL, slices->count);
    for (slice_id slice = 0; slice < slices->count; slice++)
        if (slices->parent[slice] != NO_ID)
            values->of_key[slice] = value_at(own, slices->parent[slice]);
    values_free(own);
    return values;
}

static value_id add_integer(struct values *values, struct map *seen, int64_t integer)
{
    value_id value = map_get(seen, (uint64_t)integer);
    if (!value) {
        value = values_add_printed(values, (double)integer, "%" PRId64, integer);
        map_put(seen, (uint64_t)integer, value);
    }
    return value;
}

static struct values *depths(const struct catalog *catalog)
{
    const struct slices *slices = &catalog->trace->slices;
    struct values *values = values_new(NULL, slices->count);
    struct map seen = {0};
    for (slice_id slice = 0; slice < slices->count; slice++) {
        slice_id parent = slices->parent[slice];
        double depth = parent == NO_ID ? 0 : values->numbers.items[values->of_key[parent]] + 1;
        values->of_key[slice] = add_integer(values, &seen, (int64_t)depth);
    }
    map_free(&seen);
    return values;
}

/* For each slice, the sum over all the stays of its task or region. */
static int64_t *summed_over_stays(const struct slices *slices, const int64_t *of_slice)
{
    int64_t *sums = memory_zeroed(slices->count, sizeof *sums);
    for (slice_id slice = 0; slice < slices->count; slice++)
        sums[slices_first_stay(slices, slice)] += of_slice[slice];
    for (slice_id slice = 0; slice < slices->count; slice++)
        sums[slice] = sums[slices_first_stay(slices, slice)];
    return sums;
}

static struct values *durations(const struct catalog *catalog)
{
    const struct slices *slices = &catalog->trace->slices;
    struct values *values = values_new(NULL, slices->count);
    int64_t *sums_ns = summed_over_stays(slices, slices->duration_ns);
    struct map seen = {0};
    for (slice_id slice = 0; slice < slices->count; slice++)
        values->of_key[slice] = add_integer(values, &seen, sums_ns[slice]);
    map_free(&seen);
    free(sums_ns);
    return values;
}

static struct values *criticals(const struct catalog *catalog)
{
    if (!catalog->critical)
        return NULL;
    const struct slices *slices = &catalog->trace->slices;
    struct values *values = values_new(NULL, slices->count);
    value_id yes = values_add_text(values, "true");
    value_id no = values_add_text(values, "false");
    int64_t *sums = summed_over_stays(slices, catalog->critical);
    for (slice_id slice = 0; slice < slices->count; slice++)
        values->of_key[slice] = sums[slice] ? yes : no;
    free(sums);
    return values;
}

const struct built_in built_ins[] = {
    {"@name", names},         {"@type", types},         {"@site", places},
    {"@function", functions}, {"@file", files},         {"@thread", threads},
    {"@process", processes},  {"@rank", ranks},         {"@host", hosts},
    {"@executor", executors}, {"@parent", parents},     {"@depth", depths},
    {"@duration", durations}, {"@critical", criticals}, {0},
};

const struct built_in *built_in_find(const char *name)
{
    for (const struct built_in *built_in = built_ins; built_in->name; built_in++)
        if (strcmp(built_in->name + 1, name + (*name == '@')) == 0)
            return built_in;
    return NULL;
}
