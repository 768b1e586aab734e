#include "serve/index/samples.h"

#include "model/system_use.h"

#include <math.h>

enum {
    PEAK_BLOCK = 256
};

static int by_time(const void *left, const void *right, void *samples)
{
    const int64_t *time_ns = ((const struct samples *)samples)->time_ns;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return time_ns[a] != time_ns[b] ? COMPARE(time_ns[a], time_ns[b]) : COMPARE(a, b);
}

static uint64_t curve_key(const struct samples *samples, size_t sample)
{
    return (uint64_t)samples->process[sample] << 32 | samples->name[sample];
}

static void sort_into_curves(struct sample_index *series, const struct samples *samples)
{
    struct map numbers = {0}; /* from 1 */
    for (size_t sample = 0; sample < samples->count; sample++) {
        uint32_t number = map_get(&numbers, curve_key(samples, sample));
        if (!number) {
            vector_push(&series->ends, 0);
            map_put(&numbers, curve_key(samples, sample), number = (uint32_t)series->ends.count);
        }
        series->ends.items[number - 1]++;
    }
    uint32_t begin = 0;
    VECTOR_EACH(end, &series->ends) {
        uint32_t count = *end;
        *end = begin;
        begin += count;
    }
    vector_prepare(&series->samples, samples->count);
    for (uint32_t sample = 0; sample < samples->count; sample++) {
        uint32_t *end = &series->ends.items[map_get(&numbers, curve_key(samples, sample)) - 1];
        series->samples.items[(*end)++] = sample;
    }
    map_free(&numbers);
}

struct sample_index sample_index_of(const struct trace *trace)
{
    const struct samples *samples = &trace->samples;
    struct sample_index series = {0};
    sort_into_curves(&series, samples);
    for (size_t curve = 0; curve < series.ends.count; curve++) {
        struct places places = curve_places(&series, curve);
        qsort_r(series.samples.items + places.begin, places.end - places.begin, sizeof(uint32_t),
                by_time, (void *)samples);
    }
    for (size_t place = 0; place < series.samples.count; place++) {
        if (place % PEAK_BLOCK == 0)
            vector_push(&series.peaks, NAN);
        vector_last(&series.peaks) =
            fmax(vector_last(&series.peaks), samples->value[series.samples.items[place]]);
    }
    return series;
}

void sample_index_archive(struct archive *archive, struct sample_index *series)
{
    archive_vector(archive, &series->samples);
    archive_vector(archive, &series->ends);
    archive_vector(archive, &series->peaks);
}

static size_t first_after(const struct sample_index *series, const struct samples *samples,
                          struct places places, int64_t time_ns)
{
    return BISECT(places.begin, places.end, at,
                  samples->time_ns[series->samples.items[at]] <= time_ns);
}

double curve_peak(const struct sample_index *series, const struct trace *trace, size_t curve,
                  struct period period)
{
    const struct samples *samples = &trace->samples;
    struct places all = curve_places(series, curve);
    size_t place = first_after(series, samples, all, period.from_ns);
    size_t end = first_after(series, samples, (struct places){place, all.end}, period.to_ns - 1);
    /* A measurement of the system covers the time before it. A counter holds until it changes. */
    if (is_system_sample(trace_text(trace, samples->name[series->samples.items[all.begin]])))
        end += end < all.end;
    else
        place -= place > all.begin;

    double peak = NAN;
    while (place < end) {
        bool has_block = place % PEAK_BLOCK == 0 && end - place >= PEAK_BLOCK;
        peak = fmax(peak, has_block ? series->peaks.items[place / PEAK_BLOCK]
                                    : samples->value[series->samples.items[place]]);
        place += has_block ? PEAK_BLOCK : 1;
    }
    return peak;
}
