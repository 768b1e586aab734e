#include "analyze/frames/bounds.h"

static uint32_t rank_of(const struct trace *trace, const struct frame *frame)
{
    return thread_rank(trace, frame->end_thread);
}

/* Gives each frame its number within its rank. Returns how many every rank has, or 0 if they
 * differ. */
static size_t number_by_rank(const struct trace *trace, const struct frames *frames,
                             frame_number *steps)
{
    struct map counts = {0};
    size_t most = 0;
    for (frame_number number = 1; number <= frames->list.count; number++) {
        uint32_t rank = rank_of(trace, frame_at(frames, number));
        steps[number] = map_get(&counts, rank) + 1;
        map_put(&counts, rank, steps[number]);
        most = steps[number] > most ? steps[number] : most;
    }
    bool are_alike = most * counts.count == frames->list.count;
    map_free(&counts);
    return are_alike ? most : 0;
}

void frames_unite_ranks(const struct trace *trace, struct frames *frames)
{
    frame_number *steps = memory_zeroed(frames->list.count + 1, sizeof *steps);
    size_t count = number_by_rank(trace, frames, steps);
    /* A step's first frame comes after the first of the step before, so this can be done in place.
     */
    size_t begun = 0;
    for (frame_number number = 1; count && number <= frames->list.count; number++) {
        struct frame *step = frame_at(frames, steps[number]);
        if (steps[number] > begun ||
            frame_elapsed_ns(frame_at(frames, number)) > frame_elapsed_ns(step))
            *step = *frame_at(frames, number);
        begun += steps[number] > begun;
    }
    if (count) {
        frames->list.count = count;
        frames->are_united = true;
        VECTOR_EACH(owner, &frames->by_strand)
            *owner = steps[*owner];
    }
    free(steps);
}
