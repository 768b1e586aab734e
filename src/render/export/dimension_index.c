#include "render/export/dimension_index.h"

struct dimension_index dimension_index_of(const struct trace *trace)
{
    const struct dimensions *dimensions = &trace->dimensions;
    struct dimension_index index = {
        .dimensions = dimensions,
        .first = memory_zeroed(trace->slices.count, sizeof(uint32_t)),
        .next = memory_zeroed(dimensions->count, sizeof(uint32_t)),
        .positions = memory_zeroed(trace->strings.texts.count, sizeof(uint32_t)),
    };
    for (uint32_t row = (uint32_t)dimensions->count; row--;) {
        index.next[row] = index.first[dimensions->slice[row]];
        index.first[dimensions->slice[row]] = row + 1;
    }
    return index;
}

void dimension_index_free(struct dimension_index *index)
{
    free(index->first);
    free(index->next);
    free(index->positions);
    vector_free(&index->found);
}

const row_vector *dimension_rows(struct dimension_index *index, slice_id slice)
{
    const string_id *names = index->dimensions->name;
    row_vector *found = &index->found;
    found->count = 0;
    for (uint32_t link = index->first[slice]; link; link = index->next[link - 1]) {
        uint32_t row = link - 1;
        uint32_t *position = &index->positions[names[row]];
        if (*position < found->count && names[found->items[*position]] == names[row]) {
            found->items[*position] = row;
        } else {
            *position = (uint32_t)found->count;
            vector_push(found, row);
        }
    }
    return found;
}
