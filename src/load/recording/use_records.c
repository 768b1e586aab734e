#include "load/recording/use_records.h"

#include "base/numbers.h"
#include "model/machine.h"
#include "model/system_use.h"

#include <math.h>

static uint64_t thousandths(double value)
{
    return (uint64_t)llround(value * 1000);
}

void use_records_append(byte_vector *bytes, const use_vector *measurements)
{
    VECTOR_EACH(use, measurements)
        records_append(
            bytes, &(struct record){RECORD_FACT,
                                    {(uint64_t)use->monotonic_ns, thousandths(use->user_cores),
                                     thousandths(use->kernel_cores), thousandths(use->switches)},
                                    {USE_FACT_NAME}});
}

void use_samples_add(struct trace *trace, int64_t time_ns, double user_cores, double kernel_cores,
                     double switches)
{
    static const char *const names[] = {SAMPLE_CPU_USER, SAMPLE_CPU_KERNEL, SAMPLE_SWITCHES};
    /* The kernel counts in whole ticks, so a busy period may seem to hold one too many. */
    double all = fmax(fmax(trace_usable_cores(trace), user_cores + kernel_cores), 0.001);
    double values[] = {user_cores * 100 / all, kernel_cores * 100 / all, switches};
    struct samples *samples = &trace->samples;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        uint32_t row = samples_add(samples);
        samples->time_ns[row] = time_ns;
        samples->name[row] = string_intern(&trace->strings, names[i]);
        samples->value[row] = values[i];
    }
}

void use_record_apply(struct trace *trace, const struct record *fact, int64_t origin_monotonic_ns)
{
    int64_t time_ns = (int64_t)(fact->number[0] - (uint64_t)origin_monotonic_ns);
    if (time_ns >= 0 && time_ns <= trace->elapsed_ns && trace->processes.count)
        use_samples_add(trace, time_ns, (double)fact->number[1] / 1000,
                        (double)fact->number[2] / 1000, (double)fact->number[3] / 1000);
}

void use_samples_drop_own(struct trace *trace, size_t first_of_launcher)
{
    struct samples *table = &trace->samples;
    size_t kept = first_of_launcher;
    while (table->count > first_of_launcher && kept &&
           is_system_sample(trace_text(trace, table->name[kept - 1])))
        kept--;
    for (size_t row = first_of_launcher; row < table->count; row++, kept++) {
        SAMPLE_COLUMNS(MOVE_ROW)
    }
    table->count = kept;
}
