/* Waits, and the signals that end them: futures, latches, queues, parking and monitors. */
#pragma once

#include "adapt/jvm/stays.h"

uint64_t key_new(void);

void JNICALL monitor_on_contention(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor);
void JNICALL monitor_on_entry(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor);
void JNICALL monitor_on_wait(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor,
                             jlong timeout_ms);
void JNICALL monitor_on_waking(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jobject monitor,
                               jboolean timed_out);
