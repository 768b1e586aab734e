/* A Java thread is a task from its start to its end, unless it works for a pool or for the JVM. */
#pragma once

#include "adapt/jvm/stays.h"

/* On the main thread, which is working. */
void threads_start(JNIEnv *jni, jthread main_thread);
/* On the thread that ends the JVM. */
void threads_finish(JNIEnv *jni);

/* Records the bytecodes that the calling thread has run since its last event. */
void thread_settle(JNIEnv *jni, jthread thread);

void JNICALL threads_on_start(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread);
void JNICALL threads_on_end(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread);
