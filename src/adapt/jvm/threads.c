#include "adapt/jvm/threads.h"

#include "adapt/jvm/class_file.h"
#include "adapt/jvm/keys.h"
#include "adapt/jvm/tasks.h"
#include "adapt/jvm/waits.h"
#include "format/counter.h"
#include "record/process.h"
#include "record/text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ENDED = 1 /* in place of the state of a virtual thread that is gone */
};

SPR_THREAD_LOCAL struct java_thread *java_current;
static SPR_THREAD_LOCAL bool is_lost;

struct java_thread *java_adopt(void)
{
    if (!java_current && !is_lost && spr_self_as(ROLE_SERVICE) && !spr_current->busy)
        java_current = calloc(1, sizeof *java_current);
    return java_self();
}

bool stays_grow(struct java_thread *self)
{
    uint32_t capacity = self->capacity ? 2 * self->capacity : 4;
    struct stay *stays = realloc(self->stays, capacity * sizeof *stays);
    if (!stays) {
        spr_count_dropped();
        java_current = NULL;
        is_lost = true;
        return false;
    }
    self->stays = stays;
    self->capacity = capacity;
    return true;
}

RECORDER_CALL(jboolean, countsBytecodes)
{
    return agent.counting != COUNTING_NOTHING;
}

static void record_count(jlong bytecodes)
{
    if (bytecodes && java_self() && !spr_current->in_runtime)
        spr_emit(spr_current, EVENT_COUNTER, COUNTERS_MAX, (uint64_t)bytecodes);
}

RECORDER_CALL(void, counted, jlong bytecodes)
{
    record_count(bytecodes);
}

void thread_settle(JNIEnv *jni, jthread thread)
{
    if (!agent.counting || !thread)
        return;
    record_count(JNI(GetLongField, thread, agent.count_field));
    JNI(SetLongField, thread, agent.count_field, 0);
}

static void record_name(JNIEnv *jni, jthread thread)
{
    jvmtiThreadInfo info;
    if (JVMTI(GetThreadInfo, thread, &info))
        return;
    spr_name_thread(spr_current, info.name);
    jvmti_free(info.name);
    JNI(DeleteLocalRef, info.thread_group);
    JNI(DeleteLocalRef, info.context_class_loader);
}

/* Returns the new thread's state, which is its own to free. Opens a stay. */
RECORDER_CALL(jlong, start, jlong object, jlong kind_handle, jlong end_key, jint mark)
{
    const struct kind *kind = (const struct kind *)kind_handle;
    struct java_thread *self = java_self_or_adopt();
    bool is_hired = stay_top(self) && stay_top(self)->kind == STAY_HIRING;
    struct stay *stay = stay_push(self, STAY_SCHEDULING);
    struct java_thread *born = stay && kind ? calloc(1, sizeof *born) : NULL;
    if (!born)
        return 0;
    born->end_key = (uint64_t)end_key;
    born->is_service = kind->flags & KIND_SERVICE;
    born->is_hired = (is_hired && !(kind->flags & KIND_VIRTUAL)) || kind->flags & KIND_WORKER;
    if (born->is_hired || born->is_service)
        return (jlong)(uintptr_t)born;

    struct spr_thread *thread = spr_current;
    place_id place = mark ? (place_id)mark : place_on_stack(jni);
    /* A shutdown hook is started only once the other threads have ended. */
    if (thread->in_runtime && !self->running && self->count == 1)
        spr_await(thread, KEY_JVM_END, AWAIT_OBSERVE);
    if (!object)
        object = (jlong)task_declare(jni, thread, kind);
    stay->has_paused = !thread->in_runtime;
    record_stack_if_wanted(jni, thread, CONTEXT_SUBMISSION);
    born->site = site_of(thread, &thread_site, place, kind);
    born->birth = (struct stay){
        .task = spr_create(thread, born->site, CREATE_INDEPENDENT),
        .object = (uint64_t)object,
        .place = place,
        .class_kind = kind,
    };
    bool is_programs = kind->flags & CLASS_BARE_THREAD || !(kind->flags & KIND_LIBRARY);
    if (is_programs && place && !(kind->flags & KIND_VIRTUAL))
        spr_note(RECORDED_SPINNING_UNSEEN, "Between plain threads, spinning counts as work, and an "
                                           "order that rests on atomics alone makes no edge.");
    return (jlong)(uintptr_t)born;
}

static void begin_own_task(struct java_thread *self)
{
    struct stay *stay = stay_push(self, STAY_TASK);
    if (!stay)
        return;
    *stay = self->birth;
    stay->kind = STAY_TASK;
    self->birth.task = 0;
    self->running = self->count;
    spr_begin(spr_current, stay->task);
    spr_task_is(spr_current, self->site, CREATE_INDEPENDENT);
    spr_runs(spr_current, stay->object, METHOD_RUN);
}

