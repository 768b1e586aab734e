#include "adapt/threads/life.h"

#include "adapt/call_sites/call_sites.h"
#include "adapt/libc/next.h"
#include "adapt/threads/callers.h"
#include "adapt/threads/doubts.h"
#include "record/process.h"
#include "record/thread_list.h"

static const struct spr_site_kind function_site = {"thread", ADDRESS_FUNCTION};
static const struct spr_site_kind creation_site = {"thread", ADDRESS_RETURN};

enum {
    BIRTHS = 4096,
    HANDLE_BITS = 16,
    HANDLE_PROBES = 256,
};

/* What a new thread needs from its creator. Not from malloc: freeing it would give every thread an
 * arena. */
struct birth {
    atomic_uint users; /* the creator and the thread, until each is done with it */
    uint32_t site;
    void *function, *argument;
    uint64_t task; /* 0 if the thread is none, and only has to clear its handle */
};

/* Entries are never removed, since libc uses the same few handles again and again. */
struct handle_entry {
    _Atomic(pthread_t) handle;
    _Atomic uint64_t task; /* of the latest thread with that handle */
};

static struct birth births[BIRTHS];
static struct handle_entry handles[(1 << HANDLE_BITS) + HANDLE_PROBES];
static pthread_key_t exit_key;
static SPR_THREAD_LOCAL uint64_t own_task;
static SPR_THREAD_LOCAL unsigned exit_rounds;

static _Atomic uint64_t *task_of_handle(pthread_t handle)
{
    struct handle_entry *entry = &handles[(handle * HASH_GOLDEN) >> (64 - HANDLE_BITS)];
    for (unsigned probes = HANDLE_PROBES; probes; probes--, entry++) {
        pthread_t found = 0;
        if (atomic_compare_exchange_strong(&entry->handle, &found, handle) || found == handle)
            return &entry->task;
    }
    spr_note(RECORDED_EDGES_UNSEEN, "There were too many threads at once to follow every join.");
    return NULL;
}

/* No address looks like this. */
static uint64_t end_key(uint64_t task)
{
    return task | UINT64_C(1) << 62;
}

uint64_t thread_end_key(pthread_t handle)
{
    _Atomic uint64_t *entry = task_of_handle(handle);
    uint64_t task = entry ? *entry : 0;
    return task ? end_key(task) : 0;
}

bool thread_is_task(void)
{
    return own_task;
}

/* A key's destructor runs however the thread ends. It lets the program's own go first, and leaves
 * the last round to the recorder. */
static void end_task(void *thread_pointer)
{
    struct spr_thread *thread = thread_pointer;
    if (!own_task)
        return;
    if (++exit_rounds < LAST_EXIT_ROUND - 1) {
        pthread_setspecific(exit_key, thread);
        return;
    }
    bool is_claimed = thread->in_runtime;
    spr_pause(thread, 0, PAUSE_RUNTIME);
    spr_emit(thread, EVENT_SIGNAL, end_key(own_task), SIGNAL_QUEUE, 0);
    spr_stop_task(thread, EVENT_END, true);
    if (!is_claimed)
        doubts_meet_plain_thread();
}

static void forget_task_in_child(void)
{
    own_task = 0;
}

static void watch_endings(void)
{
    pthread_key_create(&exit_key, end_task);
    pthread_atfork(NULL, NULL, forget_task_in_child);
}

static void begin_task(struct birth *birth)
{
    uint64_t task = birth->task;
    uint32_t site = birth->site;
    _Atomic uint64_t *entry = task_of_handle(pthread_self());
    if (entry)
        *entry = task;
    birth->users--;

    struct spr_thread *thread = task ? spr_self_as(ROLE_WORKER) : NULL;
    if (!thread)
        return;
    own_task = task;
    pthread_setspecific(exit_key, thread);
    spr_begin(thread, task);
    spr_task_is(thread, site, CREATE_INDEPENDENT);
}

static struct birth *claim_birth(void *function, void *argument)
{
    for (;; LIBC(sched_yield)())
        for (struct birth *birth = births; birth < births + BIRTHS; birth++) {
            unsigned unused = 0;
            if (birth->users || !atomic_compare_exchange_strong(&birth->users, &unused, 2))
                continue;
            birth->function = function;
            birth->argument = argument;
            birth->task = 0;
            return birth;
        }
}

/* NULL if the new thread is a runtime library's. If it is a task, the creator is left paused. */
static struct birth *announce(void *function, void *argument, struct call_origin origin)
{
    const void *caller = origin.caller;
    if (code_owner(caller) == OWNER_RUNTIME)
        return NULL;
    /* Libraries start threads in their constructors, which may run before the recorder's. */
    spr_self();
    struct spr_thread *thread = recorded_thread();
    if (!thread)
        return NULL;
    /* A header-only runtime's worker is no task, yet its join looks like the program's own. */
    if (thread->in_runtime)
        return claim_birth(function, argument);
    /* Every std::thread starts in the same function. */
    uint32_t site = code_owner(caller) == OWNER_CXX_LIBRARY
                        ? call_site(thread, origin, &creation_site)
                        : spr_site(thread, function, &function_site);
    uint64_t task = spr_create(thread, site, CREATE_INDEPENDENT);

    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_endings);
    struct birth *birth = claim_birth(function, argument);
    birth->task = task;
    birth->site = site;
    return birth;
}

/* The thread may be joined before it has started, so its creator enters it too. But once it has
 * started, it may have ended, and its handle may be another's or be freed. */
static void enter_unstarted(struct birth *birth, const pthread_t *handle)
{
    _Atomic uint64_t *entry = birth->users == 2 ? task_of_handle(*handle) : NULL;
    uint64_t earlier = entry ? *entry : 0;
    if (entry && birth->users == 2)
        atomic_compare_exchange_strong(entry, &earlier, birth->task);
}

static void after_creation(struct birth *birth, const pthread_t *handle, bool created)
{
    if (created)
        enter_unstarted(birth, handle);
    bool is_task = birth->task;
    birth->users -= created ? 1 : 2;
    if (is_task)
        spr_continue(spr_current, EVENT_CONTINUE);
}

#define STARTER(name, result)                                                                      \
    static result name(void *birth_pointer)                                                        \
    {                                                                                              \
        struct birth *birth = birth_pointer;                                                       \
        result (*function)(void *) = birth->function;                                              \
        void *argument = birth->argument;                                                          \
        begin_task(birth);                                                                         \
        return function(argument);                                                                 \
    }

STARTER(start_posix_thread, void *)
STARTER(start_c11_thread, int)

INTERPOSE(int, pthread_create,
          (pthread_t * newthread, const pthread_attr_t *attr, void *(*start_routine)(void *),
           void *arg))
{
    struct birth *birth = announce(start_routine, arg, CALL_ORIGIN);
    if (!birth)
        return LIBC(pthread_create)(newthread, attr, start_routine, arg);
    int result = LIBC(pthread_create)(newthread, attr, start_posix_thread, birth);
    after_creation(birth, newthread, result == 0);
    return result;
}

INTERPOSE(int, thrd_create, (thrd_t * thr, thrd_start_t func, void *arg))
{
    struct birth *birth = announce(func, arg, CALL_ORIGIN);
    if (!birth)
        return LIBC(thrd_create)(thr, func, arg);
    int result = LIBC(thrd_create)(thr, start_c11_thread, birth);
    after_creation(birth, thr, result == thrd_success);
    return result;
}
