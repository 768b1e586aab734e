#include "load/replay/own_use.h"

#include "base/numbers.h"
#include "load/recording/use_records.h"

#include <math.h>

enum {
    PERIOD_NS = 100000000,
    /* A process that was silent for days does not get a sample for each period. */
    SPARE_SAMPLES = 100000,
};

bool on_use(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    double passed_ns = (double)event->operand[0] * 1000;
    if (replay->options->keep_slices && passed_ns > 0)
        vector_push(&replay->use_readings,
                    (struct use_reading){(double)cursor->now_ns - passed_ns,
                                         (double)cursor->now_ns,
                                         {(double)event->operand[1] * 1000 / passed_ns,
                                          (double)event->operand[2] * 1000 / passed_ns,
                                          (double)event->operand[3] * PERIOD_NS / passed_ns}});
    return true;
}

struct period {
    double rates[USE_RATES];
    double covered; /* how much of it the readings cover, summed over processes */
};

/* From that time on, counted in periods. `changes` holds how each period differs from the last. */
static void add_from(struct period *changes, size_t count, double time, const double *rates,
                     double sign)
{
    time = time < 0 ? 0 : time > (double)count ? (double)count : time;
    size_t index = (size_t)time;
    double shares[] = {1 - (time - (double)index), time - (double)index};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        changes[index + i].covered += sign * shares[i];
        for (size_t rate = 0; rate < USE_RATES; rate++)
            changes[index + i].rates[rate] += sign * shares[i] * rates[rate];
    }
}

void finish_own_use(struct replay *replay)
{
    static const double WHOLE = 0.99; /* two clocks time a reading's two ends */
    double end_ns = 0;
    VECTOR_EACH(reading, &replay->use_readings)
        end_ns = fmax(end_ns, reading->end_ns);
    double period_ns =
        fmax(PERIOD_NS, end_ns / (double)(replay->use_readings.count + SPARE_SAMPLES));
    size_t count = (size_t)(end_ns / period_ns);
    struct period *changes = memory_zeroed(count + 2, sizeof *changes);
    VECTOR_EACH(reading, &replay->use_readings) {
        add_from(changes, count, reading->begin_ns / period_ns, reading->rates, 1);
        add_from(changes, count, reading->end_ns / period_ns, reading->rates, -1);
    }
    struct period now = {0};
    for (size_t index = 0; index < count; index++) {
        now.covered += changes[index].covered;
        for (size_t rate = 0; rate < USE_RATES; rate++)
            now.rates[rate] = fmax(now.rates[rate] + changes[index].rates[rate], 0);
        if (now.covered >= WHOLE)
            use_samples_add(replay->trace, (int64_t)((double)(index + 1) * period_ns), now.rates[0],
                            now.rates[1], now.rates[2]);
    }
    free(changes);
    vector_free(&replay->use_readings);
}
