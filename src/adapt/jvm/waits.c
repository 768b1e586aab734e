#include "adapt/jvm/waits.h"

#include "adapt/jvm/keys.h"
#include "adapt/jvm/tasks.h"
#include "adapt/jvm/threads.h"
#include "record/process.h"

enum {
    AWAIT_WAKE_UP = AWAIT_PEEK + 1 /* AWAIT_CONSUME, of whichever signal happened to be the last */
};

uint64_t key_new(void)
{
    static _Atomic uint64_t next_serial = FIRST_SERIAL;
    return key_of_serial(next_serial++);
}

RECORDER_CALL(jlong, newKey)
{
    return (jlong)key_new();
}

/* NULL inside a pool's own code, whose signals and waits say nothing of the program. */
static struct java_thread *working_self(void)
{
    struct java_thread *self = java_self();
    return self && !spr_current->in_runtime ? self : NULL;
}

static void note_timing(void)
{
    spr_note(RECORDED_SPAN_AS_SCHEDULED,
             "Java threads hand each other work through queues, conditions or wait and notify, so "
             "the span is as scheduled in this run. Executors and futures give the true one.");
}

static void follow(struct java_thread *self, uint64_t key, unsigned mode)
{
    if (mode == AWAIT_PEEK) {
        self->last_key = key;
        spr_emit(spr_current, EVENT_AWAIT, key, mode, 0);
        return;
    }
    if (mode == AWAIT_WAKE_UP || mode == AWAIT_DEQUEUE)
        note_timing();
    spr_await(spr_current, key, mode == AWAIT_WAKE_UP ? AWAIT_CONSUME : mode);
}

static void cut(place_id mark)
{
    spr_emit(spr_current, EVENT_CUT, site_of(spr_current, &wait_site, mark, NULL));
}

static void pause_at(struct stay *stay, place_id place)
{
    struct spr_thread *thread = spr_current;
    stay->has_paused = true;
    if (stay->kind == STAY_LOCKING)
        java_current->locking_since_ns = clock_read_ns(CLOCK_MONOTONIC);
    spr_pause(thread,
              site_of(thread, stay->kind == STAY_LOCKING ? &lock_site : &wait_site, place, NULL),
              stay_pause_reason(stay));
}

/* Predictions rest on how long locks are held, which is not known here. */
static void weigh_lock_wait(const struct java_thread *self)
{
    enum {
        MATTERS_FROM_NS = 20000000,
        MATTERS_ONE_IN = 20
    };
    static _Atomic uint64_t waited_ns;
    uint64_t now_ns = clock_read_ns(CLOCK_MONOTONIC);
    waited_ns += now_ns - self->locking_since_ns;
    if (atomic_load(&waited_ns) > MATTERS_FROM_NS + (now_ns - agent.start_ns) / MATTERS_ONE_IN)
        spr_note(RECORDED_EDGES_UNSEEN, "Threads waited for Java's locks, whose hold times are not "
                                        "recorded, so the predictions leave them out.");
}

static void end_wait(struct java_thread *self)
{
    if (stay_top(self)->kind == STAY_LOCKING && stay_top(self)->has_paused)
        weigh_lock_wait(self);
    task_leave(self, false);
}

/* Opens a stay. */
RECORDER_CALL(void, pause, jint kind, jint mark)
{
    struct java_thread *self = kind == STAY_HIRING ? java_self_or_adopt() : java_self();
    struct stay *stay = stay_push(self, (enum stay_kind)kind);
    if (!stay || kind == STAY_PASSING || spr_current->in_runtime)
        return;
    pause_at(stay, kind == STAY_JOINING           ? place_of_fork_or_join(jni, self, (place_id)mark)
                   : kind == STAY_LOCKING         ? place_on_stack(jni)
                   : mark || kind != STAY_WAITING ? (place_id)mark
                                                  : place_on_stack(jni));
}

