/* clang compiles an untied task into parts, each of which queues the next. OMPT's account of them
 * is unreliable, and may report the end on a thread that did not run the last part. So such a task
 * gets an entry of ours, which sees each part begin and end. */
#pragma once

#include "adapt/openmp/libomp/runtime.h"

struct kmp_task;
typedef int32_t kmp_entry(int32_t thread_number, struct kmp_task *task);

/* The start of kmp_task_t. */
struct kmp_task {
    void *shared;
    kmp_entry *entry;
};

/* Our entry that runs this one; or this one, if ours are used up. */
kmp_entry *untied_wrap(kmp_entry *entry);
/* The reverse. Any other entry comes back as it is. */
kmp_entry *untied_unwrap(kmp_entry *entry);

/* An if(0) task's first part is called directly, and begins under OMPT. */
void untied_expect_direct_call(struct kmp_task *task);
/* If the task is queuing its own next part, suspends it and returns true. */
bool untied_suspend(struct spr_thread *thread, struct kmp_task *task);
/* BEGIN, or RESUME if the task has run before. */
void untied_start(struct spr_thread *thread, uint64_t *word);
