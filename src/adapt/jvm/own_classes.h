/* The agent's Java classes, and ASM's, which are embedded in its library. */
#pragma once

#include "adapt/jvm/agent.h"

/* Defines them in the boot loader. Any other would run Java to find their classes, in the middle of
 * loading one that it may need itself. Returns the rewriter's class, or NULL, maybe with an
 * exception pending. */
jclass own_classes_define(JNIEnv *jni);
