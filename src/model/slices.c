#include "model/slices.h"

DEFINE_COLUMNS(slices, SLICE_COLUMNS);
DEFINE_COLUMNS(dimensions, DIMENSION_COLUMNS);
DEFINE_COLUMNS(samples, SAMPLE_COLUMNS);

void renumber_dimensions(struct dimensions *table, const slice_id *new_ids)
{
    size_t kept = 0;
    for (size_t row = 0; row < table->count; row++) {
        if (new_ids && table->slice[row] != NO_ID)
            table->slice[row] = new_ids[table->slice[row]];
        if (table->slice[row] == NO_ID)
            continue;
        if (kept != row) {
            DIMENSION_COLUMNS(MOVE_ROW)
        }
        kept++;
    }
    table->count = kept;
}
