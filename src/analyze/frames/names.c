#include "analyze/frames/names.h"

enum frame_source frame_source_of(const struct trace *trace, slice_id slice)
{
    const struct slices *slices = &trace->slices;
    if (slices->kind[slice] == SLICE_WITHDRAWN || slices_first_stay(slices, slice) != slice)
        return SOURCE_NONE;
    if (slices->kind[slice] != SLICE_MARK)
        return SOURCE_INTERVAL;
    return site_marks_frames(trace, slices->site[slice]) ? SOURCE_FRAME_MARK : SOURCE_MARK;
}

static int by_prominence(const void *left, const void *right)
{
    const struct frame_name *a = left;
    const struct frame_name *b = right;
    int order = COMPARE(b->source == SOURCE_FRAME_MARK, a->source == SOURCE_FRAME_MARK);
    order = order ? order : COMPARE(b->count, a->count);
    return order ? order : COMPARE(a->name, b->name);
}

frame_name_vector frame_names_of(const struct trace *trace)
{
    frame_name_vector names = {0};
    uint32_t *number_by_name = memory_zeroed(trace->strings.texts.count + 1, sizeof(uint32_t));
    for (slice_id slice = 0; slice < trace->slices.count; slice++) {
        const struct site *site = &trace->sites.items[trace->slices.site[slice]];
        enum frame_source source = site->name ? frame_source_of(trace, slice) : SOURCE_NONE;
        if (source == SOURCE_NONE)
            continue;
        if (!number_by_name[site->name]) {
            vector_push(&names, (struct frame_name){.source = SOURCE_NONE});
            number_by_name[site->name] = (uint32_t)names.count;
        }
        struct frame_name *found = &names.items[number_by_name[site->name] - 1];
        if (source < found->source)
            *found = (struct frame_name){site->name, site->type, source, 0};
        found->count += source == found->source;
    }
    free(number_by_name);
    vector_sort(&names, by_prominence);
    return names;
}
