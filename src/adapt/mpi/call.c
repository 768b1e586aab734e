#include "adapt/mpi/call.h"

#include "adapt/provider.h"
#include "record/job.h"
#include "record/process.h"
#include "record/tasks.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    /* As parts of the recorder's gap of about 20 µs. Polls that follow each other more closely
     * than the first are a spin, of which an event is written only as often as the second. */
    SPIN_GAP_ONE_IN = 128,
    SILENCE_ONE_IN = 2,
    RESULT_IF_ABSENT = 1,
};

static const struct spr_site_kind call_kind = {"MPI", ADDRESS_RETURN};

static pthread_mutex_t tables_lock = PTHREAD_MUTEX_INITIALIZER;
/* The library calls its own functions, and so does a profiler that stands between it and us. */
static SPR_THREAD_LOCAL bool is_inside;
/* Where the stream stood after a poll that found nothing, and when that was. */
static SPR_THREAD_LOCAL const uint8_t *cursor_after_poll;
static SPR_THREAD_LOCAL uint64_t ticks_after_poll;

struct local_function {
    struct memo_entry entry;
    void *next;
};

/* A library that was loaded with RTLD_LOCAL serves only the modules that were linked with it. */
static void *find_next(struct mpi_function *function, bool by_profiling_name, const void *caller)
{
    static struct memo locals;
    const char *name = function->profiling_name + !by_profiling_name;
    uint64_t key = memo_key(caller, name);
    struct local_function *local = (struct local_function *)memo_find(&locals, key);
    if (local)
        return local->next;
    void *next = dlsym(RTLD_NEXT, name);
    if (next) {
        function->next[by_profiling_name] = next;
        return next;
    }
    next = provider_find_local(name, caller);
    dlerror();
    if (next && (local = malloc(sizeof *local))) {
        local->next = next;
        memo_add(&locals, &local->entry, key);
    }
    return next;
}

SPR_INLINE void set_locked(struct mpi_call *call, bool is_locked)
{
    if (SPR_UNLIKELY(call->is_locked != is_locked)) {
        (is_locked ? pthread_mutex_lock : pthread_mutex_unlock)(&tables_lock);
        call->is_locked = is_locked;
    }
}

int call_through(struct mpi_call *call)
{
    set_locked(call, false);
    int result = call_with_words(call->next, call->arguments);
    set_locked(call, mpi.is_threaded);
    if (SPR_UNLIKELY(result) && !call_has(call, UNMODELLED) &&
        call->function->handler != call_through)
        spr_note(RECORDED_EDGES_UNSEEN,
                 "An MPI call failed, so some messages after it may be missing from the span.");
    return result;
}

void call_note_unmodelled(struct mpi_call *call)
{
    if (!call->function->is_noted && !atomic_exchange(&call->function->is_noted, true))
        spr_note_unmodelled(call->function->profiling_name + 1);
}

SPR_INLINE void break_silence(struct mpi_call *call)
{
    if (call->is_silent)
        spr_emit(call->thread, EVENT_CALL_AGAIN);
    call->is_silent = false;
}

void call_found(struct mpi_call *call)
{
    call->has_found = true;
    break_silence(call);
}

SPR_INLINE bool is_spinning(const struct spr_thread *thread)
{
    return thread->cursor == cursor_after_poll &&
           clock_read_ticks(thread->use_processor_clock) - ticks_after_poll <
               thread->gap_ticks / SPIN_GAP_ONE_IN;
}

__attribute__((noinline)) static uint32_t define_site(struct spr_thread *thread,
                                                      const struct mpi_function *function,
                                                      const void *caller, const char *stack)
{
    return call_site_define(thread, (struct call_origin){caller, stack}, memo_key(caller, function),
                            &call_kind, (struct spr_source){.name = function->profiling_name + 1},
                            NULL);
}

SPR_INLINE void begin_call(struct mpi_call *call, const void *caller, const char *stack)
{
    struct spr_thread *thread = call->thread;
    const struct mpi_function *function = call->function;
    call->is_silent = call_has(call, POLLS) && is_spinning(thread);
    if (!call->is_silent) {
        uint32_t site =
            call_site_find((struct call_origin){caller, stack}, memo_key(caller, function));
        if (SPR_UNLIKELY(!site))
            site = define_site(thread, function, caller, stack);
        spr_emit(thread, EVENT_CALL, site,
                 call_has(call, SETS_UP) ? CALL_SETS_UP
                 : call_has(call, POLLS) ? CALL_POLLS
                                         : CALL_COMMUNICATES);
    }
    thread->in_runtime = is_inside = true;
    set_locked(call, mpi.is_threaded);
    if (SPR_UNLIKELY(call_has(call, UNMODELLED)))
        call_note_unmodelled(call);
}

SPR_INLINE void end_call(struct mpi_call *call)
{
    struct spr_thread *thread = call->thread;
    set_locked(call, false);
    is_inside = false;
    thread->in_runtime = call->was_in_runtime;
    if (call->is_silent) {
        ticks_after_poll = clock_read_ticks(thread->use_processor_clock);
        if (ticks_after_poll - thread->last_ticks < thread->gap_ticks / SILENCE_ONE_IN)
            return;
        break_silence(call);
    }
    spr_emit(thread, EVENT_RETURN);
    cursor_after_poll = call_has(call, POLLS) && !call->has_found ? thread->cursor : NULL;
    if (cursor_after_poll)
        ticks_after_poll = clock_read_ticks(thread->use_processor_clock);
}

int call_intercept(struct mpi_function *function, bool by_profiling_name, word *arguments,
                   const void *caller, const char *stack)
{
    void *next = atomic_load_explicit(&function->next[by_profiling_name], memory_order_relaxed);
    if (SPR_UNLIKELY(!next) && !(next = find_next(function, by_profiling_name, caller)))
        return RESULT_IF_ABSENT;
    struct spr_thread *thread = is_inside ? NULL : spr_self();
    if (!thread || thread->busy ||
        !(mpi.queries || (function->flags & STARTS && library_identify(caller))))
        return call_with_words(next, arguments);

    __attribute__((cleanup(end_call))) struct mpi_call call = {
        function, arguments, next, thread, .was_in_runtime = thread->in_runtime};
    begin_call(&call, caller, stack);
    return function->handler(&call);
}
