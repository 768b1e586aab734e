#include "serve/index/timeline.h"

#include "analyze/dimensions/catalog.h"

enum {
    DIMENSION_BLOCK = 1024
};

static slice_id dimension_owner(const struct trace *trace, size_t row)
{
    return slices_first_stay(&trace->slices, trace->dimensions.slice[row]);
}

/* Dimensions come nearly in the order of their slices, so few blocks can hold one slice's. */
static void index_dimensions(struct timeline *timeline, const struct trace *trace)
{
    for (size_t row = 0; row < trace->dimensions.count; row++) {
        if (row % DIMENSION_BLOCK == 0)
            vector_push(&timeline->dimension_blocks, (struct slice_range){NO_ID, 0});
        struct slice_range *range = &vector_last(&timeline->dimension_blocks);
        slice_id owner = dimension_owner(trace, row);
        range->least = owner < range->least ? owner : range->least;
        range->most = owner > range->most ? owner : range->most;
    }
    text_vector names = catalog_names(&(struct catalog){.trace = trace});
    VECTOR_EACH(name, &names)
        for (size_t i = 0; i == 0 || (*name)[i - 1]; i++)
            vector_push(&timeline->dimension_names, (*name)[i]);
    vector_free(&names);
}

struct interval_index timeline_part(const struct timeline *timeline, const slice_id *slices,
                                    size_t count)
{
    return interval_index_of(timeline->slices.source,
                             &(struct row_members){.ids = slices,
                                                   .count = count,
                                                   .row_count = timeline->rows.rows.count,
                                                   .row_by = timeline->rows.by_slice.items});
}

struct timeline timeline_of(const struct trace *trace)
{
    struct timeline timeline = {.rows = rows_of(trace), .series = sample_index_of(trace)};
    timeline_attach(&timeline, trace);
    timeline.slices = timeline_part(&timeline, NULL, trace->slices.count);
    index_dimensions(&timeline, trace);
    return timeline;
}

void timeline_attach(struct timeline *timeline, const struct trace *trace)
{
    timeline->slices.source = (struct intervals){.begin_ns = trace->slices.begin_ns,
                                                 .duration_ns = trace->slices.duration_ns,
                                                 .key = trace->slices.site,
                                                 .key_count = trace->sites.count};
}

void timeline_archive(struct archive *archive, void *structure)
{
    struct timeline *timeline = structure;
    rows_archive(archive, &timeline->rows);
    interval_index_archive(archive, &timeline->slices);
    sample_index_archive(archive, &timeline->series);
    archive_vector(archive, &timeline->dimension_blocks);
    archive_vector(archive, &timeline->dimension_names);
}

id_vector timeline_dimensions(const struct timeline *timeline, const struct trace *trace,
                              slice_id slice)
{
    slice_id owner = slices_first_stay(&trace->slices, slice);
    id_vector found = {0};
    struct map number_by_name = {0}; /* in `found`, from 1 */
    for (size_t block = 0; block < timeline->dimension_blocks.count; block++) {
        struct slice_range range = timeline->dimension_blocks.items[block];
        if (owner < range.least || owner > range.most)
            continue;
        size_t end = (size_t)min_i64((block + 1) * DIMENSION_BLOCK, trace->dimensions.count);
        for (size_t row = block * DIMENSION_BLOCK; row < end; row++) {
            if (dimension_owner(trace, row) != owner)
                continue;
            string_id name = trace->dimensions.name[row];
            if (!map_get(&number_by_name, name)) {
                vector_push(&found, 0);
                map_put(&number_by_name, name, (uint32_t)found.count);
            }
            found.items[map_get(&number_by_name, name) - 1] = (uint32_t)row;
        }
    }
    map_free(&number_by_name);
    return found;
}
