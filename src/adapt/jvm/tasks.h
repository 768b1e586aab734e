/* Java's tasks. Each submission of an object is a task of the recorder's, and so is each execution
 * that was not submitted, which is in series with its caller. */
#pragma once

#include "adapt/jvm/stays.h"

/* Returns the id of a new object of that class. */
uint64_t task_declare(JNIEnv *jni, struct spr_thread *thread, const struct kind *kind);

/* Closes the innermost stay. If that is a task that `completes`, returns the key that it signals.
 */
uint64_t task_leave(struct java_thread *self, bool completes);

/* The running task is about to let another go on, and that one may end the JVM. */
void task_signals(struct java_thread *self);
/* Gives such tasks a moment to end. */
void tasks_await_stragglers(void);
