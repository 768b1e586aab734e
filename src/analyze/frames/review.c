#include "analyze/frames/review.h"

#include "analyze/verdict.h"
#include "base/numbers.h"

enum {
    SLOWER_BY_ONE_IN = 4
};

typedef VECTOR(struct ranked_frame) ranked_vector;

static int by_own_time(const void *left, const void *right)
{
    const struct ranked_frame *a = left;
    const struct ranked_frame *b = right;
    return a->own_ns != b->own_ns ? COMPARE(b->own_ns, a->own_ns) : COMPARE(a->number, b->number);
}

static int64_t preempted_ns(struct leg_walk *walk, frame_number number)
{
    if (!frames_have_legs(walk->workload->trace))
        return 0;
    leg_walk_frame(walk, number);
    int64_t total_ns = 0;
    VECTOR_EACH(leg, &walk->legs)
        total_ns += leg->kind == LEG_PREEMPTED ? leg->ns : 0;
    return total_ns;
}

static ranked_vector rank(struct leg_walk *walk, struct frame_review *review)
{
    ranked_vector ranked = {0};
    for (frame_number number = 1; number <= walk->frames->list.count; number++) {
        int64_t elapsed_ns = frame_elapsed_ns(frame_at(walk->frames, number));
        vector_push(&ranked,
                    (struct ranked_frame){number, elapsed_ns - preempted_ns(walk, number)});
        if (elapsed_ns == review->elapsed.max && !review->longest.number)
            review->longest = vector_last(&ranked);
    }
    vector_sort(&ranked, by_own_time);
    return ranked;
}

static void find_distributions(const struct frames *frames, struct frame_review *review)
{
    size_vector elapsed = {0}, work = {0}, span = {0};
    VECTOR_EACH(frame, &frames->list) {
        vector_push(&elapsed, frame_elapsed_ns(frame));
        vector_push(&work, frame->work);
        vector_push(&span, frame->span);
    }
    review->elapsed = distribution_of(&elapsed);
    review->work = distribution_of(&work);
    review->span = distribution_of(&span);
    vector_free(&elapsed);
    vector_free(&work);
    vector_free(&span);
}

static void explain_worst(struct leg_walk *walk, const ranked_vector *ranked,
                          struct frame_review *review)
{
    int64_t median_ns = review->median.own_ns;
    size_t slow = 0;
    VECTOR_EACH(frame, ranked) {
        int64_t excess_ns = frame->own_ns - median_ns;
        bool is_slow = frame->own_ns - review->elapsed.p50 > review->elapsed.p50 / SLOWER_BY_ONE_IN;
        slow += is_slow;
        review->spikes +=
            is_slow && excess_ns >= max_i64(median_ns, noise_floor(walk->workload->trace));
    }
    review->worst_count = slow < MOST_WORST_FRAMES ? slow : MOST_WORST_FRAMES;
    for (size_t i = 0; i < review->worst_count; i++) {
        review->worst[i] = ranked->items[i];
        review->comparisons[i] =
            (struct comparison){.frames = &review->worst[i].number, .frame_count = 1};
    }
    size_t tail_count = ranked->count / 100;
    tail_count =
        tail_count > MOST_WORST_FRAMES && tail_count <= slow ? tail_count - MOST_WORST_FRAMES : 0;
    frame_number *tail = memory_zeroed(tail_count, sizeof *tail);
    for (size_t i = 0; i < tail_count; i++) {
        tail[i] = ranked->items[MOST_WORST_FRAMES + i].number;
        review->tail_mean_ns += frame_elapsed_ns(frame_at(walk->frames, tail[i]));
    }
    review->tail_mean_ns /= max_i64((int64_t)tail_count, 1);
    review->comparisons[MOST_WORST_FRAMES] =
        (struct comparison){.frames = tail, .frame_count = tail_count};
    compare_frames(walk, review->median.number, review->comparisons, MOST_WORST_FRAMES + 1);
    for (size_t i = 0; i <= MOST_WORST_FRAMES; i++)
        review->comparisons[i].frames = NULL;
    free(tail);
    /* A pause no longer than the machine's own hiccups may be a wait for a preempted thread. */
    const struct cause *first = review->comparisons->causes;
    if (walk->is_contended && first->kind == LEG_PAUSE &&
        first->excess_ns <= review->elapsed.max - review->longest.own_ns)
        review->spikes = 0;
}

struct frame_review frame_review_of(const struct workload *workload, const struct frames *frames)
{
    struct frame_review review = {0};
    find_distributions(frames, &review);
    struct leg_walk walk = {.workload = workload, .frames = frames};
    if (frames->list.count && frames_have_legs(workload->trace))
        walk = leg_walk_start(workload, frames);
    ranked_vector ranked = rank(&walk, &review);
    if (ranked.count) {
        review.worst[0] = ranked.items[0];
        review.median = ranked.items[ranked.count / 2];
        explain_worst(&walk, &ranked, &review);
    }
    vector_free(&ranked);
    leg_walk_free(&walk);
    return review;
}
