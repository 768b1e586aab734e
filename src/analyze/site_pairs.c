#include "analyze/site_pairs.h"

struct placed_site {
    uint64_t group;
    uint32_t line;
    const char *address;
    site_id id;
};

typedef VECTOR(struct placed_site) placed_vector;

static uint64_t file_key(const struct trace *trace, const struct site *site)
{
    uint64_t key = hash_text(0, trace_text(trace, site->type));
    key = hash_text(key, trace_text(trace, site->name));
    return hash_text(key, basename(trace_text(trace, site->file)));
}

static int by_group_and_place(const void *left, const void *right)
{
    const struct placed_site *a = left;
    const struct placed_site *b = right;
    if (a->group != b->group)
        return COMPARE(a->group, b->group);
    return a->line != b->line ? COMPARE(a->line, b->line) : strverscmp(a->address, b->address);
}

/* A group is the sites of one type and name in one function. */
static placed_vector group_sites(const struct trace *trace)
{
    placed_vector placed = {0};
    for (site_id id = 1; id < trace->sites.count; id++) {
        const struct site *site = &trace->sites.items[id];
        uint64_t group = hash_text(file_key(trace, site), trace_text(trace, site->function));
        vector_push(&placed,
                    (struct placed_site){group, site->line, trace_text(trace, site->address), id});
    }
    vector_sort(&placed, by_group_and_place);
    return placed;
}

static size_t group_length(const placed_vector *placed, size_t first, uint64_t group)
{
    size_t end = first;
    while (end < placed->count && placed->items[end].group == group)
        end++;
    return end - first;
}

/* A group with as many sites as before is the same group, whatever lines they have moved to. */
static void pair_groups(const placed_vector *before, const placed_vector *after, site_id *pairs)
{
    for (size_t i = 0, j = 0; i < before->count && after->count;) {
        uint64_t group = before->items[i].group;
        while (j < after->count && after->items[j].group < group)
            j++;
        size_t length = group_length(before, i, group);
        if (group_length(after, j, group) == length)
            for (size_t k = 0; k < length; k++)
                pairs[before->items[i + k].id] = after->items[j + k].id;
        i += length;
    }
}

static uint64_t line_key(const struct trace *trace, const struct site *site)
{
    return hash_text(hash_combine(file_key(trace, site), site->line),
                     trace_text(trace, site->address));
}

static site_id copy_site(const struct trace *from, struct site site, struct trace *to)
{
    string_id *texts[] = {&site.type,    &site.name,       &site.file, &site.function,
                          &site.address, &site.inlined_in, NULL};
    for (string_id **text = texts; *text; text++)
        **text = string_intern(&to->strings, trace_text(from, **text));
    return trace_intern_site(to, site);
}

site_id *site_pairs(const struct trace *before, struct trace *after)
{
    site_id *pairs = memory_zeroed(before->sites.count, sizeof *pairs);
    placed_vector old_sites = group_sites(before);
    placed_vector new_sites = group_sites(after);
    pair_groups(&old_sites, &new_sites, pairs);

    struct map by_line = {0};
    VECTOR_EACH(site, &new_sites)
        map_put(&by_line, line_key(after, &after->sites.items[site->id]), site->id);
    for (site_id id = 1; id < before->sites.count; id++) {
        if (!pairs[id])
            pairs[id] = map_get(&by_line, line_key(before, &before->sites.items[id]));
        if (!pairs[id])
            pairs[id] = copy_site(before, before->sites.items[id], after);
    }
    map_free(&by_line);
    vector_free(&old_sites);
    vector_free(&new_sites);
    return pairs;
}
