/* What the agent's files share of the JVM that it was loaded into. */
#pragma once

#include <jvmti.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Declares and starts the definition of a native method of java.lang.StrandprofRecorder. The JVM
 * finds it by its name, since RegisterNatives would print warnings into the program's output. */
#define RECORDER_CALL(result, name, ...)                                                           \
    NATIVE_METHOD(result, java_lang_StrandprofRecorder_##name, ##__VA_ARGS__)
#define NATIVE_METHOD(result, name, ...)                                                           \
    JNIEXPORT result Java_##name(JNIEnv *, jclass, ##__VA_ARGS__);                                 \
    result Java_##name(__attribute__((unused)) JNIEnv *jni, __attribute__((unused)) jclass owner,  \
                       ##__VA_ARGS__)

#define JNI(function, ...) (*jni)->function(jni, ##__VA_ARGS__)
#define JVMTI(function, ...) (*agent.jvmti)->function(agent.jvmti, ##__VA_ARGS__)

enum counting {
    COUNTING_NOTHING,
    COUNTING_APPLICATION,
    COUNTING_WITH_JDK,
};

struct agent {
    jvmtiEnv *jvmti;
    enum counting counting;
    bool wants_stacks;
    uint64_t start_ns;
    jobject platform_loader;
    jfieldID life_field, count_field; /* of a Thread */
};

extern struct agent agent;

/* As spr_on_own_time(), on any thread, and also from inside itself. No hook records meanwhile. */
void on_own_time(void (*function)(void *), void *argument);

static inline void jvmti_free(const void *memory)
{
    JVMTI(Deallocate, (unsigned char *)memory);
}

/* Cuts Ljava/lang/Thread; to java/lang/Thread. */
static inline const char *name_in_signature(char *signature)
{
    signature[strlen(signature) - 1] = '\0';
    return signature + 1;
}

static inline bool loader_is_jdk(JNIEnv *jni, jobject loader)
{
    return !loader || JNI(IsSameObject, loader, agent.platform_loader);
}
