/* Takes each class on its way into the JVM, adds fields to it, and has the Java rewriter add hooks.
 */
#pragma once

#include "adapt/jvm/agent.h"

/* Once the JVM can run Java. Also rewrites the classes that were loaded before. */
bool rewriting_start(JNIEnv *jni);
void rewriting_note_failures(void);

void JNICALL rewriting_on_class(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader,
                                const char *name, jobject domain, jint length,
                                const unsigned char *bytes, jint *new_length,
                                unsigned char **new_bytes);
void JNICALL rewriting_on_bind(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jmethodID method,
                               void *address, void **new_address);
