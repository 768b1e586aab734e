/* Parallel regions, alone and combined with a loop or sections. */
#include "adapt/openmp/gomp/runtime.h"
#include "adapt/openmp/libomp/state.h"
#include "record/process.h"

typedef void outlined_function(void *);

struct region {
    /* GOMP_parallel_reductions reads the first word of the data that it is given. */
    void *first_word;
    outlined_function *body;
    void *data;
    struct gomp_call call;
    uint64_t team;
    uint32_t site;
    bool may_be_parallel;
    bool is_loop, loop_divisible;
};

static void run_member(void *argument)
{
    const struct region *region = argument;
    const struct provider *provider = region->call.provider;
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    uint32_t size = (uint32_t)REAL(provider, omp_get_num_threads)();
    bool is_outermost = REAL(provider, omp_get_level)() == 1;
    member_begin(thread, (struct team_member){
                             .team = region->team,
                             .outlined = region->body,
                             .size = size,
                             .shows_pieces = size > 1 || (region->may_be_parallel && is_outermost),
                         });
    if (thread && region->is_loop) {
        spr_pause(thread, region->site, PAUSE_RUNTIME);
        loop_begin(thread, region->site, region->loop_divisible);
        /* With schedule(auto), the body asks the runtime for nothing. */
        spr_continue(thread, EVENT_CONTINUE);
    }

    const void *outer_code = provider_running_code;
    provider_running_code = region->body;
    region->body(region->data);
    provider_running_code = outer_code;

    if (thread) {
        spr_stop_task(thread, EVENT_END, true);
        gomp_check_skipped_single(thread);
        /* What is left is the closing barrier. */
        spr_pause(thread, region->site, PAUSE_WAIT);
    }
    member_leave();
}

/* Swaps the body and its data for our own, if the region is to be recorded. */
static void open_region(struct region *region, enum gomp_function function,
                        outlined_function **body, void **data, unsigned threads)
{
    *region = (struct region){.body = *body,
                              .data = *data,
                              .call = gomp_call_from(function, *body),
                              .may_be_parallel = threads != 1};
    struct spr_thread *thread = region->call.thread;
    if (!thread) {
        libomp_expect_region(*body);
        return;
    }
    spr_note(RECORDED_RUNTIME, "OpenMP (libgomp)");
    if (threads == 1)
        note_lone_region(REAL(region->call.provider, omp_get_max_threads)());
    region->site = spr_site(thread, *body, &parallel_site);
    region->team = team_create(thread, region->site);
    *body = run_member;
    *data = region;
}

INTERPOSE(void, GOMP_parallel,
          (outlined_function * body, void *data, unsigned threads, unsigned flags))
{
    struct region region;
    open_region(&region, INDEX_GOMP_parallel, &body, &data, threads);
    REAL(region.call.provider, GOMP_parallel)(body, data, threads, flags);
    gomp_continue(region.call, EVENT_GROUP_END);
}

INTERPOSE(unsigned, GOMP_parallel_reductions,
          (outlined_function * body, void *data, unsigned threads, unsigned flags))
{
    struct region region;
    open_region(&region, INDEX_GOMP_parallel_reductions, &body, &data, threads);
    region.first_word = *(void **)region.data;
    unsigned size =
        REAL(region.call.provider, GOMP_parallel_reductions)(body, data, threads, flags);
    gomp_continue(region.call, EVENT_GROUP_END);
    return size;
}

#define COMBINED(name, division, parameters, arguments)                                            \
    INTERPOSE(void, name,                                                                          \
              (outlined_function * body, void *data, unsigned threads, UNPARENTHESISE parameters,  \
               unsigned flags))                                                                    \
    {                                                                                              \
        struct region region;                                                                      \
        open_region(&region, INDEX_##name, &body, &data, threads);                                 \
        region.is_loop = true;                                                                     \
        region.loop_divisible = gomp_is_divisible(region.call.provider, division);                 \
        REAL(region.call.provider, name)(body, data, threads, UNPARENTHESISE arguments, flags);    \
        gomp_continue(region.call, EVENT_GROUP_END);                                               \
    }

#define COMBINED_CHUNKED(unused, schedule, division)                                               \
    COMBINED(GOMP_parallel_loop_##schedule, division,                                              \
             (long start, long end, long step, long chunk), (start, end, step, chunk))
#define COMBINED_RUNTIME(unused, schedule, division)                                               \
    COMBINED(GOMP_parallel_loop_##schedule, division, (long start, long end, long step),           \
             (start, end, step))

GOMP_CHUNKED_SCHEDULES(COMBINED_CHUNKED, )
GOMP_RUNTIME_SCHEDULES(COMBINED_RUNTIME, )
COMBINED(GOMP_parallel_sections, BY_CHUNK, (unsigned count), (count))

/* In this older form the first member's code is called inline, out of our sight. */
INTERPOSE(void, GOMP_parallel_start, (outlined_function * body, void *data, unsigned threads))
{
    struct gomp_call call = gomp_call_from(INDEX_GOMP_parallel_start, body);
    if (call.thread)
        spr_note(RECORDED_CAVEAT, "Parallel regions compiled by gcc 4.8 or older are unsupported: "
                                  "the figures for them are not to be trusted.");
    REAL(call.provider, GOMP_parallel_start)(body, data, threads);
}
