/* The agent's Java classes, and ASM's, which are embedded in its library. */
#pragma once

#include "adapt/jvm/agent.h"

/* Defines the hooks in java.lang, and the rest in a class loader of their own, since programs bring
 * their own ASM. Returns the rewriter's class, or NULL, maybe with an exception pending. */
jclass own_classes_define(JNIEnv *jni);