/* Closes a stay that is no task. If that had paused the task, it follows the key. */
RECORDER_CALL(void, resume, jlong key, jint mode)
{
    struct java_thread *self = java_self();
    const struct stay *stay = stay_top(self);
    if (!stay)
        return;
    bool follows = key && stay->has_paused && stay->kind != STAY_LOCKING;
    end_wait(self);
    if (follows)
        follow(self, (uint64_t)key, (unsigned)mode);
}

/* Returns the key that a future's waiters are to peek at, or 0 if there is nothing to follow. */
RECORDER_CALL(jlong, complete, jint mark)
{
    struct java_thread *self = working_self();
    if (!self)
        return 0;
    task_signals(self);
    cut((place_id)mark);
    self->last_key = key_new();
    spr_emit(spr_current, EVENT_SIGNAL, self->last_key, SIGNAL_QUEUE, 0);
    return (jlong)self->last_key;
}

RECORDER_CALL(void, signal, jlong key, jint mode, jint mark)
{
    struct java_thread *self = working_self();
    if (!self || !key)
        return;
    task_signals(self);
    cut((place_id)mark);
    spr_signal(spr_current, (uint64_t)key, (enum signal_mode)mode);
}

/* Just after pause(), if that has paused the task. */
RECORDER_CALL(void, signalPaused, jlong key, jint mode)
{
    struct java_thread *self = java_self();
    if (!stay_top(self) || !stay_top(self)->has_paused)
        return;
    task_signals(self);
    spr_signal(spr_current, (uint64_t)key, (enum signal_mode)mode);
}

RECORDER_CALL(void, await, jlong key, jint mode, jint mark)
{
    struct java_thread *self = working_self();
    if (!self || self->last_key == (uint64_t)key)
        return;
    cut((place_id)mark);
    follow(self, (uint64_t)key, (unsigned)mode);
}

static uint64_t monitor_key(jobject monitor)
{
    jint hash = 0;
    JVMTI(GetObjectHashCode, monitor, &hash);
    return key_of_monitor((uint32_t)hash);
}

RECORDER_CALL(void, notifying, jobject monitor, jint mark)
{
    if (working_self())
        Java_java_lang_StrandprofRecorder_signal(jni, owner, (jlong)monitor_key(monitor),
                                                 SIGNAL_REPLACE, mark);
}

/* The JVM does not always send these events in pairs, so their stay is there only if it pauses. */
static void begin_blocking(JNIEnv *jni, jthread thread, enum stay_kind kind)
{
    struct stay *stay = stay_push(working_self(), kind);
    if (!stay)
        return;
    stay->is_in_monitor = true;
    thread_settle(jni, thread);
    pause_at(stay, kind == STAY_LOCKING ? place_of_monitor(jni) : place_on_stack(jni));
}

static bool end_blocking(enum stay_kind kind)
{
    struct java_thread *self = java_self();
    const struct stay *stay = stay_top(self);
    if (!stay || !stay->is_in_monitor || stay->kind != kind)
        return false;
    end_wait(self);
    return true;
}

void JNICALL monitor_on_contention(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor)
{
    (void)jvmti, (void)monitor;
    begin_blocking(jni, thread, STAY_LOCKING);
}

void JNICALL monitor_on_entry(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor)
{
    (void)jvmti, (void)jni, (void)thread, (void)monitor;
    end_blocking(STAY_LOCKING);
}

void JNICALL monitor_on_wait(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor,
                             jlong timeout_ms)
{
    (void)jvmti, (void)monitor, (void)timeout_ms;
    begin_blocking(jni, thread, STAY_WAITING);
}

void JNICALL monitor_on_waking(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor,
                               jboolean timed_out)
{
    (void)jvmti, (void)jni, (void)thread;
    if (!end_blocking(STAY_WAITING) || timed_out)
        return;
    note_timing();
    spr_await(spr_current, monitor_key(monitor), AWAIT_OBSERVE);
}
