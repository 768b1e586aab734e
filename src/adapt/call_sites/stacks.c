/* `run --stacks`: the native frames of the running task, as tasks are created and begin. */
#include "adapt/call_sites/call_sites.h"
#include "adapt/call_sites/unwinder.h"
#include "adapt/provider.h"
#include "adapt/threads/callers.h"
#include "record/own_time.h"
#include "record/process.h"
#include "record/task_facts.h"

#include <dlfcn.h>
#include <errno.h>

enum {
    /* Coroutines and workers may have little stack to spare. */
    NATIVE_MAX_FRAMES = 64
};

struct walk {
    struct spr_thread *thread;
    const char *innermost_stack;
    size_t count;
    uint32_t frames[NATIVE_MAX_FRAMES];
};

static bool is_runtimes(const char *address)
{
    return is_adapters_code(address) || code_owner(address) == OWNER_RUNTIME;
}

/* What lies beyond the runtime's next frame is another task's. */
static bool visit_frame(const void *return_address, const char *stack, void *argument)
{
    static const struct spr_site_kind frame_kind = {FRAME_TYPE, ADDRESS_RETURN};
    struct walk *walk = argument;
    if (stack == walk->innermost_stack)
        walk->innermost_stack = NULL;
    if (walk->innermost_stack || is_runtimes(return_address))
        return !walk->count;
    walk->frames[walk->count++] =
        spr_find_or_define_site(walk->thread, return_address, &frame_kind);
    return walk->count < NATIVE_MAX_FRAMES;
}

static void walk_stack(void *walk)
{
    unwinder_walk(visit_frame, walk);
}

static void record_stack(struct spr_thread *thread, enum context_moment moment)
{
    if (thread->busy || !thread->chunk)
        return;
    struct walk walk = {.thread = thread, .innermost_stack = CALL_ORIGIN.stack};
    spr_on_own_time(thread, walk_stack, &walk);
    if (moment == CONTEXT_SUBMISSION)
        spr_context(thread, CONTEXT_CREATION, walk.frames, walk.count);
    spr_context(thread, moment, walk.frames, walk.count);
}

/* The unwinder is found now, since a worker must not wait for the loader's lock later. */
static void find_unwinder(void *is_found)
{
    *(bool *)is_found = dlopen("libgcc_s.so.1", RTLD_NOW) && unwinder_is_loaded();
}

__attribute__((constructor)) static void follow_environment(void)
{
    int saved_errno = errno;
    struct spr_thread *thread = spr_take_over_stacks() ? spr_self() : NULL;
    bool is_found = false;
    if (thread)
        spr_on_own_time(thread, find_unwinder, &is_found);
    if (is_found)
        spr_stack_recorder = record_stack;
    else if (thread)
        spr_note(RECORDED_CAVEAT, "No calling contexts were recorded: libgcc_s.so.1 is missing.");
    errno = saved_errno;
}
