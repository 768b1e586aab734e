/* The agent's life: its options, the JVM's start and end, and the collector's pauses. */
#include "adapt/jvm/agent.h"

#include "adapt/jvm/keys.h"
#include "adapt/jvm/rewriting.h"
#include "adapt/jvm/threads.h"
#include "adapt/jvm/use_ticker.h"
#include "adapt/jvm/waits.h"
#include "base/numbers.h"
#include "format/counter.h"
#include "record/own_time.h"
#include "record/process.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    OLDEST_JDK = 17,
    NEWEST_TESTED_JDK = 25
};

struct agent agent;

void on_own_time(void (*function)(void *), void *argument)
{
    if (spr_current && !spr_current->busy)
        spr_on_own_time(spr_current, function, argument);
    else
        function(argument);
}

static int jdk_version(void)
{
    jint version = 0;
    JVMTI(GetVersionNumber, &version);
    return (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;
}

static enum counting counting_named(const char *name)
{
    return !name                                      ? COUNTING_NOTHING
           : strcmp(name, COUNTER_BYTECODES) == 0     ? COUNTING_APPLICATION
           : strcmp(name, COUNTER_ALL_BYTECODES) == 0 ? COUNTING_WITH_JDK
                                                      : COUNTING_NOTHING;
}

static const char *value_of(const char *option, const char *prefix)
{
    return strncmp(option, prefix, strlen(prefix)) == 0 ? option + strlen(prefix) : NULL;
}

static bool take_options(char *options, const char **output)
{
    for (char *option; (option = strsep(&options, ","));) {
        enum counting counting = counting_named(value_of(option, "counter="));
        if (counting) {
            agent.counting = counting;
        } else if (value_of(option, "output=") && *value_of(option, "output=")) {
            *output = value_of(option, "output=");
        } else if (strcmp(option, "stacks") == 0) {
            agent.wants_stacks = true;
        } else if (*option) {
            fprintf(stderr,
                    "strandprof: the agent has no option '%s'; it takes output=DIR, stacks, and "
                    "counter=" COUNTER_BYTECODES " or " COUNTER_ALL_BYTECODES "\n",
                    option);
            return false;
        }
    }
    return true;
}

static void enable(const jvmtiEvent *events, size_t count)
{
    for (size_t i = 0; i < count; i++)
        JVMTI(SetEventNotificationMode, JVMTI_ENABLE, events[i], NULL);
}

/* The thread that calls exit may be one of the JVM's own. */
static void follow_all_threads(void)
{
    struct spr_thread *thread = spr_self_as(ROLE_SERVICE);
    if (thread)
        spr_await(thread, KEY_JVM_END, AWAIT_OBSERVE);
}

struct start {
    JNIEnv *jni;
    bool succeeded;
};

static void start_rewriting(void *argument)
{
    struct start *start = argument;
    start->succeeded = rewriting_start(start->jni);
}

static void JNICALL on_start(jvmtiEnv *jvmti, JNIEnv *jni, jthread main_thread)
{
    (void)jvmti;
    bool was_recorded = spr_current;
    struct spr_thread *thread = spr_self();
    if (!thread)
        return;
    if (!was_recorded)
        spr_await(thread, KEY_JVM_START, AWAIT_OBSERVE);
    spr_note(RECORDED_RUNTIME, "JVM");
    spr_note(RECORDED_DISCARDS_TASKS, "");
    if (jdk_version() > NEWEST_TESTED_JDK)
        spr_note(RECORDED_EDGES_UNSEEN,
                 "This JDK is newer than 25, so the agent may miss some of its tasks and waits.");

    struct start start = {jni, false};
    on_own_time(start_rewriting, &start);
    if (!start.succeeded) {
        spr_note(RECORDED_EDGES_UNSEEN,
                 "The agent could not start in this JVM, so only its first thread was recorded.");
        return;
    }
    if (agent.counting)
        spr_name_counter(COUNTERS_MAX, agent.counting == COUNTING_WITH_JDK ? COUNTER_ALL_BYTECODES
                                                                           : COUNTER_BYTECODES);
    agent.start_ns = clock_read_ns(CLOCK_MONOTONIC);
    threads_start(jni, main_thread);
    use_ticker_start();
    atexit(follow_all_threads);
    static const jvmtiEvent events[] = {
        JVMTI_EVENT_VM_DEATH,
        JVMTI_EVENT_THREAD_START,
        JVMTI_EVENT_THREAD_END,
        JVMTI_EVENT_MONITOR_CONTENDED_ENTER,
        JVMTI_EVENT_MONITOR_CONTENDED_ENTERED,
        JVMTI_EVENT_MONITOR_WAIT,
        JVMTI_EVENT_MONITOR_WAITED,
        JVMTI_EVENT_GARBAGE_COLLECTION_START,
        JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
    };
    enable(events, COUNT_OF(events));
}

static void JNICALL on_death(jvmtiEnv *jvmti, JNIEnv *jni)
{
    (void)jvmti;
    threads_finish(jni);
    rewriting_note_failures();
}

static void JNICALL on_pause_start(jvmtiEnv *jvmti)
{
    (void)jvmti;
    static const struct spr_site_kind pause_site = {GC_PAUSE_TYPE, ADDRESS_NONE};
    struct spr_thread *thread = spr_self_as(ROLE_SERVICE);
    if (!thread)
        return;
    uint32_t site = site_find(NULL, &pause_site);
    if (!site)
        site = spr_define_site(thread, NULL, &pause_site, NULL,
                               &(struct spr_source){.name = "GC pause"});
    spr_emit(thread, EVENT_REGION_BEGIN, site);
}

static void JNICALL on_pause_end(jvmtiEnv *jvmti)
{
    (void)jvmti;
    if (spr_current)
        spr_emit(spr_current, EVENT_REGION_END);
}

static bool subscribe(void)
{
    static const jvmtiCapabilities capabilities = {
        .can_generate_all_class_hook_events = 1,
        .can_generate_early_class_hook_events = 1,
        .can_generate_native_method_bind_events = 1,
        .can_generate_monitor_events = 1,
        .can_generate_garbage_collection_events = 1,
        .can_retransform_classes = 1,
        .can_tag_objects = 1,
        .can_get_line_numbers = 1,
        .can_get_source_file_name = 1,
    };
    static const jvmtiEventCallbacks callbacks = {
        .VMInit = on_start,
        .VMDeath = on_death,
        .ClassFileLoadHook = rewriting_on_class,
        .NativeMethodBind = rewriting_on_bind,
        .ThreadStart = threads_on_start,
        .ThreadEnd = threads_on_end,
        .MonitorContendedEnter = monitor_on_contention,
        .MonitorContendedEntered = monitor_on_entry,
        .MonitorWait = monitor_on_wait,
        .MonitorWaited = monitor_on_waking,
        .GarbageCollectionStart = on_pause_start,
        .GarbageCollectionFinish = on_pause_end,
    };
    static const jvmtiEvent events[] = {JVMTI_EVENT_VM_INIT, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK,
                                        JVMTI_EVENT_NATIVE_METHOD_BIND};
    if (JVMTI(AddCapabilities, &capabilities) ||
        JVMTI(SetEventCallbacks, &callbacks, sizeof callbacks))
        return false;
    enable(events, COUNT_OF(events));
    return true;
}

/* Only wrong options stop the JVM. `run` adds the agent even if the command has it already. */
JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved)
{
    (void)reserved;
    const char *output = "java" RECORDING_SUFFIX;
    char *copy = strdup(options ? options : "");
    bool are_valid = take_options(copy, &output);
    bool starts = are_valid && !agent.jvmti && spr_start_in(output);
    free(copy);
    if (!starts)
        return are_valid ? JNI_OK : JNI_ERR;

    agent.wants_stacks |= spr_take_over_stacks();
    if (!agent.counting)
        agent.counting = counting_named(secure_getenv(ENV_BYTECODES));
    if ((*vm)->GetEnv(vm, (void **)&agent.jvmti, JVMTI_VERSION_1_2) != JNI_OK ||
        jdk_version() < OLDEST_JDK || !subscribe()) {
        spr_self();
        spr_note(RECORDED_EDGES_UNSEEN, "A JVM was older than 17 or refused the agent, so its "
                                        "tasks and threads were not recorded.");
    }
    return JNI_OK;
}
