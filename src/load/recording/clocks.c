#include "load/recording/clocks.h"

#include "base/map.h"
#include "base/numbers.h"

#include <math.h>

/* No quartz is further out than this, so a greater drift is a meeting that one host left late. */
static const double MOST_DRIFT = 500e-6;

enum {
    PROCESS_START = MEETING_COUNT, /* stands in for a meeting if there was none */
    MOMENT_COUNT
};

/* When the first of a clock's processes passed it. */
struct moment {
    uint64_t number, monotonic_ns;
};

struct clock {
    struct moment moments[MOMENT_COUNT];
    uint32_t least_rank;
    uint64_t anchor_ns, offset_ns;
    double drift;
};

static void offer_moment(struct moment *known, uint64_t number, uint64_t monotonic_ns)
{
    if (number > known->number || (number == known->number && monotonic_ns < known->monotonic_ns))
        *known = (struct moment){number, monotonic_ns};
}

static void add_process(struct clock *clock, const struct process_header *header)
{
    offer_moment(&clock->moments[PROCESS_START], 1, header->first_clock.monotonic_ns);
    for (size_t i = 0; i < MEETING_COUNT; i++)
        offer_moment(&clock->moments[i], header->job.meetings[i].number,
                     process_time_ns(header, header->job.meetings[i].ticks));
    if (header->job.has_joined && header->job.rank < clock->least_rank)
        clock->least_rank = header->job.rank;
}

static bool both_passed(const struct clock *a, const struct clock *b, size_t moment)
{
    return a->moments[moment].number && a->moments[moment].number == b->moments[moment].number;
}

static void compare_with(struct clock *clock, const struct clock *reference)
{
    size_t start = both_passed(clock, reference, MEETING_FIRST)   ? MEETING_FIRST
                   : both_passed(clock, reference, MEETING_START) ? MEETING_START
                                                                  : PROCESS_START;
    clock->anchor_ns = clock->moments[start].monotonic_ns;
    clock->offset_ns = reference->moments[start].monotonic_ns - clock->anchor_ns;
    if (!both_passed(clock, reference, MEETING_LATEST))
        return;
    uint64_t end_ns = clock->moments[MEETING_LATEST].monotonic_ns;
    uint64_t end_offset_ns = reference->moments[MEETING_LATEST].monotonic_ns - end_ns;
    double drift =
        ratio((int64_t)(end_offset_ns - clock->offset_ns), (int64_t)(end_ns - clock->anchor_ns));
    clock->drift = fabs(drift) <= MOST_DRIFT ? drift : 0;
}

static void shift(struct process_index *process, const struct clock *clock, double least_drift)
{
    struct process_header *header = &process->header;
    process->drift = clock->drift - least_drift;
    int64_t to_anchor_ns = (int64_t)(clock->anchor_ns - header->first_clock.monotonic_ns);
    uint64_t shift_ns =
        clock->offset_ns - (uint64_t)(int64_t)(process->drift * (double)to_anchor_ns);
    header->first_clock.monotonic_ns += shift_ns;
    header->end_ns += header->end_ns ? shift_ns : 0;
    for (size_t i = 0; i < COUNT_OF(header->later_clocks); i++)
        header->later_clocks[i].monotonic_ns += shift_ns;
}

size_t clocks_align(struct recording *recording)
{
    VECTOR(struct clock) clocks = {0};
    struct map numbers = {0}; /* from 1 */
    VECTOR_EACH(process, &recording->processes) {
        uint64_t id = process->header.job.clock;
        if (id && !map_get(&numbers, id)) {
            vector_push(&clocks, (struct clock){.least_rank = UINT32_MAX});
            map_put(&numbers, id, (uint32_t)clocks.count);
        }
        if (id)
            add_process(&clocks.items[map_get(&numbers, id) - 1], &process->header);
    }

    if (!clocks.count)
        return 0;
    const struct clock *reference = clocks.items;
    VECTOR_EACH(clock, &clocks)
        reference = clock->least_rank < reference->least_rank ? clock : reference;
    double least_drift = 0;
    VECTOR_EACH(clock, &clocks) {
        compare_with(clock, reference);
        least_drift = fmin(least_drift, clock->drift);
    }
    VECTOR_EACH(process, &recording->processes)
        if (process->header.job.clock)
            shift(process, &clocks.items[map_get(&numbers, process->header.job.clock) - 1],
                  least_drift);
    size_t count = clocks.count;
    vector_free(&clocks);
    map_free(&numbers);
    return count;
}
