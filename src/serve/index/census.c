#include "serve/index/census.h"

#include <math.h>

enum {
    FEWEST_CELLS = 1 << 17,
    MOST_CELLS = 1 << 22
};

struct census census_start(int64_t end_ns, size_t intervals)
{
    struct census census = {.end_ns = max_i64(end_ns, 0)};
    int64_t cells = min_i64(max_i64((int64_t)intervals, FEWEST_CELLS), MOST_CELLS);
    while (census.end_ns >> census.cell_bits > cells)
        census.cell_bits++;
    vector_cover(&census.changes, (census.end_ns >> census.cell_bits) + 1);
    vector_cover(&census.area, census.changes.count - 1);
    return census;
}

void census_finish(struct census *census)
{
    int64_t covering = 0;
    for (size_t cell = 1; cell < census->area.count; cell++) {
        census->area.items[cell] +=
            census->area.items[cell - 1] + ldexp((double)covering, census->cell_bits);
        covering += census->changes.items[cell];
    }
    vector_free(&census->changes);
}

void census_archive(struct archive *archive, struct census *census)
{
    archive_value(archive, &census->cell_bits);
    archive_value(archive, &census->end_ns);
    archive_vector(archive, &census->area);
}

static double area_before(const struct census *census, int64_t time_ns)
{
    int64_t cell = time_ns >> census->cell_bits;
    int64_t begin_ns = cell << census->cell_bits;
    int64_t length_ns = min_i64(INT64_C(1) << census->cell_bits, census->end_ns - begin_ns);
    const double *area = &census->area.items[cell];
    return area[0] + (area[1] - area[0]) * ratio(time_ns - begin_ns, length_ns);
}

double census_mean(const struct census *census, struct period period)
{
    int64_t from_ns = max_i64(period.from_ns, 0);
    int64_t to_ns = min_i64(period.to_ns, census->end_ns);
    if (from_ns >= to_ns)
        return NAN;
    return (area_before(census, to_ns) - area_before(census, from_ns)) / (double)(to_ns - from_ns);
}
