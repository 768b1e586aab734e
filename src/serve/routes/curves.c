/* Values over time, one for each bucket. */
#include "model/system_use.h"
#include "render/export/writer.h"
#include "serve/routes/answers.h"

#include <math.h>

enum {
    MOST_WIDTH = 8192,
    MOST_VALUES = 1 << 20,
};

struct chart {
    struct inquiry *inquiry;
    int64_t width;
    struct writer values;
};

/* At least one nanosecond long. */
static struct period bucket_period(const struct chart *chart, int64_t bucket)
{
    struct period whole = chart->inquiry->period;
    double bucket_ns = (double)(whole.to_ns - whole.from_ns) / (double)chart->width;
    int64_t from_ns = whole.from_ns + (int64_t)(bucket_ns * (double)bucket);
    int64_t to_ns = whole.from_ns + (int64_t)(bucket_ns * (double)(bucket + 1));
    return (struct period){from_ns, max_i64(to_ns, from_ns + 1)};
}

static void open_curve(struct chart *chart, const char *name, process_id process,
                       int64_t resolution_ns)
{
    struct output *out = &chart->inquiry->out;
    output_open(out, NULL, '{');
    output_field(out, "name", cell_text(name));
    output_field(out, "process", cell_id(process));
    output_field(out, "resolution_ns", cell_duration(resolution_ns));
    output_open(out, "values", '[');
}

static void add_value(struct chart *chart, int64_t bucket, double value)
{
    if (bucket)
        write_text(&chart->values, ",");
    if (!isfinite(value))
        write_text(&chart->values, "null");
    else if (fabs(value) < 0x1p53 && value == trunc(value))
        write_integer(&chart->values, (int64_t)value);
    else if (fabs(value) < 0x1p40 && round(value * 1000) / 1000 == value)
        write_microseconds(&chart->values, llround(value * 1000));
    else
        write_real(&chart->values, value);
}

static void close_curve(struct chart *chart)
{
    writer_flush(&chart->values);
    output_close(&chart->inquiry->out, ']');
    output_close(&chart->inquiry->out, '}');
}

static void write_census(struct chart *chart, const char *name, const struct census *census)
{
    open_curve(chart, name, NO_ID, INT64_C(1) << census->cell_bits);
    for (int64_t bucket = 0; bucket < chart->width; bucket++)
        add_value(chart, bucket,
                  round(census_mean(census, bucket_period(chart, bucket)) * 1000) / 1000);
    close_curve(chart);
}

static void write_series(struct chart *chart, const struct sample_index *series, size_t curve)
{
    const struct trace *trace = chart->inquiry->trace;
    uint32_t sample = series->samples.items[curve_places(series, curve).begin];
    const char *name = trace_text(trace, trace->samples.name[sample]);
    open_curve(chart, name, is_system_sample(name) ? NO_ID : trace->samples.process[sample], 1);
    for (int64_t bucket = 0; bucket < chart->width; bucket++)
        add_value(chart, bucket, curve_peak(series, trace, curve, bucket_period(chart, bucket)));
    close_curve(chart);
}

bool answer_curves(struct inquiry *inquiry)
{
    const struct subject *subject = inquiry->subject;
    const struct sample_index *series = &subject->timeline.series;
    int64_t fitting_width = MOST_VALUES / ((int64_t)series->ends.count + 1) + 1;
    struct chart chart = {inquiry,
                          min_i64(inquiry->width, min_i64(fitting_width, MOST_WIDTH)),
                          {.file = inquiry->out.file}};
    output_open(&inquiry->out, "curves", '[');
    write_census(&chart, "running tasks", &subject->links.running);
    if (inquiry->trace->has_graph)
        write_census(&chart, "ready tasks", &subject->links.ready);
    for (size_t curve = 0; curve < series->ends.count; curve++)
        write_series(&chart, series, curve);
    output_close(&inquiry->out, ']');
    return true;
}