void JNICALL threads_on_start(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread)
{
    (void)jvmti;
    struct java_thread *self = (struct java_thread *)JNI(GetLongField, thread, agent.life_field);
    if (!self || !spr_self_as(self->is_service ? ROLE_SERVICE : ROLE_WORKER))
        return;
    java_current = self;
    record_name(jni, thread);
    if (self->birth.task)
        begin_own_task(self);
}

static void hand_on_and_stop(struct java_thread *self)
{
    /* Those that called System.exit, or whose hooks a stack overflow has kept from running. */
    while (self->count > 1 || (self->count && self->stays[0].is_counted))
        task_leave(self, false);
    struct spr_thread *thread = spr_current;
    spr_pause(thread, 0, self->running ? PAUSE_RUNTIME : PAUSE_WAIT);
    if (self->pool_key)
        spr_await(thread, self->pool_key, AWAIT_OBSERVE);
    spr_signal(thread, KEY_JVM_END, SIGNAL_ADD);
    if (self->end_key)
        spr_emit(thread, EVENT_SIGNAL, self->end_key, SIGNAL_QUEUE, 0);
}

static void end_thread(struct java_thread *self)
{
    hand_on_and_stop(self);
    if (self->running)
        spr_stop_task(spr_current, EVENT_END, true);
    java_current = self->carrier;
    free(self->stays);
    free(self);
}

void JNICALL threads_on_end(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread)
{
    (void)jvmti;
    struct java_thread *self = java_self();
    if (!self)
        return;
    thread_settle(jni, thread);
    /* A native thread that only visited the JVM goes on as it was. */
    bool goes_on = !self->end_key && !spr_current->in_runtime;
    end_thread(self);
    record_name(jni, thread);
    if (goes_on)
        spr_continue(spr_current, EVENT_CONTINUE);
}

void threads_start(JNIEnv *jni, jthread main_thread)
{
    if (!java_adopt())
        return;
    jclass type = JNI(GetObjectClass, main_thread);
    jfieldID outcome = JNI(GetFieldID, type, ADDED_PREFIX "outcome", "J");
    java_current->end_key = key_new();
    JNI(SetLongField, main_thread, outcome, (jlong)java_current->end_key);
    JNI(SetLongField, main_thread, agent.count_field, 0);
    record_name(jni, main_thread);
}

void threads_finish(JNIEnv *jni)
{
    struct java_thread *self = java_self();
    if (self) {
        jthread thread = NULL;
        JVMTI(GetCurrentThread, &thread);
        thread_settle(jni, thread);
        hand_on_and_stop(self);
    }
    tasks_await_stragglers();
}

/* Opens a stay, which lasts as long as the thread works for the pool. */
RECORDER_CALL(void, workFor, jlong executor_kind, jlong executor_key)
{
    const struct kind *kind = (const struct kind *)executor_kind;
    struct java_thread *self = java_self_or_adopt();
    struct stay *stay = stay_push(self, STAY_WAITING);
    if (!stay || !kind)
        return;
    struct spr_thread *thread = spr_current;
    stay->has_paused = !thread->in_runtime;
    spr_pause(thread, 0, PAUSE_WAIT);
    self->pool_key = (uint64_t)executor_key;
    char name[256];
    snprintf(name, sizeof name, "%s#%llu", kind->name,
             (unsigned long long)serial_of_key(self->pool_key));
    spr_emit(thread, EVENT_EXECUTOR, spr_text(thread, name, strlen(name)));
}

/* The JVM is between two threads here, so neither of these two may call it. */
RECORDER_CALL(void, mount, jlong life)
{
    struct java_thread *self = (struct java_thread *)life;
    struct spr_thread *thread = life > ENDED ? spr_self_as(ROLE_WORKER) : NULL;
    if (!thread || thread->busy)
        return;
    self->carrier = java_current;
    self->is_mounted = true;
    java_current = self;
    if (self->birth.task) {
        begin_own_task(self);
        return;
    }
    for (struct stay *stay = self->stays; stay < self->stays + self->count; stay++) {
        if (stay->kind == STAY_TASK)
            spr_start_task(thread, EVENT_RESUME, stay->task, stay->suspensions, 0);
        else if (stay->has_paused)
            spr_pause(thread, 0, stay_pause_reason(stay));
    }
}

RECORDER_CALL(void, unmount)
{
    struct java_thread *self = java_self();
    if (!self || !self->is_mounted)
        return;
    for (uint32_t after = self->running; after; after = self->stays[after - 1].outer_task) {
        struct stay *stay = &self->stays[after - 1];
        stay->suspensions = (stay->suspensions + 1) % SUSPENSION_MODULUS;
        spr_stop_task(spr_current, EVENT_SUSPEND, true);
    }
    self->is_mounted = false;
    java_current = self->carrier;
}

RECORDER_CALL(void, endVirtual)
{
    struct java_thread *self = java_self();
    if (self && self->is_mounted)
        end_thread(self);
}
